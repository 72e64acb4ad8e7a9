#include <wobble/geometry/polygon.hpp>
#include <wobble/physics/contact/narrow_phase.hpp>

// The narrow phase for blobs, concave outlines, strands and scenery: each corner against the edges near it.
namespace wobble::physics {
namespace {

// A corner that points far along an edge's normal is turned away from it. Pushing it would hook the two
// outlines together.
bool is_turned_away(Vec2d pointing, Vec2d normal) {
    constexpr double most = 0.3;
    const double along = dot(pointing, normal);
    return along > 0 && along * along > most * most * length_squared(pointing);
}

// How far a corner may have poked through a strand, and still be pushed back. Scenery's corners never have.
double poke_depth(const Side& side) { return side.part == Side::no_part ? 0.3 * side.shape.feature_size : 0; }

// Whether the tip of a corner is in front of a line while the body behind it is not.
bool pokes_through(const Side& body, std::uint32_t corner, Vec2d on_line, Vec2d normal) {
    const auto height = [&](std::uint32_t i) { return dot(body.at[i] - on_line, normal); };
    return corner < body.shape.ring && !body.is_concave_at(corner) && height(corner) < poke_depth(body) &&
           height(body.before(corner)) < 0 && height(body.after(corner)) < 0;
}

}  // namespace

void NarrowPhase::gather_edges(const Side& side, TwoCorners within) {
    edges_.clear();
    const auto gather = [&](std::uint32_t a, std::uint32_t b, bool strand) __attribute__((always_inline)) {
        const Vec2d from = side.at[a], to = side.at[b];
        const Vec2d normal = strand ? -perp(normalized(to - from)) : side.normal[a], along = perp(normal);
        const double length = dot(to - from, along);
        if (!(length > 0)) return;
        Edge& edge = edges_.emplace_back();
        edge.a = a, edge.b = b, edge.start = from, edge.along = along, edge.normal = normal;
        store(edge.velocity, (two_from(side.velocity[a]) + two_from(side.velocity[b])) * 0.5);
        edge.length = length, edge.two_sided = strand;
    };
    side.each_edge_in(within, [&](std::uint32_t i) { gather(i, side.after(i), false); });
    for (std::uint32_t i = 0; i < side.shape.strands.count; ++i) {
        const auto [a, b] = side.strand(i);
        if (within.overlaps(side.box_of(a, b))) gather(a, b, true);
    }

    runs_.clear();
    if (edges_.size() <= 2 * run_size) return;
    runs_.resize((edges_.size() - 1) / run_size + 1);
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        runs_[i / run_size].include(side.at[edges_[i].a]);
        runs_[i / run_size].include(side.at[edges_[i].b]);
    }
}

void NarrowPhase::corners_against_edges(const Sweep& sweep) {
    const Side &from = sweep.from, &to = sweep.to;
    const double reach = sweep.outlook.margin + sweep.outlook.skin;
    gather_edges(to, TwoCorners(from.shape.box).grown(reach + to.shape.radius));
    if (edges_.empty()) {
        // It may be wholly inside.
        if (to.shape.ring == 0 || !to.shape.box.contains(from.shape.box) || !contains(to.outline(), from.at[0])) return;
        gather_edges(to, to.shape.box);
    }
    const double poked = to.shape.strands.count > 0 ? poke_depth(from) : 0;
    const TwoCorners near = TwoCorners(to.shape.box).grown(std::max(reach + from.shape.radius, poked));
    from.each_corner_in(near, [&](std::uint32_t i) {
        corner_against_edges(sweep, {i, from.at[i], from.velocity[i], from.pointing(i)});
    });
}

