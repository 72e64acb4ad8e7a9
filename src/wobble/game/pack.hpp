#pragma once

#include <wobble/game/chaser.hpp>
#include <wobble/game/waves.hpp>
#include <wobble/session/session.hpp>

namespace wobble::game {

// What is needed to change who is in the room, in one frame.
struct Stagehand {
    session::Session& session;
    const scene::Scene& scene;  // as tuned
    scene::Commands& commands;  // that were applied
    Sight& sight;
};

// All the chasers: their turns, their arrivals and their ends.
class Pack {
public:
    Pack(const Rules& rules, const scene::Labels& labels, const Mover& player);

    // Takes in the frame that was just stepped. Null if the body is no chaser.
    const Threat* feel(const physics::State& state, const physics::BodyInfo& body);
    void forget_the_gone(const physics::State& state);
    // Appends their pushes. With `steering`, a second player works the oldest of them.
    void act(Pursuit pursuit, std::optional<Keys> steering, const physics::State& state, scene::Commands& commands);
    void rest(const physics::State& state, scene::Commands& commands) const;
    // Takes away the beaten, and brings in whoever is due.
    Status change(const Pursuit& pursuit, const Stagehand& hand);

    Chaser* find(physics::BodyId body);
    void beat(Chaser& chaser, Vec2d direction, std::vector<Event>& events);
    void note_gaps(const Mover& player, double near_miss_gap, std::vector<Event>& events);

private:
    Status add(Breed breed, Vec2d at, Vec2d velocity, const Pursuit& pursuit, const Stagehand& hand);
    Status remove_beaten(const Pursuit& pursuit, const Stagehand& hand);
    void turn_wave(const Pursuit& pursuit, Sight& sight);
    Status bring(Breed breed, const Pursuit& pursuit, const Stagehand& hand);

    std::vector<Chaser> chasers_;
    std::string first_;  // the item that spikes are copies of
    Mover player_;       // as it was at the start
    std::optional<Waves> waves_;
    double next_arrival_;  // s
};

}  // namespace wobble::game
