#include <wobble/physics/island/system.hpp>

namespace wobble::physics {
namespace {

// The mean inverse mass of the free nodes. The lightest few of a great many count only as much as the next, or one
// speck would make all the rest seem heavy.
double typical_mobility(const Nodes& nodes) {
    constexpr std::size_t nodes_per_speck = 200;
    std::vector<double> all;
    for (Node node = 0; node < nodes.size(); ++node) {
        if (nodes.is_free(node)) all.push_back(nodes.inverse_mass[node].linear);
    }
    if (all.empty()) return 0;
    const auto next = all.begin() + static_cast<std::ptrdiff_t>(all.size() / nodes_per_speck);
    std::ranges::nth_element(all, next, std::greater());
    double sum = 0;
    for (const Inertia& own : nodes.inverse_mass) sum += std::min(own.linear, *next);
    return sum / static_cast<double>(all.size());
}

}  // namespace

System::System(Model& model, std::span<const int> bodies, std::span<const int> links, Inheritance inheritance)
    : members(model, bodies, links, nodes),
      pace(model, members, nodes),
      forces(model, members, pace),
      joints(model, members, pace, nodes, rows),
      plates(model, members, true),
      guards(model, members, inheritance.guards),
      contacts(model, members, nodes, std::move(inheritance.contacts)),
      rebounds(std::move(inheritance.rebounds)) {
    double heaviest = 0;
    for (Node node = 0; node < nodes.size(); ++node) {
        mass += nodes.mass[node].linear;
        heaviest = std::max(heaviest, nodes.mass[node].linear);
    }
    mobility = typical_mobility(nodes);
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
