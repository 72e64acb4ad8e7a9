#include <wobble/physics/island/frozen_plates.hpp>

#include <wobble/physics/island/joints.hpp>
#include <wobble/physics/island/pace.hpp>
#include <wobble/physics/model/plates.hpp>

namespace wobble::physics {
namespace {

constexpr int fewest_in_a_heap = 3;
constexpr double visible_sag = 0.002;  // of a plate's depth

// N: the island's whole weight, and its greatest momentum stopped in one substep. What is joined or driven has no
// bound.
double greatest_load(const Model& model, const Members& members) {
    if (!members.links().empty() || members.is_steered() || model.settings.central.strength != 0) return never;
    const Place grabbed = model.place(model.held);
    double steady = 0, momentum = 0;
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        if (body.driven || body.forced) return never;
        steady += body.mass * (length(model.settings.gravity) + (grabbed.body == member.body ? hand_strength : 0));
        momentum = std::max(momentum, body.mass * (length(body.motion.velocity) + body.motion.spread));
    }
    return steady + momentum * pile_rate;
}

// The share of what would show that this load could do to a plate, as to a beam:  ε = 3 F L / (E t d²).
double effect_of(double load, const Body& body) {
    if (body.pins > 0 || !body.stiff_plate) return never;
    const Elastic& plate = body.properties.material.elastic;
    const double span = 2 * body.reach, depth = body.rest_area / span, frequency = slowest_plate_frequency(body);
    const double strain = 3 * load * span / (plate.young * plate.thickness * depth * depth);
    const double sag = load / (body.mass * frequency * frequency);
    return std::max(strain / std::min(body.elasticity().yield_strain, body.elasticity().break_strain),
                    sag / (visible_sag * depth));
}

bool has_yielded(const Body& body) {
    return std::ranges::any_of(body.elements,
                               [](const PlateElement& element) { return element.plastic != std::array<Vec2d, 3>{}; });
}

bool is_heap(const Model& model, const Members& members) {
    return std::ranges::count_if(members.all(), [&](const Member& member) {
               return model.bodies[member.body].stiff_plate;
           }) >= fewest_in_a_heap;
}

}  // namespace

std::vector<int> plates_to_freeze(const Model& model, const Members& members, bool is_stirred) {
    std::vector<int> found;
    if (is_stirred || !is_heap(model, members)) return found;
    const double load = greatest_load(model, members);
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        // With room to spare, so that it does not thaw again at once.
        if (!body.frozen && effect_of(load, body) < 0.5 && !has_yielded(body)) found.push_back(member.body);
    }
    return found;
}

bool give_up_plate_rows(Model& model, const Members& members) {
    if (!is_heap(model, members)) return false;
    const Stability limits(model.settings);
    bool found = false;
    for (const Member& member : members.all()) {
        Body& body = model.bodies[member.body];
        if (body.stiff_plate && !body.frozen && body.plate_frequency <= limits.costly_plate)
            found = body.proved_costly = true;
    }
    return found;
}

std::vector<int> plates_to_thaw(const Model& model, const Members& members, bool is_stirred) {
    std::vector<int> found;
    const double load = !is_stirred && is_heap(model, members) ? greatest_load(model, members) : never;
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        if (body.frozen && !(effect_of(load, body) < 1)) found.push_back(member.body);
    }
    return found;
}

}  // namespace wobble::physics
