#pragma once

#include <bit>
#include <vector>

#include <wobble/physics/model/body.hpp>

namespace wobble::physics {

// The grips of one detection's contacts, for the next detection to look up. Open addressing; key 0 is a free slot.
class GripTable {
public:
    void assign(const std::vector<Grip>& grips) {
        slots_.assign(std::bit_ceil(3 * grips.size() + 1), {});
        for (const Grip& grip : grips) {
            std::size_t slot = home_of(grip.key);
            while (slots_[slot].key != 0) slot = (slot + 1) & (slots_.size() - 1);
            slots_[slot] = grip;
        }
    }

    // A vertex in a corner has two grips on the same body, which their normals tell apart.
    const Grip* find(std::uint64_t key, Vec2f normal) const {
        for (std::size_t slot = home_of(key); slots_[slot].key != 0; slot = (slot + 1) & (slots_.size() - 1)) {
            if (slots_[slot].key == key && dot(slots_[slot].normal, normal) > 0.8F) return &slots_[slot];
        }
        return nullptr;
    }

private:
    std::size_t home_of(std::uint64_t key) const {
        return ((key ^ (key >> 29)) * 0x9E37'79B9'7F4A'7C15U >> 40) & (slots_.size() - 1);
    }

    std::vector<Grip> slots_{1};
};

}  // namespace wobble::physics
