#pragma once

#include <wobble/physics/batch/nodes.hpp>

namespace wobble::physics {

// Two that may meet in this frame.
struct Pair {
    std::uint32_t member;
    Party other;
};

struct WallSearch {
    bool all = false;  // not only those that the plan put within reach
    double pace = 0;   // m/s at which anything might be sent toward one
};

// Finds the contacts that may press within `horizon` seconds: those of `pairs`, and those of `members` with themselves
// and the walls. The pairs' hulls must have been measured. Contacts with scenery come last;
// returns how many come before.
std::uint32_t search_contacts(const Stage& stage, std::span<const Pair> pairs, Range members, WallSearch walls,
                              double horizon, Findings& findings);

}  // namespace wobble::physics
