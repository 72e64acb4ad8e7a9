#pragma once

#include <cstdint>
#include <span>

namespace wobble::physics {

// One body lying level on another.
struct Bearing {
    std::uint32_t upper = 0, lower = 0;
    float rise = 0, width = 0;  // m: from centre to centre, and of the face between them
};

// In 1/m, for the most slender stack of bodies that each lie on just one other: its height, times its count of faces,
// times the sum of their widths' inverse squares. If each face is a spring of stiffness m / h², the stack buckles under
// its own weight once g h² times this is about 1 (Greenhill, 1881). `bodies`: more than any of their indices.
double slenderness_of(std::span<const Bearing> bearings, std::size_t bodies);

}  // namespace wobble::physics
