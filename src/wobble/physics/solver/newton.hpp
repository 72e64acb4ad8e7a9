#pragma once

#include <wobble/physics/solver/elements.hpp>
#include <wobble/physics/solver/row.hpp>
#include <wobble/physics/solver/skyline.hpp>

namespace wobble::physics {

// Solves rows all together, as one update of an augmented Lagrangian. It finds the change of velocity u with
//   M u = Jᵀ (λ(u) - λ),   λ(u) = clamp(λ - D (r + J u), low, high),   D = 1 / (α + 1 / penalty)
// by Newton's method. That is the minimum of a convex function, and M + Jᵀ D J is definite however redundant the rows.
// Elements' rows have no bounds, so they are always free. Their residuals must be up to date.
class Newton {
public:
    // `mass`: the island's, in kg. False if the set of rows at their bounds did not settle, and nothing was changed.
    bool update(Nodes& nodes, std::span<Row> rows, ElementRows& elements, double mass, double tolerance);

    double effort = 0;  // a count of the work done, in units of about a nanosecond

private:
    struct Term {
        Row* row = nullptr;
        double penalty = 0;                  // D
        double trial = 0;                    // λ(u) before it is clamped
        double assumed = 0;                  // what the next step takes it to be
        double slope = 0;                    // J times that step
        bool free = false;                   // within its bounds
        std::uint32_t first = 0, count = 0;  // of its entries

        double after(double share) const { return std::clamp(trial - share * penalty * slope, row->low, row->high); }
    };
    // A row's gradient at one of `moving_`.
    struct Entry {
        int slot = 0;
        Twist gradient;
    };
    struct Moving {
        Node node = ground;
        Inertia mass;
        Twist change, step;  // u, and Newton's step from it
        Vec2d strained;      // N s: what the elements' impulses have changed by at u
        int column = -1;     // of the matrix, if a free row acts on it

        int size() const { return mass.angular > 0 ? 3 : 2; }
    };

    std::span<const Entry> entries_of(const Term& term) const { return {entries_.data() + term.first, term.count}; }
    int slot_for(const Nodes& nodes, Node node);
    void gather(Nodes& nodes, std::span<Row> rows, double mass, double tolerance);
    void gather_elements(const Nodes& nodes);
    void add_elements_to_matrix();
    ElementPoints of_element(std::size_t element, Twist Moving::*part) const;
    void add_to_element(std::size_t element, const ElementPoints& impulses, double times);
    void push_elements(Nodes& nodes);
    void arrange();
    void factorise();
    void find_step();
    double search_line();

    std::vector<Term> terms_;
    std::vector<Entry> entries_;
    std::vector<Element::Block> blocks_;             // their stiffnesses,
    std::uint64_t blocks_version_ = 0;               // as of this version
    ElementRows* elements_ = nullptr;                // during an update
    std::vector<std::array<int, 6>> element_slots_;  // -1 for a node that is held
    std::vector<Moving> moving_;
    std::vector<int> slot_of_;  // by node

    // The factor is kept while the free rows are the same, and its shape while they join the same nodes.
    std::vector<int> pattern_, columns_;
    std::vector<double> values_, diagonal_;
    Skyline matrix_;
};

}  // namespace wobble::physics
