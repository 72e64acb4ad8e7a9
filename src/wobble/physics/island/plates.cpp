#include <wobble/physics/island/plates.hpp>

#include <wobble/physics/model/plates.hpp>

namespace wobble::physics {

Plates::Plates(const Model& model, const Members& members, bool stiff) {
    for (int index = 0; index < std::ssize(members.all()); ++index) {
        const Member& member = members[index];
        if (member.count == 1) continue;
        const Body& body = model.bodies[member.body];
        if (!body.is_plate() || body.stiff_plate != stiff) continue;
        members_.emplace_back(
            index, Range{static_cast<std::uint32_t>(all.size()), static_cast<std::uint32_t>(body.elements.size())});
        for (const PlateElement& element : body.elements) all.push_back(element_of(body, element, member.first));
        plastic_ |= plate_can_give_way(body);
        // A push at the end of a bar meets a quarter of its mass.
        mass_shares_.resize(member.first);
        for (const Point& point : body.points)
            mass_shares_.push_back(static_cast<float>(std::min(4 * point.mass / body.mass, 1.0)));
    }
}

void Plates::apply(const Twist* position, Twist* force) {
    for (Element& element : all) {
        element.linearise(element.gather(position));
        const ElementPoints pulls =
            element.spread([&](const Element::Sample& sample) { return element.moduli * sample.error(); });
        for (int i = 0; i < 6; ++i) force[element.nodes[i]].linear -= pulls[i];
    }
}

double Plates::give_way(Model& model, const Members& members) {
    double heat = 0;
    for (const auto& [member, elements] : members_) {
        Body& body = model.bodies[members[member].body];
        if (plate_can_give_way(body))
            heat += physics::give_way(body, std::span(all).subspan(elements.first, elements.count));
    }
    return heat;
}

}  // namespace wobble::physics
