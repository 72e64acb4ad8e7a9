#pragma once

#include <wobble/formats/svg/drawing.hpp>

namespace wobble::formats::svg {

// The simple, counter-clockwise outlines that a shape's loops make: thinned out, rounded to short decimals, and with
// their holes filled.
std::vector<Loop> outlines_of(const FilledShape& shape, Warnings& warnings);

// Twice its area over its perimeter, which is a strip's width.
double thickness_of(const Loop& outline);

// With its shortest edges drawn together to their middles, for as long as that leaves it simple.
Loop without_short_edges(Loop outline, double shortest);

// A label for each outline, which it shares with those that it overlaps, directly or through others; 0 if there are
// none.
std::vector<int> overlap_groups(const std::vector<Loop>& outlines);

}  // namespace wobble::formats::svg
