#pragma once

#include <algorithm>
#include <cstdint>
#include <numbers>
#include <vector>

#include <gtest/gtest.h>

#include <wobble/geometry/hull.hpp>
#include <wobble/geometry/random.hpp>

namespace wobble::testing {

using Points = std::vector<Vec2d>;

// Runs a property on one seed after another, and stops at the first that fails, naming it.
template <class Property>
void for_seeds(int count, Property property) {
    for (int seed = 1; seed <= count && !::testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        property(random);
    }
}

inline Vec2d any_point(Random& random, double reach = 1) {
    return {random.range(-reach, reach), random.range(-reach, reach)};
}

inline Vec2d any_direction(Random& random) { return portable::direction(random.range(0, 2 * std::numbers::pi)); }

// On a small grid, where repeats and points in line are common.
inline Points grid_points(Random& random, int count, int side) {
    Points points(count);
    for (Vec2d& p : points) p = Vec2<int>{random.integer(0, side), random.integer(0, side)}.as<double>();
    return points;
}

inline Points cloud(Random& random, int count, Vec2d centre = {}, double reach = 1) {
    Points points(count);
    for (Vec2d& p : points) p = centre + any_point(random, reach);
    return points;
}

inline Points any_convex(Random& random) {
    const Vec2d centre = any_point(random);
    return convex_hull<double>(cloud(random, random.integer(3, 9), centre));
}

// Simple and mostly concave, in either winding.
inline Points any_star(Random& random, int count) {
    Points points;
    for (int i = 0; i < count; ++i) {
        const Vec2d along = portable::direction((i + random.range(0, 0.4)) * 2 * std::numbers::pi / count);
        points.push_back(along * random.range(0.2, 1));
    }
    if (random.integer(0, 1)) std::reverse(points.begin(), points.end());
    return points;
}

template <class Vec>
std::vector<Vec> moved(std::vector<Vec> points, Vec by) {
    for (Vec& p : points) p = p + by;
    return points;
}

}  // namespace wobble::testing
