#pragma once

#include <wobble/sandbox/tools/tool_table.hpp>
#include <wobble/widgets/input.hpp>

namespace wobble::sandbox {

// The chosen tool, and any gesture that is being made with it.
class Toolbox {
public:
    const Tool& tool() const { return *tool_; }
    // The one of this group that was used last.
    const Tool& tool_in(const ToolGroup& group) const;
    void choose(const Tool& tool, Requests& requests);
    // False if there was no gesture to cancel.
    bool cancel(Requests& requests);

    // A gesture may begin only if the pointer is `free`.
    void update(const Context& context, const widgets::Input& input, bool free, Requests& requests);
    bool busy() const { return gesture_ != nullptr; }
    const scene::Frame* preview() const { return gesture_ ? gesture_->preview() : nullptr; }
    void draw(view::DrawList& list, const Context& context) const;

    Brush brush;

private:
    NewGesture begin(const Context& context, Vec2d pointer) const;

    const Tool* tool_ = &tool_named("Grab");
    std::map<const ToolGroup*, const Tool*> last_used_;
    std::unique_ptr<Gesture> gesture_;
    Vec2f pressed_at_;
    std::optional<Vec2f> hovering_;
};

}  // namespace wobble::sandbox
