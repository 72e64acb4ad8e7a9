#pragma once

#include <wobble/game/breeds.hpp>
#include <wobble/game/effort.hpp>
#include <wobble/game/keys.hpp>
#include <wobble/game/room.hpp>
#include <wobble/geometry/random.hpp>

namespace wobble::game {

// What a chaser goes by in one frame.
struct Pursuit {
    const Rules& rules;
    const Room& room;
    const Mover& player;
    double turning = 0;     // rad/s: of the player's path, of late
    double growth = 1;      // Rules::growth(), now
    double frame_time = 0;  // s
    Random& random;
    std::vector<Event>& events;
    bool may_crouch = true;
    std::optional<Keys> steering;  // a second player's
};

// One chaser's mind. It waits, and then stalks, crouches and lunges in turn.
class Chaser {
public:
    explicit Chaser(physics::BodyId body, Breed breed = Breed::spike, Vec2d facing = {1, 0});

    const Threat& threat() const { return threat_; }
    physics::BodyId body() const { return threat_.body.id; }

    // Takes in the frame that was just stepped.
    void feel(const physics::State& state, const physics::BodyInfo& body, bool in_hunt);
    Effort act(const Pursuit& pursuit);
    // Reports a near miss, once the gap to the player has begun to open again.
    void note_gap(const Mover& player, double near_miss_gap, std::vector<Event>& events);
    // Whether a dash that lands here beats it.
    bool is_weak_at(Vec2d place) const;
    // Its lunge has hit something hard.
    void strike(Vec2d at) { struck_ = at; }

    enum class Fate : std::uint8_t { stays, bursts, leaves };
    Fate fate = Fate::stays;

private:
    void change_mood(const Pursuit& pursuit);
    void consider_lunging(const Pursuit& pursuit);
    double range() const;
    void enter(Mood mood, double duration);
    Effort stalk(const Pursuit& pursuit);
    Effort lunge(const Pursuit& pursuit, bool has_begun);
    Effort roam(const Pursuit& pursuit);

    Threat threat_;
    Temper temper_;
    Vec2d target_;                 // of the lunge, fixed when the crouch starts
    std::optional<Vec2d> struck_;  // where it ran into a solid in the last frame
    std::optional<Vec2d> pushed_;  // the way that the scenery pushed it then
    Gap last_gap_;
    bool may_miss_ = false;
};

}  // namespace wobble::game
