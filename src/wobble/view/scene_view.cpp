#include <wobble/view/scene_view.hpp>

#include <fmt/format.h>

#include <numbers>

#include <wobble/geometry/spline.hpp>
#include <wobble/physics/shapes/tiles.hpp>

namespace wobble::view {
namespace {

using scene::Frame;

void draw_backdrop(DrawList& list, const Camera& camera) {
    const double step = camera.round_length(70);
    const Aabbd seen = camera.visible();
    const Rect view = camera.viewport;
    const Vec2f first = camera.to_screen(Vec2d{std::floor(seen.low.x / step), std::ceil(seen.high.y / step)} * step);
    const float gap = camera.pixels(step);
    list.rect(view, palette::stage);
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
    const Color fill = mix(palette::solid, palette::stage, 0.3F);
    list.rect({all.low, {room.low.x, all.high.y}}, fill);
    list.rect({{room.high.x, all.low.y}, all.high}, fill);
    list.rect({all.low, {all.high.x, room.low.y}}, fill);
    list.rect({{all.low.x, room.high.y}, all.high}, fill);
    list.rect(room, {}, 0, {palette::solid_edge, 1.5F});
}

void draw_hand(DrawList& list, const Frame& frame, const Camera& camera) {
    const auto held = scene::index_of(frame, frame.hand.point);
    if (!held) return;
    const Vec2f point = camera.to_screen(frame.positions[*held]), target = camera.to_screen(frame.hand.target);
    list.line(point, target, {palette::highlight.faded(0.7F), 1.5F});
    list.circle(point, 3.5F, palette::highlight);
    list.circle(target, 6, {}, {palette::highlight.faded(0.7F), 1.5F});
}

}  // namespace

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
        const Color fill = colored ? mix(rgb(*label->color), palette::stage, 0.3F) : palette::solid;
        const Color rim = colored ? mix(rgb(*label->color), palette::highlight, 0.25F) : palette::solid_edge;
        seen.clear();
        // A track may cross itself, so it is a line and not an outline.
        if (const auto& parts = frame.topology->solids[i].parts;
            parts.size() == 1 && parts[0].kind == physics::SolidPart::Kind::curve) {
            std::vector<Vec2f> line;
            const Vec2d turn{std::cos(frame.solids[i].angle), std::sin(frame.solids[i].angle)};
            for (const Vec2d p : sampled(spline_through(parts[0].points), 16))
                line.push_back(camera.to_screen(frame.solids[i].at.as<double>() + rotated(p, turn)));
            list.polyline(line, {colored ? rim : mix(rim, palette::text, 0.3F),
                                 std::max(camera.pixels(2 * parts[0].radius), 2.0F)});
            continue;
        }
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

void draw_frame(DrawList& list, const Frame& frame, const Camera& camera, const FrameStyle& style) {
    list.push_clip(camera.viewport);
    if (style.backdrop) draw_backdrop(list, camera);
    draw_scenery(list, frame, camera);
    draw_sensors(list, frame, camera);
    // A joint lies over the shapes that it holds, and under the lone points.
    const auto draw_bodies = [&](bool lone) {
        for (const physics::BodyInfo& body : frame.topology->bodies)
            if ((body.points.count == 1) == lone) draw_body(list, frame, body, camera, body_color(frame, body));
    };
    draw_bodies(false);
    draw_links(list, frame, camera);
    draw_link_ends(list, frame, camera);
    draw_bodies(true);
    draw_fluids(list, frame, camera);
    draw_overlays(list, frame, camera, style.overlays);
    draw_captions(list, frame, camera);
    draw_hand(list, frame, camera);
    if (style.backdrop) draw_scale_bar(list, camera);
    list.pop_clip();
}

}  // namespace wobble::view
