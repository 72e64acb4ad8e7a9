// A smooth track, and its narrow phase. Each contact is with the circle that fits the track best there, so that what
// slides along it feels its true curvature and meets no corners.
#include <wobble/physics/contact/track.hpp>

#include <wobble/physics/contact/narrow_phase.hpp>

namespace wobble::physics {
namespace {

constexpr int steps = 6;  // of each piece; one is taken to hold one root at most
// In feature sizes: a wider circle is as good as a line, and its centre would be lost in rounding.
constexpr double widest_circle = 1e5;

}  // namespace

Track::Track(std::span<const Vec2d> points) : pieces_(spline_through(points)) {
    std::vector<Aabbd> boxes;
    for (const Cubic& piece : pieces_) {
        for (int step = 0; step < steps; ++step) {
            // A cubic lies within its Bézier points.
            const double from = static_cast<double>(step) / steps, to = (step + 1.0) / steps, third = 1.0 / (3 * steps);
            Aabbd& box = boxes.emplace_back();
            for (const Vec2d point : {piece.at(from), piece.at(from) + piece.slope(from) * third,
                                      piece.at(to) - piece.slope(to) * third, piece.at(to)})
                box.include(point);
            box_.include(box);
        }
    }
    tree_ = BoxTree(boxes);
}

// `function` gives a value and its slope. Newton's method is kept within a bracket.
template <class Function>
void Track::find_roots(const Aabbd& within, bool rising_only, Function function, std::vector<Foot>& feet) const {
    thread_local std::vector<std::uint32_t> near;
    near.clear();
    tree_.query(within, [&](std::uint32_t index) { near.push_back(index); });
    std::ranges::sort(near);
    for (const std::uint32_t index : near) {
        const Cubic& piece = pieces_[index / steps];
        double low = static_cast<double>(index % steps) / steps, high = (index % steps + 1.0) / steps;
        // Two steps must agree on the sign where they meet, or a root there would be missed.
        const bool has_next = high == 1 && index / steps + 1 < pieces_.size();
        const bool rises = function(piece, low).x < 0;
        if (rises == ((has_next ? function((&piece)[1], 0) : function(piece, high)).x < 0) || (rising_only && !rises))
            continue;
        double u = (low + high) / 2;
        for (int round = 0; round < 60; ++round) {
            const auto [value, slope] = function(piece, u);
            ((value < 0) == rises ? low : high) = u;
            const double next = u - value / slope;
            if (std::abs(next - u) < 1e-14) break;
            u = next > low && next < high ? next : (low + high) / 2;
        }
        const Vec2d slope = piece.slope(u);
        const double speed = length(slope);
        if (speed > 0)
            feet.push_back({piece.at(u), slope / speed, cross(slope, piece.bend(u)) / (speed * speed * speed)});
    }
}

void Track::find_nearest(Vec2d point, double reach, std::vector<Foot>& feet) const {
    const auto receding = [&](const Cubic& piece, double u) {
        const Vec2d offset = piece.at(u) - point, slope = piece.slope(u);
        return Vec2d{dot(offset, slope), dot(slope, slope) + dot(offset, piece.bend(u))};
    };
    find_roots(Aabbd{point, point}.grown(reach), true, receding, feet);
}

void Track::find_parallel(Vec2d direction, const Aabbd& within, std::vector<Foot>& feet) const {
    const auto veering = [&](const Cubic& piece, double u) {
        return Vec2d{cross(direction, piece.slope(u)), cross(direction, piece.bend(u))};
    };
    find_roots(within, false, veering, feet);
}

void NarrowPhase::with_track(const Side& body, const Side& solid, const Outlook& outlook) {
    thread_local std::vector<Track::Foot> feet;
    const Track& track = *scenery_.parts()[solid.part].track;
    const Node node = solid.node[0];
    const double thickness = body.shape.radius + solid.shape.radius, reach = thickness + outlook.margin;
    const double least_curvature = 1 / (widest_circle * body.shape.feature_size);
    const auto own = [&](Vec2d place) { return nodes_.anchor_at(node, place).arm; };

    for (std::uint32_t corner = 0; corner < body.shape.count; ++corner) {
        if (body.is_concave_at(corner)) continue;
        feet.clear();
        track.find_nearest(own(body.at[corner]), reach, feet);
        for (const Track::Foot& foot : feet) {
            const double left = cross(foot.direction, own(body.at[corner]) - foot.at);
            const Vec2d normal = nodes_.arm({node, perp(foot.direction)}) * (left < 0 ? -1.0 : 1.0);
            if (std::abs(left) > reach || dot(body.pointing(corner), normal) > 0) continue;
            // Negative in a hollow.
            const double curvature = left < 0 ? foot.curvature : -foot.curvature;
            const double radius = std::abs(curvature) > least_curvature ? 1 / curvature : 0;
            Contact& contact = add(body, corner, solid, 0, 0, 0, normal, std::abs(left), thickness);
            contact.thickness += radius;
            contact.round = radius != 0 && (contact.thickness < 0) == (radius < 0);
        }
    }

    // An edge meets the track only where that bulges toward it.
    Aabbd near;
    for (const Vec2d corner : {track.box().low,
                               track.box().high,
                               {track.box().low.x, track.box().high.y},
                               {track.box().high.x, track.box().low.y}})
        near.include(nodes_.at({node, corner}));
    gather_edges(body, near.grown(reach));
    for (const Edge& edge : edges_) {
        const Vec2d start = own(edge.start), end = own(edge.start + edge.along * edge.length);
        feet.clear();
        track.find_parallel(end - start, Aabbd{min_each(start, end), max_each(start, end)}.grown(reach), feet);
        for (const Track::Foot& foot : feet) {
            if (std::abs(foot.curvature) <= least_curvature) continue;
            const double radius = 1 / std::abs(foot.curvature);
            const Vec2d at = nodes_.at({node, foot.at}),
                        inward = nodes_.arm({node, perp(foot.direction)}) * (foot.curvature < 0 ? -1.0 : 1.0);
            const bool behind = dot(inward, edge.normal) < 0;
            const Vec2d normal = behind ? -edge.normal : edge.normal;
            const double t = dot(at - edge.start, edge.along) / edge.length, height = dot(at - edge.start, normal);
            if ((behind && !edge.two_sided) || t < 0 || t > 1 || height > reach ||
                height < (edge.two_sided ? 0 : -0.1 * body.shape.feature_size))
                continue;
            Contact& contact = add(solid, 0, body, behind ? edge.b : edge.a, behind ? edge.a : edge.b,
                                   behind ? 1 - t : t, normal, height, thickness);
            contact.at = at + normal * radius;
            contact.thickness += radius;
            contact.radius += static_cast<float>(radius);
        }
    }
}

}  // namespace wobble::physics
