#include <wobble/physics/contact/narrow_phase.hpp>

// The narrow phase for small convex outlines: SAT picks an edge, and the edge that faces it gives up to two contacts.
namespace wobble::physics {
namespace {

// Edges whose normals are this near to opposite lie flat on each other.
constexpr double flat_cosine = 0.98;

struct Axis {
    double score = -never;
    double gap = 0;
    std::uint32_t edge = 0, vertex = 0;  // and the other outline's corner that is furthest behind it
};

// Any edge with the other outline in front of it would keep the two apart. The best is the one that will be crossed
// last, or not at all, so that a box slides over a seam and a near miss goes by. Failing any, it is the least overlap.
// `travel` is the other's, over the horizon. False if they are further apart than the margin.
bool find_axis(const Side& own, const Side& other, Vec2d travel, const Outlook& outlook, Axis& best) {
    for (std::uint32_t i = 0; i < own.shape.ring; ++i) {
        const Vec2d normal = own.normal[i];
        double least = dot(other.at[0], normal);
        std::uint32_t vertex = 0;
        for (std::uint32_t k = 1; k < other.shape.ring; ++k) {
            const double along = dot(other.at[k], normal);
            vertex = along < least ? k : vertex;
            least = std::min(least, along);
        }
        const double gap = least - dot(own.at[i], normal), opening = dot(travel, normal);
        if (gap + std::min(opening, 0.0) > outlook.slack) return false;
        const double room = gap + outlook.sag;
        const double score = room < 0 ? room : room + opening >= 0 ? 1 + room + opening : -room / opening;
        if (score > best.score) best = {score, gap, i, vertex};
    }
    return true;
}

}  // namespace

void NarrowPhase::between_hulls(const Side& a, const Side& b, const Outlook& outlook) {
    const Vec2d travel = (b.shape.velocity - a.shape.velocity) * outlook.horizon;
    Axis of_a, of_b;
    if (!find_axis(a, b, travel, outlook, of_a) || !find_axis(b, a, -travel, outlook, of_b)) return;
    const bool flip = of_b.score > of_a.score + outlook.sag / 10;
    const Side &own = flip ? b : a, &other = flip ? a : b;
    const Axis& axis = flip ? of_b : of_a;

    const std::uint32_t start = axis.edge, end = own.after(start);
    const Vec2d origin = own.at[start], normal = own.normal[start], along = perp(normal);
    const double size = dot(own.at[end] - origin, along);
    const std::uint32_t before = other.before(axis.vertex);
    const std::uint32_t facing =
        dot(other.normal[before], normal) < dot(other.normal[axis.vertex], normal) ? before : axis.vertex;
    const std::array<std::uint32_t, 2> ends{facing, other.after(facing)};
    const bool flat = dot(other.normal[facing], normal) < -flat_cosine;
    const std::array<double, 2> places{dot(other.at[ends[0]] - origin, along), dot(other.at[ends[1]] - origin, along)};
    const double within = outlook.slack + std::max(0.0, dot(flip ? travel : -travel, normal));

    for (int k = 0; k < 2; ++k) {
        // Where the facing edge runs past an end of this one, it is that end which touches it.
        const bool past_end = places[k] > size + outlook.sag && places[1 - k] < size;
        const bool past_start = places[k] < -outlook.sag && places[1 - k] > 0;
        const bool deepest = ends[k] == axis.vertex;
        if ((past_end || past_start) && (flat || !deepest)) {
            const std::uint32_t corner = past_end ? end : start;
            const double gap = dot(own.at[corner] - other.at[facing], other.normal[facing]);
            const double t = ((past_end ? size : 0) - places[0]) / (places[1] - places[0]);
            if (gap <= within && (flat || gap > axis.gap))
                add(own, corner, other, ends[0], ends[1], t, other.normal[facing], gap, 0);
        } else if (deepest || (places[k] >= -outlook.sag && places[k] <= size + outlook.sag)) {
            const double gap = dot(other.at[ends[k]] - origin, normal);
            const double t = size > 0 ? std::clamp(places[k] / size, 0.0, 1.0) : 0;
            if (gap <= within) add(other, ends[k], own, start, end, t, normal, gap, 0);
        }
    }
}

}  // namespace wobble::physics
