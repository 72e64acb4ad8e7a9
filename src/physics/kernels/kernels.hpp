#pragma once

#include <span>

#include <wobble/physics/kernels/hulls.hpp>

namespace wobble::physics {

struct Advanced {
    float lost;     // kg m^2: twice the kinetic energy that the substep lost, times its length squared
    float fastest;  // m: the largest component of any step
};

// In kg m^2, like Advanced::lost.
struct Gains {
    float kinetic, gained;
};

// The solver's inner loops, for one instruction set. Ranges of nodes are multiples of `lanes`.
// `kick` is the share of a substep for which forces act: a half when starting from whole-step velocities.
struct Kernels {
    const char* name;
    Advanced (*advance)(const NodeArrays&, Node first, Node end);
    void (*drag)(const NodeArrays&, Node first, Node end, float linear, float quadratic);
    Gains (*sum_gains)(const NodeArrays&, Node first, Node end);
    void (*take_gains)(const NodeArrays&, Node first, Node end, float share);
    void (*look_ahead)(const NodeArrays&, Node first, Node end);
    void (*springs)(const NodeArrays&, std::span<SpringBlock>, float kick);
    void (*plastic_springs)(const NodeArrays&, std::span<PlasticBlock>, float kick);
    void (*body_forces)(const NodeArrays&, std::span<const Pack>, const int* outlines, float kick);
    void (*rings)(const NodeArrays&, std::span<const RingBlock>, const Lanes<float>* rests, float kick,
                  std::uint8_t* squashed);
    void (*settle)(const NodeArrays&, std::span<const Pack>);
    void (*relieve_dampers)(const NodeArrays&, std::span<DamperBlock>);
    void (*dampers)(const NodeArrays&, std::span<DamperBlock>, bool backward);
    void (*rods)(const NodeArrays&, std::span<RodBlock>, float share, float most_recovery, bool backward);
    void (*limits)(const NodeArrays&, std::span<LimitBlock>, float most_recovery);
    void (*cells)(const NodeArrays&, std::span<CellBlock>, float most_recovery);
    void (*rigid_bodies)(const NodeArrays&, std::span<const Pack>);
    void (*contacts)(const NodeArrays&, std::span<ContactBlock>, float excuse, float creep);
    // Returns a bit for each contact that overlaps and has found nothing to inherit.
    unsigned (*inherit_grips)(std::span<const GripLayer>, const ContactBlock&, Opening&);
    void (*open_contacts)(const NodeArrays&, ContactBlock&, Opening&, float most_excused, float fast);
    // Returns a bit for each contact that has borne a load.
    unsigned (*close_contacts)(const Vec2f* moved, const ContactBlock&, float excuse, Closing&);
    float (*point_rates)(const NodeArrays&, Node first, Node end, float per_h, float kick, Rates);
    void (*body_motion)(const NodeArrays&, Node first, int width, int points, const Vec2f* velocities, MotionBlock&);
    void (*meet_triangles)(const Hull*, MeetingBlock&, float horizon);
    void (*meet_boxes)(const Hull*, MeetingBlock&, float horizon);
};

// The widest that this processor runs, or plain scalar code. All give the same bits.
const Kernels& kernels(bool simd);

}  // namespace wobble::physics
