#pragma once

#include <wobble/physics/law.hpp>
#include <wobble/scene/quantities.hpp>

namespace wobble::scene {

// A force's formula, with each of its names traced to its source.
struct CompiledLaw {
    // The motion of a body or a point, which the solver reads at every substep.
    struct Motion {
        std::string name;
        physics::Reading reading;  // without its id
        Ref subject;
        bool is_point = false;
    };

    physics::Law law;  // with the values of paths and constants
    std::vector<Motion> motions;
    std::vector<std::pair<std::string, NamedQuantity>> held;  // any other quantity keeps its value through a frame
};

// The variables of a joint's or a force's laws.
std::span<const std::string_view> variables_of(const Item& item);
// An error's column counts within the formula.
Result<CompiledLaw> compile_law(const Names& names, const Item& item, const std::string& text);

}  // namespace wobble::scene
