#pragma once

#include <wobble/game/rules.hpp>
#include <wobble/game/sight.hpp>

// How each kind of chaser is built, and how it behaves.
namespace wobble::game {

struct BreedTraits {
    std::string_view name, title, advice;
    std::uint32_t color = 0;
    int points = 0;       // for beating it
    double strength = 0;  // its acceleration, as a share of the player's
    double lunge_speed = 0, lunge_time = 0, lunge_range = 0, crouch_time = 0;
    double daze_time = 0;
    bool tires = false;  // it is dazed after every lunge, and not by what it hits
};
const BreedTraits& traits_of(Breed breed);
std::optional<Breed> breed_named(std::string_view name);

// As the keys of [game] of the same names, before any growth.
struct Temper {
    double force = 0, lunge_speed = 0, lunge_time = 0, lunge_range = 0, crouch_time = 0, daze_time = 0;
    bool tires = false;
};
Temper temper_of(Breed breed, const Rules& rules, double mass, double player_mass);

// Of any breed but the spike, in proportion to the player. `inward` is the way that it faces.
scene::Item body_of(Breed breed, const Mover& player, Vec2d inward);

}  // namespace wobble::game
