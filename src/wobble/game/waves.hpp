#pragma once

#include <deque>

#include <wobble/game/rules.hpp>
#include <wobble/game/sight.hpp>
#include <wobble/geometry/random.hpp>

namespace wobble::game {

// Who comes when, in a hunt. Each breed has a wave to itself before it is mixed in.
class Waves {
public:
    explicit Waves(const Rules& rules);

    struct Turn {
        bool cleared = false;       // the last wave was beaten in time
        bool empties_room = false;  // those who are left must go
    };
    // `chasers` is how many are in the room, saws aside.
    Turn advance(double time, int chasers, Random& random);

    int number() const { return number_; }
    std::optional<Breed> newcomer() const { return newcomer_; }

    std::deque<Breed> waiting;  // to arrive

private:
    std::vector<Breed> unmet_, met_{Breed::spike};
    bool is_swarm_;
    int most_, number_ = 1, mixed_ = 0;
    double ends_;  // s
    std::optional<Breed> newcomer_ = Breed::spike;
};

}  // namespace wobble::game
