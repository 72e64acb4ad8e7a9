#pragma once

#include <span>

#include <wobble/physics/model/body.hpp>
#include <wobble/physics/solver/elements.hpp>

// Elastic plates, as the model has them between frames.
namespace wobble::physics {

// In the body's present shape. Its nodes are its points, counted from `first`.
Element element_of(const Body& body, const PlateElement& element, Node first = 0);

// In rad/s; 0 for any other body.
double fastest_plate_frequency(const Body& body);
// A rough figure for the slowest: that of a beam of its length and depth.
double slowest_plate_frequency(const Body& body);

double plate_energy(const Body& body);
// Pa at each point, as in State::stresses.
void find_stresses(const Body& body, std::span<float> stresses);

inline bool plate_can_give_way(const Body& body) {
    return body.is_plate() && (body.elasticity().yield_strain != never || body.elasticity().break_strain != never);
}
// Past its yield a plate's rest shape follows it, and past its break it gets a crack. `elements` are the solver's
// copies of its own. Returns the energy that this takes, in joules.
double give_way(Body& body, std::span<Element> elements);

// Gives the elements on the two sides of its crack points of their own, so that it falls into pieces.
struct Model;
void open_crack(Model& model, Body& body);
// The crack along the joints that are marked as torn.
Crack crack_along_cuts(const Body& body);

}  // namespace wobble::physics
