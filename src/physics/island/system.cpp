#include <wobble/physics/island/system.hpp>

namespace wobble::physics {

System::System(Model& model, std::span<const int> bodies, std::span<const int> links, Inheritance inheritance)
    : members(model, bodies, links, nodes),
      pace(model, members, nodes),
      forces(model, members, pace),
      joints(model, members, pace, nodes, rows),
      guards(model, members, inheritance.guards),
      contacts(model, members, nodes, std::move(inheritance.contacts)),
      rebounds(std::move(inheritance.rebounds)) {
    for (const Inertia& own : nodes.mass) mass += own.linear;
    // The harmonic mean, so that one long plank does not hide a heap of pebbles.
    double inverse_sizes = 0;
    for (const int index : bodies) {
        smallest_size = std::min(smallest_size, model.bodies[index].feature_size);
        inverse_sizes += 1 / model.bodies[index].feature_size;
    }
    typical_size = static_cast<double>(bodies.size()) / inverse_sizes;
}

}  // namespace wobble::physics
