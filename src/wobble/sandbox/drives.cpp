#include <wobble/sandbox/drives.hpp>

#include <algorithm>

#include <wobble/base/text.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/settings.hpp>
#include <wobble/scene/transform.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::Kind;
using scene::Value;

bool is_backward(const std::string& key) { return scene::has_word("left down a s", key); }

scene::Key driven_key(Drive drive) {
    return drive == Drive::motor ? key::motor_speed : drive == Drive::muscle ? key::length : key::law;
}
scene::Key strength_key(const Item& joint) { return joint.variety() == "hinge" ? key::motor_torque : key::motor_force; }

scene::Items controls_with(const scene::Scene& scene, const Item& item, scene::Key key, const std::string& text) {
    scene::Items controls = scene.mentioning(item.id());
    std::erase_if(controls,
                  [&](const Item* user) { return user->kind != Kind::control || (*user)[key].text() != text; });
    return controls;
}

scene::Items driving_controls(const scene::Scene& scene, const Item& item) {
    const Drive drive = drive_of(scene, item);
    return drive == Drive::push
               ? controls_with(scene, item, key::push, item.name)
               : controls_with(scene, item, key::set, scene::Path{item.name, driven_key(drive)}.text());
}

std::vector<std::string> keys_of(const scene::Items& controls) {
    std::vector<std::string> keys;
    for (const Item* control : controls) keys.push_back((*control)[key::key].text());
    return keys;
}

// N: of all that is joined to it.
double weight_of(const scene::Names& names, const Item& item) {
    scene::ItemNames bodies{item.name};
    for (const std::string& end : item[key::ends].texts())
        if (const Item* body = names.body(scene::named_in(end)).item) bodies.insert(body->name);
    double mass = 0;
    for (const std::string& name : joined_to(names, bodies, [](const Item&) { return true; }))
        if (const Item* body = names.item(name, Kind::body)) mass += scene::Settings(names, *body).mass();
    return mass * standard_gravity;
}

// m: of the round body that a hinge turns on another, or else 0.
double wheel_radius(const scene::Names& names, const Item& joint) {
    const Item* const wheel = joint.variety() == "hinge" ? body_at(names, joint, 1) : nullptr;
    const bool is_wheel = wheel != nullptr && scene::has_word("disc blob", wheel->variety()) &&
                          !wheel->has(key::teeth) && body_at(names, joint, 0) != nullptr;
    return is_wheel ? own_bounds(*wheel).size().y / 2 : 0;
}

// Forward is clockwise, which rolls a wheel to the right, and it is rightward or upward along a slider.
double usual_speed(const scene::Names& names, const Item& joint) {
    const Vec2d axis = joint[key::axis].vector({1, 0});
    if (joint.variety() == "slider") return (std::abs(axis.x) > std::abs(axis.y) ? axis.x : axis.y) > 0 ? 1 : -1;
    const double radius = wheel_radius(names, joint);
    return radius > 0 ? -std::min(to_figures(3.5 / radius / scene::degree, 2), 720.0) : -120;
}

// A wheel has about the most that its grip allows, and not enough to flip the car. Anything else lifts all with ease.
double usual_strength(const scene::Names& names, const Item& joint) {
    const double weight = weight_of(names, joint), radius = wheel_radius(names, joint);
    const Item* const moved = body_at(names, joint, body_at(names, joint, 1) != nullptr ? 1 : 0);
    return to_figures(weight * (joint.variety() == "slider" ? 4
                                : radius > 0                ? radius / 2
                                                            : 2 * length(own_bounds(*moved).size())),
                      2);
}

Value reversed(const scene::Scene& scene, const Item& item, const Value& effort) {
    const Drive drive = drive_of(scene, item);
    if (drive == Drive::motor) return 0 - effort.number();
    if (drive == Drive::muscle)
        return scene::neat(std::max(2 * value_of(scene, item, key::length).number() - effort.number(), 0.0));
    Value::List law;
    for (const std::string& part : effort.texts())
        law.emplace_back(parse_number(part)          ? to_text(Value(0 - *parse_number(part)))
                         : part.starts_with("0 - (") ? part.substr(5, part.size() - 6)
                                                     : "0 - (" + part + ")");
    return law;
}

Item control_for(const scene::Scene& scene, const Item& item, Item control, const Value& effort) {
    const std::string key = control[key::key].text();
    const Drive drive = drive_of(scene, item);
    if (drive != Drive::push)
        return control.set(key::set, scene::Path{item.name, driven_key(drive)}.text())
            .set(key::value, is_backward(key) ? reversed(scene, item, effort) : effort);
    const Vec2d usual =
        (scene::has_word("left right a d", key) ? Vec2d{1, 0} : Vec2d{0, 1}) * (is_backward(key) ? -1.0 : 1.0);
    return control.set(key::push, item.name)
        .set(key::force, scene::neat(normalized(control[key::force].vector(), usual) * effort.number()));
}

