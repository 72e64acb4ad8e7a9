#pragma once

#include <span>

#include <wobble/game/room.hpp>
#include <wobble/game/sight.hpp>
#include <wobble/geometry/random.hpp>

namespace wobble::game {

inline constexpr int highest_multiplier = 8;

// A hunt's points, multiplier and gems.
class Tally {
public:
    // Lays and gathers gems, and writes into each of this frame's events what it won.
    void advance(Sight& sight, const Room& room, double frame_time, Random& random, std::vector<Event>& events);

private:
    void lay_gem(Sight& sight, const Room& room, Random& random);

    int points_ = 0;
    double next_gem_ = 3;  // s
};

}  // namespace wobble::game
