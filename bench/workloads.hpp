#pragma once

#include <numbers>
#include <vector>

#include <wobble/geometry/portable_math.hpp>

// The scenes on which engines are compared, in terms that any of them can build. The tests pile up the same ones.
namespace wobble::bench {

inline constexpr double gravity = 9.81, friction = 0.5, rate = 60;
inline constexpr int frames = 600;

// Bodies that fall from a loose stack into an open box, whose floor runs from the origin to (width, 0).
struct Pile {
    double width = 0;
    double radius = 0;  // to each body's corners
    int corners = 0;
    std::vector<Vec2d> centres;
    std::vector<double> angles;

    Vec2d corner(std::size_t body, int k) const {
        return radius * portable::direction(angles[body] + 2 * std::numbers::pi * k / corners);
    }
};

inline Pile stacked(Pile pile, int count, int rows, Vec2d first, double pitch, double stagger, double turn) {
    const int columns = std::max(count / rows, 1);
    pile.width = pitch * columns + 2 * stagger;
    for (int i = 0; i < count; ++i) {
        const int column = i % columns, row = i / columns;
        pile.centres.push_back(first + Vec2d{pitch * column + stagger * (row % 2), pitch * row});
        pile.angles.push_back(turn * i);
    }
    return pile;
}

// Equilateral, with sides of 0.5 m, each turned a golden angle from the last.
inline Pile triangles(int count) {
    return stacked({.radius = 0.5 / std::numbers::sqrt3, .corners = 3}, count, 50, {0.4, 0.5}, 0.7, 0.1, 2.399963);
}

inline Pile blobs(int count) { return stacked({.radius = 0.5, .corners = 12}, count, 20, {0.7, 0.7}, 1.2, 0.2, 0); }

// A square net of rods that hangs from its top row.
inline constexpr double net_pitch = 0.1, net_point_mass = 0.01;

}  // namespace wobble::bench
