#include <wobble/view/scene_view.hpp>

#include <fmt/format.h>

#include <numbers>

#include <wobble/physics/shapes/tiles.hpp>

namespace wobble::view {
namespace {

using scene::Frame;

constexpr Stroke solid_rim{palette::solid_edge, 1.5F};
constexpr Color metal = rgb(0xb9c2d4);

void draw_backdrop(DrawList& list, const Camera& camera) {
    const double step = camera.round_length(70);
    const Aabbd seen = camera.visible();
    const Rect view = camera.viewport;
    const Vec2f first = camera.to_screen(Vec2d{std::floor(seen.low.x / step), std::ceil(seen.high.y / step)} * step);
    const float gap = camera.pixels(step);
    const auto crisp = [](float at) { return std::floor(at) + 0.5F; };
    for (int i = 0; i <= static_cast<int>(std::max(view.size().x, view.size().y) / gap) + 1; ++i) {
        const Vec2f at = first + Vec2f{gap, gap} * static_cast<float>(i);
        list.line({crisp(at.x), view.low.y}, {crisp(at.x), view.high.y}, {palette::grid});
        list.line({view.low.x, crisp(at.y)}, {view.high.x, crisp(at.y)}, {palette::grid});
    }
}

void draw_scale_bar(DrawList& list, const Camera& camera) {
    const double step = camera.round_length(70);
    const Vec2f right = camera.viewport.high - Vec2f{14.5F, 11.5F}, left = right - Vec2f{camera.pixels(step), 0};
    list.polyline(std::array{left - Vec2f{0, 4}, left, right, right - Vec2f{0, 4}}, {palette::muted.faded(0.7F)});
    list.text(fmt::format("{:g} m", step), (left + right) / 2 - Vec2f{0, 2},
              {.size = 11, .color = palette::muted, .align = Align::centre, .valign = VAlign::bottom});
}

void draw_walls(DrawList& list, const physics::Walls& walls, const Camera& camera) {
    if (!walls.left && !walls.right && !walls.bottom && !walls.top) return;
    const Rect all = camera.viewport.grown(4);
    const auto x = [&](double at) { return std::clamp(camera.to_screen(Vec2d{at, 0}).x, all.low.x, all.high.x); };
    const auto y = [&](double at) { return std::clamp(camera.to_screen(Vec2d{0, at}).y, all.low.y, all.high.y); };
    const Rect room{{walls.left ? x(*walls.left) : all.low.x, walls.top ? y(*walls.top) : all.low.y},
                    {walls.right ? x(*walls.right) : all.high.x, walls.bottom ? y(*walls.bottom) : all.high.y}};
    constexpr Color fill = mix(palette::solid, palette::background, 0.35F);
    list.rect({all.low, {room.low.x, all.high.y}}, fill);
    list.rect({{room.high.x, all.low.y}, all.high}, fill);
    list.rect({all.low, {all.high.x, room.low.y}}, fill);
    list.rect({{all.low.x, room.high.y}, all.high}, fill);
    list.rect(room, {}, 0, solid_rim);
}

// A string hangs in the parabola of its own length.
void draw_string(DrawList& list, Vec2f from, Vec2f to, float rest_length, Color color) {
    const float span = distance(from, to), spare = std::max(rest_length - span, 0.0F);
    const float sag = std::sqrt(spare * (0.375F * span + 0.25F * spare));
    std::array<Vec2f, 17> curve;
    for (std::size_t i = 0; i < curve.size(); ++i) {
        const float t = static_cast<float>(i) / (curve.size() - 1);
        curve[i] = lerp(from, to, t) + Vec2f{0, 4 * sag * t * (1 - t)};
    }
    list.polyline(curve, {color, 1.5F});
}

void draw_link(DrawList& list, const Frame& frame, std::uint32_t index, const Camera& camera) {
    const physics::JointInfo& joint = frame.topology->joints[index];
    const scene::JointLabel* label = frame.labels->find(joint.id);
    if (!label) return;  // glue is not drawn
    const Color color = strain_color(frame, index, label->color ? rgb(*label->color) : metal);
    const Vec2f from = camera.to_screen(frame.positions[joint.ends[0]]),
                to = camera.to_screen(frame.positions[joint.ends[1]]);
    const float rest_length = camera.pixels(frame.joints[index].rest_length);
    if (joint.pulleys.count > 0) {
        const std::vector<Vec2f> path = camera.to_screen(route_of(frame, joint));
        for (const Vec2f pulley : std::span(path).subspan(1, joint.pulleys.count))
            list.circle(pulley, 7, palette::solid, {metal, 1.5F});
        list.polyline(path, {color, 1.5F});
    } else if (!Rect{min_each(from, to), max_each(from, to)}.grown(rest_length + 12).overlaps(camera.viewport)) {
        return;
    } else if (joint.slack) {
        draw_string(list, from, to, rest_length, color);
    } else if (std::isinf(joint.stiffness)) {
        list.line(from, to, {color, std::clamp(rest_length / 25, 1.5F, 3.0F)});
    } else {
        draw_spring(list, from, to, rest_length, color);
    }
}

void draw_link_ends(DrawList& list, const Frame& frame, const Camera& camera) {
    const physics::Topology& topology = *frame.topology;
    if (topology.links.count > 200) return;  // they would be a rash
    const float radius = std::clamp(camera.viewport.size().y / 180, 1.2F, 3.0F);
    for (std::uint32_t i = topology.links.first; i < topology.links.end(); ++i) {
        if (!frame.labels->find(topology.joints[i].id)) continue;
        for (const std::uint32_t end : topology.joints[i].ends) {
            if (topology.pinned[end]) continue;
            list.circle(camera.to_screen(frame.positions[end]), radius, palette::text, {palette::background, 1});
        }
    }
}

void draw_hand(DrawList& list, const Frame& frame, const Camera& camera) {
    const auto held = scene::index_of(frame, frame.hand.point);
    if (!held) return;
    const Vec2f point = camera.to_screen(frame.positions[*held]), target = camera.to_screen(frame.hand.target);
    list.line(point, target, {palette::white.faded(0.7F), 1.5F});
    list.circle(point, 3.5F, palette::white);
    list.circle(target, 6, {}, {palette::white.faded(0.7F), 1.5F});
}

}  // namespace

void draw_spring(DrawList& list, Vec2f from, Vec2f to, float rest_length, Color color) {
    const float span = distance(from, to), size = rest_length > 0 ? rest_length : span;
    if (size < 14 || span < 2) return list.line(from, to, {color, 1.25F});
    constexpr int steps_a_turn = 12;
    const float radius = std::clamp(size / 14, 2.5F, 9.0F), lead = std::min(1.4F * radius, span / 4);
    const int steps =
        steps_a_turn * static_cast<int>(std::clamp(size / (1.4F * radius), 3.0F, 18.0F)) + steps_a_turn / 2;
    const Vec2f along = (to - from) / span;
    // A helix seen a little from one end, so that its turns loop.
    const float tilt = std::min(0.16F * radius, span / 10), run = span - 2 * lead - 2 * tilt;
    std::vector<Vec2f> coil{from};
    for (int i = 0; i <= steps; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / steps_a_turn;
        const float reach =
            lead + run * static_cast<float>(i) / static_cast<float>(steps) + tilt * (1 - std::cos(angle));
        coil.push_back(from + along * reach + perp(along) * (radius * std::sin(angle)));
    }
    coil.push_back(to);
    list.polyline(coil, {color, std::clamp(radius / 4, 1.0F, 2.0F)});
}

std::vector<std::vector<Vec2d>> solid_outlines(const Frame& frame, std::size_t solid) {
    const physics::SolidPose& pose = frame.solids[solid];
    const Vec2d turn{std::cos(pose.angle), std::sin(pose.angle)};
    std::vector<std::vector<Vec2d>> outlines;
    for (const physics::SolidPart& part : frame.topology->solids[solid].parts) {
        for (Vec2d& p : outlines.emplace_back(physics::shapes::flattened(part, 14)))
            p = pose.at.as<double>() + rotated(p, turn);
    }
    return outlines;
}

void draw_scenery(DrawList& list, const Frame& frame, const Camera& camera) {
    std::vector<std::vector<Vec2f>> seen;
    for (std::size_t i = 0; i < frame.solids.size(); ++i) {
        const scene::SolidLabel* label = frame.labels->find(frame.topology->solids[i].id);
        const bool colored = label && label->color;
        const Color fill = colored ? mix(rgb(*label->color), palette::background, 0.45F) : palette::solid;
        const Color rim = colored ? rgb(*label->color) : solid_rim.color;
        seen.clear();
        for (const auto& outline : solid_outlines(frame, i)) {
            Rect box;
            seen.emplace_back();
            for (const Vec2d p : outline) box.include(seen.back().emplace_back(camera.to_screen(p)));
            if (!box.overlaps(camera.viewport)) seen.pop_back();
        }
        // Every rim goes under every fill, so that tiles which touch read as one shape.
        for (const auto& outline : seen) list.polygon(outline, {}, {rim, 3});
        for (const auto& outline : seen) list.polygon(outline, fill, {fill, 1});
    }
    draw_walls(list, frame.topology->walls, camera);
}

void draw_links(DrawList& list, const Frame& frame, const Camera& camera) {
    const physics::Range links = frame.topology->links;
    for (std::uint32_t i = links.first; i < links.end(); ++i) draw_link(list, frame, i, camera);
}

void draw_frame(DrawList& list, const Frame& frame, const Camera& camera, const FrameStyle& style) {
    list.push_clip(camera.viewport);
    if (style.backdrop) draw_backdrop(list, camera);
    draw_scenery(list, frame, camera);
    // A joint lies over the shapes that it holds, and under the lone points.
    const auto draw_bodies = [&](bool lone) {
        for (const physics::BodyInfo& body : frame.topology->bodies)
            if ((body.points.count == 1) == lone) draw_body(list, frame, body, camera, body_color(frame, body));
    };
    draw_bodies(false);
    draw_links(list, frame, camera);
    draw_link_ends(list, frame, camera);
    draw_bodies(true);
    draw_overlays(list, frame, camera, style.overlays);
    draw_hand(list, frame, camera);
    if (style.backdrop) draw_scale_bar(list, camera);
    list.pop_clip();
}

}  // namespace wobble::view
