#pragma once

#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/widgets/input.hpp>

namespace wobble::sandbox {

struct Tool {
    // What the pointer shows before the button goes down, or which of the brush's choices apply.
    enum class Aim { thing, point, material, solid, tile, nothing };

    const char* name;
    const char* key;
    const char* hint;
    NewGesture (*begin)();
    Aim aim;
    const char* glyph;                      // its icon, or else
    std::vector<std::vector<Vec2f>> lines;  // one drawn in a square from -1 to 1, with y down
    bool starts_group = false;
};

const std::vector<Tool>& tools();

// The chosen tool, and any gesture that is being made with it.
class Toolbox {
public:
    const Tool& tool() const { return *tool_; }
    void choose(const Tool& tool, Requests& requests);
    // False if there was no gesture to cancel.
    bool cancel(Requests& requests);

    // A gesture may begin only if the pointer is `free`.
    void update(const Context& context, const widgets::Input& input, bool free, Requests& requests);
    bool busy() const { return gesture_ != nullptr; }
    const scene::Frame* preview() const { return gesture_ ? gesture_->preview() : nullptr; }
    void draw(view::DrawList& list, const Context& context) const;

    void show_bar(view::Rect rect, Requests& requests);
    // The chosen tool's choices, and whether it had any. A selection shows materials of its own instead.
    bool show_options(bool something_selected);

    Brush brush;

private:
    const Tool* tool_ = &tools().front();
    std::unique_ptr<Gesture> gesture_;
    Vec2f pressed_at_;
    std::optional<Vec2f> hovering_;
};

}  // namespace wobble::sandbox
