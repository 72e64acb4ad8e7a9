#pragma once

#include <cstdint>

namespace wobble::physics {

// Ids count up from 1 and are never reused, so they outlive tearing and reordering. A call on an id whose target is
// gone does nothing.
enum class BodyId : std::uint32_t { none };
enum class PointId : std::uint32_t { none };
enum class JointId : std::uint32_t { none };
enum class SolidId : std::uint32_t { none };
enum class ForceId : std::uint32_t { none };
enum class FluidId : std::uint32_t { none };
enum class SensorId : std::uint32_t { none };

// A new body's points have consecutive ids, in the order of its Shape.
constexpr PointId operator+(PointId first, int index) {
    return PointId{static_cast<std::uint32_t>(first) + static_cast<std::uint32_t>(index)};
}

}  // namespace wobble::physics
