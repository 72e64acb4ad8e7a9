#include <wobble/sandbox/tools/handles.hpp>

#include <wobble/sandbox/tools/markers.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/transform.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::Kind;

constexpr double margin = 7, knob_reach = 30;  // px

}  // namespace

std::vector<Vec2d> Handles::sides() const {
    std::vector<Vec2d> sides{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    if (stretches) sides.insert(sides.end(), {{0, -1}, {1, 0}, {0, 1}, {-1, 0}});
    return sides;
}

Vec2f Handles::grip(Vec2d side, const view::Camera& camera) const {
    return camera.to_screen(place(side) + scene::Pose{{}, pose.angle}(side) * (margin / camera.scale));
}

Vec2f Handles::knob(const view::Camera& camera) const {
    return camera.to_screen(pose({0, half.y + knob_reach / camera.scale}));
}

std::optional<Handles> handles_of(const Context& context, const std::vector<std::string>& names) {
    const scene::Frame& frame = context.frame;
    const std::vector<std::string> listed = items_of(frame, names);
    const scene::ItemNames items(listed.begin(), listed.end());
    const Item* const only = items.size() == 1 ? context.scene.find(listed[0]) : nullptr;
    Handles handles{.turns = only == nullptr || find_parameter(*only, key::angle) != nullptr};
    if (only != nullptr && !only->has(key::repeat_count)) {
        const physics::BodyInfo* const body = body_named(frame, only->name);
        handles.stretches = can_stretch(*only);
        handles.is_round = only->has(key::radius) || only->variety() == "disc";
        if (!handles.is_round)
            handles.pose.angle =
                body != nullptr
                    ? frame.bodies[static_cast<std::size_t>(body - frame.topology->bodies.data())].angle / scene::degree
                    : (*only)[key::angle].number();
    }
    Aabbd box;
    for (const physics::BodyInfo& body :
         items.empty() ? std::span<const physics::BodyInfo>() : frame.topology->bodies) {
        const scene::BodyLabel* label = frame.labels->find(body);
        for (std::uint32_t i = 0;
             label != nullptr && items.contains(label->item) && i < (body.is_disc ? 1 : body.points.count); ++i) {
            const Vec2d own = handles.pose.own(frame.positions[body.points.first + i].as<double>());
            box.include(Aabbd{own, own}.grown(body.radius));
        }
    }
    for (const std::string& name : items) {
        const Item* const item = context.scene.find(name);
        if (item == nullptr) continue;
        std::vector<Vec2d> places;
        if (item->kind == Kind::joint && only == nullptr)
            if (const physics::JointInfo* joint = joint_named(frame, name))
                for (const Vec2f end : ends_of(frame, *joint)) places.push_back(end.as<double>());
        for (int copy = 0; item->kind >= Kind::solid && item->kind <= Kind::sensor && copy < copy_count(*item);
             ++copy) {
            const Aabbd own = own_bounds(*item);
            for (const Vec2d corner : {own.low, own.high, Vec2d{own.low.x, own.high.y}, Vec2d{own.high.x, own.low.y}})
                places.push_back(pose_of(*item)(corner) + copy_offset(*item, copy));
        }
        for (const Vec2d place : places) box.include(handles.pose.own(place));
    }
    if (box.empty()) return std::nullopt;
    handles.pose.at = handles.pose(box.centre());
    handles.half = box.size() / 2.0;
    return handles;
}

void draw_handles(view::DrawList& list, const Context& context) {
    const std::optional<Handles> handles = handles_of(context, context.selection);
    if (!handles || context.camera.pixels(length(handles->half)) < 9) return;
    std::vector<Vec2f> grips;
    for (const Vec2d side : handles->sides()) grips.push_back(handles->grip(side, context.camera));
    const view::Stroke line{palette::accent, 1};
    list.polygon(std::span(grips).first(4), {}, line);
    if (handles->turns) {
        list.line(handles->grip({0, 1}, context.camera), handles->knob(context.camera), line);
        list.circle(handles->knob(context.camera), 5.5F, palette::accent, {palette::white, 1.5F});
    }
    for (const Vec2f grip : grips)
        list.rect(view::Rect{grip, grip}.grown(4), palette::white, 1.5F, {palette::accent, 1.5F});
}

}  // namespace wobble::sandbox
