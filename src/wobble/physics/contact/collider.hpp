#pragma once

#include <bit>
#include <span>
#include <vector>

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/solver/nodes.hpp>
#include <wobble/physics/solver/prefetch.hpp>
#include <wobble/physics/solver/two_doubles.hpp>
#include <wobble/physics/state.hpp>

namespace wobble::physics {

// What one body, or one part of a solid, shows to the others. Its corners are its outline's, counter-clockwise, and
// then any loose ones. A circle is one loose corner with a radius.
struct Collider {
    static constexpr std::uint32_t run_size = 16;  // edges of a long outline that share a box

    Aabbd box;  // with its radius
    Vec2d centre, velocity;
    double bend = 0;    // m: the most that any corner has gone in all, seen from the centre
    double spread = 0;  // m/s: its fastest corner, seen from `velocity`
    double radius = 0, feature_size = 0;
    std::uint32_t first = 0, ring = 0, count = 0;
    Range strands, runs;
    bool rigid = false;  // all its corners are on one node
    bool convex = false;

    // Few enough corners, and convex, so that SAT is the quickest way to meet it.
    bool is_hull() const { return convex && ring <= 6 && radius == 0; }
};

// The corners of many colliders, end to end.
struct Colliders {
    std::vector<Collider> all;
    std::vector<Vec2d> at, velocity;
    std::vector<Vec2d> normal;  // outward, of the outline's edge to the next corner
    std::vector<Node> node;
    std::vector<Vec2d> arm, rest_normal;                // in the node's own axes
    std::vector<int> point;                             // of the body
    std::vector<std::array<std::uint32_t, 2>> strands;  // corners, counted from the collider's first
    std::vector<Aabbd> runs;
    bool are_still = false;

    // Starts a collider. Its corners follow with add_corner(), and then finish() works out the rest.
    Collider& add(std::size_t ring, double radius, double feature_size, bool is_rigid);
    void add_corner(const Anchor& anchor, int of_point);
    void finish(const Nodes& nodes);

    // Adds a copy of one that will never be updated, without all that only an update needs.
    void add_still(const Colliders& others, const Collider& collider);
    void keep_first(std::size_t count);

    // Follows the nodes. An outline that is inside out is read backwards.
    void update(Collider& collider, const Nodes& nodes);

    [[gnu::always_inline]] void prefetch_corners(const Collider& collider) const {
        const std::size_t bytes = std::min(collider.count, Collider::run_size) * sizeof(Vec2d);
        for (const std::vector<Vec2d>* list : {&at, &velocity, &normal})
            prefetch_lines(list->data() + collider.first, bytes);
    }

private:
    void update_soft(Collider& collider, const Nodes& nodes);
    void find_normals(Collider& collider);
};

// One collider of a pair, with its corners to hand.
struct Side {
    static constexpr std::uint32_t no_part = ~0U;

    const Collider& shape;
    const Vec2d *at, *velocity, *normal;
    const Node* node;
    const Colliders& owner;
    bool second;                   // in its pair
    std::uint32_t part = no_part;  // of the scenery

    Side(const Colliders& colliders, std::size_t index, bool is_second = false)
        : shape(colliders.all[index]),
          at(colliders.at.data() + shape.first),
          velocity(colliders.velocity.data() + (colliders.are_still ? 0 : shape.first)),
          normal(colliders.normal.data() + shape.first),
          node(colliders.node.data() + (colliders.are_still ? 0 : shape.first)),
          owner(colliders),
          second(is_second) {}

    std::span<const Vec2d> outline() const { return {at, shape.ring}; }
    std::span<const Vec2d> normals() const { return {normal, shape.ring}; }
    std::array<std::uint32_t, 2> strand(std::uint32_t i) const { return owner.strands[shape.strands.first + i]; }
    std::uint32_t after(std::uint32_t corner) const { return corner + 1 < shape.ring ? corner + 1 : 0; }
    std::uint32_t before(std::uint32_t corner) const { return (corner > 0 ? corner : shape.ring) - 1; }
    bool is_circle() const { return shape.count == 1; }
    bool is_concave_at(std::uint32_t corner) const {
        return corner < shape.ring && cross(normal[before(corner)], normal[corner]) < 0;
    }
    // The way that a corner points, of any length; nothing for a loose one, which faces every way.
    Vec2d pointing(std::uint32_t corner) const {
        return corner < shape.ring ? normal[before(corner)] + normal[corner] : Vec2d{};
    }

    // Calls visit(i) for each corner that lies in a box; or for each that starts an edge of the outline that may cross
    // it.
    template <class Visit>
    void each_corner_in(TwoCorners within, Visit visit) const {
        each_near(
            within, shape.count, [](std::uint32_t i) { return i; }, visit);
    }
    template <class Visit>
    void each_edge_in(TwoCorners within, Visit visit) const {
        each_near(
            within, shape.ring, [&](std::uint32_t i) { return after(i); }, visit);
    }
    Aabbd box_of(std::uint32_t a, std::uint32_t b) const { return {min_each(at[a], at[b]), max_each(at[a], at[b])}; }

private:
    // A run is tested without a branch, and then those that passed are visited.
    template <class OtherEnd, class Visit>
    void each_near(TwoCorners within, std::uint32_t end, OtherEnd other_end, Visit visit) const {
        for (std::uint32_t first = 0, run = 0; first < end; first += Collider::run_size, ++run) {
            const std::uint32_t next = std::min(first + Collider::run_size, end);
            if (run < shape.runs.count && next <= shape.ring && !within.overlaps(owner.runs[shape.runs.first + run]))
                continue;
            std::uint32_t near = 0;
            for (std::uint32_t i = next; i-- > first;) {
                const TwoDoubles a = two_from(at[i]), b = two_from(at[other_end(i)]);
                near = 2 * near + within.overlaps({a < b ? a : b, a > b ? a : b});
            }
            for (; near != 0; near &= near - 1) visit(first + static_cast<std::uint32_t>(std::countr_zero(near)));
        }
    }
};

}  // namespace wobble::physics
