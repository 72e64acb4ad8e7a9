#pragma once

#include <array>

#include <wobble/physics/solver/nodes.hpp>

namespace wobble::physics {

// Where relaxation keeps a row.
using LaneId = std::uint32_t;
inline constexpr LaneId no_lane = ~0U;

// What a contact takes from its two surfaces.
template <class R>
struct MixedSurface {
    R sliding{}, sticking{};  // coefficients of friction
    R bounce{};
};

// What a contact keeps from one detection to the next.
struct CachedContact {
    double force = 0, friction = 0;  // N in the last substep, along the normal and along perp(normal)
    float slow = 0;                  // N that relaxation's force leaks toward
    float slip = 0;                  // m along perp(normal) from its friction anchor
    Vec2f pressed, rubbed;           // N s on the pair's first body so far in this frame, by each of the two forces
};

// A vertex that may come to press on the point at t along an edge, or on a lone corner.
struct Contact {
    Vec2d at;              // the vertex, or the centre of a round one
    Vec2d normal;          // the way that the vertex is pushed
    double gap = 0;        // m
    double thickness = 0;  // m that the vertex is kept from the edge; negative inside a hollow arc
    float t = 0;
    float radius = 0;                        // m: the vertex's own part of the thickness
    std::array<Node, 3> nodes{};             // of the vertex and the edge's ends, with the normal on the edge's right
    std::array<std::uint32_t, 3> corners{};  // likewise, counted from each collider's first
    bool round = false;                      // the edge is a corner, about which the normal turns
    bool flipped = false;                    // the vertex belongs to the pair's second collider
    LaneId lane = no_lane;                   // while it is being relaxed; its gap and `cached` are then out of date
    CachedContact cached;

    Vec2d place() const { return at - normal * double{radius}; }
    // The way that the pair's first collider is pushed.
    Vec2d push() const { return flipped ? -normal : normal; }
    void add_impulse(double along, double across) {
        cached.pressed += (push() * along).as<float>();
        cached.rubbed += (perp(push()) * across).as<float>();
    }
};

// Whether two contacts of a pair are between the same two nodes and push the same way, so that they can share friction.
inline bool share_a_face(const Contact& a, const Contact& b) {
    const bool same = a.nodes[0] == b.nodes[0] && a.nodes[1] == b.nodes[1];
    const bool swapped = a.nodes[0] == b.nodes[1] && a.nodes[1] == b.nodes[0];
    return a.nodes[1] == a.nodes[2] && b.nodes[1] == b.nodes[2] && (same || swapped) &&
           dot(a.push(), b.push()) > 0.9995;
}

}  // namespace wobble::physics
