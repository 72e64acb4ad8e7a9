#include <wobble/physics/model/overlap.hpp>

#include <map>

#include <wobble/geometry/polygon.hpp>

namespace wobble::physics {
namespace {

constexpr double parting_speed = 0.5;  // m/s

// Negative inside.
double signed_distance(std::span<const Vec2d> outline, Vec2d p) {
    double nearest = std::numeric_limits<double>::max();
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        const Vec2d a = outline[before], b = outline[i];
        nearest = std::min(nearest, length_squared(lerp(a, b, closest_on_segment(a, b, p)) - p));
    }
    return contains(outline, p) ? -std::sqrt(nearest) : std::sqrt(nearest);
}

// Whether a corner of `outline`, or a point just inside one of its edges, lies deep in `other`.
bool reaches_into(std::span<const Vec2d> outline, std::span<const Vec2d> other, double depth) {
    const Aabbd box = bounds(other);
    for (std::size_t i = 0, before = outline.size() - 1; i < outline.size(); before = i++) {
        const Vec2d a = outline[before], b = outline[i];
        const Vec2d under_edge = lerp(a, b, 0.5) + perp(normalized(b - a)) * (2 * depth);
        for (const Vec2d p : {b, under_edge}) {
            if (box.contains(p) && signed_distance(other, p) < -depth) return true;
        }
    }
    return false;
}

bool straddles(Vec2d a, Vec2d b, Vec2d c, Vec2d d, double depth) {
    const double one = side_of_edge(a, b, c), two = side_of_edge(a, b, d);
    return one * two < 0 && std::min(std::abs(one), std::abs(two)) > depth * distance(a, b);
}

bool edges_cross(std::span<const Vec2d> first, std::span<const Vec2d> second, double depth) {
    for (std::size_t i = 0, h = first.size() - 1; i < first.size(); h = i++) {
        for (std::size_t j = 0, k = second.size() - 1; j < second.size(); k = j++) {
            if (straddles(first[h], first[i], second[k], second[j], depth) &&
                straddles(second[k], second[j], first[h], first[i], depth)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

bool overlap_deeper_than(double grains, const Body& a, const Body& b) {
    if (!a.motion.box.overlaps(b.motion.box)) return false;
    const double depth = grains * std::min(a.grain, b.grain);
    const bool a_round = a.points.size() == 1, b_round = b.points.size() == 1;
    if (a_round && b_round) return distance(a.points[0].at, b.points[0].at) < a.radius + b.radius - depth;
    if (b_round) return overlap_deeper_than(grains, b, a);
    if (b.outline.empty()) return false;
    const std::vector<Vec2d> second = outline_points(b);
    if (a_round) return signed_distance(second, a.points[0].at) < a.radius - depth;
    if (a.outline.empty()) return false;
    const std::vector<Vec2d> first = outline_points(a);
    return reaches_into(first, second, depth) || reaches_into(second, first, depth) ||
           edges_cross(first, second, depth);
}

void slide_apart(Model& model) {
    std::map<int, Vec2d> headings;
    std::erase_if(model.parting, [&](BodyPair pair) {
        const int first = index_of(model.bodies, pair.low), second = index_of(model.bodies, pair.high);
        const Body &a = model.bodies[first], &b = model.bodies[second];
        if (!overlap_deeper_than(shallow_overlap, a, b)) return true;
        const double wa = a.pins > 0 ? 0 : 1 / a.mass, wb = b.pins > 0 ? 0 : 1 / b.mass;
        if (wa + wb == 0) return false;
        // One that is straight above the other would only fall back in, so they also go a little sideways.
        Vec2d apart = normalized(b.motion.pivot - a.motion.pivot);
        const Vec2d level = perp(normalized(model.settings.gravity, Vec2d{}));
        apart = normalized(apart + level * (dot(apart, level) < 0 ? -0.3 : 0.3));
        headings[first] -= apart * (wa / (wa + wb));
        headings[second] += apart * (wb / (wa + wb));
        return false;
    });
    for (const auto& [index, heading] : headings) {
        Body& body = model.bodies[index];
        if (body.pins > 0) continue;
        const double speed = std::min(parting_speed, 4 * (body.reach + body.radius)) / std::max(1.0, length(heading));
        for (Point& point : body.points) point.at += heading * (speed / model.settings.rate);
        body.asleep = false;
        update_motion(body, 0);
        keep_within(model.settings.walls, body);
    }
}

void keep_within(const Walls& walls, Body& body) {
    if (body.pins > 0 || body.properties.collides == Collides::nothing) return;
    const Aabbd& box = body.motion.box;
    const auto [low, high] = open_space(walls);
    const Vec2d shift = max_each(low - box.low, {}) + min_each(high - box.high, {});
    for (Point& point : body.points) point.at += shift;
    update_motion(body, 0);
}

bool is_tangled(const Body& body) {
    // An outline that goes once round its pivot, always forward, is simple. Most are, and this is quick.
    int laps = 0;
    bool forward = true;
    Vec2d last = body.points[body.outline.back()].at - body.motion.pivot;
    for (const int i : body.outline) {
        const Vec2d arm = body.points[i].at - body.motion.pivot;
        forward &= cross(last, arm) > 0;
        laps += last.y < 0 && arm.y >= 0;
        last = arm;
    }
    if (forward && laps == 1) return false;
    return outline_area(body) <= 0 || crosses_itself<double>(outline_points(body));
}

void untangle(const Model& model, Body& body) {
    // The rest shape is put where it fits the points that press on scenery, and those move only as a last resort.
    std::vector<bool> pressed(body.points.size());
    Vec2d misfit;
    double pressing = 0;
    for (const Load& load : model.loads) {
        if (load.body != body.id || load.other != BodyId::none || body.pins > 0) continue;
        const Place place = model.place(load.points[load.vertex_of_body ? 0 : load.t < 0.5F ? 1 : 2]);
        if (!place) continue;
        const Point& point = model.point(place);
        misfit += (point.at - rest_place(body, point)) * double{load.force};
        pressing += load.force;
        pressed[place.point] = true;
    }
    const Vec2d shift = pressing > 0 ? misfit / pressing : Vec2d{};

    // What can dent takes its new lengths as dents, so that its springs gain no energy.
    const auto dent_by = [&](double sign) {
        for (std::size_t i = 0; body.elasticity().yield_strain != never && i < body.joints.size(); ++i) {
            Joint& joint = body.joints[i];
            joint.dent += static_cast<float>(sign * distance(body.points[joint.a].at, body.points[joint.b].at));
        }
    };
    dent_by(-1);
    for (double share = 0.02; share < 2 && is_tangled(body); share *= 1.5) {
        for (std::size_t i = 0; i < body.points.size(); ++i) {
            Point& point = body.points[i];
            if (point.inverse_mass > 0 && (!pressed[i] || share > 0.5))
                point.at = lerp(point.at, rest_place(body, point) + shift, std::min(share, 1.0));
        }
    }
    dent_by(1);
    update_motion(body, 0);
}

}  // namespace wobble::physics
