#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <wobble/geometry/vec2.hpp>

namespace wobble::physics {

enum class JointRole : std::uint8_t {
    edge,   // on the outline, or a strand that other bodies meet
    brace,  // inside: a diagonal, a spoke, or part of a mesh
    limit,  // no spring, only the lengths between `shortest` and `longest`
};

struct ShapeJoint {
    int a = 0, b = 0;
    JointRole role = JointRole::edge;
    double shortest = 0, longest = 0;  // of a limit, as fractions of its length at rest; a longest of 0 is none
};

// A body at rest, about its own origin. Indices are into `points`.
struct Shape {
    std::vector<Vec2d> points;        // m
    std::vector<double> mass_shares;  // in proportion; empty for an even split
    std::vector<ShapeJoint> joints;
    std::vector<int> outline;                   // counter-clockwise; empty if the body has no inside
    std::vector<std::array<int, 3>> triangles;  // counter-clockwise cells that are kept from turning inside out
    double radius = 0;                          // m: of a lone point, or half the thickness of strands
    double area = 0;                            // m^2 that a density is multiplied by; 0 if it has none
    // m: the radius of gyration that it has while it is rigid; 0 if its mass is all in its points.
    double gyration = 0;
    bool meets_itself = false;  // its strands cannot pass through each other
    bool is_disc = false;       // a rigid circle of `radius` about its first point
    // An elastic plate's six-node triangles: three corners, counter-clockwise, and then the middle of the edge after
    // each.
    std::vector<std::array<int, 6>> elements;
};

}  // namespace wobble::physics
