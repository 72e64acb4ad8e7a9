#include <wobble/app/gestures.hpp>

#include <cmath>
#include <utility>

namespace wobble::app {
namespace {

using widgets::Drag;

constexpr float slop = 7;    // that a tap may wander
constexpr float notch = 75;  // that one notch of the wheel scrolls
constexpr float notch_zoom = 1.15F;
constexpr int left = 0, middle = 2;

}  // namespace

Events Gestures::take(const Finger& finger, const Ground& ground) {
    if (finger.phase == Finger::lands) return land(finger, ground);
    if (finger.phase == Finger::lifts && keys_.contains(finger.id)) {
        const std::string key = keys_.extract(finger.id).mapped();
        return {widgets::KeyEvent{key, key, false}};
    }
    const auto held = fingers_.find(finger.id);
    if (held == fingers_.end()) return {};
    if (finger.phase == Finger::moves) return move(held->second, finger.at, ground);
    fingers_.erase(held);
    return lift();
}

Events Gestures::land(const Finger& finger, const Ground& ground) {
    if (!ground.key.empty()) return {widgets::KeyEvent{keys_[finger.id] = ground.key, ground.key, true}};
    // A second finger makes a pinch only of a first that has not begun something.
    if (mode_ != Mode::none && mode_ != Mode::undecided) return {};
    fingers_[finger.id] = {finger.at, finger.at};
    if (mode_ == Mode::none) {
        mode_ = ground.drag == Drag::steers ? Mode::steering : Mode::undecided;
        return {Move{finger.at}};
    }
    mode_ = Mode::pinching;
    return {Move{(fingers_.begin()->second.at + fingers_.rbegin()->second.at) / 2.0F}, Click{middle, true}};
}

Events Gestures::move(Held& held, Vec2f to, const Ground& ground) {
    const Vec2f &first = fingers_.begin()->second.at, &last = fingers_.rbegin()->second.at;
    const float span = distance(first, last);
    const Vec2f step = to - std::exchange(held.at, to), away = to - held.from;
    switch (mode_) {
        case Mode::undecided: {
            if (length(away) < slop) return {};
            const bool scrolls =
                ground.drag == Drag::scrolls || (ground.scrolls && std::abs(away.y) > std::abs(away.x));
            mode_ = scrolls ? Mode::scrolling : Mode::pointing;
            return scrolls ? Events{Wheel{0, away.y / notch}} : Events{Click{left, true}, Move{to}};
        }
        case Mode::pointing:
            return {Move{to}};
        case Mode::scrolling:
            return {Wheel{0, step.y / notch}};
        case Mode::steering:
            // The stick trails behind, so that turning round never takes more than its width.
            if (length(away) > stick_reach) held.from = to - normalized(away) * stick_reach;
            return {Stick{Vec2f{to.x - held.from.x, held.from.y - to.y} / stick_reach}};
        case Mode::pinching:
            return {Move{(first + last) / 2.0F},
                    Wheel{0, std::log(std::max(distance(first, last), slop) / std::max(span, slop)) /
                                 std::log(notch_zoom)}};
        default:
            return {};
    }
}

Events Gestures::lift() {
    switch (std::exchange(mode_, fingers_.empty() ? Mode::none : Mode::spent)) {
        case Mode::undecided:
            return {Click{left, true}, Click{left, false}};
        case Mode::pointing:
            return {Click{left, false}};
        case Mode::steering:
            return {Stick{}};
        case Mode::pinching:
            return {Click{middle, false}};
        default:
            return {};
    }
}

std::optional<std::array<Vec2f, 2>> Gestures::stick() const {
    if (mode_ != Mode::steering) return std::nullopt;
    return std::array{fingers_.begin()->second.from, fingers_.begin()->second.at};
}

}  // namespace wobble::app
