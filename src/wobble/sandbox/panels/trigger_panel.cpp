#include <wobble/sandbox/panels/trigger_panel.hpp>

#include <wobble/sandbox/panels/drive_panel.hpp>
#include <wobble/sandbox/panels/parameter_rows.hpp>
#include <wobble/sandbox/triggers.hpp>
#include <wobble/scene/script.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;
using scene::Item;
using scene::Key;
using scene::Kind;

void put(const scene::Scene& scene, const Result<Item>& item, Requests& requests) {
    scene::Revision revision(scene);
    item ? revision.put(*item) : revision.refuse(item.error().cause);
    if (requests.take(revision.edits())) requests.select = {{item->name}};
}

void show_key(const scene::Scene& scene, const Item& trigger, Key key, const std::string& title, Requests& requests) {
    scene::Path path{trigger.name, key, {}, find_parameter(trigger, key)};
    // A value is shown as what it is given to.
    if (const Result<scene::Path> target = key == key::value ? parse_path(scene, trigger[key::set].text()) : Error{}) {
        static const scene::Parameter part{.key = key::value, .slider = {-25, 25}};
        path.parameter = target->part == scene::Path::whole ? target->parameter : &part;
    }
    for (const Row& row :
         path.parameter != nullptr ? rows_for(scene, scene, {trigger.name}, path, title) : std::vector<Row>())
        show_row(scene, row, requests);
}

template <class Change>
void show_choices(const char* title, std::span<const std::pair<const char*, Key>> choices, Key current, Change change) {
    heading(title);
    for (const auto& [name, key] : choices) {
        if (name != choices.front().first) flow(name);
        if (chip(name, key == current) && key != current) change(key);
    }
}

void show_cause(const scene::Scene& scene, const Item& event, Requests& requests) {
    constexpr std::pair<const char*, Key> causes[] = {
        {"at a time", key::time}, {"regularly", key::every}, {"on a touch", key::touch}, {"on a formula", key::when}};
    const Key cause = cause_of(event);
    show_choices("When", causes, cause, [&](Key other) { put(scene, with_cause(scene, event, other), requests); });
    show_key(scene, event, cause,
             cause == key::when    ? "This becomes true"
             : cause == key::touch ? "These two meet"
                                   : scene::title_of(cause.text()),
             requests);
    if (cause.is_any(key::when, key::touch)) show_key(scene, event, key::once, "Only once", requests);
}

}  // namespace

void show_trigger(const scene::Scene& scene, const Item& trigger, Requests& requests) {
    if (trigger.kind == Kind::event) {
        show_cause(scene, trigger, requests);
    } else {
        heading("Key");
        if (const auto key = choose_key(trigger[key::key].text(), -1))
            requests.edits.emplace_back(scene::Edit{trigger.name, key::key, *key});
        show_key(scene, trigger, key::grounded, "Only on the ground", requests);
    }
    ImGui::Separator();
    constexpr std::pair<const char*, Key> actions[] = {
        {"finish", key::finish}, {"spawn", key::add_shape}, {"remove", key::remove}, {"kick", key::kick},
        {"push", key::push},     {"cut", key::cut},         {"set", key::set}};
    const scene::Action& action = *action_of(trigger);
    show_choices("Then", actions, action.key,
                 [&](Key other) { put(scene, with_action(scene, trigger, other), requests); });
    if (action.key != key::add_shape) {
        show_key(scene, trigger, action.key, action.key == key::finish ? "And show" : scene::title_of(action.name),
                 requests);
        if (action.argument)
            show_key(scene, trigger, *action.argument, scene::title_of(action.argument->text()), requests);
        return;
    }
    for (const Key key :
         std::array<Key, 7>{key::material, key::color, key::radius, key::size, key::bounce, key::velocity, key::at})
        show_key(scene, trigger, key.added(), scene::title_of(key.text()), requests);
}

void show_trigger_list(const scene::Scene& scene, Requests& requests) {
    constexpr int most = 100;
    int count = 0;
    for (const Item* item : scene.items()) {
        if ((!is_trigger(item->kind) && item->kind != Kind::force) || count == most) continue;
        const std::string title =
            item->kind == Kind::control ? key_title((*item)[key::key].text()) + ": " + item->name : item->name;
        if (count++ > 0) flow(title);
        if (chip(title, false)) requests.select = {{item->name}};
    }
    if (button("+ Event"))
        put(scene, with_action(scene, Item{Kind::event, scene.unused_name("event")}.set(key::time, 5), key::finish),
            requests);
    tooltip("Something that happens at a time, on a touch, or when a formula becomes true");
    ImGui::SameLine();
    if (button("+ Key"))
        put(scene,
            with_action(scene, Item{Kind::control, scene.unused_name("control")}.set(key::key, "enter"),
                        likely_mover(scene).empty() ? key::add_shape : key::kick),
            requests);
    tooltip("Something that happens on a key");
    checked_text(scene, "constant", "", "Name a new constant for formulas", requests,
                 [&](const std::string& name) -> Result<scene::Edits> {
                     const std::optional<Key> key = Key::of_constant(name);
                     if (!key) return Error{"a constant's name has only letters, digits and _"};
                     if (scene.single(Kind::constants).has(*key))
                         return Error{"there is a constant of that name already"};
                     scene::Revision revision(scene);
                     revision.put(Item(scene.single(Kind::constants)).set(*key, 1));
                     return revision.edits();
                 });
}

}  // namespace wobble::sandbox
