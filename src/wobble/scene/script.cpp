#include <wobble/scene/script.hpp>

#include <algorithm>

namespace wobble::scene {
namespace {

Trigger compile_trigger(const Names& names, const Item& item) {
    const Action& action = *action_of(item);
    return {action.compile(names, item, item[action.key], action.argument ? item[*action.argument] : Value()),
            item.kind, item.line};
}

Watch compile_watch(const Names& names, const Item& event) {
    const double every = event[key::every].number();
    Watch watch{compile_trigger(names, event), event.id(), event[key::once].flag(), every,
                event[key::time].number(every)};
    if (Result<Condition> when = event.has(key::when) ? Condition::parse(names, event[key::when].text()) : Error{})
        watch.when = *std::move(when);
    for (const std::string& name : event[key::touch].texts()) watch.touch.push_back(names.ref(name));
    return watch;
}

}  // namespace

std::span<const Action> actions() {
    using N = const Names&;
    using I = const Item&;
    using V = const Value&;
    // clang-format off
    static const std::vector<Action> table{
        {"set", key::set, key::value, [](N, I, V path, V value) -> Command { return Set{Path::parse(path.text()).value_or(Path{}), value}; }},
        {"grab", key::grab, key::to, [](N n, I, V point, V to) -> Command { return Grab{n.ref(point.text()), to.vector()}; }},
        {"release", key::release, {}, [](N, I, V, V) -> Command { return Release{}; }},
        {"push", key::push, key::force, [](N n, I, V body, V force) -> Command { return Push{n.ref(body.text()), force.vector()}; }},
        {"kick", key::kick, key::velocity, [](N n, I, V body, V by) -> Command { return Kick{n.ref(body.text()), by.vector()}; }},
        {"add", key::add_shape, {}, [](N, I trigger, V, V) -> Command { return Add{added_body(trigger)}; }},
        {"remove", key::remove, {}, [](N n, I, V part, V) -> Command { return Remove{n.ref(part.text())}; }},
        {"cut", key::cut, {}, [](N n, I, V joint, V) -> Command { return Remove{n.ref(joint.text())}; }},
        {"split", key::split, {}, [](N n, I, V blob, V) -> Command { return Split{n.ref(blob.text())}; }},
        {"merge", key::merge, {}, [](N n, I, V two, V) -> Command { return Merge{n.ref(two.list()[0].text()), n.ref(two.list()[1].text())}; }},
        {"rejoin", key::rejoin, {}, [](N n, I, V blob, V) -> Command { return Rejoin{n.ref(blob.text())}; }},
        {"finish", key::finish, {}, [](N, I, V text, V) -> Command { return Finish{text.text()}; }},
    };
    // clang-format on
    return table;
}

const Action* action_of(const Item& trigger) {
    for (const Action& action : actions())
        if (trigger.has(action.key)) return &action;
    return nullptr;
}

Script compile_script(const Scene& scene) {
    const Names names(scene);
    Script script;
    for (const Item* item : scene.items()) {
        if (item->kind == Kind::event && item->has(key::time) && !item->has(key::every))
            script.events.push_back({compile_trigger(names, *item), (*item)[key::time].number()});
        else if (item->kind == Kind::event)
            script.watches.push_back(compile_watch(names, *item));
        if (item->kind != Kind::control) continue;
        Control& control =
            script.controls.emplace_back(Control{compile_trigger(names, *item), (*item)[key::key].text()});
        const Value& target = (*item)[action_of(*item)->key];
        if ((*item)[key::grounded].flag())
            control.grounded = names.ref((target.is_list() ? target.list()[0] : target).text());
    }
    std::ranges::stable_sort(script.events, {}, &Event::time);
    return script;
}

bool has_control(const Scene& scene, std::string_view key) {
    return std::ranges::any_of(scene.all(Kind::control),
                               [&](const Item* control) { return (*control)[key::key].text() == key; });
}

}  // namespace wobble::scene
