#pragma once

#include <span>
#include <vector>

#include <wobble/physics/kernels/blocks.hpp>
#include <wobble/physics/model/body.hpp>

namespace wobble::physics {

// The grips of one detection's contacts, filed by node for the next detection to look up.
class GripTable {
public:
    // `grips` must outlive it. A thread may have one table at a time.
    GripTable(std::span<const Grip> grips, std::size_t nodes);
    GripTable(const GripTable&) = delete;
    GripTable& operator=(const GripTable&) = delete;
    ~GripTable();

    std::span<const GripLayer> layers() const { return {layers_.data(), depth_}; }
    // The slip and depth of the grip on that node which is most like this one, or nothing.
    Vec2f find(Node node, Vec2f normal) const;

private:
    static constexpr std::size_t most_grips = 8;  // on one node
    struct Memory;

    std::span<const Grip> grips_;
    Memory& memory_;
    std::array<GripLayer, most_grips> layers_{};
    std::size_t depth_ = 0;
};

}  // namespace wobble::physics
