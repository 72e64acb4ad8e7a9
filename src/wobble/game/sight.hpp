#pragma once

#include <optional>
#include <vector>

#include <wobble/physics/state.hpp>

// All that the screen shows of a chase. The picture is drawn from it, and the bots get nothing more.
namespace wobble::game {

struct Mover {
    physics::BodyId id{};
    Vec2d at, velocity;          // of the centre of mass
    double mass = 0;             // kg
    double radius = 0;           // m: to the farthest corner
    std::vector<Vec2d> corners;  // its outline, or every point if it has none
};

Mover mover_of(const physics::State& state, const physics::BodyInfo& body);

// The shortest line between two outlines that do not overlap.
struct Gap {
    double width = 0;
    Vec2d middle;
};
Gap gap_between(const Mover& a, const Mover& b);

enum class Mood : std::uint8_t { waiting, stalking, crouching, lunging, dazed };

struct Threat {
    Mover body;
    Mood mood = Mood::waiting;
    double elapsed = 0, duration = 0;  // s, of this mood
    Vec2d aim{1, 0};                   // of length 1: where it is steering, or will lunge

    double progress() const { return duration > 0 ? std::min(1.0, elapsed / duration) : 1; }
};

// Where another chaser is about to appear.
struct Arrival {
    Vec2d at;
    double progress = 0;  // from 0 to 1
};

struct Sight {
    double time = 0;  // s
    Mover player;
    std::vector<Threat> chasers;
    std::vector<Mover> loose;  // the other free bodies
    std::optional<Arrival> arrival;
};

// Something in the last frame that is worth a sound or a spark.
struct Event {
    enum class Kind : std::uint8_t { bump, crouch, lunge, near_miss, daze, warning, arrival, caught };
    Kind kind{};
    Vec2d at;
    Vec2d direction;      // of length 1, where it has one
    double strength = 1;  // from 0 to 1
};

}  // namespace wobble::game
