#include <wobble/chase/live_chase.hpp>

namespace wobble::chase {
namespace {

using audio::Sound;
using Kind = game::Event::Kind;

constexpr double slow_motion_time = 1.4;  // real seconds
constexpr double slow_motion_speed = 0.13;
constexpr double close_up_time = 0.5;  // real seconds

constexpr double tail_time = 5;  // s that are kept for a replay

// In the order of Event::Kind.
constexpr std::array event_sounds{Sound::bump,    Sound::crouch, Sound::lunge,  Sound::whoosh, Sound::daze,
                                  Sound::warning, Sound::bump,   Sound::caught, Sound::squash, Sound::dash,
                                  Sound::burst,   Sound::chime,  Sound::move,   Sound::choose, Sound::go};

static_assert(event_sounds.size() == static_cast<std::size_t>(Kind::finish) + 1);

// From 0 to 1.
double danger_in(const game::Sight& sight) {
    double danger = 0;
    for (const game::Threat& chaser : sight.chasers) {
        const bool is_attacking = chaser.mood == game::Mood::crouching || chaser.mood == game::Mood::lunging;
        if (!chaser.harmless)
            danger += 0.3 * is_attacking + 0.7 * std::max(0.1, 1 - distance(chaser.front(), sight.player.at) / 6);
    }
    return std::min(1.0, danger);
}

}  // namespace

LiveChase::LiveChase(const game::Arena& arena, std::uint64_t seed, game::Mode mode, audio::Speaker* speaker,
                     const Look& look)
    : chase_(arena, seed, mode),
      look_(look),
      view_(stage_of(chase_), moment_of(chase_), look),
      tail_{moment_of(chase_)},
      speaker_(speaker) {}

Status LiveChase::advance(double seconds, const game::Bot& driver, const std::function<void()>& stepped) {
    // After a stall the game loses time, rather than play on unseen.
    constexpr double longest_leap = 0.1;
    if (chase_.over()) since_catch_ += seconds;
    const double passed = std::min(seconds, longest_leap) * (chase_.over() ? slow_motion_speed : 1);
    view_.advance(passed);
    for (owed_ += passed; owed_ >= chase_.frame_time(); owed_ -= chase_.frame_time()) {
        const bool running = !chase_.over();
        TRY(chase_.step(running ? driver(chase_.sight()) : game::Keys{},
                        chaser_driver ? std::optional(chaser_driver(chase_.sight())) : std::nullopt));
        view_.take(tail_.emplace_back(moment_of(chase_)));
        if (tail_.front().sight.time < chase_.sight().time - tail_time) tail_.pop_front();
        if (!running) continue;
        near_misses_ += static_cast<int>(std::ranges::count(chase_.events(), Kind::near_miss, &game::Event::kind));
        bursts_ += static_cast<int>(std::ranges::count(chase_.events(), Kind::burst, &game::Event::kind));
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
    const bool is_trial = chase_.mode() == game::Mode::trial;
    music_.advance(chase_.frame_time(),
                   is_trial ? std::min(1.0, length(chase_.sight().player.velocity) / 9) : danger_in(chase_.sight()),
                   std::sqrt(growth), *speaker_);
}

bool LiveChase::finished() const { return since_catch_ >= slow_motion_time; }

void LiveChase::draw(view::DrawList& list, view::Rect viewport, bool less_motion, float covered) const {
    const double to_go = 1 - std::min(1.0, since_catch_ / close_up_time);
    const double blend = std::min(1.0, owed_ / chase_.frame_time());
    const std::optional<game::Moment> rival =
        ghost ? moment_at(*ghost, chase_.sight().time - (1 - blend) * chase_.frame_time()) : std::nullopt;
    view_.draw(list, {.viewport = viewport,
                      .blend = blend,
                      .close_up = less_motion ? 0 : 1 - to_go * to_go * to_go,
                      .shake = !less_motion,
                      .ghost = rival ? &*rival : nullptr,
                      .covered = covered});
}

}  // namespace wobble::chase
