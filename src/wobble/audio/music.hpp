#pragma once

#include <wobble/audio/speaker.hpp>

namespace wobble::audio {

struct Note {
    Sound sound{};
    Playback playback;
};

// Four bars in A minor, by sixteenth notes. `danger` is from 0 to 1, and more of it adds drums and then a tune.
std::vector<Note> notes_at(std::size_t step, double danger);

// Plays those in time. It quickens with the danger, which it follows smoothly.
class Music {
public:
    void advance(double seconds, double danger, double pace, Speaker& speaker);

private:
    double steps_ = 0, danger_ = 0;
    std::size_t played_ = 0;
};

}  // namespace wobble::audio
