#pragma once

#include <span>
#include <vector>

#include <wobble/physics/solver/nodes.hpp>
#include <wobble/physics/solver/strain.hpp>

namespace wobble::physics {

// A six-node triangle of an elastic plate. Where it is too stiff to be a force, it is nine compliant rows with no
// bounds: three strains at each of three samples. They share their nodes, so they are kept together.
struct Element {
    struct Sample {
        QuadraturePoint point;
        Deformation deformation;  // when it was last linearised
        Vec2d plastic;            // the shear at which it rests
        // As in a Row, for each square metre. The residual is  J v + bias + α impulse.
        Strain force, impulse, spent, bias, residual;

        Strain error() const { return deformation.strain - Strain{0, plastic}; }
    };
    using Block = std::array<std::array<double, 12>, 12>;

    std::array<Node, 6> nodes{};
    std::array<Sample, 3> samples;
    Moduli moduli;
    double size = 0;  // m, which turns a rate of strain into a speed

    ElementPoints gather(const Twist* values) const {
        ElementPoints own;
        for (int i = 0; i < 6; ++i) own[i] = values[nodes[i]].linear;
        return own;
    }
    void linearise(const ElementPoints& at) {
        for (Sample& sample : samples) sample.deformation = {sample.point, at};
    }
    // Jᵀ load_of(sample)
    template <class Load>
    ElementPoints spread(Load load_of) const {
        ElementPoints sum{};
        for (const Sample& sample : samples)
            sample.deformation.push(sample.point, load_of(sample) * sample.point.area, sum);
        return sum;
    }
    // Jᵀ k J times the nodes' velocities; and the lower half of that matrix.
    ElementPoints resist(const ElementPoints& velocity) const;
    Block stiffness() const;
    double energy() const;  // J
};

// The elements that are rows, and what each stage of a substep does with them. It mirrors island/stages.cpp.
class ElementRows {
public:
    std::vector<Element> all;

    bool empty() const { return all.empty(); }
    void linearise(const Nodes& nodes);
    std::uint64_t version() const { return version_; }  // it rises when their gradients change
    double softness() const { return softness_; }       // s^2:  α = 1 / (softness k)

    // `span`: the seconds over which a force makes the stage's impulse.
    void aim_impact(const Nodes& nodes, double h, double span);
    void aim_positions(double h, double span);
    void aim_velocities(const Nodes& nodes, double h);
    // The impulses of the stages so far become the forces.
    void keep_forces(double seconds);

    // Adds this many times their impulses to the velocities.
    void push(Nodes& nodes, double times) const;
    // Takes their impulses back out.
    void undo(Nodes& nodes);
    // Works out the residuals, and returns the worst, in m/s. With a `step`, it follows their curvature as SHAKE does.
    double measure(const Nodes& nodes, double step);
    // Σ impulse · J v
    double work(std::span<const Twist> velocity) const;
    double energy() const;
    // Calls visit(node, force) with each element's last force on each of its nodes.
    template <class Visit>
    void each_force(Visit visit) const {
        for (const Element& element : all) {
            const ElementPoints forces = element.spread([](const Element::Sample& sample) { return sample.force; });
            for (int i = 0; i < 6; ++i) visit(element.nodes[i], forces[i]);
        }
    }

private:
    template <class Visit>
    void each_sample(Visit visit) {
        for (Element& element : all)
            for (Element::Sample& sample : element.samples) visit(sample);
    }

    std::uint64_t version_ = 0;
    double softness_ = 0;
};

}  // namespace wobble::physics
