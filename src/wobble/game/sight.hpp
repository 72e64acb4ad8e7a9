#pragma once

#include <optional>
#include <vector>

#include <wobble/physics/state.hpp>

// All that the screen shows of a chase. The picture is drawn from it, and the bots get nothing more. Films store the
// numbers of these enumerations, so a new one goes last, and scores/film.cpp must know of it.
namespace wobble::game {

struct Mover {
    physics::BodyId id{};
    Vec2d at, velocity;          // of the centre of mass
    double mass = 0;             // kg
    double radius = 0;           // m: to the farthest corner
    std::vector<Vec2d> corners;  // its outline, or every point if it has none
    double angle = 0;            // rad
    std::optional<std::uint32_t> color;
};

Mover mover_of(const physics::State& state, const physics::BodyInfo& body);
// One for each of its parts, at rest.
std::vector<Mover> parts_of_solid(const physics::State& state, std::size_t solid);

// The shortest line between two outlines that do not overlap.
struct Gap {
    double width = 0;
    Vec2d middle;
};
Gap gap_between(const Mover& a, const Mover& b);
// Negative inside it.
double signed_distance(const std::vector<Vec2d>& outline, Vec2d place);

enum class Mood : std::uint8_t { waiting, stalking, crouching, lunging, dazed };

// A spike is the arena's own chaser. A droplet is half of a splitter, and a saw is a hazard that roams.
enum class Breed : std::uint8_t { spike, brute, bouncer, splitter, droplet, snake, saw };

struct Threat {
    Mover body;
    Mood mood = Mood::waiting;
    double elapsed = 0, duration = 0;  // s, of this mood
    Vec2d aim{1, 0};                   // of length 1: where it is steering, or will lunge
    Breed breed = Breed::spike;
    double force = 0, lunge_speed = 0, lunge_time = 0;  // N, m/s, s
    bool harmless = false, steered = false;             // by a second player
    std::optional<Vec2d> weak_spot;                     // where a dash would beat it now

    double progress() const { return duration > 0 ? std::min(1.0, elapsed / duration) : 1; }
    // A snake's head, or else the centre.
    Vec2d front() const { return breed == Breed::snake ? body.corners.front() : body.at; }
};

// Where another chaser is about to appear.
struct Arrival {
    Vec2d at;
    double progress = 0;  // from 0 to 1
};

struct Gem {
    Vec2d at;
    double left = 0;  // s
};

struct Spring {
    enum class Phase : std::uint8_t { loose, squashing, dashing };
    Phase phase = Phase::loose;
    double charge = 0;  // the speed that it would give, as a share of a full squash's; above 1 against a wall
    Vec2d aim{1, 0};
};

struct Standing {
    double score = 0;
    int multiplier = 1;
    double heat = 0;  // from 1 to 0, when the multiplier drops
    int wave = 0;
    std::optional<Breed> newcomer;  // that this wave brings in for the first time
};

struct Sight {
    double time = 0;  // s
    Mover player;
    std::vector<Threat> chasers;
    std::vector<Mover> loose;  // the other free bodies
    std::optional<Arrival> arrival;
    std::vector<Mover> hazards;
    std::vector<Gem> gems;
    Spring spring;
    Standing standing;
};

// Something in the last frame that is worth a sound or a spark.
struct Event {
    enum class Kind : std::uint8_t {
        bump,
        crouch,
        lunge,
        near_miss,
        daze,
        warning,
        arrival,
        caught,
        squash,
        dash,
        burst,
        gem,
        withdrawal,
        cleared,
        finish
    };
    Kind kind{};
    Vec2d at;
    Vec2d direction;      // of length 1, where it has one
    double strength = 1;  // from 0 to 1
    int points = 0;       // that it won
    Breed breed = Breed::spike;
};

}  // namespace wobble::game
