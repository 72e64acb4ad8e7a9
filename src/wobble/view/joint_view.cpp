// Links, hinges, welds, sliders and belts.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

#include <wobble/geometry/tangent.hpp>
#include <wobble/scene/tuning.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::view {
namespace {

using physics::JointKind;
using scene::Frame;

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

Color color_of(const scene::JointLabel& label) { return label.color ? legible(rgb(*label.color)) : palette::metal; }

Vec2f on_screen(Vec2f direction) { return {direction.x, -direction.y}; }

// px: of the marks for pins and hinges.
float mark_size(const Camera& camera) { return std::clamp(camera.viewport.size().y / 130, 2.0F, 5.5F); }

void draw_link(DrawList& list, const Frame& frame, std::uint32_t index, const scene::JointLabel& label,
               float beam_width, const Camera& camera) {
    const physics::JointInfo& joint = frame.topology->joints[index];
    Color color = strain_color(frame, index, color_of(label));
    // A rod has no strain, so one that can break shows how near it is to that.
    const scene::Item* const item =
        std::isinf(joint.stiffness) && frame.tuning ? frame.tuning->names().item(label.name) : nullptr;
    if (item != nullptr && (*item)[key::break_force].is_number())
        color = load_color(frame.joints[index].force / static_cast<float>((*item)[key::break_force].number()), color);
    const std::vector<Vec2f> path = camera.to_screen(route_of(frame, joint));
    const Vec2f from = path.front(), to = path.back();
    const float rest_length = camera.pixels(frame.joints[index].rest_length);
    if (path.size() > 2) {
        for (const Vec2f pulley : std::span(path).subspan(1, joint.pulleys.count))
            list.circle(pulley, 7, palette::solid, {palette::metal, 1.5F});
        list.polyline(path, {color, 1.5F});
    } else if (!Rect{min_each(from, to), max_each(from, to)}
                    .grown(rest_length + beam_width + 12)
                    .overlaps(camera.viewport)) {
        return;
    } else if (beam_width > 0) {
        list.line(from, to, {color, std::max(beam_width, 2.0F)});
        if (beam_width > 5) list.line(from, to, {mix(color, palette::background, 0.3F), beam_width - 3});
    } else if (joint.slack) {
        draw_string(list, from, to, rest_length, color);
    } else if (std::isinf(joint.stiffness)) {
        list.line(from, to, {color, std::clamp(rest_length / 25, 1.5F, 3.0F)});
    } else {
        draw_spring(list, from, to, rest_length, color);
    }
}

void draw_slider(DrawList& list, const Frame& frame, const physics::JointInfo& joint, Color color,
                 const Camera& camera) {
    const physics::MechanismInfo& info = *mechanism_of(frame, joint);
    const physics::MechanismState& state = frame.mechanisms[joint.mechanism];
    const Vec2f along = on_screen(state.axis), carriage = camera.to_screen(state.ends[1]);
    const float size = mark_size(camera);
    const std::vector<Vec2f> ends = rail_of(frame, joint, camera);
    for (std::size_t end = 0; end < 2; ++end)
        if (std::isfinite(end == 0 ? info.least : info.most))
            list.line(ends[end] - perp(along) * size, ends[end] + perp(along) * size, {color, 2});
    for (const float side : {-0.45F, 0.45F})
        list.line(ends[0] + perp(along) * (side * size), ends[1] + perp(along) * (side * size),
                  {color.faded(0.55F), 1});
    if (joint.stiffness > 0) draw_spring(list, ends[0], carriage, 16 * size, color);
    const Vec2f half = along * (1.5F * size), across = perp(along) * (0.9F * size);
    list.polygon(
        {carriage - half - across, carriage + half - across, carriage + half + across, carriage - half + across},
        palette::background, {info.has_motor ? palette::amber : color, 1.5F});
}

// Wheels that touch show their own teeth. Any others are joined by a belt, crossed if they turn opposite ways.
void draw_belt(DrawList& list, const Frame& frame, const physics::JointInfo& joint, Color color, const Camera& camera) {
    const physics::MechanismInfo& info = *mechanism_of(frame, joint);
    const auto [from, to] = ends_of(frame, joint);
    const auto radius = [&](int end) {
        const physics::BodyInfo& body = frame.topology->bodies[owner_of(frame, joint.ends[end])];
        return body.is_disc && !info.on_world[end] ? double{body.radius} : 0;
    };
    if (distance(from, to) < 1.05 * (radius(0) + radius(1))) return;
    for (const double side : {-1, 1}) {
        const std::array radii{side * radius(0), side * radius(1) * (info.ratio < 0 ? -1 : 1)};
        const Vec2d out = -perp(Tangent((to - from).as<double>(), radii).direction);
        list.line(camera.to_screen(from.as<double>() + out * radii[0]),
                  camera.to_screen(to.as<double>() + out * radii[1]),
                  {color.faded(0.8F), 1.5F, radius(0) > 0 && radius(1) > 0 ? 0.0F : 4});
    }
}

// A torsion spring is a spiral, whose inner end turns with the second body.
void draw_hinge(DrawList& list, const Frame& frame, const physics::JointInfo& joint, Color color,
                const Camera& camera) {
    const physics::MechanismInfo& info = *mechanism_of(frame, joint);
    const physics::MechanismState& state = frame.mechanisms[joint.mechanism];
    const Vec2f at = camera.to_screen(state.ends[1]), along = on_screen(state.axis);
    const float size = mark_size(camera);
    if (!camera.viewport.grown(5 * size).contains(at)) return;
    if (info.kind == JointKind::weld) {
        const Vec2f u = along * (0.85F * size), v = perp(u);
        list.polygon({at - u - v, at + u - v, at + u + v, at - u + v}, color, {palette::background, 1.25F});
        return;
    }
    std::vector<Vec2f> spiral;
    for (int step = 0, steps = 72; joint.stiffness > 0 && step <= steps; ++step) {
        const float share = static_cast<float>(step) / static_cast<float>(steps);
        const float angle = (1 - share) * (std::clamp(state.coordinate, -12.0F, 12.0F) + 6 * std::numbers::pi_v<float>);
        spiral.push_back(at + rotated(along, {std::cos(angle), -std::sin(angle)}) * (size * (1 + 3.5F * share)));
    }
    list.polyline(spiral, {palette::text, 1.25F});
    list.circle(at, size, palette::background,
                {info.has_motor ? palette::amber : color, size / (info.has_motor ? 2 : 3)});
    list.circle(at, size / 3.2F, info.on_world[0] || info.on_world[1] ? palette::text : Color{});
}

// Calls visit(index, label) for each joint but glue, which is not drawn.
template <class Visit>
void each_link(const Frame& frame, Visit visit) {
    for (std::uint32_t i = frame.topology->links.first; i < frame.topology->links.end(); ++i)
        if (const scene::JointLabel* label = frame.labels->find(frame.topology->joints[i].id)) visit(i, *label);
}

}  // namespace

