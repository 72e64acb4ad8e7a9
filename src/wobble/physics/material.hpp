#pragma once

#include <limits>
#include <optional>

namespace wobble::physics {

inline constexpr double rigid = std::numeric_limits<double>::infinity();
inline constexpr double never = std::numeric_limits<double>::infinity();

// How a joint resists a change in its length.
struct Elasticity {
    double stiffness = rigid;  // N/m
    double damping = 0;        // N s/m
    double dry_friction = 0;   // N
    double rest_length_ratio = 1;
    bool slack = false;  // only pulls
    // Hard limits, as fractions of the rest length. Where none is given, a body's own springs get the default minimum.
    std::optional<double> min_length_ratio, max_length_ratio;
    double yield_strain = never;  // past this a spring's rest length follows it
    double break_strain = never;  // past this a spring tears; a rigid joint has no strain

    bool operator==(const Elasticity&) const = default;
};

inline constexpr double default_min_length_ratio = 0.25;

// How an outline rubs and bounces. A contact uses the geometric mean of the two frictions (a side that states none
// takes the other's, and 0.5 if neither does) and the larger bounce.
struct Surface {
    std::optional<double> friction;
    std::optional<double> static_friction;  // as `friction` where not given
    double bounce = 0;

    bool operator==(const Surface&) const = default;
};

// A plate in plane stress, for a Shape that has elements. It yields and breaks at the strains of the material's joints.
struct Elastic {
    double young = 0;  // Pa
    double poisson = 0.3;
    double thickness = 0.01;  // m

    bool operator==(const Elastic&) const = default;
};

struct Material {
    Elasticity joints;
    Surface surface;
    double settle = 0;           // 1/s: decay of the velocity that is not the body's rigid motion
    double bulk = 0;             // N/m: pressure on the outline = bulk * (rest area - area) / rest area
    double shape_stiffness = 0;  // N/m for the whole body, toward its rest shape
    Elastic elastic;

    bool operator==(const Material&) const = default;
};

}  // namespace wobble::physics
