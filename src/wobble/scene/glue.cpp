#include <wobble/scene/glue.hpp>

#include <numeric>

#include <wobble/geometry/broad_phase/bvh.hpp>
#include <wobble/geometry/ray.hpp>
#include <wobble/scene/frame.hpp>

namespace wobble::scene {
namespace {

using physics::JointDef;
using Points = std::vector<std::uint32_t>;  // indices into the state's arrays

constexpr std::size_t fewest_anchors = 3, most_anchors = 16;
constexpr std::size_t supports = 2;  // a body is stuck to this many of those under it, and more only to join them up
constexpr double damping_ratio = 0.25;

struct Layer {
    const physics::BodyInfo* body = nullptr;
    Aabbf box;
    std::vector<Vec2f> outline;

    float size() const { return length(box.size()); }
};

class Stitcher {
public:
    explicit Stitcher(const physics::State& state) : state_(state), topology_(*state.topology) {}

    // A body that is gone has an empty box, which pairs with nothing.
    Layer layer(physics::BodyId id) const {
        const std::optional<std::size_t> index = index_of(state_, id);
        if (!index) return {};
        const physics::BodyInfo& body = topology_.bodies[*index];
        Layer made{&body, bounds<float>({&state_.positions[body.points.first], body.points.count})};
        for (std::uint32_t i = body.outline.first; i < body.outline.end(); ++i)
            made.outline.push_back(at(topology_.outlines[i]));
        return made;
    }

    // False if they do not overlap.
    bool stitch(const Layer& a, const Layer& b) {
        const bool a_holds = !a.outline.empty() && (a.size() >= b.size() || b.outline.empty());
        const Layer &patch = a_holds ? b : a, &base = a_holds ? a : b;
        const Points anchors = spread_out(points_over(patch, base), base.size() / 8);
        const double stiffness = std::min(stiffness_of(*patch.body), stiffness_of(*base.body));
        for (const std::uint32_t anchor : anchors)
            for (const std::uint32_t near : points_round(at(anchor), base)) add_spring(anchor, near, stiffness);
        return !anchors.empty();
    }

    std::vector<JointDef> springs;

private:
    Vec2f at(std::uint32_t point) const { return state_.positions[point]; }

    // Those inside the base, and the ends of edges that pass right across it.
    Points points_over(const Layer& patch, const Layer& base) const {
        Points found;
        for (std::uint32_t i = patch.body->points.first; i < patch.body->points.end(); ++i)
            if (base.box.contains(at(i)) && contains<float>(base.outline, at(i))) found.push_back(i);
        if (found.size() >= fewest_anchors) return found;
        for (std::uint32_t i = patch.body->joints.first; i < patch.body->joints.end(); ++i) {
            const auto [from, to] = topology_.joints[i].ends;
            if (cast<float>({at(from), at(to) - at(from)}, base.outline)) found.insert(found.end(), {from, to});
        }
        return found;
    }

    // Each is the furthest from those before it, until all the rest are within `gap` of one.
    Points spread_out(const Points& points, float gap) const {
        Points chosen;
        std::vector<float> clearances(points.size(), std::numeric_limits<float>::max());
        while (!points.empty() && chosen.size() < most_anchors) {
            const auto furthest = std::ranges::max_element(clearances);
            if (*furthest <= (chosen.size() < fewest_anchors ? 0 : gap)) break;
            chosen.push_back(points[static_cast<std::size_t>(furthest - clearances.begin())]);
            for (std::size_t i = 0; i < points.size(); ++i)
                clearances[i] = std::min(clearances[i], distance(at(points[i]), at(chosen.back())));
        }
        return chosen;
    }

    // The nearest in each quarter, so that springs to them hold a place from every side.
    Points points_round(Vec2f place, const Layer& base) const {
        std::array<std::optional<std::uint32_t>, 4> nearest;
        for (std::uint32_t i = base.body->points.first; i < base.body->points.end(); ++i) {
            const Vec2f offset = at(i) - place;
            std::optional<std::uint32_t>& best = nearest[(offset.x < 0 ? 1 : 0) + (offset.y < 0 ? 2 : 0)];
            if (!best || length_squared(offset) < length_squared(at(*best) - place)) best = i;
        }
        Points found;
        for (const std::optional<std::uint32_t> point : nearest)
            if (point) found.push_back(*point);
        return found;
    }

    double stiffness_of(const physics::BodyInfo& body) const {
        return body.joints.count > 0 ? topology_.joints[body.joints.first].stiffness : physics::rigid;
    }

    void add_spring(std::uint32_t a, std::uint32_t b, double stiffness) {
        JointDef& spring = springs.emplace_back(JointDef{{topology_.point_ids[a], topology_.point_ids[b]}});
        spring.properties.elasticity.stiffness = stiffness;
        if (stiffness == physics::rigid) return;
        const double mass = std::min(topology_.masses[a], topology_.masses[b]);
        spring.properties.elasticity.damping = 2 * damping_ratio * std::sqrt(stiffness * mass);
    }

    const physics::State& state_;
    const physics::Topology& topology_;
};

float shared_area(const Aabbf& a, const Aabbf& b) {
    const Vec2f size = min_each(a.high, b.high) - max_each(a.low, b.low);
    return size.x * size.y;
}

}  // namespace

std::vector<JointDef> stitches(const physics::State& state, std::span<const physics::BodyId> bodies,
                               std::size_t first_new) {
    Stitcher stitcher(state);
    std::vector<Layer> layers;
    std::vector<Aabbf> boxes;
    for (const physics::BodyId body : bodies) boxes.push_back(layers.emplace_back(stitcher.layer(body)).box);
    std::vector<IndexPair> pairs;
    Bvh().find_pairs(boxes, pairs);
    std::vector<std::vector<std::uint32_t>> under(layers.size());
    for (const auto [lower, upper] : pairs) under[upper].push_back(lower);

    // Disjoint sets of the layers that hang together.
    std::vector<std::size_t> parents(layers.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto set_of = [&](std::size_t i) {
        while (parents[i] != i) i = parents[i] = parents[parents[i]];
        return i;
    };
    for (std::size_t upper = first_new; upper < layers.size(); ++upper) {
        std::vector<std::pair<float, std::uint32_t>> ranked;  // the most covered first, then the furthest back
        for (const std::uint32_t lower : under[upper])
            ranked.emplace_back(-shared_area(boxes[lower], boxes[upper]), lower);
        std::ranges::sort(ranked);
        std::size_t stuck = 0;
        for (const auto& [cover, lower] : ranked) {
            if (stuck >= supports && set_of(lower) == set_of(upper)) continue;
            if (!stitcher.stitch(layers[lower], layers[upper])) continue;
            ++stuck;
            parents[set_of(upper)] = set_of(lower);
        }
    }
    return std::move(stitcher.springs);
}

}  // namespace wobble::scene
