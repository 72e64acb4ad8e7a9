#pragma once

#include <wobble/physics/batch/region.hpp>

namespace wobble::physics {

// The contacts between two regions. In each substep they are solved after both, while neither does anything else.
struct Seam {
    std::array<int, 2> regions;
    ContactSet contacts;
    std::vector<Grip> grips;  // of contacts that have been retired, until the next are found
    bool retired = false;
    int arrivals = 0;  // of its regions; it is odd while one waits for the other

    void retire(const Stage& stage);
    // Finds its contacts again if either region has just found its own.
    void solve(const Stage& stage, Region& first, Region& second);
};

// Gives each region the list of its seams that are in use. They go in the regions' own order, so that each region along
// a pile can be a substep ahead of the next, and few are at work at once.
void order_seams(const std::vector<Seam>& seams, std::vector<Region>& regions);

}  // namespace wobble::physics
