#pragma once

#include <wobble/game/effort.hpp>
#include <wobble/game/room.hpp>
#include <wobble/game/rules.hpp>
#include <wobble/geometry/random.hpp>

namespace wobble::game {

// What a chaser goes by in one frame.
struct Hunt {
    const Rules& rules;
    const Room& room;
    const Mover& player;
    double turning = 0;     // rad/s: of the player's path, of late
    double growth = 1;      // Rules::growth(), now
    double frame_time = 0;  // s
    bool may_crouch = true;
    Random& random;
    std::vector<Event>& events;
};

// One chaser's mind. It waits, and then stalks, crouches and lunges in turn.
class Chaser {
public:
    explicit Chaser(physics::BodyId body);

    const Threat& threat() const { return threat_; }
    physics::BodyId body() const { return threat_.body.id; }

    // Takes in the frame that was just stepped.
    void feel(const physics::State& state, const physics::BodyInfo& body);
    Effort act(const Hunt& hunt);
    // Reports a near miss, once the gap to the player has begun to open again.
    void note_gap(const Mover& player, std::vector<Event>& events);

private:
    void change_mood(const Hunt& hunt);
    double range(const Rules& rules) const;
    void enter(Mood mood, double duration);
    Effort stalk(const Hunt& hunt);

    Threat threat_;
    Vec2d target_;                 // of the lunge, fixed when the crouch starts
    std::optional<Vec2d> struck_;  // where it ran into a solid in the last frame
    Gap last_gap_;
    bool may_miss_ = false;
};

}  // namespace wobble::game
