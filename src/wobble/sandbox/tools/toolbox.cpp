#include <wobble/sandbox/tools/toolbox.hpp>

#include <wobble/sandbox/tools/handles.hpp>
#include <wobble/sandbox/tools/markers.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/spots.hpp>

namespace wobble::sandbox {

using namespace widgets;
using enum Tool::Aim;

const Tool& Toolbox::tool_in(const ToolGroup& group) const {
    return last_used_.contains(&group) ? *last_used_.at(&group) : group.tools.front();
}

void Toolbox::choose(const Tool& tool, Requests& requests) {
    cancel(requests);
    tool_ = last_used_[&group_of(tool)] = &tool;
}

NewGesture Toolbox::begin(const Context& context, Vec2d pointer) const {
    for (const auto on_handle : {handle_gesture, joint_end_gesture})
        if (NewGesture gesture = tool_->aim == handles ? on_handle(context, pointer) : nullptr) return gesture;
    return tool_->begin();
}

bool Toolbox::cancel(Requests& requests) {
    if (gesture_) gesture_->cancel(requests);
    return std::exchange(gesture_, nullptr) != nullptr;
}

void Toolbox::update(const Context& context, const Input& input, bool free, Requests& requests) {
    const Mouse& mouse = input.mouse;
    hovering_ = free ? std::optional(mouse.at) : std::nullopt;
    if (!gesture_) {
        if (!free || !mouse.left.pressed) return;
        gesture_ = begin(context, context.camera.to_world(mouse.at));
        gesture_->path = {context.camera.to_world(mouse.at)};
        gesture_->shift = input.held("shift");
        pressed_at_ = mouse.at;
        return gesture_->press(context, requests);
    }
    for (const Vec2f pixel : mouse.track) {
        gesture_->path.push_back(context.camera.to_world(pixel));
        gesture_->dragged |= distance(pixel, pressed_at_) > 4;
    }
    // The camera may have moved under a still pointer.
    if (gesture_->dragged) gesture_->path.back() = context.camera.to_world(mouse.at);
    gesture_->moved = mouse.moved;
    gesture_->drag(context, requests);
    if (!mouse.left.down) std::exchange(gesture_, nullptr)->release(context, requests);
}

void Toolbox::draw(view::DrawList& list, const Context& context) const {
    for (const Marker& marker : markers_of(context)) draw_marker(list, context.camera, marker);
    highlight(list, context, context.selection, {palette::highlight, 2.5F});
    if (tool_->aim == vertices) draw_vertices(list, context);
    if (tool_->aim == handles && !(gesture_ && gesture_->dragged)) draw_handles(list, context);
    if (gesture_) return gesture_->draw(list, context);
    if (!hovering_ || tool_->aim == nothing) return;
    const Vec2d pointer = context.camera.to_world(*hovering_);
    if (tool_->aim == end || tool_->aim == pivot)
        return draw_spot(list, context, spot_at(context, pointer), tool_->aim == pivot);
    if (const Pick found = pick(context, pointer))
        highlight(list, context,
                  tool_->aim == erasure ? items_of(context.frame, {found.name}) : std::vector{found.name},
                  {tool_->aim == erasure ? palette::danger : palette::highlight.faded(0.55F), 2});
}

}  // namespace wobble::sandbox
