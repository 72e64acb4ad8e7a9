#pragma once

#include <memory>

#include <wobble/audio/sounds.hpp>

namespace wobble::audio {

struct Playback {
    double gain = 1;
    double pan = 0;    // from -1, on the left, to 1
    double pitch = 1;  // 2 is an octave up and twice as quick
    bool is_music = false;
};

// Plays sounds through OpenAL. With no sound card it does nothing and prints nothing.
class Speaker {
public:
    Speaker();
    ~Speaker();

    bool connected() const { return device_ != nullptr; }
    void set_volume(double volume, double music = 1);  // each from 0 to 1
    void play(Sound sound, Playback playback = {});

private:
    struct Device;
    std::unique_ptr<Device> device_;
    double music_gain_ = 1;
};

}  // namespace wobble::audio
