#include <wobble/scene/frame.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include <xxhash.h>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/tangent.hpp>

namespace wobble::scene {
namespace {

// In a list that is in order of id.
template <class T, class Id>
const T* with_id(std::span<const T> list, Id id) {
    if (list.empty()) return nullptr;
    // Ids mostly run on without a gap.
    const std::size_t guess = static_cast<std::size_t>(id) - static_cast<std::size_t>(list.front().id);
    if (guess < list.size() && list[guess].id == id) return &list[guess];
    const auto found =
        std::lower_bound(list.begin(), list.end(), id, [](const T& each, Id wanted) { return each.id < wanted; });
    return found != list.end() && found->id == id ? &*found : nullptr;
}

// The newest, since a name may be used again once its bearer is gone.
template <class T>
const T* with_name(const std::vector<T>& list, std::string_view name) {
    const auto found = std::find_if(list.rbegin(), list.rend(), [&](const T& each) { return each.name == name; });
    return found != list.rend() ? &*found : nullptr;
}

}  // namespace

const BodyLabel* Labels::find(physics::BodyId id) const { return with_id<BodyLabel>(bodies, id); }
const JointLabel* Labels::find(physics::JointId id) const { return with_id<JointLabel>(joints, id); }
const SolidLabel* Labels::find(physics::SolidId id) const { return with_id<SolidLabel>(solids, id); }

const FluidLabel* Labels::find(physics::FluidId id) const { return with_id<FluidLabel>(fluids, id); }
const SensorLabel* Labels::find(physics::SensorId id) const { return with_id<SensorLabel>(sensors, id); }
const SensorLabel* Labels::sensor(std::string_view name) const { return with_name(sensors, name); }

const BodyLabel* Labels::find(const physics::BodyInfo& body) const {
    const BodyLabel* own = find(body.id);
    return own != nullptr ? own : find(body.origin);
}

const BodyLabel* Labels::body(std::string_view name) const { return with_name(bodies, name); }
const JointLabel* Labels::joint(std::string_view name) const { return with_name(joints, name); }

std::optional<std::size_t> index_of(const physics::State& state, physics::BodyId body) {
    const std::vector<physics::BodyInfo>& bodies = state.topology->bodies;
    const physics::BodyInfo* found = with_id<physics::BodyInfo>(bodies, body);
    if (found == nullptr) return std::nullopt;
    return found - bodies.data();
}

std::optional<std::size_t> index_of(const physics::State& state, physics::PointId point) {
    const std::vector<physics::PointId>& ids = state.topology->point_ids;
    const auto found = std::ranges::find(ids, point);
    if (found == ids.end()) return std::nullopt;
    return found - ids.begin();
}

std::optional<std::size_t> index_of(const physics::State& state, physics::JointId joint) {
    const std::vector<physics::JointInfo>& joints = state.topology->joints;
    for (std::size_t i = joints.size(); i-- > 0;)
        if (joints[i].id == joint) return i;
    return std::nullopt;
}

Vec2d mass_mean(const physics::State& state, const physics::BodyInfo& body, const std::vector<Vec2f>& values) {
    if (body.points.count == 1 || body.is_disc) return values[body.points.first].as<double>();
    if (body.beam != physics::JointId::none)
        return lerp(values[body.points.first], values[body.points.end() - 1], 0.5F).as<double>();
    Vec2d sum;
    double mass = 0;
    for (std::uint32_t i = body.points.first; i < body.points.end(); ++i) {
        sum += values[i].as<double>() * double{state.topology->masses[i]};
        mass += state.topology->masses[i];
    }
    return mass > 0 ? sum / mass : sum;
}

bool has_pins(const physics::State& state, const physics::BodyInfo& body) {
    return std::ranges::any_of(std::span(state.topology->pinned).subspan(body.points.first, body.points.count),
                               std::identity());
}

std::vector<Vec2d> outline_of(const physics::State& state, const physics::BodyInfo& body) {
    std::vector<Vec2d> outline;
    for (std::uint32_t i = body.outline.first; i < body.outline.end(); ++i)
        outline.push_back(state.positions[state.topology->outlines[i]].as<double>());
    return outline;
}

Aabbf box_of(const physics::State& state, const physics::BodyInfo& body) {
    return bounds<float>({&state.positions[body.points.first], body.is_disc ? 1 : body.points.count})
        .grown(body.radius);
}

const physics::MechanismInfo* mechanism_of(const physics::State& state, const physics::JointInfo& joint) {
    return joint.mechanism >= 0 ? &state.topology->mechanisms[joint.mechanism] : nullptr;
}

physics::JointKind kind_of(const physics::State& state, const physics::JointInfo& joint) {
    return joint.mechanism >= 0 ? mechanism_of(state, joint)->kind : physics::JointKind::link;
}

std::array<Vec2f, 2> ends_of(const physics::State& state, const physics::JointInfo& joint) {
    if (joint.mechanism >= 0) return state.mechanisms[joint.mechanism].ends;
    return {state.positions[joint.ends[0]], state.positions[joint.ends[1]]};
}

Vec2f force_on_second_end(const physics::State& state, std::size_t index) {
    const physics::JointInfo& joint = state.topology->joints[index];
    if (joint.mechanism >= 0) return state.mechanisms[joint.mechanism].force;
    const std::vector<Vec2f> route = route_of(state, joint);
    return normalized(route.end()[-2] - route.back(), {}) * state.joints[index].force;
}

std::vector<Vec2f> route_of(const physics::State& state, const physics::JointInfo& joint) {
    const std::array ends = ends_of(state, joint);
    std::vector<Vec2f> route{ends[0]};
    const auto pulleys = state.topology->pulleys.begin();
    route.insert(route.end(), pulleys + joint.pulleys.first, pulleys + joint.pulleys.end());
    const std::span wheels = joint.mechanism >= 0 ? std::span(mechanism_of(state, joint)->wheels)
                                                  : std::span<const physics::MechanismInfo::Wheel>();
    // Stop 0 is the first end, and the last is the second.
    const auto tangent = [&](std::size_t from) {
        const auto at = [&](std::size_t stop) {
            return stop == 0 ? ends[0] : stop > wheels.size() ? ends[1] : state.positions[wheels[stop - 1].centre];
        };
        const auto radius = [&](std::size_t stop) {
            return stop == 0 || stop > wheels.size() ? 0.0 : double{wheels[stop - 1].radius};
        };
        return Tangent((at(from + 1) - at(from)).as<double>(), {radius(from), radius(from + 1)});
    };
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        constexpr int steps = 24;
        const Vec2d arriving = tangent(i).direction;
        // An end that is wound on this wheel is already where the rope leaves it.
        const auto is_wound = [&](Vec2f end) {
            return distance(end, state.positions[wheels[i].centre]) < 1.001F * std::abs(wheels[i].radius);
        };
        if ((i == 0 && is_wound(ends[0])) || (i + 1 == wheels.size() && is_wound(ends[1]))) continue;
        const double arc = tangent(i + 1).arc_from(arriving, wheels[i].radius);
        for (int step = 0; step <= steps; ++step)
            route.push_back(state.positions[wheels[i].centre] -
                            perp(rotated(arriving, portable::direction(arc * step / steps))).as<float>() *
                                wheels[i].radius);
    }
    route.push_back(ends[1]);
    return route;
}

