#include <wobble/game/breeds.hpp>

#include <fmt/format.h>

namespace wobble::game {
namespace {

// clang-format off
constexpr std::array<BreedTraits, 7> table{{
    {"spike", "Spike", "Let it lunge into a wall, then dash into it", 0xff5d5d, 100, 0, 0, 0, 0, 0, 2.6},
    {"brute", "Brute", "Slow, but it charges across the room and flattens its friends", 0xff9440, 150, 0.3, 12, 1.1, 7.5, 0.95, 3},
    {"bouncer", "Bouncer", "It rebounds from the walls, and then it is dizzy", 0xffd84a, 150, 0.2, 8.5, 1.7, 9, 0.8, 2.2, true},
    {"splitter", "Splitter", "It lies flat after each lunge, and bursts into two", 0xc77dff, 100, 0.42, 10, 0.45, 3.8, 0.7, 2, true},
    {"droplet", "Droplet", "", 0xdfa6ff, 75, 0.5, 11, 0.35, 3, 0.6, 1.7, true},
    {"snake", "Snake", "It never rests. Dash through its golden tail", 0x9be04a, 200, 0.5},
    {"saw", "Saw", "Keep clear of it, and let the others lunge into it", 0xd5dbe8},
}};
// clang-format on

}  // namespace

const BreedTraits& traits_of(Breed breed) { return table[static_cast<std::size_t>(breed)]; }

std::optional<Breed> breed_named(std::string_view name) {
    for (std::size_t i = 0; i < table.size(); ++i)
        if (table[i].name == name) return static_cast<Breed>(i);
    return std::nullopt;
}

Temper temper_of(Breed breed, const Rules& rules, double mass, double player_mass) {
    constexpr double spike_lunge_time = 0.45;  // s
    const BreedTraits& own = traits_of(breed);
    if (breed == Breed::spike)
        return {rules.chaser_force, rules.lunge_speed, spike_lunge_time,
                rules.lunge_range,  rules.crouch_time, rules.mode == Mode::hunt ? own.daze_time : rules.daze_time};
    return {own.strength * rules.player_force * mass / player_mass,
            own.lunge_speed,
            own.lunge_time,
            own.lunge_range,
            own.crouch_time,
            own.daze_time,
            own.tires};
}

scene::Item body_of(Breed breed, const Mover& player, Vec2d inward) {
    const double size = player.radius, mass = player.mass;
    scene::Item body{scene::Kind::body, std::string(traits_of(breed).name)};
    body.set(key::color, fmt::format("#{:06x}", traits_of(breed).color)).set(key::friction, 0);
    const auto soft = [&](double own_mass, double firmness) {
        body.set(key::mass, own_mass).set(key::stiffness, firmness * own_mass).set(key::settle, 6);
    };
    switch (breed) {
        case Breed::brute:
            soft(6 * mass, 250);
            return body.set(key::shape, "box").set(key::size, Vec2d{2.5, 2.5} * size);
        case Breed::splitter:
        case Breed::droplet: {
            const double share = breed == Breed::splitter ? 1 : 0.55, own_mass = 2 * mass * share * share;
            soft(own_mass, 200);
            body.set(key::bulk, 400 * own_mass).set(key::shape_stiffness, 150 * own_mass);
            return body.set(key::shape, "blob").set(key::segments, 10).set(key::radius, 1.4 * size * share);
        }
        case Breed::snake:
            body.set(key::shape, "rope").set(key::segments, 8).set(key::mass, mass);
            return body.set(key::from, inward * (5.5 * size)).set(key::to, Vec2d{});
        default:
            body.set(key::shape, "disc").set(key::radius, (breed == Breed::saw ? 1.05 : 0.85) * size);
            return body.set(key::mass, breed == Breed::saw ? 12 * mass : mass)
                .set(key::bounce, breed == Breed::saw ? 0 : 1);
    }
}

}  // namespace wobble::game
