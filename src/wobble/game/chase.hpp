#pragma once

#include <deque>

#include <wobble/game/arena.hpp>
#include <wobble/game/dash.hpp>
#include <wobble/game/pack.hpp>
#include <wobble/game/tally.hpp>

namespace wobble::game {

// One run. The arena, the mode, the seed and the keys of each frame decide all of it.
class Chase {
public:
    // An arena with no chasers is a trial, whatever mode is asked for.
    Chase(const Arena& arena, std::uint64_t seed, Mode mode = Mode::survive);

    // Advances one frame. Once the run is over the bodies coast, and the score stays. With a second player's keys, the
    // first's alone no longer repeat the run.
    Status step(Keys keys, std::optional<Keys> chaser_keys = {});
    // Changes a constant in mid-run, for practice. The keys alone then no longer repeat the run.
    Status tune(const std::string& path, const scene::Value& value);

    bool over() const { return over_; }
    // False of a trial that has not reached its finish.
    bool counts() const { return rules_.mode != Mode::trial || finished_; }
    // Whole points, or simulated seconds to the hundredth.
    double score() const { return sight_.standing.score; }
    Mode mode() const { return rules_.mode; }
    std::uint64_t seed() const { return seed_; }
    std::span<const Keys> keys() const { return keys_; }

    const Sight& sight() const { return sight_; }
    const scene::Frame& frame() const { return frame_; }
    const Rules& rules() const { return rules_; }
    const Room& room() const { return room_; }
    double frame_time() const { return frame_time_; }  // s
    // As it was at frame 0, with the chasers at their starts.
    const scene::Scene& scene() const { return session_.scene(); }
    // What led from the frame before to this one, and what came of it.
    std::span<const scene::Command> commands() const { return commands_; }
    std::span<const Event> events() const { return events_; }

private:
    Status send_commands(Keys keys, std::optional<Keys> chaser_keys);
    void press(Keys keys);
    double turning() const;
    void look();
    void see_hazards();
    bool is_hazard(physics::BodyId body, physics::SolidId solid) const;
    void judge_chasers();
    void judge_player();
    void keep_score();

    std::uint64_t seed_;
    Random random_;
    Rules rules_;
    session::Session session_;
    scene::Scene tuned_;
    scene::Frame frame_;
    Room room_;
    double frame_time_;

    Sight sight_;
    Pack pack_;
    std::optional<Dash> dash_;
    Tally tally_;
    std::deque<Vec2d> velocities_;  // the player's, of late
    double last_bump_ = -1;         // s
    bool over_ = false, finished_ = false;
    std::vector<Keys> keys_;
    Keys pressed_;  // in a trial
    std::vector<scene::Command> commands_, tunings_;
    std::vector<Event> events_;
};

// For a run that nobody has seen before.
std::uint64_t fresh_seed();

}  // namespace wobble::game
