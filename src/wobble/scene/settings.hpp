#pragma once

#include <wobble/physics/shapes/shape.hpp>
#include <wobble/scene/names.hpp>

namespace wobble::scene {

// The values in force for one item: its own, then its material's, then those that suit its shape and mass.
class Settings {
public:
    Settings(const Names& names, const Item& item);

    // Empty where nothing states one, for keys that physics has its own way of filling in.
    const Value& stated(Key key) const;
    Value operator[](Key key) const;

    // kg: of a body; for a joint, the reduced mass of the two that it links; otherwise 1.
    double mass() const;
    // Whether it is a body that is meshed as an elastic plate.
    bool is_plate() const;

private:
    const Value& written(Key key) const;
    double density() const;
    bool is_hard_blob() const;
    bool is_bag() const;
    Value spring_constant(Key key) const;

    const Names& names_;
    const Item& item_;
    const Item* material_ = nullptr;    // from the scene
    const Item* predefined_ = nullptr;  // of the same name
    mutable std::optional<double> mass_;
};

// Among both lists of them, or null.
const Item* predefined_material(std::string_view name);
std::vector<std::string> predefined_material_names();
bool is_handbook_material(std::string_view name);

// The shape and the count of points that a body has in a scene, where its material may make it a plate.
physics::Shape shape_of(const Names& names, const Item& body);
int point_count(const Names& names, const Item& body);

}  // namespace wobble::scene
