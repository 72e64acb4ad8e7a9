#include <wobble/geometry/sat.hpp>

#include <limits>
#include <optional>
#include <type_traits>

#include <wobble/geometry/hull.hpp>
#include <wobble/geometry/manifold.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/volumes.hpp>

namespace wobble {
namespace {

using Polygon = std::vector<Vec2d>;

// The way out along the normal of one of b's faces.
WayOut<Vec3d> out_through_face(const Polytope& a, const Polytope& b) {
    WayOut<Vec3d> best;
    for (const Polytope::Face& face : b.faces) {
        const double depth = dot(b.corners[face.corners[0]], face.normal) - project<Vec3d>(a.corners, face.normal).low;
        best.keep_shorter({face.normal, depth});
    }
    return best;
}

Polygon normals_of(const Polygon& hull) {
    Polygon normals;
    for (std::size_t i = 0; i < hull.size(); ++i)
        normals.push_back(normalized(perp(hull[i] - hull[(i + 1) % hull.size()])));
    return normals;
}

// most_separating_edge, in linear time for large hulls: as a's normal turns, b's hindmost corner only moves on.
EdgeSeparation<double> separating_edge(const Polygon& a, const Polygon& b) {
    if (b.size() <= 64) return most_separating_edge<double>(a, b);
    const Polygon normals = normals_of(a);
    const auto behind = [&](Vec2d p, Vec2d q) { return dot(p, normals[0]) < dot(q, normals[0]); };
    std::size_t corner = std::min_element(b.begin(), b.end(), behind) - b.begin();
    EdgeSeparation<double> best{0, std::numeric_limits<double>::lowest(), {}};
    for (std::size_t i = 0; i < a.size(); ++i) {
        while (dot(b[(corner + 1) % b.size()] - b[corner], normals[i]) < 0) corner = (corner + 1) % b.size();
        const double gap = dot(b[corner] - a[i], normals[i]);
        if (gap > best.distance) best = {static_cast<int>(i), gap, normals[i]};
    }
    return best;
}

WayOut<Vec2d> out_through_face(const Polygon& a, const Polygon& b) {
    const EdgeSeparation<double> edge = separating_edge(b, a);
    return {edge.normal, -edge.distance};
}

// The solver's contact points: the ends of one shape's facing edge, clipped to the other's, that reach it.
Polygon contact_points(const Polygon& a, const Polygon& b, double epsilon) {
    const EdgeSeparation<double> of_a = separating_edge(a, b), of_b = separating_edge(b, a);
    const bool owner_is_a = of_a.distance > of_b.distance;
    const Polygon &owner = owner_is_a ? a : b, &other = owner_is_a ? b : a;
    const EdgeSeparation<double> reference = owner_is_a ? of_a : of_b;
    if (reference.distance > epsilon) return {};
    const Manifold<double> clipped = clip_to_edge<double>(owner, reference, other, normals_of(other), true);
    const auto gap = [&](Vec2d p) { return dot(p - owner[reference.edge], reference.normal); };
    Polygon points;
    for (const ManifoldPoint<double>& end : std::span(clipped.points).first(clipped.count)) {
        points.push_back(end.corner_of_a ? lerp(other[end.edge], other[(end.edge + 1) % other.size()], end.t)
                                         : other[end.corner]);
    }
    if (gap(points.back()) < gap(points.front())) std::swap(points.front(), points.back());
    if (gap(points.back()) > epsilon || points.back() == points.front()) points.resize(1);
    return points;
}

struct Crease {
    Vec3d start, along, left, right;  // the last two are the normals of its faces
};

std::vector<Crease> creases(const Polytope& shape) {
    std::vector<Crease> result;
    for (const Polytope::Edge& edge : shape.edges) {
        const Vec3d start = shape.corners[edge.from];
        result.push_back({start, normalized(shape.corners[edge.to] - start), shape.faces[edge.left].normal,
                          shape.faces[edge.right].normal});
    }
    return result;
}

// The axis across two edges matters only if each shape reaches furthest towards the other at that edge: that is, if
// each edge's direction passes between the normals of the other's two faces, in the same sense.
void try_edge_pairs(const Polytope& a, const Polytope& b, WayOut<Vec3d>& best) {
    const std::vector<Crease> of_b = creases(b);
    for (const Crease& p : creases(a)) {
        for (const Crease& q : of_b) {
            const double sense = dot(q.along, p.left);
            if (sense * dot(q.along, p.right) >= 0 || sense * dot(p.along, q.left) <= 0 ||
                sense * dot(p.along, q.right) >= 0) {
                continue;
            }
            const Vec3d axis = normalized(sense > 0 ? cross(q.along, p.along) : cross(p.along, q.along));
            // Rounding spoils the axis of edges that are almost parallel, so the whole shapes have the last word.
            if (dot(q.start - p.start, axis) < best.depth)
                best.keep_shorter(way_out_along<Vec3d>(a.corners, b.corners, axis));
        }
    }
}

double largest_part(Vec2d v) { return std::max(std::abs(v.x), std::abs(v.y)); }
double largest_part(Vec3d v) { return std::max(largest_part(Vec2d{v.x, v.y}), std::abs(v.z)); }

const Polygon& corners_of(const Polygon& hull) { return hull; }
const std::vector<Vec3d>& corners_of(const Polytope& hull) { return hull.corners; }

// The hull, unless it is no thicker than `rounding`.
std::optional<Polygon> solid_hull(const std::vector<Vec2d>& points, double rounding) {
    Polygon hull = convex_hull<double>(points);
    if (signed_area<double>(hull) <= rounding * largest_part(bounds<double>(hull).size())) return std::nullopt;
    return hull;
}

std::optional<Polytope> solid_hull(const std::vector<Vec3d>& points, double rounding) {
    std::optional<Polytope> hull = convex_hull(points);
    if (!hull) return hull;
    double volume = 0, area = 0;
    for (const Polytope::Face& face : hull->faces) {
        const auto corner = [&](int k) { return hull->corners[face.corners[k]] - hull->corners[0]; };
        const double face_area = dot(cross(corner(1) - corner(0), corner(2) - corner(0)), face.normal) / 2;
        area += face_area;
        volume += face_area * dot(corner(0), face.normal) / 3;
    }
    if (volume <= area * (rounding + 1e-11 * largest_part(bounds<double>(points).size()))) return std::nullopt;
    return hull;
}

template <class Vec>
std::string fault_of(const SatShape<Vec>& shape) {
    const std::size_t most = std::is_same_v<Vec, Vec2d> ? sat_limits::points_2d : sat_limits::points_3d;
    if (shape.positions.empty()) return "has no positions";
    if (shape.positions.size() > most) return "has more than the limit of " + std::to_string(most) + " positions";
    if (shape.axes.size() > sat_limits::axes)
        return "has more than the limit of " + std::to_string(sat_limits::axes) + " axes";
    for (const std::vector<Vec>* list : {&shape.positions, &shape.axes}) {
        for (const Vec v : *list) {
            if (!std::isfinite(dot(v, Vec{}))) return "has a number that is not finite";
            if (largest_part(v) > sat_limits::coordinate) return "has a number beyond the limit of 1e100";
        }
    }
    return std::count(shape.axes.begin(), shape.axes.end(), Vec{}) > 0 ? "has an axis of no length" : "";
}

// Far from the origin, shadows would lose the digits in which the shapes differ.
template <class Vec>
auto hull_about(Vec origin, std::vector<Vec> points) {
    double magnitude = 1 / sat_limits::coordinate;
    for (Vec& p : points) {
        magnitude = std::max(magnitude, largest_part(p));
        p = p - origin;
    }
    return solid_hull(points, std::max(std::numeric_limits<double>::epsilon() * magnitude, 1 / sat_limits::coordinate));
}

// Each shape offers the axes that it was given, or else its own.
template <class Hull, class Vec>
WayOut<Vec> shortest_way_out(const Hull& a, const Hull& b, const std::vector<Vec>& of_a, const std::vector<Vec>& of_b) {
    WayOut<Vec> best;
    for (const std::vector<Vec>* axes : {&of_a, &of_b}) {
        for (const Vec axis : *axes) {
            best.keep_shorter(way_out_along<Vec>(corners_of(a), corners_of(b), normalized(axis / largest_part(axis))));
        }
    }
    if (of_b.empty()) best.keep_shorter(out_through_face(a, b));
    if (of_a.empty()) {
        const WayOut<Vec> of_other = out_through_face(b, a);
        best.keep_shorter({-of_other.axis, of_other.depth});
    }
    if constexpr (std::is_same_v<Hull, Polytope>) {
        if (of_a.empty() && of_b.empty()) try_edge_pairs(a, b, best);
    }
    return best;
}

template <class Vec>
SatAnswer<Vec> checked_sat(const SatShape<Vec>& a, const SatShape<Vec>& b, double epsilon) {
    constexpr bool in_2d = std::is_same_v<Vec, Vec2d>;
    if (!(epsilon >= 0 && std::isfinite(epsilon))) return {"epsilon must be a finite number, 0 or more"};
    if (const std::string fault = fault_of(a); !fault.empty()) return {"shape a " + fault};
    if (const std::string fault = fault_of(b); !fault.empty()) return {"shape b " + fault};
    const Vec origin = b.positions[0];
    const auto hull_a = hull_about(origin, a.positions), hull_b = hull_about(origin, b.positions);
    if (!hull_a || !hull_b) {
        return {std::string(hull_a ? "shape b" : "shape a") + " is degenerate: its positions lie in " +
                (in_2d ? "a line" : "a plane")};
    }

    const WayOut<Vec> way = shortest_way_out(*hull_a, *hull_b, a.axes, b.axes);
    SatAnswer<Vec> answer{"", way.depth >= -epsilon, way.axis, std::max(way.depth, 0.0)};
    if constexpr (in_2d) {
        if (answer.collides) answer.points = contact_points(*hull_a, *hull_b, epsilon);
        for (Vec2d& point : answer.points) point += origin;
    }
    return answer;
}

}  // namespace

WayOut<Vec3d> way_out(const Polytope& a, const Polytope& b) { return shortest_way_out<Polytope, Vec3d>(a, b, {}, {}); }

SatAnswer<Vec2d> sat(const SatShape<Vec2d>& a, const SatShape<Vec2d>& b, double epsilon) {
    return checked_sat(a, b, epsilon);
}

SatAnswer<Vec3d> sat(const SatShape<Vec3d>& a, const SatShape<Vec3d>& b, double epsilon) {
    return checked_sat(a, b, epsilon);
}

}  // namespace wobble
