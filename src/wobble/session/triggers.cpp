#include <wobble/session/triggers.hpp>

#include <algorithm>
#include <cmath>

#include <wobble/base/text.hpp>

namespace wobble::session {
namespace {

bool is_due(const scene::Event& event, double time, double rate) {
    return event.time * rate < std::round(time * rate) + 0.5;
}

// Whether a contact holds up one of the bodies. With no gravity, any contact does.
bool is_supported(const physics::State& state, const std::vector<physics::BodyId>& bodies) {
    constexpr double steepest = 0.3;  // the cosine of the slope
    const Vec2d up = normalized(-state.topology->gravity, {0, 0});
    for (const physics::BodyId body : bodies) {
        if (const auto index = scene::index_of(state, body); index && state.bodies[*index].asleep) return true;
        for (const physics::Touch& touch : state.touches) {
            if (touch.body != body && touch.other != body) continue;
            const double lift = dot(touch.normal.as<double>(), up) * (touch.body == body ? 1 : -1);
            if (lift > steepest || up == Vec2d{}) return true;
        }
    }
    return false;
}

}  // namespace

void Triggers::load(scene::Script script, double time, double rate) {
    if (!std::ranges::equal(script.controls, script_->controls, {}, &scene::Control::key, &scene::Control::key))
        controls_.assign(script.controls.size(), {});
    script_ = Shared(std::move(script));
    next_event_ = 0;
    while (time > 0 && next_event(time - 1 / rate, rate) != nullptr) {
    }
}

void Triggers::press(const scene::Press& press) {
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        if (script_->controls[i].key != lower_case(press.key)) continue;
        if (press.down && !controls_[i].down) controls_[i].pressed = true;
        controls_[i].down = press.down;
    }
}

const scene::Event* Triggers::next_event(double time, double rate) {
    const std::vector<scene::Event>& events = script_->events;
    return next_event_ < events.size() && is_due(events[next_event_], time, rate) ? &events[next_event_++] : nullptr;
}

std::span<const scene::Event> Triggers::due(double time, double rate) const {
    const std::span later = std::span(script_->events).subspan(next_event_);
    return {later.begin(),
            std::ranges::find_if_not(later, [&](const scene::Event& event) { return is_due(event, time, rate); })};
}

Triggers::Worked Triggers::work_controls(const Instance& instance) {
    Worked worked;
    std::optional<physics::State> state;
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        ControlState& now = controls_[i];
        const scene::Control& control = script_->controls[i];
        const bool holds =
            std::holds_alternative<scene::Set>(control.command) || std::holds_alternative<scene::Push>(control.command);
        bool acts = now.pressed || (holds && now.down);
        if (acts && control.grounded) {
            if (!state) state = instance.world().observe();
            acts = is_supported(*state, instance.bodies(*control.grounded));
        }
        // A press in the air waits for the landing, as long as the key stays down.
        now.pressed = now.pressed && !acts && now.down;
        if (std::exchange(now.holding, holds && acts) != (holds && acts)) worked.holds_changed = true;
        if (acts && !holds) worked.fired.push_back(&control);
    }
    return worked;
}

std::vector<const scene::Control*> Triggers::held() const {
    std::vector<const scene::Control*> controls;
    for (std::size_t i = 0; i < controls_.size(); ++i)
        if (controls_[i].holding) controls.push_back(&script_->controls[i]);
    return controls;
}

}  // namespace wobble::session