// Leaves it as it should be while no key is down.
void rest(scene::Revision& revision, const Item& item, bool on_keys, bool always, const Value& effort) {
    const Drive drive = drive_of(revision.scene(), item);
    Item idle = item;
    if (drive == Drive::motor) {
        idle.set(key::motor_speed, always ? effort : on_keys ? 0 : Value());
        if (!always && !on_keys) idle.set(strength_key(item), {});
        if ((always || on_keys) && !item.has(strength_key(item)))
            idle.set(strength_key(item), usual_strength(revision.scene(), item));
    } else if (drive == Drive::muscle) {
        idle.set(key::drive_amplitude,
                 always ? to_figures(0.15 * value_of(revision.scene(), item, key::length).number(), 2) : Value());
        if (always && !item.has(key::drive_frequency)) idle.set(key::drive_frequency, 1);
    } else if (drive == Drive::force) {
        idle.set(key::law, on_keys ? Value::List(effort.list().size(), "0") : effort);
    }
    revision.put(std::move(idle));
}

}  // namespace

Drive drive_of(const scene::Scene& scene, const Item& item) {
    if (item.kind != Kind::joint)
        return item.kind == Kind::body ? Drive::push : item.kind == Kind::force ? Drive::force : Drive::none;
    if (item.variety() == "link") return is_rigid_link(scene, item) ? Drive::none : Drive::muscle;
    const bool can_turn = item.variety() == "hinge" && !is_free_point(scene, item, 0) && !is_free_point(scene, item, 1);
    return can_turn || item.variety() == "slider" ? Drive::motor : Drive::none;
}

std::vector<std::string> driving_keys(const scene::Scene& scene, const Item& item) {
    return keys_of(driving_controls(scene, item));
}

bool runs_always(const scene::Scene& scene, const Item& item) {
    const Drive drive = drive_of(scene, item);
    if (drive == Drive::muscle) return item[key::drive_amplitude].number() != 0;
    return driving_controls(scene, item).empty() &&
           (drive == Drive::force ||
            (drive == Drive::motor && (item.has(key::motor_speed) || item.has(strength_key(item)))));
}

Value effort_of(const scene::Scene& scene, const Item& item) {
    const Drive drive = drive_of(scene, item);
    if (const scene::Items controls = driving_controls(scene, item); !controls.empty()) {
        const Item& control = *controls.front();
        if (drive == Drive::push) return length(control[key::force].vector());
        return is_backward(control[key::key].text()) ? reversed(scene, item, control[key::value]) : control[key::value];
    }
    if (drive == Drive::push) return to_figures(1.5 * weight_of(scene, item), 2);
    if (drive == Drive::muscle) return to_figures(0.6 * value_of(scene, item, key::length).number(), 3);
    return drive == Drive::force || item.has(key::motor_speed) ? item[driven_key(drive)] : usual_speed(scene, item);
}

void set_effort(scene::Revision& revision, const std::string& name, const Value& effort) {
    const scene::Scene scene = revision.scene();
    const Item& item = *scene.find(name);
    const scene::Items controls = driving_controls(scene, item);
    for (const Item* control : controls) revision.put(control_for(scene, item, *control, effort));
    if (controls.empty() && runs_always(scene, item)) revision.set(name, driven_key(drive_of(scene, item)), effort);
}

void set_driving_key(scene::Revision& revision, const std::string& name, const std::string& key, bool on) {
    const scene::Scene scene = revision.scene();
    const Item& item = *scene.find(name);
    const Value effort = effort_of(scene, item);
    if (on == (std::ranges::count(driving_keys(scene, item), key) > 0)) return;
    for (const Item* control : driving_controls(scene, item))
        if ((*control)[key::key].text() == key) revision.erase(control->name);
    if (on) revision.add("control", control_for(scene, item, Item{Kind::control}.set(key::key, key), effort));
    rest(revision, item, !driving_controls(revision.scene(), item).empty(), false, effort);
    // A car would soon drive out of the picture.
    if (on && item.kind == Kind::joint && wheel_radius(scene, item) > 0 && !scene.single(Kind::view).has(key::follow)) {
        const scene::Names names(scene);
        const scene::ItemNames car = joined_to(names, {body_at(names, item, 1)->name}, scene::is_pivot);
        const auto mass = [&](const std::string& part) { return scene::Settings(names, *names.item(part)).mass(); };
        revision.set("view", key::follow, copy_name(*names.item(*std::ranges::max_element(car, {}, mass)), 0));
    }
}

void set_always(scene::Revision& revision, const std::string& name, bool on) {
    const scene::Scene scene = revision.scene();
    const Item& item = *scene.find(name);
    for (const Item* control : on ? driving_controls(scene, item) : scene::Items()) revision.erase(control->name);
    rest(revision, item, false, on, effort_of(scene, item));
}

std::vector<std::string> releasing_keys(const scene::Scene& scene, const Item& joint) {
    return keys_of(controls_with(scene, joint, key::cut, joint.name));
}

void set_releasing_key(scene::Revision& revision, const std::string& name, const std::string& key, bool on) {
    const scene::Scene scene = revision.scene();
    for (const Item* control : controls_with(scene, *scene.find(name), key::cut, name))
        if ((*control)[key::key].text() == key) revision.erase(control->name);
    if (on) revision.add("control", Item{Kind::control}.set(key::key, key).set(key::cut, name));
}

}  // namespace wobble::sandbox
