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
// Edits share a pass if they are of bodies, of joints or of solids, and none of them can affect another:
// - Erases, from the last item to the first;
// - Inserts, from the first to the last, of items that nothing refers to yet;
// - Edits of a constant, each on another item.
Result<Commands> apply_leading(scene::Scene& scene, CommandSpan edits);

}  // namespace wobble::session