void NarrowPhase::corner_against_edges(const Sweep& sweep, const Corner& corner) {
    const Outlook& outlook = sweep.outlook;
    const double reach = outlook.margin + sweep.thickness;
    const std::size_t first_found = found_.size();
    Nearest nearest;
    bool held_behind = false;
    const double searched = reach + std::min(sweep.from.shape.feature_size, sweep.to.shape.feature_size);
    each_edge_near(corner.at, searched, [&](const Edge& edge) {
        const Vec2d offset = corner.at - edge.start;
        const double along = dot(offset, edge.along), height = dot(offset, edge.normal);
        const double beyond = std::max({-along, along - edge.length, 0.0}), squared = beyond * beyond + height * height;
        if (squared < nearest.distance_squared) nearest = {&edge, along / edge.length, height, squared};
        const double within = edge.two_sided ? std::max(reach, poke_depth(sweep.from)) : reach;
        if (squared > within * within || !meets_face(sweep, corner, edge, along / edge.length, height)) return;
        // On an edge's line past its end, it may be deep behind the next edge.
        held_behind |= height <= 0 && beyond <= outlook.sag;
    });
    if (nearest.edge == nullptr || held_behind) return;

    const Edge& edge = *nearest.edge;
    const bool at_end = nearest.t <= 0 || nearest.t >= 1;
    const std::uint32_t end = nearest.t <= 0 ? edge.a : edge.b;
    const bool looks_inside = !edge.two_sided && (at_end ? sweep.to.is_concave_at(end) : nearest.height < 0);
    if (looks_inside) {
        if (contains(sweep.to.outline(), corner.at)) leave_by_facing_edge(sweep, corner, nearest, first_found);
    } else if (at_end && found_.size() == first_found && !sweep.from.is_circle() &&
               nearest.distance_squared < reach * reach) {
        pass_corner(sweep, corner, end);
    }
}

// Makes a contact if the corner is over this edge, or is on course for it.
bool NarrowPhase::meets_face(const Sweep& sweep, const Corner& corner, const Edge& edge, double t, double height) {
    const Outlook& outlook = sweep.outlook;
    const Vec2d normal = edge.two_sided && height < 0 ? -edge.normal : edge.normal;
    if (edge.two_sided) height = std::abs(height);
    if (edge.two_sided && 0 <= t && t <= 1 && pokes_through(sweep.from, corner.index, edge.start, normal)) {
        return emit(sweep, corner, edge, t, -normal);
    }
    if (height < -outlook.sag || height > sweep.thickness + outlook.margin || is_turned_away(corner.pointing, normal))
        return false;

    // Past a concave corner the edge's line runs on inside the body, so it holds there too.
    const double blunt = outlook.sag + (sweep.from.is_circle() ? 0 : sweep.thickness / 4);
    const double low = -(sweep.to.is_concave_at(edge.a) && !edge.two_sided ? outlook.slack : blunt) / edge.length;
    const double high = 1 + (sweep.to.is_concave_at(edge.b) && !edge.two_sided ? outlook.slack : blunt) / edge.length;

    const Vec2d travel = (corner.velocity - edge.velocity) * outlook.horizon;
    const double gap = height - sweep.thickness, closing = -dot(travel, normal);
    bool over = low <= t && t <= high;
    if (gap > 0 && closing > gap) {
        const double arrival = t + dot(travel, edge.along) / edge.length * (gap / closing);
        const double doubt = over ? outlook.slack / edge.length : 0;
        over = low - doubt <= arrival && arrival <= high + doubt;
        t = arrival;
    }
    return over && emit(sweep, corner, edge, std::clamp(t, 0.0, 1.0), normal);
}

