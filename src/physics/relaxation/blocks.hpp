#pragma once

#include <array>
#include <span>

#include <wobble/physics/solver/nodes.hpp>

// Rows packed for the kernels, eight to a block, in floats. No two rows of a block share a node that can move.
namespace wobble::physics {

inline constexpr int lanes = 8;

template <class T>
struct alignas(32) Lanes {
    T lane[lanes];
};
using Floats = Lanes<float>;

// A node's velocity and inverse mass; or how far it has moved since the rows were packed, and its inverse inertia.
struct alignas(16) Quad {
    float x = 0, y = 0, angle = 0, weight = 0;
};

// What a one-sided row carries from pass to pass.
struct PressedRow {
    Floats gap;      // m when it was packed
    Floats mass;     // 1 / (J W Jᵀ)
    Floats impulse;  // λ
    Floats slow;     // what λ leaks toward
    Floats total;    // of λ since it was last read
    Floats now;      // the gap at the last velocity pass
    Floats target;   // m/s at which it is to rebound; negative if it is not to
};

struct FrictionRow {
    Floats slip;  // m from its anchor, less what the nodes have moved
    Floats mass, impulse, total, now;
    Floats coefficient;
};

// Up to two contacts between two nodes, which share a normal and a friction row. `a` is pushed along the normal.
struct PairBlock {
    Lanes<Node> a, b;
    Floats normal_x, normal_y;
    std::array<Floats, 3> arm_a, arm_b;  // the angular parts of J: each contact's, then friction's
    Floats coupling;                     // J0 W J1ᵀ
    Floats inverse_00, inverse_01;       // the first row of the 2 × 2 inverse, or 0 if the two are nearly one
    std::array<PressedRow, 2> pressed;
    FrictionRow friction;
};

// A vertex against an edge whose ends are point masses.
struct EdgeBlock {
    Lanes<Node> vertex, a, b;
    Floats normal_x, normal_y, t;
    std::array<Floats, 2> arm;  // of the vertex, if it is on a rigid body: the contact's, then friction's
    PressedRow pressed;
    FrictionRow friction;
};

// A rod, a stiff spring, a heavy damper or a limit, between two point masses.
struct StrutBlock {
    Lanes<Node> a, b;
    Floats span_x, span_y, length;
    Floats way;               // -1 for an upper limit
    Floats gain, compliance;  // r = J v + gain C + compliance λ
    Floats band;              // m/s: past this, a gap may close in one substep
    Floats mass, low, high, impulse, slow;
    Floats given_x, given_y;  // the impulse that `b` has had, which must turn with the strut
};

// A triangle's least area.
struct CellBlock {
    Lanes<Node> a, b, c;
    Floats ab_x, ab_y, ac_x, ac_y, least, scale;
    Floats impulse, slow;
    Floats given_b_x, given_b_y, given_c_x, given_c_y;
};

enum class Pass : std::uint8_t {
    position,  // each substep: the velocity that closes a share of each error
    velocity,  // after the last of an interval: takes that share back out, and moves the slow impulses
    rebound,   // then, if anything is to bounce
};

struct PassSettings {
    Pass kind = Pass::position;
    Quad* velocity = nullptr;
    const Quad* moved = nullptr;
    float per_step = 0;  // 1 / h
    float gain = 0;      // β / h, in 1/s
    float leak = 0;      // γ
    float band = 0;      // m/s, as in a StrutBlock
    float fastest = 0;   // m/s at which an overlap is pushed open
    float slop = 0;      // m: within this, a slow impulse stays as it is
    float follow = 0;    // the share by which it otherwise moves toward the impulse
};

struct Kernels {
    const char* name;
    void (*pairs)(PairBlock* blocks, std::size_t count, const PassSettings& pass);
    void (*edges)(EdgeBlock* blocks, std::size_t count, const PassSettings& pass);
    void (*struts)(StrutBlock* blocks, std::size_t count, const PassSettings& pass);
    void (*cells)(CellBlock* blocks, std::size_t count, const PassSettings& pass);
};

// Those that this processor can run, from one lane to the widest. All give the same bits.
std::span<const Kernels* const> available_kernels();

}  // namespace wobble::physics
