#include <wobble/workspace/selection.hpp>

#include <unordered_set>

#include <wobble/scene/settings.hpp>

namespace wobble::workspace {

const std::vector<std::string>& Selection::in(const session::Timeline& timeline) const {
    if (names_.empty() || (checked_ && checked_->is(timeline.scene()))) return names_;
    checked_ = timeline.scene();
    const scene::Frame& frame = *timeline.present();
    std::unordered_set<std::string> bodies, seen;
    for (const physics::BodyInfo& body : frame.topology->bodies)
        if (const scene::BodyLabel* label = frame.labels->find(body)) bodies.insert(label->name);
    std::erase_if(names_, [&](const std::string& name) {
        const bool is_there = bodies.contains(name) || checked_->find(name) || scene::predefined_material(name);
        return !is_there || !seen.insert(name).second;
    });
    return names_;
}

}  // namespace wobble::workspace
