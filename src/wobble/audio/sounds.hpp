#pragma once

#include <cstdint>
#include <vector>

namespace wobble::audio {

enum class Sound {
    move,
    choose,
    count,
    go,
    pulse,
    bump,
    crouch,
    lunge,
    whoosh,
    daze,
    warning,
    caught,
    squash,
    dash,
    burst,
    chime,
    pluck,
    thump,
    tick,
    fanfare
};
inline constexpr int sound_count = static_cast<int>(Sound::fanfare) + 1;

inline constexpr int sample_rate = 44100;  // Hz

// One channel of 16-bit samples.
std::vector<std::int16_t> synthesise(Sound sound);

}  // namespace wobble::audio
