#include <wobble/sandbox/triggers.hpp>

#include <algorithm>

#include <wobble/scene/names.hpp>
#include <wobble/scene/script.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::Key;
using scene::Kind;
using scene::Refers;
using scene::Value;

bool can_name(Refers refers, const Item& item) {
    if (refers == Refers::joint) return item.kind == Kind::joint;
    if (refers == Refers::part) return item.kind >= Kind::body && item.kind <= Kind::label;
    const bool can_be_met = item.kind == Kind::sensor || item.kind == Kind::solid || item.kind == Kind::tiles ||
                            (item.kind == Kind::joint && item.has(key::width));
    return item.kind == Kind::body || (refers == Refers::toucher && can_be_met);
}

}  // namespace

std::vector<std::string> names_for(const scene::Scene& scene, Refers refers) {
    constexpr std::size_t most = 200;
    const bool takes_copies = refers == Refers::bodies || refers == Refers::part || refers == Refers::toucher;
    std::vector<std::string> names = takes_copies ? spawned_names(scene) : std::vector<std::string>();
    if (refers == Refers::toucher) names.emplace_back("world");
    for (const Item* item : scene.items())
        if (can_name(refers, *item) && names.size() < most)
            names.push_back(takes_copies ? item->name : copy_name(*item, 0));
    return names;
}

std::vector<std::string> spawned_names(const scene::Scene& scene) {
    std::vector<std::string> names;
    for (const Item* item : scene.items())
        if (const std::string& name = (*item)[key::add_name].text();
            !name.empty() && std::ranges::count(names, name) == 0)
            names.push_back(name);
    return names;
}

std::string likely_mover(const scene::Scene& scene, const std::vector<std::string>& selection) {
    const scene::Names names(scene);
    if (selection.size() == 1 && names.item(selection[0], Kind::body) != nullptr) return selection[0];
    if (const Item& view = scene.single(Kind::view); view.has(key::follow)) return view[key::follow].text();
    if (const std::vector<std::string> spawned = spawned_names(scene); !spawned.empty()) return spawned.front();
    // The last to be drawn that is free to go, or else the last of all.
    const scene::Items bodies = scene.all(Kind::body);
    const auto free = std::find_if(bodies.rbegin(), bodies.rend(), [&](const Item* body) {
        return names.mentioning(body->id()).empty() && !body->has(key::pinned);
    });
    return free != bodies.rend() ? (*free)->name : bodies.empty() ? "" : bodies.back()->name;
}

Key cause_of(const Item& event) {
    return event.has(key::every)   ? key::every
           : event.has(key::when)  ? key::when
           : event.has(key::touch) ? key::touch
                                   : key::time;
}

Result<Item> with_cause(const scene::Scene& scene, Item event, Key cause) {
    for (const Key old : std::array<Key, 4>{key::time, key::every, key::when, key::touch}) event.set(old, {});
    if (cause != key::touch) return event.set(cause, cause == key::when ? Value("time > 1") : Value(1));
    const std::string mover = likely_mover(scene);
    if (mover.empty()) return Error{"There is no body yet that could touch anything"};
    const scene::Items sensors = scene.all(Kind::sensor);
    return event.set(key::touch, Value::List{mover, sensors.empty() ? "world" : sensors.back()->name});
}

Result<Item> with_action(const scene::Scene& scene, Item trigger, Key action) {
    std::erase_if(trigger.fields, [](const scene::Field& field) {
        return field.key.is_added() || std::ranges::any_of(scene::actions(), [&](const scene::Action& old) {
                   return field.key == old.key || field.key == old.argument;
               });
    });
    if (action == key::finish) return trigger.set(action, "Finished");
    if (action == key::set) return trigger.set(action, "world.gravity.y").set(key::value, 0);
    if (action == key::add_shape)
        return add_marble(trigger, scene, scene.single(Kind::view)[key::at].vector(), 0.1), trigger;
    const std::vector<std::string> joints = names_for(scene, Refers::joint);
    const std::string target = action == key::cut        ? (joints.empty() ? "" : joints.back())
                               : trigger.has(key::touch) ? trigger[key::touch].list()[0].text()
                                                         : likely_mover(scene);
    if (target.empty()) return Error{action == key::cut ? "There is no joint to cut" : "There is no body to act on"};
    if (action == key::kick) trigger.set(key::velocity, Vec2d{0, 5});
    if (action == key::push) trigger.set(key::force, Vec2d{10, 0});
    return trigger.set(action, target);
}

void add_marble(Item& trigger, const scene::Scene& scene, Vec2d at, double radius) {
    // Each marble's number goes after the name, so another spawner's are told apart by a letter.
    std::string name = "marble";
    for (char letter = 'b'; scene::Names(scene).taken(name) && letter <= 'z'; ++letter)
        name = std::string("marble_") + letter;
    trigger.set(key::add_name, name)
        .set(key::add_shape, "disc")
        .set(Key(key::radius).added(), radius)
        .set(Key(key::material).added(), "glass")
        .set(Key(key::bounce).added(), 0.3)
        .set(Key(key::at).added(), at);
}

void plot(scene::Revision& revision, const std::string& quantity) {
    std::vector<std::string> probes = revision.scene().probes();
    if (std::ranges::count(probes, quantity) == 0) probes.push_back(quantity);
    revision.set("scene", key::probes, probes);
}

}  // namespace wobble::sandbox
