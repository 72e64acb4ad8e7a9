#include <wobble/physics/island/system.hpp>

namespace wobble::physics {

System::System(Model& model, std::span<const int> bodies, std::span<const int> links, Inheritance inheritance)
    : members(model, bodies, links, nodes),
      pace(model, members, nodes),
      forces(model, members, pace),
      joints(model, members, pace, nodes, rows),
      plates(model, members, true),
      guards(model, members, inheritance.guards),
      contacts(model, members, nodes, std::move(inheritance.contacts)),
      rebounds(std::move(inheritance.rebounds)) {
    double heaviest = 0, inverse_masses = 0, free_nodes = 0;
    for (Node node = 0; node < nodes.size(); ++node) {
        mass += nodes.mass[node].linear;
        heaviest = std::max(heaviest, nodes.mass[node].linear);
        inverse_masses += nodes.inverse_mass[node].linear;
        free_nodes += nodes.is_free(node);
    }
    mobility = inverse_masses / std::max(free_nodes, 1.0);
    mass_ratio = heaviest * mobility;
    // The harmonic mean, so that one long plank does not hide a heap of pebbles.
    double inverse_sizes = 0;
    for (const int index : bodies) {
        smallest_size = std::min(smallest_size, model.bodies[index].feature_size);
        inverse_sizes += 1 / model.bodies[index].feature_size;
    }
    typical_size = static_cast<double>(bodies.size()) / inverse_sizes;
}

void System::undo_impulses() {
    for (Row& row : rows) row.push(nodes, -row.impulse);
    plates.undo(nodes);
}

}  // namespace wobble::physics
