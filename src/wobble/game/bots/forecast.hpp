#pragma once

#include <wobble/game/chase.hpp>

namespace wobble::game {

// A bot's idea of the game, in which bodies are dots. The sight and the chase must outlive it.
class Forecast {
public:
    // It starts from a slightly blurred view.
    Forecast(const Sight& sight, const Chase& chase, Random& random);

    // Both return how bad those seconds look.
    double advance(Keys keys, double seconds);
    double hold(Keys keys, int steps);
    // The index in all_keys of the first move of the best pair of moves.
    std::size_t best_move() const;

    // As if the player had let go of its squash.
    void launch(Vec2d velocity) { player_.velocity += velocity; }
    void ignore(physics::BodyId chaser);
    Vec2d player_at() const { return player_.at; }

    std::optional<Vec2d> goal;  // that draws it
    double wall_shyness = 2;

private:
    struct Dot {
        Vec2d at, velocity;
        double acceleration = 0;  // m/s^2 at full effort
    };
    struct Pursuer : Dot {
        Mood mood{};
        double left = 0;  // s of that mood
        Vec2d aim;
        const Threat* seen = nullptr;  // null for one that has yet to arrive
        double bulk = 0;               // m by which it is larger than a spike
        bool coasts = false;
    };

    void move(Dot& body, Vec2d acceleration, double seconds, double rebound = 0.4) const;
    void pursue(Pursuer& chaser, double seconds) const;

    const Rules* rules_;
    const Room* room_;
    const Sight* sight_;
    Dot player_;
    std::vector<Pursuer> chasers_;
    double time_ = 0;  // s since the sight
};

}  // namespace wobble::game
