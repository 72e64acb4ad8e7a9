#pragma once

#include <wobble/physics/relaxation/blocks.hpp>
#include <wobble/physics/solver/workers.hpp>

namespace wobble::physics {

// Soft bodies of one pattern, whose forces are worked out a block at a time.
class SoftGroup {
public:
    // Copies what the pattern points to.
    explicit SoftGroup(const law::SoftPattern& pattern);

    // `points`: as the laws take them. The body's nodes start at `first`.
    template <class Points>
    void add(Node first, const law::SoftConstants<double>& constants, const Points& points) {
        const int lane = static_cast<int>(count_++ % lanes);
        if (lane == 0) open_block();
        // It stands in the lanes after its own too, until other bodies take them.
        const auto set = [&](Floats& field, double value) {
            std::fill(field.lane + lane, field.lane + lanes, static_cast<float>(value));
        };
        SoftBlock& block = blocks_.back();
        std::fill(block.first.lane + lane, block.first.lane + lanes, first);
        set(block.constants.stiffness, constants.stiffness);
        set(block.constants.damping, constants.damping);
        set(block.constants.bulk, constants.bulk);
        set(block.constants.rest_area, constants.rest_area);
        set(block.constants.crush, constants.crush);
        set(block.constants.shape, constants.shape);
        set(block.constants.settle, constants.settle);
        for (std::uint32_t i = 0; i < pattern_.spring_count; ++i)
            set((rests_.end() - pattern_.spring_count)[i], points.rest(i));
        for (std::uint32_t i = 0; i < pattern_.point_count; ++i) {
            SoftPoint& point = (points_.end() - pattern_.point_count)[i];
            set(point.mass, points.mass(i));
            set(point.share, points.share(i));
            if (!pattern_.shaped) continue;
            set((arms_.end() - pattern_.point_count)[i][0], points.arm(i).x);
            set((arms_.end() - pattern_.point_count)[i][1], points.arm(i).y);
        }
    }

    // Takes the bodies' shapes from the nodes, whose movement is counted from now on.
    void rebase(const Nodes& nodes);
    void run(const Kernels& kernels, const SoftPass& pass, const Workers& workers);

    double energy() const;  // J, at the last run
    std::size_t bytes() const;

private:
    void open_block();

    law::SoftPattern pattern_;
    std::vector<std::array<std::uint32_t, 2>> springs_;
    std::vector<std::uint32_t> outline_;
    std::vector<SoftBlock> blocks_;
    std::vector<SoftPoint> points_;
    std::vector<Floats> rests_;
    std::vector<std::array<Floats, 2>> arms_;
    std::size_t count_ = 0;
};

}  // namespace wobble::physics
