#pragma once

#include <wobble/physics/contact/collider.hpp>
#include <wobble/physics/kernels/hulls.hpp>
#include <wobble/physics/model/body.hpp>

namespace wobble::physics {

struct Member;
struct Stage;

// What a batch's members show to each other. Triangles and boxes have a hull, which is all that most of them need.
class Surfaces {
public:
    // The nodes of a hull's corners, and then the first again.
    struct HullNodes {
        std::array<Node, most_hull_corners + 1> nodes;
        int corners;  // `no_hull` if it has none just now
    };
    static constexpr int no_hull = most_hull_corners + 1;

    void add(const Body& body, const Member& member, const WorldSettings& settings);

    void measure_hull(const Stage& stage, std::uint32_t member);
    const Hull* hulls() const { return hulls_.data(); }
    const HullNodes& hull_nodes(std::uint32_t member) const { return hull_nodes_[member]; }

    // A member's collider, which is measured when it is first asked for at the stage's time.
    Side side(const Stage& stage, std::uint32_t member);

    bool is_uniform() const { return uniform_; }  // whether all rub and bounce alike
    std::size_t bytes() const;

private:
    std::vector<Hull> hulls_;
    std::vector<HullNodes> hull_nodes_;
    std::vector<std::uint8_t> hull_corners_;  // that it has while it is convex
    Colliders colliders_;
    std::vector<double> measured_at_;
    Surface first_;
    bool uniform_ = true;
};

}  // namespace wobble::physics
