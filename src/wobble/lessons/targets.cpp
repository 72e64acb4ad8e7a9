#include <wobble/lessons/targets.hpp>

#include <utility>

#include <wobble/geometry/polygon.hpp>

namespace wobble::lessons {

void Targets::begin_picture(Pointer pointer) {
    before_ = std::exchange(pointer_, pointer);
    hovered_.clear();
    for (const Target& target : targets_)
        if (target.within.contains(pointer.at) && contains<float>(target.outline, pointer.at)) hovered_ = target.name;
    if (!before_.down) held_ = pointer.down ? hovered_ : "";
    targets_.clear();
}

void Targets::add(std::string_view name, std::vector<Vec2f> outline, view::Rect within) {
    targets_.push_back({std::string(name), std::move(outline), within});
}

void Targets::add(std::string_view name, view::Rect area) {
    add(name, {area.low, {area.high.x, area.low.y}, area.high, {area.low.x, area.high.y}}, area);
}

Vec2f Targets::place_of(std::string_view name) const {
    Vec2f place;
    for (const Target& target : targets_)
        if (target.name == name) place = centroid<float>(target.outline);
    return place;
}

bool button(view::DrawList& list, Targets& targets, const std::string& label, view::Rect area, bool chosen) {
    targets.add(label, area);
    list.rect(area, chosen ? palette::accent : targets.lit(label) ? palette::border : palette::raised, 7);
    list.text(label, area.centre(),
              {13, chosen ? palette::background : palette::text, view::Align::centre, view::VAlign::middle, chosen});
    return targets.pressed(label);
}

}  // namespace wobble::lessons
