#include <wobble/physics/model/untangling.hpp>

#include <utility>

#include <wobble/geometry/polygon.hpp>
#include <wobble/physics/model/energy.hpp>
#include <wobble/physics/model/guards.hpp>

namespace wobble::physics {
namespace {

bool edges_cross(Vec2d a, Vec2d b, Vec2d c, Vec2d d) {
    return side_of_edge(a, b, c) * side_of_edge(a, b, d) < 0 && side_of_edge(c, d, a) * side_of_edge(c, d, b) < 0;
}

// Marks the ends of the edges that cross. True if any was not marked yet.
bool mark_crossings(const Body& body, std::vector<bool>& marked) {
    const std::vector<Vec2d> ring = outline_points(body);
    const std::size_t count = ring.size();
    bool grew = false;
    for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = i + 2; j < count - (i == 0); ++j) {
            if (!edges_cross(ring[i], ring[i + 1], ring[j], ring[(j + 1) % count])) continue;
            for (const std::size_t corner : {i, i + 1, j, (j + 1) % count}) {
                grew |= !marked[body.outline[corner]];
                marked[body.outline[corner]] = true;
            }
        }
    }
    return grew;
}

// Where a body presses on scenery, which no repair may push it into.
struct Footing {
    std::vector<bool> pressed;  // by point
    Vec2d misfit;               // of the rest shape there
};

Footing footing_of(const Model& model, const Body& body, std::span<const Load> loads) {
    Footing footing{std::vector<bool>(body.points.size())};
    double total = 0;
    for (const Load& load : loads) {
        if (load.body != body.id || load.other != BodyId::none || body.pins > 0) continue;
        for (const PointId id : load.points) {
            const Place place = model.place(id);
            if (!place || &model.bodies[place.body] != &body) continue;
            footing.misfit += (model.point(place).at - rest_place(body, model.point(place))) * double{load.force};
            footing.pressed[place.point] = true;
            total += load.force;
        }
    }
    if (total > 0) footing.misfit = footing.misfit / total;
    return footing;
}

// Grows a zone from the crossings until the outline is simple, or takes the whole body at once.
void turn_back(Body& body, const std::vector<Vec2d>& before, const Footing& footing, bool whole) {
    const std::vector<Point> crossed = body.points;
    std::vector<bool> zone(crossed.size(), whole);
    while (std::exchange(whole, false) || mark_crossings(body, zone)) {
        Vec2d travel, velocity;
        double mass = 0;
        bool pinned = false, pressed = false;
        for (std::size_t i = 0; i < crossed.size(); ++i) {
            if (!zone[i]) continue;
            travel += (crossed[i].at - before[i]) * crossed[i].mass;
            velocity += crossed[i].velocity * crossed[i].mass;
            mass += crossed[i].mass;
            pinned |= crossed[i].held;
            pressed |= footing.pressed[i];
        }
        const double per_mass = pinned ? 0 : 1 / mass;
        for (std::size_t i = 0; i < crossed.size(); ++i) {
            if (!zone[i] || crossed[i].held) continue;
            body.points[i].at = before[i] + travel * (pressed ? 0 : per_mass);
            body.points[i].velocity = velocity * per_mass;
        }
    }
}

// The points that press on scenery move only as a last resort.
void move_toward_rest(Body& body, const Body& crossed, const Footing& footing, double share) {
    for (std::size_t i = 0; i < body.points.size(); ++i) {
        Point& point = body.points[i];
        if (!point.held && (!footing.pressed[i] || share > 0.5))
            point.at = lerp(point.at, rest_place(crossed, point) + footing.misfit, share);
    }
    for (Joint& joint : body.joints) joint.plastic_offset *= 1 - share;
    for (PlateElement& element : body.elements) {
        for (Vec2d& shear : element.plastic) shear *= 1 - share;
    }
}

}  // namespace

bool is_tangled(const Body& body) {
    if (body.points.size() == 3) {
        const Point &a = body.points[0], &b = body.points[1], &c = body.points[2];
        return side_of_edge(a.at, b.at, c.at) * side_of_edge(a.arm, b.arm, c.arm) <= 0;
    }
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
    std::vector<Vec2d> outline = outline_points(body);
    // It must also be simple in the floats that it is reported in, where those are fine enough to show it.
    if (length(body.motion.pivot) < 1e4 * body.feature_size) {
        for (Vec2d& corner : outline) corner = {static_cast<float>(corner.x), static_cast<float>(corner.y)};
    }
    return outline_area(body) <= 0 || crosses_itself<double>(outline);
}

bool stays_folded(Body& body) {
    const bool is_folded = body.triangles.size() > 1 && is_inverted(body);
    return std::exchange(body.was_folded, is_folded) && is_folded;
}

void untangle(const Model& model, Body& body, const std::vector<Vec2d>& before, std::span<const Load> loads) {
    const Body crossed = body;
    const Footing footing = footing_of(model, body, loads);
    const auto energy = [&] { return kinetic_energy(body) + elastic_energy(body); };
    const double allowed = energy() + 0.01 * elastic_energy(body);
    const auto mends = [&](auto change) {
        body = crossed;
        change();
        update_motion(body);
        move_within_limits(body, model.settings);
        keep_within(model.settings.walls, body);
        return !is_tangled(body) && !(before.empty() && is_inverted(body)) && energy() <= allowed;
    };
    bool mended = !before.empty() && (mends([&] { turn_back(body, before, footing, false); }) ||
                                      mends([&] { turn_back(body, before, footing, true); }));
    for (double share = 0.02; !mended && share < 1.5; share *= 1.5)
        mended = mends([&] { move_toward_rest(body, crossed, footing, std::min(share, 1.0)); });
}

}  // namespace wobble::physics
