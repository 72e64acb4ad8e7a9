#pragma once

#include <deque>

#include <wobble/game/arena.hpp>
#include <wobble/game/chaser.hpp>
#include <wobble/game/keys.hpp>
#include <wobble/session/session.hpp>

namespace wobble::game {

// One run. The arena, the seed and the keys of each frame decide all of it.
class Chase {
public:
    Chase(const Arena& arena, std::uint64_t seed);

    // Advances one frame. Once the run is over the bodies coast, and the score stays.
    Status step(Keys keys);
    // Changes a constant in mid-run, for practice. The keys alone then no longer repeat the run.
    Status tune(const std::string& path, const scene::Value& value);

    bool over() const { return over_; }
    // Simulated seconds, to the hundredth.
    double score() const;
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
    Status send_commands(Keys keys);
    Status bring_swarm();
    double turning() const;
    void look();
    void judge();

    std::uint64_t seed_;
    Random random_;
    Rules rules_;
    session::Session session_;
    scene::Scene tuned_;
    scene::Frame frame_;
    Room room_;
    double frame_time_;

    std::vector<Chaser> chasers_;
    std::deque<Vec2d> velocities_;  // the player's, of late
    double next_arrival_ = 0;       // s
    double last_bump_ = -1;         // s
    bool over_ = false;
    std::vector<Keys> keys_;
    Sight sight_;
    std::vector<scene::Command> commands_, tunings_;
    std::vector<Event> events_;
};

// For a run that nobody has seen before.
std::uint64_t fresh_seed();

}  // namespace wobble::game
