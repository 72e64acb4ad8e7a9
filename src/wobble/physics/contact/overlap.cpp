#include <wobble/geometry/hull.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/separating_edge.hpp>
#include <wobble/physics/contact/narrow_phase.hpp>

// Outlines that are already well inside each other, where corners and edges no longer tell the way out.
namespace wobble::physics {
namespace {

// Negative inside.
double signed_distance(std::span<const Vec2d> outline, Vec2d p) {
    double nearest = std::numeric_limits<double>::max();
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        const Vec2d a = outline[before], b = outline[i];
        nearest = std::min(nearest, length_squared(lerp(a, b, closest_on_segment(a, b, p)) - p));
    }
    return contains(outline, p) ? -std::sqrt(nearest) : std::sqrt(nearest);
}

bool lies_in(const Side& other, Vec2d p, double depth) {
    if (!other.shape.box.contains(p)) return false;
    if (other.is_circle()) return distance(other.at[0], p) < other.shape.radius - depth;
    return other.shape.ring > 0 && signed_distance(other.outline(), p) < -depth;
}

// Whether a corner of `own`, or a point just inside one of its edges, lies deep in `other`.
bool reaches_into(const Side& own, const Side& other, double depth) {
    for (std::uint32_t i = 0; i < own.shape.count; ++i) {
        if (lies_in(other, own.at[i], depth)) return true;
        if (i >= own.shape.ring) continue;
        const Vec2d under_edge = lerp(own.at[i], own.at[own.after(i)], 0.5) - own.normal[i] * (2 * depth);
        if (lies_in(other, under_edge, depth) && contains(own.outline(), under_edge)) return true;
    }
    return false;
}

bool straddles(Vec2d a, Vec2d b, Vec2d c, Vec2d d, double depth) {
    const double one = side_of_edge(a, b, c), two = side_of_edge(a, b, d);
    return one * two < 0 && std::min(std::abs(one), std::abs(two)) > depth * distance(a, b);
}

bool crosses(Vec2d a, Vec2d b, const Side& other, double depth) {
    if (!other.shape.box.overlaps({min_each(a, b), max_each(a, b)})) return false;
    for (std::uint32_t i = 0; i < other.shape.ring; ++i) {
        const Vec2d c = other.at[i], d = other.at[other.after(i)];
        if (straddles(a, b, c, d, depth) && straddles(c, d, a, b, depth)) return true;
    }
    return false;
}

// How far `other` must go along `normal` to be clear of the line through `origin`.
WayOut past(Vec2d origin, Vec2d normal, const Side& other) {
    return {normal, other.shape.radius - least_along<double>(origin, normal, {other.at, other.shape.count})};
}

// Of two ways that are about as short, the more level is the better: it lifts nothing, and no floor is in it.
double cost_of(const WayOut& way) { return way.depth + 0.3 * std::abs(way.normal.y * std::min(way.depth, 1e30)); }

// SAT on the convex hull of `own`: the best way for `other` to leave by one of its edges.
WayOut past_hull(const Side& own, const Side& other) {
    const std::vector<Vec2d> hull = convex_hull<double>({own.at, own.shape.count});
    WayOut best;
    for (std::size_t i = 0; i < (hull.size() > 1 ? hull.size() : other.shape.count); ++i) {
        const Vec2d origin = hull[i % hull.size()];
        const Vec2d normal = hull.size() > 1 ? -perp(normalized(hull[(i + 1) % hull.size()] - origin))
                                             : normalized(other.at[i] - origin);
        const WayOut way = past(origin + normal * own.shape.radius, normal, other);
        if (cost_of(way) < cost_of(best)) best = way;
    }
    return best;
}

}  // namespace

bool overlap_deeper_than(double depth, const Side& a, const Side& b) {
    if (!a.shape.box.overlaps(b.shape.box)) return false;
    if (reaches_into(a, b, depth) || reaches_into(b, a, depth)) return true;
    for (std::uint32_t i = 0; i < a.shape.ring; ++i) {
        if (crosses(a.at[i], a.at[a.after(i)], b, depth)) return true;
    }
    return false;
}

WayOut NarrowPhase::way_out(const Side& a, const Side& b) const {
    WayOut best;
    if (b.part == Side::no_part || b.is_circle()) {
        best = past_hull(b, a);
        best.normal = -best.normal;
        const WayOut other = past_hull(a, b);
        return cost_of(other) < cost_of(best) ? other : best;
    }
    // Scenery may be hollow, or one tile of many, so a body leaves by an open face: one that it crosses, if any.
    for (const bool crossed_only : {true, false}) {
        for (std::uint32_t i = 0; i < b.shape.ring; ++i) {
            const Vec2d from = b.at[i], to = b.at[b.after(i)], normal = b.normal[i];
            if (crossed_only && !b.shape.convex && !crosses(from, to, a, 0)) continue;
            const Vec2d nearest =
                lerp(from, to, std::clamp(closest_on_segment(from, to, a.shape.box.centre()), 0.01, 0.99));
            const WayOut way = past(from, normal, a);
            const bool is_near =
                b.shape.convex || distance(nearest, a.shape.box.centre()) < way.depth + length(a.shape.box.size());
            if (way.depth > 0 && way.depth < best.depth && is_near && !covered(b, nearest + normal * 1e-6))
                best = {-normal, way.depth};
        }
        if (best.depth != never) break;
    }
    return best;
}

}  // namespace wobble::physics
