#pragma once

#include <wobble/physics/batch/nodes.hpp>

namespace wobble::physics {

// A region's full packs of plain rings: springy triangles and blobs. One kernel does all their forces, and tells which
// packs are squashed enough to need their guards.
class Rings {
public:
    // Stands for a guard that is always needed.
    static constexpr std::uint32_t none = 0;

    // Returns a number for is_squashed().
    std::uint32_t add(const Stage& stage, std::span<const Member> pack);

    void apply_forces(const Stage& stage);
    std::size_t size() const { return blocks_.size(); }
    bool is_squashed(std::uint32_t ring) const { return squashed_[ring] != 0; }
    std::size_t bytes() const { return blocks_.size() * sizeof(RingBlock) + rests_.size() * sizeof(Lanes<float>); }

private:
    std::vector<RingBlock> blocks_;
    AlignedVector<Lanes<float>> rests_;  // of each edge of each block
    std::vector<std::uint8_t> squashed_{1};
};

}  // namespace wobble::physics
