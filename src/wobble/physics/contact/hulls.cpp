#include <wobble/physics/contact/narrow_phase.hpp>
#include <wobble/physics/solver/laws.hpp>

// The narrow phase for small convex outlines: SAT picks an edge, and the edge that faces it gives up to two contacts.
namespace wobble::physics {
namespace {

struct Axis {
    double score = -never;
    double clearance = 0, nearest = 0;  // m: the widest gap on any axis, now and at its least over the horizon
    std::uint32_t edge = 0;
};

// The best of one side's edges.
// `travel` is the other's, over the horizon. False if they are further apart than the margin.
bool find_axis(const Side& own, const Side& other, Vec2d travel, const Outlook& outlook, Axis& best) {
    for (std::uint32_t i = 0; i < own.shape.ring; ++i) {
        const Vec2d normal = own.normal[i];
        double least = dot(other.at[0], normal);
        for (std::uint32_t k = 1; k < other.shape.ring; ++k) least = law::smaller(least, dot(other.at[k], normal));
        const double gap = least - dot(own.at[i], normal), opening = dot(travel, normal);
        const double score = law::axis_score(gap + outlook.sag, opening);
        best.edge += (score > best.score) * (i - best.edge);
        best.score = law::larger(score, best.score);
        best.clearance = law::larger(best.clearance, gap);
        best.nearest = law::larger(best.nearest, gap + law::smaller(opening, 0.0));
    }
    return best.nearest <= outlook.slack;
}

}  // namespace

double NarrowPhase::between_hulls(const Side& a, const Side& b, const Outlook& outlook) {
    const Vec2d travel = (b.shape.velocity - a.shape.velocity) * outlook.horizon;
    Axis of_a, of_b;
    if (!find_axis(a, b, travel, outlook, of_a)) return of_a.clearance;
    if (!find_axis(b, a, -travel, outlook, of_b)) return of_b.clearance;
    const bool flip = of_b.score > of_a.score + outlook.sag / 10;
    const Side &own = flip ? b : a, &other = flip ? a : b;

    const std::uint32_t start = (flip ? of_b : of_a).edge, end = own.after(start);
    const Vec2d origin = own.at[start], normal = own.normal[start], along = perp(normal);
    const double size = dot(own.at[end] - origin, along);
    std::uint32_t vertex = 0;
    double least = dot(other.at[0] - origin, normal);
    for (std::uint32_t k = 1; k < other.shape.ring; ++k) {
        const double height = dot(other.at[k] - origin, normal);
        vertex += (height < least) * (k - vertex);
        least = law::smaller(least, height);
    }
    const std::uint32_t before = other.before(vertex);
    const std::uint32_t facing =
        dot(other.normal[before], normal) < dot(other.normal[vertex], normal) ? before : vertex;
    const std::array<std::uint32_t, 2> ends{facing, other.after(facing)};
    const bool flat = dot(other.normal[facing], normal) < -law::flat_cosine;
    const std::array<double, 2> places{dot(other.at[ends[0]] - origin, along), dot(other.at[ends[1]] - origin, along)};
    const double within = outlook.slack + std::max(0.0, dot(flip ? travel : -travel, normal));

    for (int k = 0; k < 2; ++k) {
        // Where the facing edge runs past an end of this one, it is that end which touches it.
        const bool past_end = places[k] > size + outlook.sag && places[1 - k] < size;
        const bool past_start = places[k] < -outlook.sag && places[1 - k] > 0;
        const bool deepest = ends[k] == vertex;
        if ((past_end || past_start) && (flat || !deepest)) {
            const std::uint32_t corner = past_end ? end : start;
            const double gap = dot(own.at[corner] - other.at[facing], other.normal[facing]);
            const double t = ((past_end ? size : 0) - places[0]) / (places[1] - places[0]);
            if (gap <= within && (flat || gap > least))
                add(own, corner, other, ends[0], ends[1], t, other.normal[facing], gap, 0);
        } else if (deepest || (places[k] >= -outlook.sag && places[k] <= size + outlook.sag)) {
            const double gap = dot(other.at[ends[k]] - origin, normal);
            const double t = size > 0 ? std::clamp(places[k] / size, 0.0, 1.0) : 0;
            if (gap <= within) add(other, ends[k], own, start, end, t, normal, gap, 0);
        }
    }
    return 0;
}

}  // namespace wobble::physics
