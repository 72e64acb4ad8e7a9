#pragma once

#include <wobble/geometry/vec2.hpp>

// Elementary functions built from +, -, *, / and sqrt alone. libm's results vary by processor; these do not.
namespace wobble::portable {

double sin(double radians);
double cos(double radians);
Vec2d direction(double radians);  // {cos, sin}
double atan2(double y, double x);
double exp(double x);
double log(double x);
double pow(double base, double exponent);  // for a base of 0 or more

}  // namespace wobble::portable
