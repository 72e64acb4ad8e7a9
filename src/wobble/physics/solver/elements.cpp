#include <wobble/physics/solver/elements.hpp>

#include <wobble/physics/solver/two_doubles.hpp>

namespace wobble::physics {

ElementPoints Element::resist(const ElementPoints& velocity) const {
    return spread([&](const Sample& sample) { return moduli * sample.deformation.rate(sample.point, velocity); });
}

Element::Block Element::stiffness() const {
    std::array<std::array<double, 12>, 9> rows;  // of the root of k, times J
    std::size_t count = 0;
    for (const Sample& sample : samples) {
        const double bulk = std::sqrt(moduli.bulk * sample.point.area),
                     shear = std::sqrt(moduli.shear * sample.point.area);
        for (const Strain load : {Strain{bulk, {}}, Strain{0, {shear, 0}}, Strain{0, {0, shear}}}) {
            ElementPoints gradient{};
            sample.deformation.push(sample.point, load, gradient);
            std::memcpy(rows[count++].data(), gradient.data(), sizeof gradient);
        }
    }
    Block block{};
    for (int i = 0; i < 12; i += 2) {
        for (int j = 0; j <= i; j += 2) {
            TwoDoubles upper{}, lower{};
#pragma GCC unroll 9
            for (const std::array<double, 12>& row : rows) {
                upper += row[i] * two_from(&row[j]);
                lower += row[i + 1] * two_from(&row[j]);
            }
            std::memcpy(&block[i][j], &upper, sizeof upper);
            std::memcpy(&block[i + 1][j], &lower, sizeof lower);
        }
    }
    return block;
}

double Element::energy() const {
    double twice = 0;
    for (const Sample& sample : samples) twice += dot(moduli * sample.error(), sample.error()) * sample.point.area;
    return twice / 2;
}

void ElementRows::linearise(const Nodes& nodes) {
    for (Element& element : all) element.linearise(element.gather(nodes.position.data()));
    ++version_;
}

void ElementRows::aim_impact(const Nodes& nodes, double h, double span) {
    softness_ = h * span;
    for (Element& element : all) {
        const ElementPoints velocity = element.gather(nodes.velocity.data());
        for (Element::Sample& sample : element.samples) {
            sample.impulse = sample.spent = {};
            sample.bias = sample.deformation.rate(sample.point, velocity) * -1;
        }
    }
}

void ElementRows::aim_positions(double h, double span) {
    softness_ = h * span;
    each_sample([&](Element::Sample& sample) {
        sample.spent = {};
        sample.impulse = sample.force * span;
        sample.bias = sample.error() * (1 / h);
    });
}

void ElementRows::aim_velocities(const Nodes& nodes, double h) {
    each_sample([](Element::Sample& sample) { sample.bias = sample.error(); });
    linearise(nodes);
    each_sample([&](Element::Sample& sample) {
        sample.spent = sample.impulse;
        sample.impulse = sample.force * h - sample.spent;
        sample.bias = (sample.bias * 2 - sample.error()) * (1 / h);
    });
}

void ElementRows::keep_forces(double seconds) {
    each_sample([&](Element::Sample& sample) { sample.force = (sample.impulse + sample.spent) * (1 / seconds); });
}

void ElementRows::push(Nodes& nodes, double times) const {
    for (const Element& element : all) {
        const ElementPoints impulses =
            element.spread([&](const Element::Sample& sample) { return sample.impulse * times; });
        for (int i = 0; i < 6; ++i)
            nodes.velocity[element.nodes[i]].linear += impulses[i] * nodes.inverse_mass[element.nodes[i]].linear;
    }
}

void ElementRows::undo(Nodes& nodes) {
    push(nodes, -1);
    each_sample([](Element::Sample& sample) { sample.impulse = {}; });
}

double ElementRows::measure(const Nodes& nodes, double step) {
    double worst = 0;
    for (Element& element : all) {
        const ElementPoints velocity = element.gather(nodes.velocity.data());
        ElementPoints ahead = element.gather(nodes.position.data());
        for (int i = 5; i >= 0; --i) ahead[i] = ahead[i] - ahead[0] + (velocity[i] - velocity[0]) * step;
        const double bulk = 1 / (softness_ * element.moduli.bulk), shear = 1 / (softness_ * element.moduli.shear);
        for (Element::Sample& sample : element.samples) {
            const Strain closing =
                step > 0 ? (Deformation(sample.point, ahead).strain - Strain{0, sample.plastic}) * (1 / step)
                         : sample.deformation.rate(sample.point, velocity) + sample.bias;
            sample.residual = closing + Strain{sample.impulse.swell * bulk, sample.impulse.shear * shear};
            const double squared = dot(sample.residual, sample.residual) * element.size * element.size;
            if (!(squared <= worst)) worst = squared;
        }
    }
    return std::sqrt(worst);
}

double ElementRows::work(std::span<const Twist> velocity) const {
    double sum = 0;
    for (const Element& element : all) {
        const ElementPoints own = element.gather(velocity.data());
        for (const Element::Sample& sample : element.samples)
            sum += dot(sample.impulse, sample.deformation.rate(sample.point, own)) * sample.point.area;
    }
    return sum;
}

double ElementRows::energy() const {
    double sum = 0;
    for (const Element& element : all) sum += element.energy();
    return sum;
}

}  // namespace wobble::physics
