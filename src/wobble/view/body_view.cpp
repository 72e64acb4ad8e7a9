#include <algorithm>
#include <numbers>
#include <numeric>

#include <wobble/geometry/polygon.hpp>
#include <wobble/view/materials.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::view {
namespace {

using physics::BodyInfo;
using scene::Frame;

constexpr float detailed_size = 28;  // px: a body smaller than this is drawn plainly

Rect screen_box(const Frame& frame, const BodyInfo& body, const Camera& camera) {
    const Aabbf box = scene::box_of(frame, body);
    return {camera.to_screen(Vec2f{box.low.x, box.high.y}), camera.to_screen(Vec2f{box.high.x, box.low.y})};
}

bool has_shape(const Frame& frame, const BodyInfo& body, std::string_view shape) {
    const scene::BodyLabel* label = frame.labels->find(body);
    return label && label->shape == shape;
}

// The four-point scheme: a curve through the same points. Corners that are sharp stay so.
void smooth(std::vector<Vec2f>& ring) {
    thread_local std::vector<Vec2f> coarse;
    coarse.swap(ring);
    ring.clear();
    const std::size_t n = coarse.size();
    for (std::size_t i = 0; i < n; ++i) {
        const Vec2f a = coarse[(i + n - 1) % n], b = coarse[i], c = coarse[(i + 1) % n], d = coarse[(i + 2) % n];
        const Vec2f edge = c - b, along = normalized(edge);
        const auto bend = [&](Vec2f other) { return dot(other, along) > 0.5F ? cross(along, other) : 0; };
        ring.push_back(b);
        ring.push_back((b + c) / 2 + perp(edge) * ((bend(normalized(b - a)) - bend(normalized(d - c))) / 16));
    }
}

// Valid until the next call.
std::span<const Vec2f> screen_outline(const Frame& frame, const BodyInfo& body, const Camera& camera, float size) {
    thread_local std::vector<Vec2f> ring;
    ring.clear();
    // A blob of a few pixels looks as round with half its corners.
    const bool tiny = body.outline.count >= 16 && size < static_cast<float>(body.outline.count) / 2;
    const std::uint32_t stride = tiny && has_shape(frame, body, "blob") ? 2 : 1;
    for (std::uint32_t i = body.outline.first; i < body.outline.end(); i += stride)
        ring.push_back(camera.to_screen(frame.positions[frame.topology->outlines[i]]));
    const auto coarse = [&] { return size > 2.5F * static_cast<float>(ring.size()); };
    if (size > detailed_size && coarse() && has_shape(frame, body, "blob"))
        for (int round = 0; round < 3 && coarse(); ++round) smooth(ring);
    return ring;
}

// Joints that run end to end are one line.
void draw_joints(DrawList& list, const Frame& frame, const BodyInfo& body, const Camera& camera,
                 physics::JointRole role, Stroke stroke) {
    thread_local std::vector<Vec2f> run;
    run.clear();
    std::uint32_t last = 0;
    for (std::uint32_t i = body.joints.first; i < body.joints.end(); ++i) {
        const physics::JointInfo& joint = frame.topology->joints[i];
        if (joint.role != role) continue;
        if (run.empty() || joint.ends[0] != last) {
            list.polyline(run, stroke);
            run.assign(1, camera.to_screen(frame.positions[joint.ends[0]]));
        }
        last = joint.ends[1];
        run.push_back(camera.to_screen(frame.positions[last]));
    }
    list.polyline(run, stroke);
}

float point_radius(const BodyInfo& body, const Camera& camera) { return std::max(camera.pixels(body.radius), 3.0F); }

// It is marked so that its turning shows: a hoop has spokes, a gear has teeth, and one with no texture two dark
// quarters.
void draw_disc(DrawList& list, const Frame& frame, const BodyInfo& body, const Camera& camera, Color fill, Color rim,
               Texture texture) {
    const Vec2f centre = camera.to_screen(frame.positions[body.points.first]);
    const Vec2f mark = normalized(
        camera.to_screen(
            frame.positions[body.points.end() > body.points.first + 1 ? body.points.first + 1 : body.points.first]) -
        centre);
    const float radius = std::max(camera.pixels(body.radius), 2.0F), turn = 2 * std::numbers::pi_v<float>;
    const auto at = [&](float laps, float reach) {
        return centre + rotated(mark, {std::cos(laps * turn), -std::sin(laps * turn)}) * reach;
    };
    const Stroke edge{rim, std::clamp(radius / 15, 0.75F, 2.0F)};
    const Color shade = mix(fill, rgb(0x10131a), 0.35F);
    const scene::BodyLabel* label = frame.labels->find(body);
    const auto masses = std::span(frame.topology->masses).subspan(body.points.first, body.points.count);
    std::vector<Vec2f> outline;
    if (const auto teeth = static_cast<float>(label ? std::clamp(label->teeth, 0, 400) : 0);
        teeth > 0 && radius > teeth / 2) {
        // The teeth stand half in and half out of the circle, on which two wheels roll.
        const float depth = std::min(1.9F * radius / teeth, radius / 4);
        for (float tooth = 0; tooth < teeth; ++tooth)
            for (const auto& [along, height] :
                 {std::pair{-0.33F, -1.1F}, {-0.13F, 1.0F}, {0.13F, 1.0F}, {0.33F, -1.1F}})
                outline.push_back(at((tooth + along) / teeth, radius + depth * height));
        list.polygon(outline, fill, edge);
        for (int hole = 0; radius > 24 && hole < 5; ++hole)
            list.circle(at(0.2F * static_cast<float>(hole), 0.52F * (radius - depth)), 0.2F * (radius - depth), shade);
    } else if (body.inertia > 0.9F * body.radius * body.radius * std::accumulate(masses.begin(), masses.end(), 0.0F)) {
        for (int spoke = 0; spoke < 3; ++spoke)
            list.line(centre, at(static_cast<float>(spoke) / 3, 0.95F * radius), {shade, edge.width});
        list.circle(centre, 0.91F * radius, {}, {fill, 0.18F * radius});
    } else if (texture != Texture::none && radius > 4) {
        list.circle(centre, radius, fill, edge);
        draw_round_texture(list, texture, centre, mark * radius, fill);
    } else {
        list.circle(centre, radius, fill);
        for (int quarter = 0; radius > 4 && quarter < 4; quarter += 2) {
            outline = {centre};
            for (int step = 0, steps = radius > 20 ? 12 : 4; step <= steps; ++step)
                outline.push_back(at(
                    (static_cast<float>(quarter) + static_cast<float>(step) / static_cast<float>(steps)) / 4, radius));
            list.polygon(outline, shade);
        }
        list.circle(centre, radius, {}, edge);
    }
}

// In a shirt of its colour. Its far limbs are in shade, so that it is still a figure when it lies flat.
void draw_ragdoll(DrawList& list, const Frame& frame, const BodyInfo& body, const Camera& camera, Color shirt) {
    constexpr Color skin = rgb(0xe8b48f), trousers = rgb(0x5f7fc9), shade = rgb(0x10131a);
    const auto point = [&](std::uint32_t i) { return camera.to_screen(frame.positions[body.points.first + i]); };
    const float width = std::max(camera.pixels(2 * body.radius), 2.0F);
    const auto limb = [&](std::uint32_t root, std::uint32_t joint, Color cloth, Color tip, float dark) {
        const std::array line{point(root), point(joint), point(joint + 1)};
        list.polyline(line, {mix(cloth, shade, 0.6F), width * 0.9F + 1.5F});
        list.polyline(line, {mix(cloth, shade, dark), width * 0.9F});
        list.circle(line[2], 0.58F * width, mix(tip, shade, dark));
    };
    limb(1, 5, shirt, skin, 0.35F);
    limb(2, 9, trousers, palette::white, 0.35F);
    list.line(lerp(point(1), point(2), 0.12F), point(2), {shirt, 1.45F * width});
    limb(2, 7, trousers, palette::white, 0);
    const Vec2f up = (point(0) - point(1)) * 0.6F;
    list.circle(point(0), length(up), skin);
    for (const float side : {-0.38F, 0.38F})
        list.circle(point(0) + up * 0.15F + perp(up) * side, length(up) / 7, shade);
    limb(1, 3, shirt, skin, 0.1F);
}

void draw_strands(DrawList& list, const Frame& frame, const BodyInfo& body, const Camera& camera, Color color,
                  float size) {
    const float spacing = size / std::sqrt(static_cast<float>(body.points.count));
    const float width = std::max(camera.pixels(2 * body.radius), std::clamp(spacing / 10, 1.0F, 3.0F));
    if (spacing > 10) draw_joints(list, frame, body, camera, physics::JointRole::brace, {color.faded(0.25F), 1});
    draw_joints(list, frame, body, camera, physics::JointRole::edge, {color, width});
}

}  // namespace

