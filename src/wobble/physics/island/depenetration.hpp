#pragma once

#include <wobble/physics/island/contacts.hpp>

namespace wobble::physics {

// m/s at which what is out of place is brought back.
inline constexpr double mending_speed = 0.5;

// Parts bodies that are well inside each other, or inside the scenery, as wholes. Their contacts are off meanwhile.
// Each pair is given the speed for one substep, and it is taken back after, so they end at rest.
class Depenetration {
public:
    // Before the nodes move, and after. Each returns the work that it did.
    double open(const StepContext& context, const Contacts& contacts, const Members& members, Nodes& nodes);
    double close(const Members& members, Nodes& nodes, double h);

private:
    // One row between the centres of mass:  (vb - va) · n >= speed.
    struct DepenetrationRow {
        PairId id;
        int a = 0, b = -1;  // members; -1 for scenery
        Vec2d normal;
        double inverse_mass_a = 0, inverse_mass_b = 0;
        double scenery_speed = 0, speed = 0;
        double extra = 0;  // m/s on top of that, which contacts have been taking away
        double impulse = 0;

        double mass() const { return 1 / (inverse_mass_a + inverse_mass_b); }
        double present_speed(const Members& members, const Nodes& nodes) const;
    };

    double relax(const Members& members, Nodes& nodes, bool opens);

    std::vector<DepenetrationRow> rows_;
};

}  // namespace wobble::physics
