#pragma once

#include <wobble/physics/batch/contact_set.hpp>
#include <wobble/physics/batch/drivers.hpp>
#include <wobble/physics/batch/governor.hpp>
#include <wobble/physics/batch/joint_set.hpp>
#include <wobble/physics/model/untangling.hpp>

namespace wobble::physics {

// What a frame left for the world to deal with.
struct Aftermath {
    Tally tally;
    Tally under_way;  // the first half of the substep that the frame ends in
    double detection_seconds = 0;
    bool torn = false;
    std::vector<Tangle> tangled;
    BodyId not_finite = BodyId::none;

    void add(const Aftermath& other);
};

// When a region's contacts must be found again.
struct Schedule {
    double pace = 0;              // m/s: no point is expected to move, or be closed on, faster
    double urgency = 0;           // 1/s: the fastest closing speed, in grains
    double margin = 0;            // m: the least that its contacts were found within
    double finest = 0;            // m: the least grain
    double shift = 0;             // m that any point may move past its neighbours in this frame
    double strayed = 0;           // m of that since they were found
    int remaining = 0;            // substeps for which they hold
    double travelled = never;     // m that any point has moved along an axis, at most, since the last rebase
    std::int64_t rebased_at = 0;  // frame
    bool flung = false;           // in this frame, so that any wall may be in reach
    bool has_pairs = false, may_touch = false, just_detected = false;
};

// Bodies that lie near each other, few enough to stay in the cache. No joint leaves a region, so each is one task.
struct Region {
    Range members, nodes;        // the first node is the ground
    Node after_rings = 0;        // the nodes before this are rings', or the ground
    Node centre = scenery_node;  // of the central force
    std::vector<Pack> packs;
    std::vector<int> outlines;
    bool has_body_forces = false, settles = false, has_rigid = false;
    JointSet joints;
    Drivers drivers;
    ContactSet contacts;
    Governor governor;
    Schedule schedule;
    Tally under_way;
    Aftermath aftermath;

    std::vector<Node> jolted;      // by impacts, in the substep under way
    std::vector<Grip> inherited;   // from the model, until its first detection
    std::vector<int> seams;        // that are in use, in the order in which they are solved
    std::vector<int> seams_above;  // all that join it to later regions

    // Finds its contacts if they are due, and works out the step that each node is to take.
    // `substeps` is how many a frame has.
    void substep(const Stage& stage, int substeps, bool may_rebase);
    void take_step(const Stage& stage);
    // Gives the model the state at the start of the substep that is under way.
    void publish(const Stage& stage, Model& model, double seconds);
    bool has_outrun_anchors() const;

private:
    // Moves the anchors to the nodes, so that the offsets from them stay small.
    void rebase(const Stage& stage);
    void find_contacts(const Stage& stage, int substeps, bool may_rebase);
    void solve(const Stage& stage);
};

}  // namespace wobble::physics
