#include <wobble/app/input_queue.hpp>

#include <cctype>

#include <wobble/widgets/panel_input.hpp>
#include <wobble/widgets/soft_keys.hpp>

namespace wobble::app {

void InputQueue::add(Events events, float zoom) {
    for (Event& event : events) {
        if (auto* move = std::get_if<Move>(&event)) move->to = move->to / zoom;
        if (auto* finger = std::get_if<Finger>(&event)) finger->at = finger->at / zoom;
        if (std::holds_alternative<Click>(event)) input_.by_touch = false;
        events_.push_back(std::move(event));
    }
}

widgets::Input& InputQueue::next_frame(widgets::Drag drag) {
    drag_ = drag;
    ends_frame_ = false;
    input_.keys.clear();
    input_.text.clear();
    input_.dropped.clear();
    widgets::Mouse& mouse = input_.mouse;
    mouse = {mouse.at, {}, {}, 0, {mouse.left.down}, {mouse.right.down}, {mouse.middle.down}};
    while (!events_.empty() && !ends_frame_ &&
           std::visit([this](const auto& event) { return take(event); }, Event(events_.front()))) {
        events_.pop_front();
    }
    widgets::feed_panels(input_);
    return input_;
}

bool InputQueue::take(widgets::KeyEvent key) {
    if (key.key.empty()) return true;
    // ImGui sees only how each key ends a frame.
    const auto is_other_way = [&](const widgets::KeyEvent& earlier) {
        return earlier.key == key.key && earlier.down != key.down;
    };
    if (std::ranges::any_of(input_.keys, is_other_way)) return false;
    // Many layouts need Shift or AltGr for punctuation or digits, so those go by the character that follows the key.
    const auto* const typed = key.down && events_.size() > 1 ? std::get_if<Typed>(&events_[1]) : nullptr;
    if (typed != nullptr && typed->text.size() == 1 && (std::ispunct(typed->text[0]) || std::isdigit(typed->text[0]))) {
        key.label = typed->text;
        key.shift = false;
    }
    std::erase(input_.keys_down, key.key);
    if (key.down) input_.keys_down.push_back(key.key);
    input_.keys.push_back(std::move(key));
    return true;
}

bool InputQueue::take(const Typed& typed) {
    input_.text += typed.text;
    return true;
}

// A click gets a frame to itself, so that whatever is under the pointer has seen it arrive, and a drag its end.
bool InputQueue::take(Click click) {
    widgets::Mouse& mouse = input_.mouse;
    if (!input_.keys.empty() || !mouse.track.empty()) return false;
    widgets::Button* const buttons[] = {&mouse.left, &mouse.right, &mouse.middle};
    if (click.button < 3) *buttons[click.button] = {click.down, click.down, !click.down};
    ends_frame_ = true;
    return true;
}

bool InputQueue::take(Move move) {
    input_.mouse.moved += move.to - input_.mouse.at;
    input_.mouse.at = move.to;
    input_.mouse.track.push_back(move.to);
    return true;
}

bool InputQueue::take(Wheel wheel) {
    input_.mouse.wheel += wheel.along;
    input_.mouse.wheel_across += wheel.across;
    return true;
}

// The panels need a frame to see what a finger has landed on.
bool InputQueue::take(Finger finger) {
    const Events made = gestures_.take(
        finger, {drag_, widgets::pointer_can_scroll(), !input_.typing ? widgets::key_offered_at(finger.at) : ""});
    events_.insert(events_.begin() + 1, made.begin(), made.end());
    if (finger.phase == Finger::lands && !made.empty() && std::holds_alternative<Move>(made.back()))
        events_.insert(events_.begin() + 2, Redraw{.alone = true});
    input_.by_touch = true;
    return true;
}

bool InputQueue::take(Stick stick) {
    constexpr float dead_zone = 0.2F;
    input_.stick = normalized(stick.tilt) * std::clamp((length(stick.tilt) - dead_zone) / (1 - dead_zone), 0.0F, 1.0F);
    return true;
}

bool InputQueue::take(Focus focus) {
    input_.focused = focus.gained;
    return true;
}

bool InputQueue::take(const Drop& drop) {
    input_.dropped.push_back(drop.path);
    return true;
}

}  // namespace wobble::app
