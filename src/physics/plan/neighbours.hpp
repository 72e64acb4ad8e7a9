#pragma once

#include <wobble/geometry/broad_phase/grid.hpp>
#include <wobble/physics/contact/scenery.hpp>
#include <wobble/physics/plan/bounds.hpp>

namespace wobble::physics {

// The worst that a body must be ready for.
struct alignas(16) Exposure {
    float risk = 0;      // m/s: the fastest that anything near is closing on it
    float urgency = 0;   // 1/s: the same, in grains
    float shifting = 0;  // m/s: the fastest that it moves past anything
    float ringing = 0;   // rad/s of its pressure, if it is stretched far out of shape
};

// What may happen to a body in the coming frame.
struct alignas(64) Prospect {
    Bounds bounds;
    Vec2f velocity;
    float spread = 0;  // m/s: its fastest point, seen from `velocity`, with what a push or the hand may add
    float speed = 0;   // m/s: no point is faster
    float grain = 0;
    float fineness = 0, soft_fineness = 0;  // 1 / grain, and the same if it is soft
    bool asleep : 1 = false, drowsy : 1 = false, can_cross : 1 = false, meets_scenery : 1 = false;
    std::uint8_t walls = 0;  // a bit for each that it may reach
    Exposure exposure;
};

// The broad phase: which bodies may meet which bodies and scenery in a frame.
class Neighbours {
public:
    // After bodies, links or scenery have been edited.
    void forget() { stale_ = true; }
    void update(const Model& model, const Scenery& scenery);

    // The first is a body's index. So is the second, or else the number of bodies plus a part's index.
    const std::vector<IndexPair>& pairs() const { return pairs_; }
    const std::vector<Prospect>& prospects() const { return prospects_; }  // bodies, then parts
    std::uint64_t version() const { return version_; }                     // rises whenever the pairs are found again
    float grid_cell() const { return grid_cell_; }

private:
    // What decides whether two may collide at all.
    struct Filter {
        int group = 0;
        bool meets_bodies = false, immobile = false, has_exceptions = false;
    };

    void read_filters(const Model& model, const Scenery& scenery);
    void read_motion(const Model& model, const Scenery& scenery);
    Bounds reach_of(const Prospect& prospect) const;
    bool boxes_hold() const;
    void find_pairs(std::size_t bodies);
    void weigh_pairs(std::size_t bodies);
    void weigh_walls(const Model& model, const Scenery& scenery);

    std::vector<Prospect> prospects_;
    std::vector<Filter> filters_;
    std::vector<std::uint8_t> calm_;
    std::vector<IndexPair> exceptions_;  // sorted: linked, or parting
    std::vector<Bounds> rooms_;          // the pairs hold while each one's reach stays inside its room
    std::vector<IndexPair> pairs_;
    std::uint64_t version_ = 0;
    float frame_ = 0, fall_ = 0;  // s, and the m that gravity can add in that time
    float grid_cell_ = 0;
    bool stale_ = true, has_filters_ = false;
};

}  // namespace wobble::physics
