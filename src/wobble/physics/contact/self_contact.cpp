#include <wobble/physics/contact/narrow_phase.hpp>

namespace wobble::physics {
namespace {

// Whether every edge keeps this far from the middle. If so, the outline cannot reach itself.
bool is_plump(const Side& body, double clearance) {
    const Vec2d middle = body.shape.box.centre();
    for (std::uint32_t i = 0; i < body.shape.ring; ++i) {
        if (dot(body.at[i] - middle, body.normal[i]) < clearance) return false;
    }
    return true;
}

// Whether a chain of strands keeps going one way, so that it cannot reach itself.
bool is_drawn_out(const Side& body) {
    const Vec2d way = normalized(body.at[body.shape.count - 1] - body.at[0]);
    for (std::uint32_t i = 0; i < body.shape.strands.count; ++i) {
        const auto [a, b] = body.strand(i);
        if (a != i || b != i + 1 || dot(body.at[b] - body.at[a], way) < body.shape.feature_size / 4) return false;
    }
    return true;
}

}  // namespace

// Each corner is kept on the side of each edge that it is on now, whether that is the outside or the inside.
void NarrowPhase::outline_with_itself(const Side& body, bool hollow, const Outlook& outlook) {
    if ((body.shape.convex && !hollow) || is_plump(body, outlook.margin / 2 + body.shape.feature_size / 2)) return;
    gather_edges(body, body.shape.box);
    const double reach = outlook.margin + outlook.skin;
    for (std::uint32_t corner = 0; corner < body.shape.ring; ++corner) {
        const Vec2d at = body.at[corner], pointing = body.pointing(corner);
        each_edge_near(at, reach, [&](const Edge& edge) {
            if (edge.two_sided || edge.a == corner || edge.b == corner || dot(pointing, edge.normal) > 0) return;
            const double height = dot(at - edge.start, edge.normal), t = dot(at - edge.start, edge.along) / edge.length;
            const bool behind = height < 0;
            if (std::abs(height) > reach || (behind && !hollow)) return;

            const Vec2d normal = behind ? -edge.normal : edge.normal;
            const Vec2d travel = (body.velocity[corner] - edge.velocity) * outlook.horizon;
            const double closing = -dot(travel, normal),
                         share = closing > std::abs(height) ? std::abs(height) / closing : 0;
            const double arrival = t + dot(travel, edge.along) / edge.length * share;
            const bool next_to_it = edge.a == body.after(corner) || edge.b == body.before(corner);
            const double overhang = next_to_it ? 0 : 0.2, met = std::clamp(arrival, 0.0, 1.0);
            if (arrival < -overhang || arrival > 1 + overhang) return;
            add(body, corner, body, behind ? edge.b : edge.a, behind ? edge.a : edge.b, behind ? 1 - met : met, normal,
                std::abs(height), outlook.skin);
        });
    }
}

// Each point meets the strands that do not end on it, and the points that come after it.
void NarrowPhase::strands_with_themselves(const Side& body, const Outlook& outlook) {
    if (is_drawn_out(body)) return;
    gather_edges(body, body.shape.box);
    const Sweep sweep{body, body, outlook, 2 * body.shape.radius};
    const double reach = outlook.margin + sweep.thickness;
    for (std::uint32_t i = 0; i < body.shape.count; ++i) {
        const Corner corner{i, body.at[i], body.velocity[i], {}};
        each_edge_near(corner.at, reach, [&](const Edge& edge) {
            if (edge.a == i || edge.b == i) return;
            const Vec2d offset = corner.at - edge.start;
            const double t = dot(offset, edge.along) / edge.length, height = dot(offset, edge.normal);
            if (std::abs(height) > reach) return;
            // The next strand along is met only once the rope has folded back on it.
            const bool unfolded = (edge.a == i + 1 && t < 0.5) || (edge.b + 1 == i && t > 0.5);
            if (!unfolded && meets_face(sweep, corner, edge, t, height)) return;
            if (edge.b > i + 1 && distance(corner.at, body.at[edge.b]) < reach) pass_corner(sweep, corner, edge.b);
        });
    }
}

}  // namespace wobble::physics
