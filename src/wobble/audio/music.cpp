#include <wobble/audio/music.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wobble::audio {

std::vector<Note> notes_at(std::size_t step, double danger) {
    // Semitones from A: Am, F, G and E.
    constexpr std::array<std::array<int, 3>, 4> chords{{{0, 3, 7}, {-4, 0, 3}, {-2, 2, 5}, {-5, -1, 2}}};
    constexpr std::array<std::size_t, 8> tune{0, 2, 1, 2, 0, 1, 2, 1};
    const std::array<int, 3>& chord = chords[step / 16 % chords.size()];
    std::vector<Note> notes;
    const auto add = [&](Sound sound, double from, double gain, int semitones = 0) {
        const double swell = from == 0 ? 1 : std::min(1.0, (danger - from) / 0.15);
        if (swell > 0)
            notes.push_back({sound, {.gain = gain * swell, .pitch = std::exp2(semitones / 12.0), .is_music = true}});
    };
    if (step % 2 == 0)
        add(Sound::pulse, step % 4 == 0 ? 0 : 0.15, step % 4 == 0 ? 1 : 0.6, chord[0] + (step % 16 == 14 ? 12 : 0));
    if (step % 8 == 0) add(Sound::pluck, 0, 0.45, chord[step % 16 == 0 ? 2 : 1]);
    if (step % 4 == 0) add(Sound::thump, 0.3, 0.8);
    add(Sound::tick, step % 4 == 2 ? 0.2 : 0.7, 0.4);
    add(Sound::pluck, step % 2 == 0 ? 0.45 : 0.75, 0.4, chord[tune[step % tune.size()]] + 12);
    return notes;
}

void Music::advance(double seconds, double danger, double pace, Speaker& speaker) {
    constexpr double steps_a_second = 7, rise = 4, fall = 0.7;  // 1/s
    danger_ += (danger - danger_) * std::min(1.0, seconds * (danger > danger_ ? rise : fall));
    steps_ += seconds * steps_a_second * std::min(pace, 1.5) * (1 + 0.2 * danger_);
    for (; static_cast<double>(played_) < steps_; ++played_)
        for (const Note& note : notes_at(played_, danger_)) speaker.play(note.sound, note.playback);
}

}  // namespace wobble::audio
