#pragma once

#include <utility>
#include <vector>

#include <wobble/physics/kernels/blocks.hpp>
#include <wobble/physics/model/body.hpp>

namespace wobble::physics {

// The grips of one detection's contacts, chained by node for the next detection to look up.
class GripTable {
public:
    // `grips` must outlive it. A thread may have one at a time.
    GripTable(const std::vector<Grip>& grips, std::size_t nodes)
        : grips_(grips), first_(chains()[0]), next_(chains()[1]) {
        first_.resize(std::max(first_.size(), nodes), none);
        next_.resize(grips.size());
        for (std::uint32_t i = 0; i < grips.size(); ++i) next_[i] = std::exchange(first_[grips[i].holder], i);
    }
    GripTable(const GripTable&) = delete;
    GripTable& operator=(const GripTable&) = delete;
    ~GripTable() {
        for (const Grip& grip : grips_) first_[grip.holder] = none;
    }

    // A vertex in a corner has two grips, which their normals tell apart.
    const Grip* find(Node node, Vec2f normal) const {
        const Grip* best = nullptr;
        float likeness = 0.8F;
        for (std::uint32_t i = first_[node]; i != none; i = next_[i]) {
            const float alike = dot(grips_[i].normal, normal);
            best = alike > likeness ? &grips_[i] : best;
            likeness = std::max(alike, likeness);
        }
        return best;
    }

private:
    static constexpr std::uint32_t none = ~0U;

    static std::array<std::vector<std::uint32_t>, 2>& chains() {
        thread_local std::array<std::vector<std::uint32_t>, 2> memory;
        return memory;
    }

    const std::vector<Grip>& grips_;
    std::vector<std::uint32_t>&first_, &next_;
};

}  // namespace wobble::physics
