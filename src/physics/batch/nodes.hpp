#pragma once

#include <vector>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/batch/aligned_vector.hpp>
#include <wobble/physics/batch/surfaces.hpp>
#include <wobble/physics/contact/narrow_phase.hpp>
#include <wobble/physics/kernels/kernels.hpp>
#include <wobble/physics/model/model.hpp>

namespace wobble::physics {

// A batch's points. Each is a double-precision anchor plus a small float offset, so that floats serve far from the
// origin. NodeArrays says what the arrays hold.
struct Nodes {
    std::vector<Vec2d> anchor;
    AlignedVector<Vec2f> moved, step, last_step, free_step, ahead, fall, free_mass, arm, rest_arm, weights, mobility;
    std::vector<float> inverse_mass;
    std::vector<PointId> id;
    AlignedVector<Vec2f> jolt;   // what impacts have added to this substep's step
    AlignedVector<Vec2f> delay;  // the part of that which comes too late in the substep to move it

    void resize(std::size_t count) {
        for (AlignedVector<Vec2f>* array : {&moved, &step, &last_step, &free_step, &ahead, &fall, &free_mass, &arm,
                                            &rest_arm, &weights, &mobility, &jolt, &delay}) {
            array->resize(count);
        }
        anchor.resize(count);
        inverse_mass.resize(count);
        id.resize(count);
    }

    NodeArrays arrays() {
        return {moved.data(), step.data(),      last_step.data(), free_step.data(), ahead.data(),   jolt.data(),
                fall.data(),  free_mass.data(), arm.data(),       rest_arm.data(),  weights.data(), mobility.data()};
    }

    Vec2d at(Node node) const { return anchor[node] + moved[node].as<double>(); }
};

// A Surface, ready to be paired. A negative friction is one that was not stated.
struct Finish {
    float friction = -1, static_friction = -1, bounce = 0;

    static Finish of(const Surface& surface) {
        const double friction = surface.friction.value_or(-1);
        return {static_cast<float>(friction), static_cast<float>(surface.static_friction.value_or(friction)),
                static_cast<float>(surface.bounce)};
    }
};

// A body in a batch.
struct Member {
    int body = 0;  // index into the model's
    BodyId id{};
    Node first = 0;
    int stride = 1, count = 0;
    int region = 0;
    int pack = -1, lane = 0;  // in its region's packs
    bool rigid = false, ring = false, soft_outline = false, can_cross = false, hollow = false;
    bool can_tangle = false;  // it has an outline, which is to be kept simple
    std::uint8_t walls = 0;   // a bit for each that it may reach in this frame
    Finish finish;
    float inverse_mass = 0, inverse_inertia = 0;  // of the whole, if it is rigid

    Node node(int point) const { return first + static_cast<Node>(point * stride); }
};

// What every stage of a batch's substep works with.
struct Stage {
    const Model& model;
    const Scenery& scenery;
    const Kernels& kernels;
    const std::vector<Member>& members;
    const std::vector<float>& risks;  // by member: the fastest that anything near is closing on it, in m/s
    Nodes& nodes;
    NodeArrays arrays;
    Surfaces& surfaces;
    double h;         // s: the length of a substep
    double time;      // s, at its start
    double drag;      // 1/s
    double kick = 1;  // the share of it for which forces act
};

// In joules.
struct Tally {
    double work = 0, dissipated = 0;

    void add(const Tally& other, double share = 1) {
        work += other.work * share;
        dissipated += other.dissipated * share;
    }
    // Work that reached the nodes through a constraint, and so has also been tallied as a negative loss.
    void add_constraint_work(double joules) { add({joules, joules}); }
};

// The share of a body's wobble that a substep removes. More than half would upset stiff springs.
inline float settling_share(const Material& material, double h) {
    return static_cast<float>(std::min(1 - portable::exp(-material.settle * h), 0.5));
}

// The fastest that a joint's old error may leave, in m/s.
inline constexpr double most_recovery_speed = 10;

}  // namespace wobble::physics
