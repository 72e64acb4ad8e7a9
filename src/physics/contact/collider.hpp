#pragma once

#include <span>
#include <vector>

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/kernels/blocks.hpp>
#include <wobble/physics/state.hpp>

namespace wobble::physics {

// The node of a corner that nothing can push.
inline constexpr Node scenery_node = ~Node{0};

// What one body, or one part of a solid, shows to the others. Its corners are its outline's, counter-clockwise, and
// then any loose ones. A circle is one loose corner with a radius.
struct Collider {
    std::uint32_t first = 0, ring = 0, count = 0;
    Range strands;
    Aabbd box;  // with its radius
    Vec2d velocity;
    double spread = 0;  // m/s: its fastest corner, seen from `velocity`
    double radius = 0, grain = 0;
    bool convex = false;
};

// The corners of many colliders, end to end.
struct Colliders {
    std::vector<Collider> all;
    std::vector<Vec2d> at, velocity;
    std::vector<Vec2d> normal;  // outward, of the outline's edge to the next corner
    std::vector<Node> node;
    std::vector<std::array<std::uint32_t, 2>> strands;  // corners, counted from the collider's first

    // Starts a collider; its corners follow with add_corner().
    Collider& add(std::size_t ring, double radius, double grain);
    void add_corner(Node corner);

    // Works out the rest from the corners' places and velocities. An outline that is inside out is read backwards.
    void measure(Collider& collider);
};

// One collider, with its corners to hand.
struct Side {
    const Collider& shape;
    const Vec2d *at, *velocity, *normal;
    const Node* node;
    const std::array<std::uint32_t, 2>* strands;

    Side(const Colliders& colliders, std::size_t index)
        : shape(colliders.all[index]),
          at(colliders.at.data() + shape.first),
          velocity(colliders.velocity.data() + shape.first),
          normal(colliders.normal.data() + shape.first),
          node(colliders.node.data() + shape.first),
          strands(colliders.strands.data() + shape.strands.first) {}

    std::span<const Vec2d> outline() const { return {at, shape.ring}; }
    std::span<const Vec2d> normals() const { return {normal, shape.ring}; }
    std::uint32_t after(std::uint32_t corner) const { return corner + 1 < shape.ring ? corner + 1 : 0; }
    std::uint32_t before(std::uint32_t corner) const { return (corner > 0 ? corner : shape.ring) - 1; }
    bool is_circle() const { return shape.count == 1; }
    bool is_dent(std::uint32_t corner) const {
        return corner < shape.ring && cross(normal[before(corner)], normal[corner]) < 0;
    }
    // The way that a corner points; nothing for a loose one, which faces every way.
    Vec2d pointing(std::uint32_t corner) const {
        return corner < shape.ring ? normalized(normal[before(corner)] + normal[corner], Vec2d{}) : Vec2d{};
    }
};

}  // namespace wobble::physics
