#pragma once

#include <wobble/physics/model/model.hpp>

// Bodies that are inside each other have no contacts, which would only hook them together. They are slid apart instead.
namespace wobble::physics {

// Slides each parting pair apart by one frame's worth, and forgets those that are clear.
void slide_apart(Model& model);

}  // namespace wobble::physics
