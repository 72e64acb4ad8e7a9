#pragma once

#include <wobble/game/mode.hpp>
#include <wobble/scene/scene.hpp>

namespace wobble::game {

// Rises whenever the same seed and keys would give another run.
inline constexpr int rules_version = 1;

inline constexpr double longest_run = 1800;   // s: for an arena whose chasers can never reach the player
inline constexpr double longest_trial = 120;  // s
inline constexpr double safe_distance = 3;    // m: no chaser starts nearer to the player
inline constexpr double stalk_lead = 0.5;     // s: how far ahead of the player a stalking chaser steers
inline constexpr double crouch_brake = 6;     // 1/s, on top of the air's drag

// An arena's [game] table, whose keys docs/playing.md explains.
struct Rules {
    std::string player;
    std::vector<std::string> chasers;
    std::vector<Vec2d> starts;
    double player_force = 0, chaser_force = 0;                                                  // N
    double lunge_speed = 0;                                                                     // m/s
    double lunge_range = 0;                                                                     // m
    double growth_time = 0, crouch_time = 0, rest_time = 0, daze_time = 0, swarm_interval = 0;  // s
    int swarm_size = 0;
    double drag = 0;  // 1/s: the world's

    Vec2d gravity;
    std::vector<std::string> hazards, breeds;
    Mode mode = Mode::survive;
    std::vector<double> medals;  // the scores for each, in this mode

    // With no chasers it is a trial, whatever mode is asked for.
    static Rules of(const scene::Scene& scene, Mode mode = Mode::survive);

    // How many times stronger and quicker the chasers are than at the start. A hunt grows mostly in numbers.
    double growth(double time) const { return 1 + time / (mode == Mode::hunt ? 2.5 * growth_time : growth_time); }
};

}  // namespace wobble::game