std::size_t owner_of(const physics::State& state, std::size_t point) {
    const std::vector<physics::BodyInfo>& bodies = state.topology->bodies;
    return std::ranges::partition_point(bodies, [&](const auto& body) { return body.points.end() <= point; }) -
           bodies.begin();
}

void interpolate(const Frame& from, const Frame& to, float t, Frame& out) {
    out = to;
    const bool same_points = from.topology == to.topology || from.topology->point_ids == to.topology->point_ids;
    if (!same_points || from.solids.size() != to.solids.size()) return;
    out.time = std::lerp(from.time, to.time, double{t});
    for (std::size_t i = 0; i < out.positions.size(); ++i)
        out.positions[i] = lerp(from.positions[i], to.positions[i], t);
    // Rigid wheels turn far in a frame, and a chord would shrink them.
    for (std::size_t i = 0; i < out.bodies.size() && from.bodies.size() == to.bodies.size(); ++i) {
        out.bodies[i].angle = std::lerp(from.bodies[i].angle, to.bodies[i].angle, t);
        const physics::BodyInfo& body = to.topology->bodies[i];
        for (std::uint32_t rim = body.points.first + 1; body.is_disc && rim < body.points.end(); ++rim) {
            const Vec2f back = portable::direction(out.bodies[i].angle - to.bodies[i].angle).as<float>();
            out.positions[rim] =
                out.positions[body.points.first] + rotated(to.positions[rim] - to.positions[body.points.first], back);
        }
    }
    for (std::size_t i = 0; i < out.mechanisms.size() && from.topology == to.topology; ++i) {
        for (int end = 0; end < 2; ++end)
            out.mechanisms[i].ends[end] = lerp(from.mechanisms[i].ends[end], to.mechanisms[i].ends[end], t);
    }
    for (std::size_t i = 0; i < out.solids.size(); ++i) {
        const float turn = std::remainder(to.solids[i].angle - from.solids[i].angle, 2 * std::numbers::pi_v<float>);
        out.solids[i] = {lerp(from.solids[i].at, to.solids[i].at, t), from.solids[i].angle + turn * t};
    }
}

std::uint64_t state_hash(const physics::State& state) {
    struct Point {
        physics::PointId id;
        Vec2f position, velocity;
    };
    std::vector<Point> points;
    points.reserve(state.positions.size());
    for (std::size_t i = 0; i < state.positions.size(); ++i)
        points.push_back({state.topology->point_ids[i], state.positions[i], state.velocities[i]});
    const auto by_id = [](const Point& a, const Point& b) { return a.id < b.id; };
    if (!std::is_sorted(points.begin(), points.end(), by_id)) std::sort(points.begin(), points.end(), by_id);
    return XXH3_64bits(points.data(), points.size() * sizeof(Point));
}

}  // namespace wobble::scene
