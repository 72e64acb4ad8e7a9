#pragma once

#include <map>
#include <span>
#include <string>
#include <variant>

#include <wobble/formula/formula.hpp>
#include <wobble/physics/ids.hpp>

namespace wobble::physics {

// Something of the world that a law reads afresh at every substep.
struct Reading {
    enum class What : std::uint8_t { time, x, y, vx, vy, speed, angle, spin };

    What what = What::time;
    BodyId body{};    // its centre of mass,
    PointId point{};  // or else this point
    double factor = 1;

    bool operator==(const Reading&) const = default;
};

// A force in newtons, as a formula.
struct Law {
    formula::Formula formula;
    std::map<std::string, std::variant<double, Reading>> values;  // of its names, but for its variables

    explicit operator bool() const { return !formula.empty(); }
    bool operator==(const Law&) const = default;
};

// The variables of a link's law: its stretch, the rate of that, and the time.
inline constexpr std::string_view link_variables[] = {"x", "v", "t"};
// Of a force on a body: its centre's place and velocity, its mass, and the time.
inline constexpr std::string_view body_variables[] = {"x", "y", "vx", "vy", "speed", "m", "t"};
// Of a force between two: the distance between their centres, their masses, and the time.
inline constexpr std::string_view pair_variables[] = {"r", "m1", "m2", "t"};

}  // namespace wobble::physics
