// The elements' part in Newton's method. They are linear, so at a change of velocity u their impulses change by
//   -D (r + J u),   D = softness k.
#include <utility>

#include <wobble/physics/solver/newton.hpp>

namespace wobble::physics {

void Newton::gather_elements(const Nodes& nodes) {
    element_slots_.resize(elements_->all.size());
    for (std::size_t i = 0; i < element_slots_.size(); ++i) {
        const Element& element = elements_->all[i];
        for (int k = 0; k < 6; ++k) element_slots_[i][k] = slot_for(nodes, element.nodes[k]);
        add_to_element(i,
                       element.spread([&](const Element::Sample& sample) { return element.moduli * sample.residual; }),
                       -elements_->softness());
    }
}

ElementPoints Newton::of_element(std::size_t element, Twist Moving::*part) const {
    ElementPoints own;
    for (int k = 0; k < 6; ++k)
        if (const int slot = element_slots_[element][k]; slot >= 0) own[k] = (moving_[slot].*part).linear;
    return own;
}

void Newton::add_to_element(std::size_t element, const ElementPoints& impulses, double times) {
    for (int k = 0; k < 6; ++k)
        if (const int slot = element_slots_[element][k]; slot >= 0) moving_[slot].strained += impulses[k] * times;
}

void Newton::add_elements_to_matrix() {
    if (std::exchange(blocks_version_, elements_->version()) != elements_->version()) blocks_.clear();
    while (blocks_.size() < element_slots_.size()) blocks_.push_back(elements_->all[blocks_.size()].stiffness());
    for (std::size_t i = 0; i < element_slots_.size(); ++i) {
        const Element::Block& block = blocks_[i];
        std::array<int, 12> columns;
        for (int k = 0; k < 12; ++k)
            columns[k] = element_slots_[i][k / 2] < 0 ? -1 : moving_[element_slots_[i][k / 2]].column + k % 2;
        for (int a = 0; a < 12; ++a)
            for (int b = 0; columns[a] >= 0 && b <= a; ++b)
                if (columns[b] >= 0)
                    matrix_.at(std::max(columns[a], columns[b]), std::min(columns[a], columns[b])) +=
                        block[a][b] * elements_->softness();
    }
}

// After the whole of the last step.
void Newton::push_elements(Nodes& nodes) {
    for (std::size_t i = 0; !element_slots_.empty() && i < moving_.size(); ++i) moving_[i].change += moving_[i].step;
    for (std::size_t i = 0; i < element_slots_.size(); ++i) {
        Element& element = elements_->all[i];
        const ElementPoints change = of_element(i, &Moving::change);
        ElementPoints impulses{};
        for (Element::Sample& sample : element.samples) {
            const Strain more = element.moduli * (sample.residual + sample.deformation.rate(sample.point, change)) *
                                -elements_->softness();
            sample.impulse = sample.impulse + more;
            sample.deformation.push(sample.point, more * sample.point.area, impulses);
        }
        for (int k = 0; k < 6; ++k)
            nodes.velocity[element.nodes[k]].linear += impulses[k] * nodes.inverse_mass[element.nodes[k]].linear;
    }
}

}  // namespace wobble::physics
