#include <wobble/sandbox/panels/item_layout.hpp>

#include <algorithm>

#include <wobble/sandbox/drives.hpp>
#include <wobble/scene/layout.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::Key;
using scene::Kind;
using scene::Type;

bool needs_springs(Key key) {
    return key.is_any(key::damping, key::settle, key::bulk, key::shape_stiffness, key::firmness, key::dry_friction,
                      key::min_length_ratio, key::max_length_ratio, key::yield_strain, key::break_strain, key::tension);
}

Shelf body_shelf(const scene::Names& names, const Item& body, const scene::Parameter& parameter) {
    const Key key = parameter.key;
    const scene::Settings settings(names, body);
    const bool is_plate = settings.is_plate(), is_rigid = !is_plate && settings[key::stiffness].is_text();
    const bool is_idle =
        (is_plate ? key.is_any(key::stiffness, key::firmness, key::damping, key::bulk, key::shape_stiffness,
                               key::dry_friction, key::slack, key::hub, key::inertia)
                  : key == key::poisson || (key == key::thickness && settings.stated(key::volume_density).empty())) ||
        (is_rigid && needs_springs(key)) || (key == key::max_spin && !body.has(key::torque)) ||
        (key.is_any(key::drive_amplitude, key::drive_frequency, key::drive_phase) && !body.has(key::pinned) &&
         !body.has(key::drive_points) && !body.has(key::pinned_within));
    if (is_idle) return Shelf::hidden;
    if (key.is_any(key::color, key::size, key::radius, key::height, key::mass, key::firmness) ||
        (key == key::young && is_plate))
        return Shelf::main;
    return key.is_any(key::at, key::angle, key::velocity, key::spin) ? Shelf::start : Shelf::more;
}

Shelf joint_shelf(const scene::Names& names, const Item& joint, const scene::Parameter& parameter) {
    const Key key = parameter.key;
    if (key == key::at) return Shelf::hidden;
    if (key == key::break_force) return joint.has(key) ? Shelf::main : Shelf::more;
    if (joint.variety() == "link") {
        const bool is_rigid = is_rigid_link(names, joint);
        if (key.is_any(key::drive_amplitude, key::drive_frequency, key::drive_phase))
            return joint[key::drive_amplitude].number() != 0 ? Shelf::drive
                   : key == key::drive_amplitude             ? Shelf::more
                                                             : Shelf::hidden;
        if ((is_rigid && needs_springs(key)) || (joint.has(key::law) && key.is_any(key::stiffness, key::firmness)) ||
            (key == key::group && !joint.has(key::width)))
            return Shelf::hidden;
        return key.is_any(key::stiffness, key::damping, key::length) ||
                       (key.is_any(key::law, key::width) && joint.has(key))
                   ? Shelf::main
                   : Shelf::more;
    }
    if (key == key::motor_speed ||
        (joint.variety() == "hinge" && drive_of(names.scene(), joint) == Drive::none && !parameter.shapes.empty()))
        return Shelf::hidden;
    if (key.is_any(key::motor_torque, key::motor_force))
        return joint.has(key) || joint.has(key::motor_speed) ? Shelf::drive : Shelf::hidden;
    const bool is_sprung = joint[key::stiffness].number() + joint[key::angular_stiffness].number() > 0;
    if (key == key::rest && !is_sprung) return Shelf::hidden;
    if (key.is_any(key::stiffness, key::damping, key::angular_stiffness, key::angular_damping, key::rest, key::limits))
        return Shelf::spring;
    return key == key::ratio ? Shelf::main : Shelf::more;
}

}  // namespace

Shelf shelf_of(const scene::Names& names, const Item& item, const scene::Parameter& parameter) {
    const Key key = parameter.key;
    const bool is_list = parameter.type >= Type::numbers && parameter.type <= Type::waypoints;
    const bool has_chips = key == key::material && item.kind != Kind::joint;
    if (is_list || has_chips || key.is_any(key::shape, key::kind, key::ends, key::rows, key::assembly) ||
        (key == key::repeat_step && !item.has(key::repeat_count)) || (key == key::loop && !item.has(key::path)))
        return Shelf::hidden;
    if (item.kind == Kind::force) return item.has(key) && key != key::law ? Shelf::main : Shelf::hidden;
    if (key.is_any(key::friction, key::static_friction, key::bounce) &&
        (item.kind == Kind::body || item.kind == Kind::joint))
        return Shelf::surface;
    if (item.kind == Kind::body) return body_shelf(names, item, parameter);
    if (item.kind == Kind::joint) return joint_shelf(names, item, parameter);
    return parameter.advanced ? Shelf::more : key.is_any(key::at, key::angle, key::spin) ? Shelf::start : Shelf::main;
}

int rank_of(Key key) {
    constexpr std::array<Key, 10> first{key::text, key::color,    key::size,  key::radius,    key::height,
                                        key::mass, key::firmness, key::young, key::stiffness, key::damping};
    return static_cast<int>(std::ranges::find(first, key) - first.begin());
}

std::string row_title(Key key) {
    constexpr std::pair<Key, const char*> titles[] = {
        {key::break_force, "Breaks at"},     {key::motor_torque, "Strength"},
        {key::motor_force, "Strength"},      {key::rest, "Rests at"},
        {key::young, "Young's modulus"},     {key::poisson, "Poisson's ratio"},
        {key::group, "Collision group"},     {key::follow, "Follows"},
        {key::drive_amplitude, "Amplitude"}, {key::drive_frequency, "Frequency"},
        {key::drive_phase, "Phase"},         {key::law, "Law, as a formula"}};
    const auto* const found = std::ranges::find(titles, key, &std::pair<Key, const char*>::first);
    return found != std::end(titles) ? found->second : scene::title_of(key.text());
}

}  // namespace wobble::sandbox
