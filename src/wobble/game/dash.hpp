#pragma once

#include <wobble/game/keys.hpp>
#include <wobble/game/room.hpp>
#include <wobble/game/sight.hpp>
#include <wobble/scene/command.hpp>
#include <wobble/scene/frame.hpp>

namespace wobble::game {

inline constexpr double squash_time = 0.6;    // s to a full charge
inline constexpr double dash_speed = 19;      // m/s that a full charge is worth
inline constexpr double dash_time = 0.4;      // s for which a full dash strikes
inline constexpr double squashed_pace = 0.3;  // of the player's force

// J in a body's own springs.
double stored_energy(const physics::State& state, physics::BodyId body);

// The player's squash and spring. While the key is held it tenses its springs and is squeezed against them. Letting go
// relaxes them, and the energy that they lose is given to its flight.
class Dash {
public:
    Dash(const scene::Scene& scene, const scene::Frame& first, const Mover& player);

    // Appends this frame's commands, among them the player's pushes. `force` is that of its keys.
    void act(Keys keys, Vec2d force, const Sight& sight, const physics::State& state, const Room& room,
             double frame_time, scene::Commands& commands, std::vector<Event>& events);
    const Spring& spring() const { return spring_; }

private:
    void tense(bool on, scene::Commands& commands) const;
    std::vector<Vec2d> squeezing(const Mover& body, const physics::State& state) const;
    Vec2d assisted(Vec2d heading, const Sight& sight, const Room& room) const;

    scene::Set firmness_, settle_;  // as written
    double tension_ = 1;            // times as firm
    std::vector<Vec2d> arms_;       // of its points at rest, before it is turned
    Spring spring_;
    Vec2d heading_{1, 0};
    double held_ = 0, flight_ = 0;  // s so far, and s left
    double squeeze_ = 0;            // 1/s²
};

}  // namespace wobble::game
