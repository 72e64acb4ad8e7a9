#include <wobble/chase/live_chase.hpp>

namespace wobble::chase {
namespace {

using audio::Sound;
using Kind = game::Event::Kind;

constexpr double slow_motion_time = 1.4;  // real seconds
constexpr double slow_motion_speed = 0.13;
constexpr double close_up_time = 0.5;  // real seconds

// In the order of Event::Kind.
constexpr std::array event_sounds{Sound::bump, Sound::crouch,  Sound::lunge, Sound::whoosh,
                                  Sound::daze, Sound::warning, Sound::bump,  Sound::caught};
constexpr std::array bass_line{0, 0, 3, 0, 0, 0, -2, -5};  // semitones

}  // namespace

LiveChase::LiveChase(const game::Arena& arena, std::uint64_t seed, audio::Speaker* speaker)
    : chase_(arena, seed), view_(chase_), speaker_(speaker) {}

Status LiveChase::advance(double seconds, const game::Bot& driver, const std::function<void()>& stepped) {
    // After a stall the game loses time, rather than play on unseen.
    constexpr double longest_leap = 0.1;
    if (chase_.over()) since_catch_ += seconds;
    const double passed = std::min(seconds, longest_leap) * (chase_.over() ? slow_motion_speed : 1);
    view_.advance(passed);
    for (owed_ += passed; owed_ >= chase_.frame_time(); owed_ -= chase_.frame_time()) {
        const bool running = !chase_.over();
        TRY(chase_.step(running ? driver(chase_.sight()) : game::Keys{}));
        view_.take(chase_);
        if (!running) continue;
        for (const game::Event& event : chase_.events()) near_misses_ += event.kind == Kind::near_miss;
        if (speaker_) sound_frame();
        if (stepped) stepped();
        if (chase_.over()) owed_ = chase_.frame_time();
    }
    return {};
}

void LiveChase::sound_frame() {
    const Aabbd& walls = chase_.room().walls();
    const double growth = chase_.rules().growth(chase_.sight().time);
    for (const game::Event& event : chase_.events())
        speaker_->play(event_sounds[static_cast<std::size_t>(event.kind)],
                       {.gain = 0.4 + 0.6 * event.strength,
                        .pan = 2 * (event.at.x - walls.centre().x) / walls.size().x,
                        .pitch = event.kind == Kind::crouch ? growth : 1});

    // A bass line that quickens as the chasers do.
    constexpr double beats_a_second = 3.2, fastest = 3;
    const auto beat = static_cast<std::size_t>(beats_);
    beats_ += chase_.frame_time() * beats_a_second * std::min(growth, fastest);
    if (static_cast<std::size_t>(beats_) != beat)
        speaker_->play(Sound::pulse, {.gain = beat % 2 == 0 ? 1 : 0.6,
                                      .pitch = std::exp2(bass_line[beat / 2 % bass_line.size()] / 12.0)});
}

bool LiveChase::finished() const { return since_catch_ >= slow_motion_time; }

void LiveChase::draw(view::DrawList& list, view::Rect viewport, bool less_motion) const {
    const double to_go = 1 - std::min(1.0, since_catch_ / close_up_time);
    view_.draw(list, {.viewport = viewport,
                      .blend = std::min(1.0, owed_ / chase_.frame_time()),
                      .close_up = less_motion ? 0 : 1 - to_go * to_go * to_go,
                      .shake = !less_motion});
}

}  // namespace wobble::chase
