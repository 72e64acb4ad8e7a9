#include <wobble/physics/contact/scenery.hpp>

#include <numbers>

#include <wobble/geometry/broad_phase/grid.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/shapes/tiles.hpp>

namespace wobble::physics {
namespace {

// A polygon within a concave tile, which gives it its straight sides: its other edges are tangents, set a little back.
std::vector<Vec2d> within_concave_tile(Vec2d corner, Vec2d u, Vec2d v) {
    constexpr int tangents = 5;
    constexpr double turn = std::numbers::pi / 2 / (tangents + 1), set_back = 1.003;
    const double side = 1 - (set_back - portable::cos(turn)) / portable::sin(turn);
    std::vector<Vec2d> outline{corner, corner + u * side};
    for (int i = 1; i < tangents; ++i) {
        const Vec2d out = portable::direction((i + 0.5) * turn) * (set_back / portable::cos(turn / 2));
        outline.push_back(corner + u * (1 - out.y) + v * (1 - out.x));
    }
    outline.push_back(corner + v * side);
    return outline;
}

// All that a part, now within `box`, can ever cover.
Aabbd all_places(Aabbd box, const Solid& solid, double time) {
    const Vec2d origin = solid.pose(time).at;
    if (solid.definition.spin != 0)
        box = Aabbd{origin, origin}.grown(length(max_each(box.high - origin, origin - box.low)));
    Aabbd all = box;
    for (const Waypoint& stop : solid.definition.path)
        all.include(box.swept(solid.definition.at + stop.offset - origin));
    return all;
}

}  // namespace

void Scenery::add(const SolidPart& shape, int solid, bool moves) {
    Part& part = parts_.emplace_back(Part{.solid = solid, .moves = moves});
    std::vector<Vec2d> ring, loose;
    if (shape.kind == SolidPart::Kind::polygon) {
        ring = shapes::flattened(shape, 0);
    } else if (shape.kind == SolidPart::Kind::circle) {
        loose = {shape.points[0]};
    } else {
        const Vec2d corner = shape.points[0], u = shape.points[1] - corner, v = shape.points[2] - corner;
        part.has_arc = true;
        if (shape.kind == SolidPart::Kind::convex_quarter) {
            ring = shape.points;
            part.local_arc = {corner, length(u), normalized(u), normalized(v)};
        } else {
            ring = within_concave_tile(corner, u, v);
            loose = {shape.points[1], shape.points[2]};
            part.local_arc = {corner + u + v, -length(u), -normalized(u), -normalized(v)};
        }
    }
    colliders_.add(ring.size(), shape.kind == SolidPart::Kind::circle ? shape.radius : 0, 0);
    ring.insert(ring.end(), loose.begin(), loose.end());
    for (const Vec2d corner : ring) {
        colliders_.add_corner(scenery_node);
        local_.push_back(corner);
    }
}

void Scenery::place(std::size_t index, const Solid& solid, double time) {
    const Pose pose = solid.pose(time);
    const Vec2d turn = portable::direction(pose.angle), velocity = solid.velocity(time);
    Collider& collider = colliders_.all[index];
    for (std::uint32_t i = collider.first; i < collider.first + collider.count; ++i) {
        const Vec2d arm = rotated(local_[i], turn);
        colliders_.at[i] = pose.at + arm;
        colliders_.velocity[i] = velocity + solid.definition.spin * perp(arm);
    }
    colliders_.measure(collider);
    Part& part = parts_[index];
    part.box = collider.box;
    if (!part.has_arc) return;
    const Arc& arc = part.local_arc;
    part.arc = {pose.at + rotated(arc.centre, turn), arc.radius, rotated(arc.from, turn), rotated(arc.to, turn)};
    if (arc.radius > 0) part.box.include(part.arc.centre + (part.arc.from + part.arc.to) * arc.radius);
}

void Scenery::rebuild(const Model& model) {
    *this = {};
    const Walls& walls = model.settings.walls;
    if (walls.left) walls_.push_back({{1, 0}, *walls.left});
    if (walls.right) walls_.push_back({{-1, 0}, -*walls.right});
    if (walls.bottom) walls_.push_back({{0, 1}, *walls.bottom});
    if (walls.top) walls_.push_back({{0, -1}, -*walls.top});

    std::vector<Aabbf> boxes;
    for (int index = 0; index < static_cast<int>(model.solids.size()); ++index) {
        const Solid& solid = model.solids[index];
        moves_ |= solid.moves();
        for (const SolidPart& shape : solid.definition.parts) {
            add(shape, index, solid.moves());
            place(parts_.size() - 1, solid, model.time());
            const Aabbd box = all_places(parts_.back().box, solid, model.time()).grown(0.05);
            boxes.push_back({box.low.as<float>(), box.high.as<float>()});
        }
    }
    std::vector<IndexPair> pairs;
    SparseGrid().find_pairs(boxes, pairs);
    for (const auto [a, b] : pairs) {
        parts_[a].neighbours.push_back(b);
        parts_[b].neighbours.push_back(a);
    }
}

void Scenery::pose(const Model& model, double time) {
    for (std::size_t i = 0; moves_ && i < parts_.size(); ++i) {
        if (parts_[i].moves) place(i, model.solids[parts_[i].solid], time);
    }
}

bool Scenery::contains(std::uint32_t index, Vec2d point) const {
    const Part& part = parts_[index];
    if (!part.box.contains(point)) return false;
    const Side side(colliders_, index);
    if (side.is_circle()) return distance(side.at[0], point) < side.shape.radius;
    if (!part.has_arc) return wobble::contains(side.outline(), point);
    const Vec2d offset = point - part.arc.centre;
    const double size = std::abs(part.arc.radius);
    const bool in_square =
        part.arc.spans(offset) && std::max(dot(offset, part.arc.from), dot(offset, part.arc.to)) <= size;
    return in_square && (length(offset) < size) == (part.arc.radius > 0);
}

bool Scenery::covered(std::uint32_t part, Vec2d point) const {
    const std::vector<std::uint32_t>& others = parts_[part].neighbours;
    return std::any_of(others.begin(), others.end(), [&](std::uint32_t other) { return contains(other, point); }) ||
           std::any_of(walls_.begin(), walls_.end(), [&](const Wall& wall) { return wall.clearance(point) < 0; });
}

}  // namespace wobble::physics
