#pragma once

#include <wobble/sandbox/tools/tool_table.hpp>

namespace wobble::sandbox {

// Leads a newcomer through building a car in a blank scene. Its step is whatever the scene still lacks, so it follows
// undo, and any order of work.
class Tour {
public:
    void update(const Context& context);
    // The tool that the step needs, or null.
    const Tool* wanted_tool() const;
    bool wants_keys() const { return step_ == Step::keys; }

    // A card at the top of `area`. False once the user has closed it.
    bool show(view::Rect area) const;
    // Where to draw.
    void draw(view::DrawList& list, const view::Camera& camera) const;

private:
    enum class Step : std::uint8_t { chassis, wheels, axles, keys, drive, done };

    Step step_ = Step::chassis;
    Aabbd chassis_;
    std::vector<Vec2d> wheels_;  // that are still to be drawn, or to be mounted
};

}  // namespace wobble::sandbox
