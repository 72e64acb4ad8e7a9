#pragma once

#include <span>

#include <wobble/scene/command.hpp>

namespace wobble::session {

using Commands = std::vector<scene::Command>;
using CommandSpan = std::span<const scene::Command>;

// Applies the first of `edits`, and with it as many of the next as can share one pass over the scene, so that
// thousands of them do not take thousands of passes. Returns the inverse of each one applied, or fails without a
// change.
//
// Edits of bodies, joints and solids share a pass if they are:
// - Erases of one kind of item, from the last to the first;
// - Inserts of one kind, from the first to the last, of items that nothing refers to yet;
// - Edits that neither rename an item nor give it more points or joints.
Result<Commands> apply_leading(scene::Scene& scene, CommandSpan edits);

}  // namespace wobble::session
