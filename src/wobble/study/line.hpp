#pragma once

#include <span>

#include <wobble/study/least_squares.hpp>

namespace wobble::study {

// The errors are standard ones, from the points' scatter about the line, so two points give none.
struct Line {
    Estimate slope, intercept;

    double at(double x) const { return slope.value * x + intercept.value; }
};

// By least squares, through the points that are finite. None unless two of them differ in x.
std::optional<Line> line_through(std::span<const double> x, std::span<const double> y);

}  // namespace wobble::study
