#include <wobble/audio/sounds.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include <wobble/geometry/random.hpp>

namespace wobble::audio {
namespace {

constexpr double turn = 2 * std::numbers::pi;

// A gliding tone, or a gliding band of noise. A sound is a few of these, added up.
struct Voice {
    double start = 0, length = 0.1;  // s
    double from = 440, to = from;    // Hz
    double level = 0.3;
    double attack = 0.004;  // s
    double overtones = 0;   // 0 is a sine, and 1 is reedy
    double warble = 0;      // the depth of a 16 Hz vibrato, as a fraction of the pitch
    bool noise = false;
};

std::vector<Voice> voices(Sound sound) {
    switch (sound) {
        case Sound::move:
            return {{.length = 0.06, .from = 660, .level = 0.15}};
        case Sound::choose:
            return {{.length = 0.08, .from = 660, .level = 0.2},
                    {.start = 0.05, .length = 0.14, .from = 880, .level = 0.2}};
        case Sound::count:
            return {{.length = 0.18, .from = 440, .overtones = 0.3}};
        case Sound::go:
            return {{.length = 0.4, .from = 880, .overtones = 0.3}};
        case Sound::pulse:
            return {{.length = 0.26, .from = 110, .level = 0.2, .attack = 0.008, .overtones = 0.5}};
        case Sound::bump:
            return {{.length = 0.28, .from = 130, .to = 260, .level = 0.55, .warble = 0.12},
                    {.length = 0.05, .from = 500, .to = 200, .noise = true}};
        case Sound::crouch:
            return {{.length = 0.5, .from = 150, .to = 520, .attack = 0.3, .overtones = 0.9, .warble = 0.03}};
        case Sound::lunge:
            return {{.length = 0.25, .from = 520, .to = 90, .level = 0.35, .overtones = 0.7},
                    {.length = 0.2, .from = 1500, .to = 400, .level = 0.25, .noise = true}};
        case Sound::whoosh:
            return {{.length = 0.42, .from = 3200, .to = 500, .level = 0.55, .attack = 0.07, .noise = true},
                    {.start = 0.05, .length = 0.3, .from = 1760, .level = 0.1}};
        case Sound::daze:
            return {{.length = 0.2, .from = 200, .to = 55, .level = 0.6},
                    {.start = 0.12, .length = 0.7, .from = 1400, .to = 1000, .level = 0.12, .warble = 0.1}};
        case Sound::warning:
            return {{.length = 0.16, .from = 622, .level = 0.22, .overtones = 0.8},
                    {.start = 0.2, .length = 0.22, .from = 622, .level = 0.22, .overtones = 0.8}};
        case Sound::caught:
            return {{.length = 0.3, .from = 900, .to = 120, .level = 0.35, .noise = true},
                    {.length = 1.1, .from = 330, .to = 50, .level = 0.4, .overtones = 0.6, .warble = 0.06}};
        case Sound::squash:
            return {{.length = 0.6, .from = 180, .to = 700, .level = 0.16, .attack = 0.45, .warble = 0.05}};
        case Sound::dash:
            return {{.length = 0.3, .from = 300, .to = 900, .level = 0.3, .warble = 0.15},
                    {.length = 0.25, .from = 800, .to = 3000, .level = 0.3, .noise = true}};
        case Sound::burst:
            return {{.length = 0.12, .from = 700, .to = 120, .level = 0.5},
                    {.length = 0.35, .from = 2500, .to = 300, .level = 0.45, .noise = true}};
        case Sound::chime:
            return {{.length = 0.15, .from = 1318.5, .level = 0.18},
                    {.start = 0.07, .length = 0.35, .from = 1760, .level = 0.18}};
        case Sound::pluck:
            return {{.length = 0.3, .from = 220, .level = 0.2, .overtones = 0.8}};
        case Sound::thump:
            return {{.length = 0.14, .from = 150, .to = 45, .level = 0.45}};
        case Sound::tick:
            return {{.length = 0.05, .from = 6000, .level = 0.14, .attack = 0.001, .noise = true}};
        case Sound::fanfare:
            return {{.length = 0.25, .from = 440, .level = 0.2, .overtones = 0.4},
                    {.start = 0.09, .length = 0.25, .from = 554.4, .level = 0.2, .overtones = 0.4},
                    {.start = 0.18, .length = 0.25, .from = 659.3, .level = 0.2, .overtones = 0.4},
                    {.start = 0.27, .length = 0.7, .from = 880, .level = 0.25, .overtones = 0.4}};
    }
    return {};
}

// Chamberlin's state-variable filter.
class BandPass {
public:
    double operator()(double input, double hertz) {
        constexpr double width = 0.6;
        const double tuning = 2 * std::sin(turn / 2 * hertz / sample_rate);
        low_ += tuning * band_;
        band_ += tuning * (input - low_ - width * band_);
        return band_;
    }

private:
    double low_ = 0, band_ = 0;
};

// Starts and ends at 0, so that nothing clicks.
double envelope(const Voice& voice, double time) {
    if (time < voice.attack) return time / voice.attack;
    const double left = (voice.length - time) / (voice.length - voice.attack);
    return left * left;
}

void add(const Voice& voice, std::vector<double>& mix) {
    const auto first = static_cast<std::size_t>(voice.start * sample_rate);
    const auto count = static_cast<std::size_t>(voice.length * sample_rate);
    mix.resize(std::max(mix.size(), first + count));
    Random random;
    BandPass filter;
    double phase = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double time = static_cast<double>(i) / sample_rate;
        const double glide = voice.from * std::pow(voice.to / voice.from, time / voice.length);
        const double hertz = glide * (1 + voice.warble * std::sin(turn * 16 * time));
        phase += turn * hertz / sample_rate;
        const double wave =
            voice.noise ? 1.5 * filter(random.range(-1, 1), hertz)
                        : std::sin(phase) + voice.overtones * (std::sin(2 * phase) / 2 + std::sin(3 * phase) / 3);
        mix[first + i] += voice.level * envelope(voice, time) * wave;
    }
}

}  // namespace

std::vector<std::int16_t> synthesise(Sound sound) {
    std::vector<double> mix;
    for (const Voice& voice : voices(sound)) add(voice, mix);
    std::vector<std::int16_t> samples(mix.size());
    std::transform(mix.begin(), mix.end(), samples.begin(),
                   [](double value) { return static_cast<std::int16_t>(32767 * std::tanh(value)); });
    return samples;
}

}  // namespace wobble::audio