std::vector<Vec2f> rail_of(const Frame& frame, const physics::JointInfo& slider, const Camera& camera) {
    const physics::MechanismInfo& info = *mechanism_of(frame, slider);
    const physics::MechanismState& state = frame.mechanisms[slider.mechanism];
    const float spare = 8 * mark_size(camera), travel = camera.pixels(state.coordinate);
    const float coil = slider.stiffness > 0 ? spare / 2 : 0;  // room for a spring that is squeezed right up
    const float from = std::isfinite(info.least) ? camera.pixels(info.least) - coil
                                                 : std::min(travel, 0.0F) - spare - 2 * coil,
                to = std::isfinite(info.most) ? camera.pixels(info.most) : std::max(travel, 0.0F) + spare;
    const Vec2f along = on_screen(state.axis), start = camera.to_screen(state.ends[1]) - along * travel;
    return {start + along * from, start + along * to};
}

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

void draw_links(DrawList& list, const Frame& frame, const Camera& camera) {
    std::map<physics::JointId, float> beam_widths;
    for (const physics::BodyInfo& body : frame.topology->bodies)
        if (body.beam != physics::JointId::none) beam_widths[body.beam] = camera.pixels(2 * body.radius);
    each_link(frame, [&](std::uint32_t index, const scene::JointLabel& label) {
        const physics::JointInfo& joint = frame.topology->joints[index];
        const JointKind kind = kind_of(frame, joint);
        if (kind == JointKind::link)
            draw_link(list, frame, index, label, beam_widths.contains(joint.id) ? beam_widths[joint.id] : 0, camera);
        if (kind == JointKind::slider) draw_slider(list, frame, joint, color_of(label), camera);
        if (kind == JointKind::gear) draw_belt(list, frame, joint, color_of(label), camera);
    });
    each_link(frame, [&](std::uint32_t index, const scene::JointLabel& label) {
        const physics::JointInfo& joint = frame.topology->joints[index];
        if (kind_of(frame, joint) == JointKind::hinge || kind_of(frame, joint) == JointKind::weld)
            draw_hinge(list, frame, joint, color_of(label), camera);
    });
}

void draw_link_ends(DrawList& list, const Frame& frame, const Camera& camera) {
    const physics::Topology& topology = *frame.topology;
    if (topology.links.count > 200) return;  // they would be a rash
    const float radius = std::clamp(camera.viewport.size().y / 180, 1.2F, 3.0F);
    each_link(frame, [&](std::uint32_t index, const scene::JointLabel&) {
        const physics::JointInfo& joint = topology.joints[index];
        const physics::MechanismInfo* const mechanism = mechanism_of(frame, joint);
        for (int end = 0; kind_of(frame, joint) == JointKind::link && end < 2; ++end) {
            const Vec2f at = camera.to_screen(ends_of(frame, joint)[end]);
            if (mechanism != nullptr && mechanism->on_world[end])
                list.circle(at, 1.5F * radius, palette::background, {palette::text, radius / 1.6F});
            else if (mechanism != nullptr || !topology.pinned[joint.ends[end]])
                list.circle(at, radius, palette::text, {palette::background, 1});
        }
    });
}

}  // namespace wobble::view
