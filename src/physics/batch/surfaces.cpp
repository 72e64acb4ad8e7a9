#include <wobble/physics/batch/surfaces.hpp>

#include <utility>

#include <wobble/physics/batch/nodes.hpp>

namespace wobble::physics {
namespace {

// Fills in all but the allowances. False if it is not convex.
template <int Corners>
bool measure(const Stage& stage, std::array<Node, most_hull_corners + 1>& corners, Hull& hull) {
    const Nodes& nodes = stage.nodes;
    hull.origin = nodes.anchor[corners[0]].as<float>();
    std::array<Vec2f, Corners> steps;
    Vec2f mean;
#pragma GCC unroll 4
    for (int k = 0; k < Corners; ++k) {
        hull.corners[k] = (nodes.anchor[corners[k]] - hull.origin.as<double>()).as<float>() + nodes.moved[corners[k]];
        steps[k] = nodes.last_step[corners[k]];
        mean += steps[k] * (1.0F / Corners);
    }
    float fastest = 0;
    int left_turns = 0;
#pragma GCC unroll 4
    for (int k = 0; k < Corners; ++k) {
        fastest = std::max(fastest, length_squared(steps[k] - mean));
        if (Corners == 3 && k > 0) continue;
        left_turns +=
            side_of_edge(hull.corners[k], hull.corners[(k + 1) % Corners], hull.corners[(k + 2) % Corners]) > 0;
    }
    // One that is inside out is read backwards.
    if (left_turns == 0) {
        std::swap(corners[1], corners[Corners - 1]);
        std::swap(hull.corners[1], hull.corners[Corners - 1]);
    }
    if (Corners == 3) hull.corners[3] = hull.corners[0];
    const auto per_h = static_cast<float>(1 / stage.h);
    hull.velocity = mean * per_h;
    hull.unsure.x = std::sqrt(fastest) * per_h;
    return Corners == 3 || left_turns % Corners == 0;
}

}  // namespace

void Surfaces::add(const Body& body, const Member& member, const WorldSettings& settings) {
    if (hulls_.empty()) first_ = body.properties.material.surface;
    uniform_ &= body.properties.material.surface == first_;
    const bool collides = body.properties.collides != Collides::nothing;
    const std::size_t ring = collides ? body.outline.size() : 0;
    const bool has_hull = ring > 0 && ring <= most_hull_corners && body.loose.empty();
    hull_corners_.push_back(static_cast<std::uint8_t>(has_hull ? ring : no_hull));
    HullNodes& corners = hull_nodes_.emplace_back(HullNodes{.corners = no_hull});
    for (std::size_t k = 0; has_hull && k < corners.nodes.size(); ++k)
        corners.nodes[k] = member.node(body.outline[k < ring ? k : 0]);
    hulls_.push_back({.allowances = Vec2d{resting_margin(body.grain, settings), sag_of(body.grain) / 4}.as<float>()});
    measured_at_.push_back(-never);

    Collider& collider = colliders_.add(ring, body.radius, body.grain);
    if (!collides) return;
    std::vector<std::uint32_t> corner_of(body.strands.empty() ? 0 : body.points.size());
    for (const std::vector<int>* points : {&body.outline, &body.loose}) {
        for (const int point : *points) {
            if (!corner_of.empty()) corner_of[point] = collider.count;
            colliders_.add_corner(member.node(point));
        }
    }
    for (const auto [a, b] : body.strands) colliders_.strands.push_back({corner_of[a], corner_of[b]});
    collider.strands.count = static_cast<std::uint32_t>(body.strands.size());
}

void Surfaces::measure_hull(const Stage& stage, std::uint32_t member) {
    const int corners = hull_corners_[member];
    if (corners == no_hull) return;
    HullNodes& own = hull_nodes_[member];
    Hull& hull = hulls_[member];
    const bool convex = corners == 3 ? measure<3>(stage, own.nodes, hull) : measure<4>(stage, own.nodes, hull);
    hull.unsure.y = stage.risks[member];
    own.corners = convex ? corners : no_hull;
}

Side Surfaces::side(const Stage& stage, std::uint32_t member) {
    Collider& collider = colliders_.all[member];
    if (std::exchange(measured_at_[member], stage.time) != stage.time && collider.count > 0) {
        const double per_h = 1 / stage.h;
        for (std::uint32_t i = collider.first; i < collider.first + collider.count; ++i) {
            colliders_.at[i] = stage.nodes.at(colliders_.node[i]);
            colliders_.velocity[i] = stage.nodes.last_step[colliders_.node[i]].as<double>() * per_h;
        }
        colliders_.measure(collider);
    }
    return {colliders_, member};
}

std::size_t Surfaces::bytes() const {
    return colliders_.node.size() * (3 * sizeof(Vec2d) + sizeof(Node)) +
           hulls_.size() * (sizeof(Hull) + sizeof(HullNodes) + sizeof(Collider) + sizeof(double));
}

}  // namespace wobble::physics
