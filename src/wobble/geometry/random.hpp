#pragma once

#include <cmath>
#include <cstdint>

#include <wobble/geometry/portable_math.hpp>

namespace wobble {

// Seeded random numbers (SplitMix64) that are the same on every machine, which those of <random> are not.
// The order in which a call's arguments are evaluated varies by compiler: draw in separate statements, or in braces.
class Random {
public:
    explicit Random(std::uint64_t seed = 1) : state_(seed) {}

    std::uint64_t bits() {
        std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
        mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
        mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
        return mixed ^ (mixed >> 31);
    }

    // In [0, 1).
    double uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

    double range(double low, double high) { return low + (high - low) * uniform(); }

    // From low to high, both included.
    int integer(int low, int high) {
        const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
        return static_cast<int>(low + static_cast<std::int64_t>(bits() % count));
    }

    // By the Box-Muller transform.
    double normal(double mean = 0, double deviation = 1) {
        const double radius = std::sqrt(-2 * portable::log(1 - uniform()));
        return mean + deviation * radius * portable::cos(range(0, 6.283185307179586));
    }

private:
    std::uint64_t state_;
};

}  // namespace wobble
