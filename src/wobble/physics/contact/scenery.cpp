#include <wobble/physics/contact/scenery.hpp>

#include <numbers>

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

// A box in a solid's own axes, once the solid has turned by `angle`, and may turn by `more` either way.
Aabbd turned_box(const Aabbd& box, double angle, double more) {
    const double furthest = length(max_each(box.high, -box.low));
    if (more > 1) return Aabbd{{}, {}}.grown(furthest);
    const Vec2d turn = portable::direction(angle);
    Aabbd all;
    for (const Vec2d corner : {box.low, box.high, {box.low.x, box.high.y}, {box.high.x, box.low.y}})
        all.include(rotated(corner, turn));
    return all.grown(more * furthest);
}

Aabbd moved(const Aabbd& box, Vec2d by) { return {box.low + by, box.high + by}; }

Aabbd all_places(const Aabbd& own, const SolidDef& solid, double angle) {
    const Aabbd box = moved(turned_box(own, angle, solid.spin != 0 ? never : 0), solid.at);
    Aabbd all = box;
    for (const Waypoint& stop : solid.path) all.include(moved(box, stop.offset));
    return all;
}

}  // namespace

Aabbd all_places(const SolidDef& solid) {
    Aabbd own;
    for (const SolidPart& part : solid.parts) {
        const bool is_tile = part.kind == SolidPart::Kind::convex_quarter;
        for (const Vec2d point : part.points) own.include(Aabbd{point, point}.grown(part.radius));
        if (part.kind == SolidPart::Kind::curve) own.include(Track(part.points).box().grown(part.radius));
        if (is_tile) own.include(part.points[1] + part.points[2] - part.points[0]);
    }
    // Its angle may have been left anywhere by an earlier spin.
    return own.empty() ? own : all_places(turned_box(own, 0, never), solid, 0);
}

void Scenery::add(const SolidPart& shape, Part part, const Pose& pose) {
    const Vec2d turn = portable::direction(pose.angle);
    std::vector<Vec2d> ring, loose;
    if (shape.kind == SolidPart::Kind::polygon) {
        ring = shapes::flattened(shape, 0);
    } else if (shape.kind == SolidPart::Kind::circle) {
        loose = {shape.points[0]};
    } else if (shape.kind == SolidPart::Kind::curve) {
        loose = {shape.points.front(), shape.points.back()};
        std::vector<Vec2d> posed;
        for (const Vec2d point : shape.points) posed.push_back(pose.at + rotated(point, turn));
        part.track = std::make_shared<const Track>(posed);
    } else {
        const Vec2d corner = shape.points[0], u = shape.points[1] - corner, v = shape.points[2] - corner;
        part.has_arc = true;
        if (shape.kind == SolidPart::Kind::convex_quarter) {
            ring = shape.points;
            part.arc = {corner, length(u), normalized(u), normalized(v)};
        } else {
            ring = within_concave_tile(corner, u, v);
            loose = {shape.points[1], shape.points[2]};
            part.arc = {corner + u + v, -length(u), -normalized(u), -normalized(v)};
        }
        part.arc = part.arc.posed(pose.at, turn);
    }
    if (signed_area<double>(ring) < 0) std::ranges::reverse(ring);
    thread_local Colliders made;
    made.keep_first(0);
    made.add(ring.size(), ring.empty() ? shape.radius : 0, never, true);
    ring.insert(ring.end(), loose.begin(), loose.end());
    for (const Vec2d corner : ring) made.add_corner({ground, pose.at + rotated(corner, turn)}, -1);
    static const Nodes only_ground;
    made.finish(only_ground);
    colliders_.add_still(made, made.all[0]);
    part.box = colliders_.all.back().box;
    if (part.track) part.box.include(part.track->box().grown(shape.radius));
    if (part.arc.radius > 0) part.box.include(part.arc.centre + (part.arc.from + part.arc.to) * part.arc.radius);
    parts_.push_back(std::move(part));
}

std::vector<Wall> walls_of(const Walls& walls) {
    std::vector<Wall> all;
    if (walls.left) all.push_back({{1, 0}, *walls.left});
    if (walls.right) all.push_back({{-1, 0}, -*walls.right});
    if (walls.bottom) all.push_back({{0, 1}, *walls.bottom});
    if (walls.top) all.push_back({{0, -1}, -*walls.top});
    return all;
}

Scenery::Scenery(const Model& model) : walls_(walls_of(model.settings.walls)) {
    std::vector<Aabbd> places;
    std::size_t count = 0;
    for (const Solid& solid : model.solids) count += solid.definition.parts.size();
    parts_.reserve(count);
    colliders_.all.reserve(count);
    for (int index = 0; index < std::ssize(model.solids); ++index) {
        const Solid& solid = model.solids[index];
        const Pose pose = solid.pose(model.time());
        const std::size_t moving_before = moving_.size();
        for (std::uint32_t i = 0; i < solid.definition.parts.size(); ++i) {
            (solid.moves() ? moving_ : still_).push_back(static_cast<std::uint32_t>(parts_.size()));
            add(solid.definition.parts[i], {index, solid.id, i, solid.moves()}, solid.moves() ? Pose{} : pose);
            if (solid.moves()) places.push_back(all_places(parts_.back().box, solid.definition, pose.angle));
        }
        find_neighbours(std::span(moving_).subspan(moving_before));
    }
    still_tree_ = find_neighbours(still_);
    moving_tree_ = BoxTree(places);
}

BoxTree Scenery::find_neighbours(std::span<const std::uint32_t> group) {
    std::vector<Aabbd> boxes;
    for (const std::uint32_t part : group) boxes.push_back(parts_[part].box);
    BoxTree tree(boxes);
    for (const std::uint32_t index : group) {
        Part& part = parts_[index];
        tree.query(part.box.grown(0.01), [&](std::uint32_t other) {
            if (group[other] != index) part.neighbours.push_back(group[other]);
        });
    }
    return tree;
}

Aabbd Scenery::swept_box(const Model& model, std::uint32_t index, double from, double until) const {
    const Part& part = parts_[index];
    const Solid& solid = model.solids[part.solid];
    const Pose start = solid.pose(from), middle = solid.pose((from + until) / 2), end = solid.pose(until);
    const Aabbd box = turned_box(part.box, middle.angle, std::abs(end.angle - middle.angle));
    Aabbd all = moved(box, start.at);
    all.include(moved(box, middle.at));
    all.include(moved(box, end.at));
    return all;
}

bool Scenery::contains(std::uint32_t index, Vec2d point) const {
    const Part& part = parts_[index];
    if (!part.box.contains(point)) return false;
    const Side side(colliders_, index);
    if (part.track) {
        std::vector<Track::Foot> feet;
        part.track->find_nearest(point, side.shape.radius, feet);
        return std::ranges::any_of(
            feet, [&](const Track::Foot& foot) { return distance(foot.at, point) < side.shape.radius; });
    }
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
           (!parts_[part].moves &&
            std::any_of(walls_.begin(), walls_.end(), [&](const Wall& wall) { return wall.clearance(point) < 0; }));
}

}  // namespace wobble::physics
