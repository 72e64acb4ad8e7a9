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
    double close(const Members& members, Nodes& nodes);

private:
    // One row between the centres of mass:  (vb - va) · n >= speed.
    struct Parting {
        int a = 0, b = -1;  // members; -1 for scenery
        Vec2d normal;
        double inverse_mass_a = 0, inverse_mass_b = 0;
        double scenery_speed = 0, speed = 0, impulse = 0;
    };

    double relax(const Members& members, Nodes& nodes);

    std::vector<Parting> partings_;
};

}  // namespace wobble::physics