// A corner that is already inside goes back out by the nearest edge that it points at. The contacts from `first_found`
// on are those that it has already.
void NarrowPhase::leave_by_facing_edge(const Sweep& sweep, const Corner& corner, const Nearest& nearest,
                                       std::size_t first_found) {
    const auto leave_by = [&](const Edge& edge, double t) {
        const auto is_with_edge = [&](const Contact& contact) { return contact.corners[1] == edge.a; };
        if (std::ranges::none_of(std::span(found_).subspan(first_found), is_with_edge))
            emit(sweep, corner, edge, std::clamp(t, 0.0, 1.0), edge.normal);
    };
    Nearest way_out;
    for (const Edge& edge : edges_) {
        if (edge.two_sided || dot(corner.pointing, edge.normal) > 0) continue;
        const Vec2d offset = corner.at - edge.start;
        const double along = std::clamp(dot(offset, edge.along), 0.0, edge.length);
        const double squared = length_squared(offset - edge.along * along);
        if (squared >= way_out.distance_squared || dot(offset, edge.normal) > 0) continue;
        if (face_is_exposed(sweep.to, edge, along / edge.length, sweep.outlook)) {
            way_out = {&edge, along / edge.length, 0, squared};
        }
    }
    // The far side of a body that is crushed flat points away from the edge that it came in by, on whose side it lies.
    const bool is_crushed = !sweep.from.shape.rigid && 9 * nearest.distance_squared < way_out.distance_squared &&
                            dot(sweep.from.shape.centre - nearest.edge->start, nearest.edge->normal) > 0;
    if (is_crushed && face_is_exposed(sweep.to, *nearest.edge, std::clamp(nearest.t, 0.0, 1.0), sweep.outlook))
        return leave_by(*nearest.edge, nearest.t);
    if (way_out.edge == nullptr) return;
    leave_by(*way_out.edge, way_out.t);

    // Under a tip or a notch it is as near to both edges. Taking them by turns would let it sink at each turn.
    for (const Edge& edge : edges_) {
        const bool adjoins = edge.a == way_out.edge->b || edge.b == way_out.edge->a;
        const Vec2d offset = corner.at - edge.start;
        const double depth = -dot(offset, edge.normal), t = dot(offset, edge.along) / edge.length;
        if (!adjoins || edge.two_sided || dot(corner.pointing, edge.normal) > 0 || depth < 0) continue;
        const bool is_over = (t >= 0 || (edge.a == way_out.edge->b && sweep.to.is_concave_at(edge.a))) &&
                             (t <= 1 || (edge.b == way_out.edge->a && sweep.to.is_concave_at(edge.b)));
        if (is_over && depth * depth < 4 * way_out.distance_squared) leave_by(edge, t);
    }
}

// Two corners are kept apart by the plane between them where they come closest, which lets a near miss go by.
void NarrowPhase::pass_corner(const Sweep& sweep, const Corner& corner, std::uint32_t other) {
    const Outlook& outlook = sweep.outlook;
    const Vec2d offset = corner.at - sweep.to.at[other];
    const Vec2d travel = (corner.velocity - sweep.to.velocity[other]) * outlook.horizon;
    const Vec2d closest = offset + travel * closest_on_segment(offset, offset + travel, Vec2d{});
    const bool hits = length(closest) <= sweep.thickness + outlook.sag / 100;
    // Where they have a thickness, and are near enough for the solver to follow it, the normal can turn with them.
    const bool round = length(travel) < sweep.thickness / 2;
    const Vec2d normal = normalized(hits || round ? offset : closest, Vec2d{});
    if (normal == Vec2d{} || dot(corner.pointing, normal) > 0 || dot(sweep.to.pointing(other), normal) < 0) return;
    if (!corner_is_exposed(sweep.to, sweep.to.at[other], normal, outlook)) return;
    if (!corner_is_exposed(sweep.from, corner.at, -normal, outlook)) return;
    add(sweep.from, corner.index, sweep.to, other, other, 0, normal, dot(normal, offset), sweep.thickness).round =
        round;
}

bool NarrowPhase::emit(const Sweep& sweep, const Corner& corner, const Edge& edge, double t, Vec2d normal) {
    if (!face_is_exposed(sweep.to, edge, t, sweep.outlook)) return false;
    if (!sweep.from.is_circle() && !corner_is_exposed(sweep.from, corner.at, -normal, sweep.outlook)) return false;
    const bool behind = normal != edge.normal;
    add(sweep.from, corner.index, sweep.to, behind ? edge.b : edge.a, behind ? edge.a : edge.b, behind ? 1 - t : t,
        normal, dot(corner.at - edge.start, normal), sweep.thickness);
    return true;
}

}  // namespace wobble::physics
