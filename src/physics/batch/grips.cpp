#include <wobble/physics/batch/grips.hpp>

namespace wobble::physics {

// Between tables, its counts and normals are all zero.
struct GripTable::Memory {
    std::vector<std::uint8_t> counts;
    std::array<std::vector<Vec2f>, most_grips> normals, holds;

    static Memory& shared() {
        thread_local Memory memory;
        return memory;
    }
};

GripTable::GripTable(std::span<const Grip> grips, std::size_t nodes) : grips_(grips), memory_(Memory::shared()) {
    memory_.counts.resize(std::max(memory_.counts.size(), nodes));
    std::uint8_t* const counts = memory_.counts.data();
    for (const Grip& grip : grips) {
        const std::size_t layer = counts[grip.holder];
        if (layer == depth_) {
            if (depth_ == most_grips) continue;
            memory_.normals[layer].resize(memory_.counts.size());
            memory_.holds[layer].resize(memory_.counts.size());
            layers_[depth_++] = {memory_.normals[layer].data(), memory_.holds[layer].data()};
        }
        layers_[layer].normal[grip.holder] = grip.normal;
        layers_[layer].hold[grip.holder] = {grip.slip, grip.depth};
        ++counts[grip.holder];
    }
}

GripTable::~GripTable() {
    std::uint8_t* const counts = memory_.counts.data();
    for (const Grip& grip : grips_) {
        if (counts[grip.holder] > 0) layers_[--counts[grip.holder]].normal[grip.holder] = {};
    }
}

Vec2f GripTable::find(Node node, Vec2f normal) const {
    Vec2f best;
    float likeness = least_likeness;
    for (const GripLayer& layer : layers()) {
        const float alike = dot(layer.normal[node], normal);
        if (alike > likeness) best = layer.hold[node];
        likeness = std::max(alike, likeness);
    }
    return best;
}

}  // namespace wobble::physics