Color body_color(const Frame& frame, const BodyInfo& body) {
    const scene::BodyLabel* label = frame.labels->find(body);
    if (!label) return palette::swatch(static_cast<std::size_t>(body.origin));
    std::uint32_t sum = 0;  // "box1" and "box2" are neighbours in the series
    for (const char letter : label->name) sum = sum * 3 + static_cast<unsigned char>(letter);
    const std::optional<Color> own = label->color ? rgb(*label->color) : look_of(label->material).color;
    if (!own) return palette::swatch(sum);
    // Copies are shaded differently, so that a pile can be told apart.
    return mix(*own, rgb(0x10131a), label->name == label->item ? 0 : 0.07F * static_cast<float>(sum % 5));
}

void draw_body(DrawList& list, const Frame& frame, const BodyInfo& body, const Camera& camera, Color color) {
    if (body.beam != physics::JointId::none) return;  // it is drawn with its link
    const Rect box = screen_box(frame, body, camera);
    if (!box.grown(8).overlaps(camera.viewport)) return;
    const float size = std::max(box.size().x, box.size().y);
    const scene::BodyLabel* label = frame.labels->find(body);
    const Look look = label != nullptr && size > 8 ? look_of(label->material) : Look{};
    // A colour that would be lost on the stage still shows by its rim.
    const Color fill = mix(color, palette::stage, 0.1F).faded(look.opacity),
                rim = mix(legible(color), palette::highlight, 0.3F);
    const auto pinned = std::span(frame.topology->pinned).subspan(body.points.first, body.points.count);

    if (body.is_disc) {
        draw_disc(list, frame, body, camera, fill, rim, look.texture);
    } else if (body.outline.count >= 3) {
        const auto ring = screen_outline(frame, body, camera, size);
        list.polygon(ring, fill, {rim, std::clamp(size / 30, 0.75F, 2.0F)});
        const bool shows_inside = look.texture == Texture::none || look.opacity < 1;
        if (size > detailed_size && shows_inside && !body.rigid && body.cells.count == 0 &&
            size * size > 60 * static_cast<float>(body.points.count))
            draw_joints(list, frame, body, camera, physics::JointRole::brace, {rim.faded(0.4F), 1});
        if (size > detailed_size) {
            const float angle = frame.bodies[static_cast<std::size_t>(&body - frame.topology->bodies.data())].angle;
            draw_texture(
                list, look.texture == Texture::none && has_shape(frame, body, "blob") ? Texture::gloss : look.texture,
                ring, {std::cos(angle), -std::sin(angle)}, fill);
        }
    } else if (body.points.count == 11 && has_shape(frame, body, "ragdoll")) {
        draw_ragdoll(list, frame, body, camera, color);
    } else if (body.points.count > 1) {
        draw_strands(list, frame, body, camera, legible(color), size);
    } else if (!pinned[0] || size > 20) {
        list.circle(box.centre(), point_radius(body, camera), fill, {rim, size > 8 ? 1.5F : 1});
    }
    const float room =
        body.points.count == 1 ? camera.viewport.size().y / 10 : std::min(size, camera.viewport.size().y / 10);
    const auto pins = std::ranges::count(pinned, 1);
    const float pin_radius = std::clamp(room / 11, 1.5F, body.cells.count > 0 && pins > 4 ? 1.75F : 4.5F);
    for (std::uint32_t i = 0; i < body.points.count; ++i) {
        if (!pinned[i] || (body.is_disc && i > 0 && pins > 1)) continue;
        list.circle(camera.to_screen(frame.positions[body.points.first + i]), pin_radius, palette::background,
                    {palette::text, pin_radius / 2.4F});
    }
}

