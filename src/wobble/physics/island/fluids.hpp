#pragma once

#include <wobble/physics/island/soft_forces.hpp>

namespace wobble::physics {

// Still fluids. What is in one is lifted by the weight of the fluid that it displaces (Archimedes), and the velocity of
// that part decays at the fluid's `drag`.
class Fluids {
public:
    // Lists the members that may be in a fluid in the next frame.
    void begin_frame(Model& model, const Members& members);
    // Lift is appended to `applied`, and drag is added to the resistance.
    void apply(const Model& model, const Members& members, const Nodes& nodes, const ForceArrays& arrays,
               std::vector<AppliedForce>& applied) const;

    bool empty() const { return dips_.empty(); }
    Demand demand() const { return demand_; }
    template <class Visit>
    void each_member(Visit visit) const {
        for (const Dip& dip : dips_) visit(dip.member);
    }

private:
    struct Dip {
        int member;
        FluidDef fluid;
    };

    std::vector<Dip> dips_;
    Demand demand_;
};

}  // namespace wobble::physics
