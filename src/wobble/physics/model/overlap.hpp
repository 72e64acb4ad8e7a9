#pragma once

#include <span>

#include <wobble/physics/model/body.hpp>

namespace wobble::physics {

// Whether a body would overlap the box, were its points at these places.
bool overlaps(const Body& body, std::span<const Vec2d> points, const Aabbd& box);
// And as it is.
bool overlaps(const Body& body, const Aabbd& box);

// The integrals over a region of 1, of r and of r², with r from the origin.
struct Moments {
    double area = 0;
    Vec2d first;
    double polar = 0;
};

// Of the part of each that is in the box. The polygon is counter-clockwise, and the circle is about the origin.
Moments part_within(std::span<const Vec2d> polygon, const Aabbd& box);
Moments part_within(double radius, const Aabbd& box);

}  // namespace wobble::physics
