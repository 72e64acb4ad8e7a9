#include <wobble/sandbox/tools/spots.hpp>

#include <numbers>
#include <ranges>

#include <wobble/geometry/polygon.hpp>
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/sandbox/tools/work.hpp>
#include <wobble/scene/transform.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::sandbox {
namespace {

using physics::BodyInfo;
using scene::Frame;

constexpr double reach = 9;  // px

std::vector<const BodyInfo*> bodies_within(const Context& context, Vec2d at, double pixels) {
    std::vector<const BodyInfo*> bodies;
    for (const BodyInfo& body : context.frame.topology->bodies | std::views::reverse) {
        const double gap = context.metres(pixels);
        if (scene::box_of(context.frame, body).grown(static_cast<float>(gap)).contains(at.as<float>()) &&
            gap_to(context.frame, body, at) <= gap && item_of(context, body) != nullptr)
            bodies.push_back(&body);
    }
    std::ranges::stable_partition(bodies, [](const BodyInfo* body) { return body->points.count == 1; });
    return bodies;
}

// What a joint snaps to on a body. One with no inside can be held only by its points.
std::vector<Vec2d> landmarks_of(const Context& context, const BodyInfo& body) {
    const bool has_inside = body.outline.count >= 3 || body.is_disc;
    const std::size_t count = has_inside ? vertices_of(*item_of(context, body)).size() : body.points.count;
    std::vector<Vec2d> places;
    if (has_inside) places.push_back(scene::mass_mean(context.frame, body, context.frame.positions));
    for (std::size_t i = 0; i < std::min<std::size_t>(count, body.points.count); ++i)
        places.push_back(context.frame.positions[body.points.first + i].as<double>());
    return places;
}

// The nearest of the places that it is offered, each within its own reach.
struct Snap {
    void offer(Vec2d place, double metres, bool is_scenery = false) {
        if (const double share = distance(place, pointer) / metres; share < least) {
            least = share;
            at = place;
            on_scenery = is_scenery;
        }
    }

    Vec2d pointer;
    std::optional<Vec2d> at;
    double least = 1;
    bool on_scenery = false;
};

// The nearest place on a wall or a solid's edge, and whether the pointer is inside one.
bool snap_to_scenery(const Context& context, Snap& corners, Snap& edges) {
    const Vec2d p = edges.pointer, even = snapped(p, context);
    const physics::Walls& walls = context.frame.topology->walls;
    for (const std::optional<double> x : {walls.left, walls.right})
        if (x) edges.offer({*x, even.y}, context.metres(reach), true);
    for (const std::optional<double> y : {walls.bottom, walls.top})
        if (y) edges.offer({even.x, *y}, context.metres(reach), true);
    bool inside =
        p.x < walls.left || p.y < walls.bottom || (walls.right && p.x > walls.right) || (walls.top && p.y > walls.top);
    for (std::size_t i = 0; i < context.frame.solids.size(); ++i) {
        for (const std::vector<Vec2d>& outline : view::solid_outlines(context.frame, i)) {
            for (const Vec2d corner : std::span(outline).first(outline.size() < 14 ? outline.size() : 0))
                corners.offer(tidy(corner, context.camera), context.metres(reach), true);
            edges.offer(tidy(nearest_on(outline, p), context.camera), context.metres(reach), true);
            inside = inside || contains<double>(outline, p);
        }
    }
    return inside;
}

}  // namespace

std::vector<const BodyInfo*> bodies_at(const Context& context, Vec2d at) {
    std::vector<const BodyInfo*> covering = bodies_within(context, at, 1);
    return covering.size() > 1 ? covering : bodies_within(context, at, 6);
}

std::optional<Vec2d> hub_of(const Context& context, const BodyInfo& body) {
    const scene::BodyLabel* label = context.frame.labels->find(body);
    const bool is_round = body.is_disc || (label != nullptr && label->shape == "blob");
    return is_round ? std::optional(scene::mass_mean(context.frame, body, context.frame.positions)) : std::nullopt;
}

Spot spot_at(const Context& context, Vec2d pointer) {
    const Frame& frame = context.frame;
    Snap points{pointer}, edges{pointer};
    const std::vector<const BodyInfo*> near = bodies_within(context, pointer, reach);
    for (const BodyInfo* body : near) {
        const bool has_inside = body->outline.count >= 3 || body->is_disc;
        for (const Vec2d place : landmarks_of(context, *body))
            points.offer(place, has_inside
                                    ? context.metres(reach)
                                    : 2 * length(scene::box_of(frame, *body).size()) + context.metres(2 * reach));
        if (gap_to(frame, *body, pointer) == 0 || !has_inside) continue;
        const Vec2d centre = frame.positions[body->points.first].as<double>();
        edges.offer(body->is_disc ? centre + normalized(pointer - centre) * double{body->radius}
                                  : nearest_on(outline_of(frame, *body), pointer),
                    context.metres(reach));
    }
    for (std::uint32_t i = frame.topology->links.first; i < frame.topology->links.end(); ++i) {
        const physics::JointInfo& joint = frame.topology->joints[i];
        const physics::MechanismInfo* const mechanism = mechanism_of(frame, joint);
        for (int end = 0; end < 2 && frame.labels->find(joint.id) != nullptr; ++end)
            points.offer(ends_of(frame, joint)[end].as<double>(), context.metres(reach - 1),
                         mechanism != nullptr && mechanism->on_world[end]);
    }
    const bool in_scenery = near.empty() && snap_to_scenery(context, points, edges);
    const Snap& best = points.at ? points : edges;
    Vec2d at = best.at.value_or(snapped(pointer, context));
    if (near.empty()) at = tidy(at, context.camera);
    return {at, near.empty() ? near : bodies_at(context, at), in_scenery || best.on_scenery};
}

bool overlap(const Frame& frame, const BodyInfo& a, const BodyInfo& b) {
    const auto pokes_into = [&](const BodyInfo& own, const BodyInfo& other) {
        constexpr int samples = 16;
        const std::vector<Vec2d> outline = outline_of(frame, own);
        const Vec2d centre = scene::mass_mean(frame, own, frame.positions);
        for (std::size_t edge = 0; edge < std::max<std::size_t>(outline.size(), 1); ++edge) {
            for (int i = 0; i < samples; ++i) {
                const double share = static_cast<double>(i) / samples, angle = 2 * std::numbers::pi * share;
                const Vec2d rim = outline.empty()
                                      ? centre + Vec2d{std::cos(angle), std::sin(angle)} * double{own.radius}
                                      : lerp(outline[edge], outline[(edge + 1) % outline.size()], share);
                if (gap_to(frame, other, lerp(centre, rim, 0.99)) == 0) return true;
            }
        }
        return false;
    };
    return scene::box_of(frame, a).overlaps(scene::box_of(frame, b)) && (pokes_into(a, b) || pokes_into(b, a));
}

void draw_spot(view::DrawList& list, const Context& context, const Spot& spot, bool all) {
    for (const BodyInfo* body : std::span(spot.bodies).first(all || spot.bodies.empty() ? spot.bodies.size() : 1)) {
        view::trace_body(list, context.frame, *body, context.camera, sketch_line());
        const std::vector<Vec2d> landmarks = landmarks_of(context, *body);
        for (const Vec2d place : std::span(landmarks).first(landmarks.size() < 500 ? landmarks.size() : 0))
            list.circle(context.camera.to_screen(place), 2.5F, palette::highlight, {palette::background, 1});
    }
    list.circle(context.camera.to_screen(spot.at), 6, sketch_fill(), {palette::highlight, 2});
}

}  // namespace wobble::sandbox