void trace_body(DrawList& list, const Frame& frame, const BodyInfo& body, const Camera& camera, Stroke stroke) {
    const Rect box = screen_box(frame, body, camera);
    if (!box.grown(8).overlaps(camera.viewport)) return;
    if (body.outline.count >= 3) {
        list.polygon(screen_outline(frame, body, camera, std::max(box.size().x, box.size().y)), {}, stroke);
    } else if (body.points.count > 1 && !body.is_disc) {
        draw_joints(list, frame, body, camera, physics::JointRole::edge, stroke);
    } else {
        list.circle(box.centre(), std::max(point_radius(body, camera), 5.0F), {}, stroke);
    }
}

void draw_ghost(DrawList& list, const scene::FrameList& run, double time, const Camera& camera) {
    const auto next = std::partition_point(run.begin(), run.end(), [&](const auto& each) { return each->time < time; });
    if (next == run.end() || (next == run.begin() && (*next)->time > time)) return;
    const Frame &to = **next, &from = next == run.begin() ? to : **std::prev(next);
    thread_local Frame frame;
    interpolate(from, to, to.time > from.time ? static_cast<float>((time - from.time) / (to.time - from.time)) : 1,
                frame);
    const physics::Topology& topology = *frame.topology;
    const float dash = frame.positions.size() < 1500 ? 4 : 0;
    for (const BodyInfo& body : topology.bodies)
        trace_body(list, frame, body, camera, {legible(body_color(frame, body)).faded(0.55F), 1.5F, dash});
    for (std::uint32_t i = topology.links.first; i < topology.links.end(); ++i) {
        const physics::JointInfo& joint = topology.joints[i];
        if (joint.pulleys.count > 0 || !frame.labels->find(joint.id)) continue;
        if (kind_of(frame, joint) == physics::JointKind::link)
            list.polyline(camera.to_screen(route_of(frame, joint)), {palette::faint, 1, dash});
    }
}

}  // namespace wobble::view
