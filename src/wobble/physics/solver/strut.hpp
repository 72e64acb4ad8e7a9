#pragma once

#include <array>

#include <wobble/physics/solver/row.hpp>

// Constraints between point masses that come by the thousand. They are kept this small, and become rows, or lanes of a
// block, only when they are needed.
namespace wobble::physics {

// A rod, a stiff spring, a heavy damper or a limit.
struct Strut {
    Node a = ground, b = ground;
    double length = 0;                                        // m
    double stiffness = rigid, damping = 0, strength = never;  // N/m, N s/m, N
    double force = 0;                                         // N, as in a Row
    float slow = 0;                                           // N, as in a CachedContact
    int way = 0;                                              // 1 for a least length, -1 for a most, 0 for both

    double scale() const { return way < 0 ? -1 : 1; }
    Row row() const {
        return {.role = way == 0 ? Role::joint : Role::stop,
                .anchors = {{{b}, {a}}},
                .rest = length,
                .scale = scale(),
                .stiffness = stiffness,
                .damping = damping,
                .strength = strength,
                .force = force};
    }
};

// The inside-out guard of a triangle.
struct Cell {
    std::array<Node, 3> corners{};
    float slow = 0;
    double least = 0;  // m^2: twice the area that it must keep
    double scale = 0;  // 1/m: over its longest edge at rest
    double force = 0;

    Row row() const {
        return {.role = Role::stop,
                .gauge = Gauge::area,
                .anchors = {{{corners[0]}, {corners[1]}, {corners[2]}}},
                .rest = least,
                .scale = scale,
                .force = force};
    }
};

}  // namespace wobble::physics
