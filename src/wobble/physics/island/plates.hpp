#pragma once

#include <wobble/physics/island/members.hpp>
#include <wobble/physics/solver/elements.hpp>

namespace wobble::physics {

// An island's elastic plates of one sort: the soft ones, whose elements are forces, or the stiff ones, whose elements
// are rows.
class Plates : public ElementRows {
public:
    Plates(const Model& model, const Members& members, bool stiff);

    // As forces.
    void apply(const Twist* position, Twist* force);
    // Lets them yield and crack, as they were last linearised. Returns the energy that this takes.
    double give_way(Model& model, const Members& members);

    bool is_plastic() const { return plastic_; }
    bool has(Node node) const { return node < mass_shares_.size() && mass_shares_[node] > 0; }
    // A stiff plate answers a push on one node with much of its mass. This is the node's own share of that, or 1.
    double mass_share(Node node) const { return has(node) ? mass_shares_[node] : 1; }
    std::size_t row_count() const { return 9 * all.size(); }
    template <class Visit>
    void each_node(Visit visit) const {
        for (Node node = 0; node < mass_shares_.size(); ++node) {
            if (has(node)) visit(node);
        }
    }
    std::size_t bytes() const { return all.size() * sizeof(Element); }

private:
    std::vector<std::pair<int, Range>> members_;  // each with its elements
    std::vector<float> mass_shares_;              // by node
    bool plastic_ = false;
};

}  // namespace wobble::physics
