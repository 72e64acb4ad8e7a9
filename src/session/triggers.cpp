#include <wobble/session/triggers.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/paths.hpp>

namespace wobble::session {
namespace {

using scene::Item;
using scene::Kind;

bool is_due(const Item& event, double time, double rate) {
    return event["time"].number() * rate < std::round(time * rate) + 0.5;
}

// Whether a contact holds up the body that the control acts on. With no gravity, any contact does.
bool is_supported(const Stage& stage, const physics::State& state, const Item& control) {
    constexpr double steepest = 0.3;  // the cosine of the slope
    const scene::Value& target = control[action_of(control)];
    const std::string name(scene::named_in(target.is_list() ? target.list()[0].text() : target.text()));
    const Vec2d up = normalized(-state.topology->gravity, {0, 0});
    for (const physics::BodyId body : stage.bodies(name)) {
        if (const auto index = scene::index_of(state, body); index && state.bodies[*index].asleep) return true;
        for (const physics::Touch& touch : state.touches) {
            if (touch.body != body && touch.other != body) continue;
            const double lift = dot(touch.normal.as<double>(), up) * (touch.body == body ? 1 : -1);
            if (lift > steepest || up == Vec2d{}) return true;
        }
    }
    return false;
}

void report(Stage& stage, const Item& trigger, const Status& status) {
    if (status) return;
    const std::string cause = fmt::format("the {} did nothing: {}", name_of(trigger.kind), status.error().cause);
    stage.warn(Error{cause, stage.scene().file, trigger.line}.message());
}

}  // namespace

void Triggers::load(Stage& stage, double time) {
    Script script;
    const double rate = stage.world().settings().rate;
    for (const Item* event : stage.scene().all(Kind::event))
        if (time == 0 || !is_due(*event, time - 1 / rate, rate)) script.events.push_back(*event);
    std::stable_sort(script.events.begin(), script.events.end(),
                     [](const Item& a, const Item& b) { return a["time"].number() < b["time"].number(); });
    for (const Item* control : stage.scene().all(Kind::control)) script.controls.push_back(*control);
    if (script.controls != script_->controls) controls_.assign(script.controls.size(), {});
    script_ = Shared(std::move(script));
    next_event_ = 0;
    stale_ = true;
}

void Triggers::press(const scene::Key& key) {
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        if (script_->controls[i]["key"].text() != lower_case(key.key)) continue;
        if (key.down && !controls_[i].down) controls_[i].pressed = true;
        controls_[i].down = key.down;
    }
}

void Triggers::push(Stage& stage, physics::BodyId body, Vec2d force) {
    pushes_[body] = force;
    const auto held = held_pushes_.find(body);
    stage.world().push(body, held != held_pushes_.end() ? force + held->second : force);
}

void Triggers::act(Stage& stage, double time) {
    const std::vector<Item>& events = script_->events;
    while (next_event_ < events.size() && is_due(events[next_event_], time, stage.world().settings().rate)) {
        let_go(stage);
        perform(stage, events[next_event_++]);
    }
    stage.clear_away();
    work_controls(stage);
    stage.clear_away();
}

void Triggers::perform(Stage& stage, const Item& trigger) {
    const std::string_view action = action_of(trigger);
    const std::string& target = trigger[action].text();
    if (action == "set") report(stage, trigger, stage.set(target, trigger["value"]));
    if (action == "add") report(stage, trigger, stage.add(added_body(trigger)));
    if (action == "grab") stage.world().grab(stage.point(target), trigger["to"].vector());
    if (action == "release") stage.world().release();
    if (action == "remove" || action == "cut") stage.remove(target);
    if (action == "split") stage.split(stage.body(target));
    if (action == "merge")
        stage.merge(stage.body(trigger["merge"].texts()[0]), stage.body(trigger["merge"].texts()[1]));
    if (action == "rejoin") stage.merge(stage.body(target), stage.nearest_half(target));
    if (action == "push")
        for (const physics::BodyId body : stage.bodies(target)) push(stage, body, trigger["force"].vector());
    if (action == "kick")
        for (const physics::BodyId body : stage.bodies(target)) stage.world().kick(body, trigger["velocity"].vector());
}

void Triggers::work_controls(Stage& stage) {
    std::optional<physics::State> state;
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        ControlState& now = controls_[i];
        if (!now.down && !now.pressed && !now.holding) continue;
        const Item& control = script_->controls[i];
        const bool holds = control.has("set") || control.has("push");
        bool acts = now.pressed || (holds && now.down);
        if (acts && control["grounded"].flag()) {
            if (!state) state = stage.world().observe();
            acts = is_supported(stage, *state, control);
        }
        // A press in the air waits for the landing, as long as the key stays down.
        now.pressed = now.pressed && !acts && now.down;
        if (holds && acts != now.holding) {
            now.holding = acts;
            stale_ = true;
        }
        if (acts && !holds) perform(stage, control);
    }
    if (stale_) hold(stage);
}

void Triggers::let_go(Stage& stage) {
    for (; !saved_.empty(); saved_.pop_back()) {
        // It was valid before; only an item that has gone since can refuse it.
        static_cast<void>(stage.edit(scene::Edit{saved_.back().name, saved_.back().key, saved_.back().value}));
        stale_ = true;
    }
}

void Triggers::hold(Stage& stage) {
    let_go(stage);
    for (auto& [body, force] : held_pushes_) force = {};
    for (std::size_t i = 0; i < controls_.size(); ++i) {
        if (!controls_[i].holding) continue;
        const Item& control = script_->controls[i];
        for (const physics::BodyId body : stage.bodies(control["push"].text()))
            held_pushes_[body] += control["force"].vector();
        if (!control.has("set")) continue;
        if (const Result<scene::Path> path = parse_path(stage.names(), control["set"].text())) {
            const Item* item = stage.names().item(path->name);
            saved_.push_back({path->name, path->key, item != nullptr ? (*item)[path->key] : scene::Value()});
            perform(stage, control);
        }
    }
    for (const auto& [body, force] : held_pushes_) push(stage, body, pushes_[body]);
    stale_ = false;
}

}  // namespace wobble::session
