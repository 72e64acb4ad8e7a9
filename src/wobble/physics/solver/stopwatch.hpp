#pragma once

#include <chrono>
#include <utility>

namespace wobble::physics {

// For reports only: no time on the clock feeds the simulation.
class Stopwatch {
public:
    // Milliseconds since the last call.
    double lap() {
        const auto before = std::exchange(last_, std::chrono::steady_clock::now());
        return std::chrono::duration<double, std::milli>(last_ - before).count();
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace wobble::physics
