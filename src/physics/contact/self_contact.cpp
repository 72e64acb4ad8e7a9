#include <wobble/physics/contact/narrow_phase.hpp>

namespace wobble::physics {
namespace {

constexpr std::size_t run_size = 8;  // edges that share a box, so that a long outline is not searched edge by edge

// Whether every edge keeps this far from the middle. If so, the outline cannot reach itself.
bool is_plump(const Side& body, double clearance) {
    const Vec2d middle = body.shape.box.centre();
    for (std::uint32_t i = 0; i < body.shape.ring; ++i) {
        if (dot(body.at[i] - middle, body.normal[i]) < clearance) return false;
    }
    return true;
}

}  // namespace

// Each corner is kept on the side of each edge that it is on now, whether that is the outside or the inside.
void NarrowPhase::with_itself(const Side& body, Party of_body, bool hollow, const Outlook& outlook) {
    if ((body.shape.convex && !hollow) || is_plump(body, outlook.margin / 2 + body.shape.grain / 2)) return;
    gather_edges(body, body.shape.box);
    run_boxes_.assign((edges_.size() + run_size - 1) / run_size, {});
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        run_boxes_[i / run_size].include(body.at[edges_[i].a]);
        run_boxes_[i / run_size].include(body.at[edges_[i].b]);
    }
    const double reach = outlook.margin + outlook.skin;
    for (std::uint32_t corner = 0; corner < body.shape.ring; ++corner) {
        const Vec2d at = body.at[corner], pointing = body.pointing(corner);
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            if (i % run_size == 0 && !run_boxes_[i / run_size].grown(reach).contains(at)) {
                i += run_size - 1;
                continue;
            }
            const Edge& edge = edges_[i];
            if (edge.two_sided || edge.a == corner || edge.b == corner || dot(pointing, edge.normal) > 0) continue;
            const double height = dot(at - edge.start, edge.normal), t = dot(at - edge.start, edge.along) / edge.length;
            if (std::abs(height) > reach || (height < 0 && !hollow)) continue;

            const Vec2d normal = height < 0 ? -edge.normal : edge.normal;
            const Vec2d travel = (body.velocity[corner] - edge.velocity) * outlook.horizon;
            const double closing = -dot(travel, normal),
                         share = closing > std::abs(height) ? std::abs(height) / closing : 0;
            const double arrival = t + dot(travel, edge.along) / edge.length * share;
            const bool next_to_it = edge.a == body.after(corner) || edge.b == body.before(corner);
            const double overhang = next_to_it ? 0 : 0.2;
            if (arrival < -overhang || arrival > 1 + overhang) continue;
            findings_.contacts.push_back({body.node[corner], body.node[edge.a], body.node[edge.b],
                                          static_cast<float>(std::clamp(arrival, 0.0, 1.0)), normal.as<float>(),
                                          static_cast<float>(std::abs(height) - outlook.skin), of_body, of_body});
        }
    }
}

}  // namespace wobble::physics
