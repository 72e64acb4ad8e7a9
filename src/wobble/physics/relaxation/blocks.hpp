#pragma once

#include <array>
#include <atomic>
#include <span>

#include <wobble/physics/contact/contact.hpp>
#include <wobble/physics/contact/need.hpp>
#include <wobble/physics/solver/soft_laws.hpp>

// Rows packed for the kernels, sixteen to a block, in floats. No two rows of a block share a node that can move.
namespace wobble::physics {

inline constexpr int lanes = 16;

template <class T>
struct alignas(64) Lanes {
    T lane[lanes];
};
using Floats = Lanes<float>;

struct Places {
    Floats x, y;
};

// A node's velocity and inverse mass; or how far it has moved since the last restart, and its inverse inertia.
struct alignas(16) Quad {
    float x = 0, y = 0, angle = 0, weight = 0;
};

// A node's two Quads lie side by side, so that one load brings both.
struct alignas(32) NodeMotion {
    Quad velocity, moved;
};

// What the rows, and what gravity and soft forces, add to its velocity in a substep. The weights are as in its motion,
// so that a pass can work on either.
struct alignas(32) NodePush {
    Quad reaction, kick;
};

// A place in a list of `Item`, as a lane has it. An x86 address can scale an index by no more than 8, so this counts in
// eights of bytes, and saves a shift at every load.
template <class Item>
struct LaneIndex {
    static constexpr std::uint32_t step = sizeof(Item) / 8;

    std::uint32_t eights = 0;

    constexpr LaneIndex(Node index = 0) : eights(step * index) {}
    constexpr operator Node() const { return eights / step; }
    // `first`: a Quad of the list's first item.
    template <class Q>
    [[gnu::always_inline]] Q* in(Q* first) const {
        using Byte = std::conditional_t<std::is_const_v<Q>, const std::byte, std::byte>;
        return reinterpret_cast<Q*>(reinterpret_cast<Byte*>(first) + std::size_t{eights} * 8);
    }
};
using NodeIndex = LaneIndex<NodeMotion>;
using QuadIndex = LaneIndex<Quad>;

// What a one-sided row carries from pass to pass.
struct PressedRow {
    Floats gap;      // m, less what the nodes have moved
    Floats mass;     // 1 / (J W Jᵀ)
    Floats impulse;  // λ
    Floats slow;     // what λ leaks toward
    Floats total;    // of λ in this frame
    Floats now;      // the gap at the last velocity pass
    Floats bounce;
};

struct FrictionRow {
    Floats slip;  // m from its anchor, less what the nodes have moved
    Floats mass, impulse, total, now;
    Floats coefficient;
};

// Up to two contacts between two nodes, which share a normal and a friction row. The first is pushed along the normal.
struct PairBlock {
    static constexpr std::size_t node_count = 2;

    Lanes<NodeIndex> nodes[node_count];
    Floats normal_x, normal_y;
    std::array<Floats, 3> arm_a, arm_b;  // the angular parts of J: each contact's, then friction's
    Floats coupling;                     // J0 W J1ᵀ
    Floats inverse_00, inverse_01;       // the first row of the 2 × 2 inverse, or 0 if the two are nearly one
    std::array<PressedRow, 2> pressed;
    FrictionRow friction;
};

// The same between two edges whose ends are point masses.
struct EdgePairBlock {
    static constexpr std::size_t node_count = 2;

    Lanes<NodeIndex> nodes[node_count];  // the first of each body's, which stand for all of them in the colouring
    Lanes<NodeIndex> ends[4];
    Floats normal_x, normal_y;
    std::array<Floats, 3> s, t;  // how far along each edge each row acts
    Floats coupling, inverse_00, inverse_01;
    std::array<PressedRow, 2> pressed;
    FrictionRow friction;
};

// A vertex against an edge whose ends are point masses.
struct EdgeBlock {
    static constexpr std::size_t node_count = 3;

    Lanes<NodeIndex> nodes[node_count];
    Floats normal_x, normal_y, t;
    std::array<Floats, 2> arm;  // of the vertex, if it is on a rigid body: the contact's, then friction's
    PressedRow pressed;
    FrictionRow friction;
};

template <class Block>
auto pressed_rows(Block& block) {
    if constexpr (requires { block.coupling; }) {
        return std::span(block.pressed);
    } else {
        return std::span(&block.pressed, 1);
    }
}

// A plain rod between two point masses.
struct RodBlock {
    static constexpr std::size_t node_count = 2;

    Lanes<NodeIndex> nodes[node_count];
    Floats span_x, span_y, length;
    Floats mass, impulse, slow;
    Floats given_x, given_y;  // the impulse that the second has had, which must turn with the rod
};

// Any other strut: a stiff spring, a heavy damper, a limit, or a rod that can go slack.
struct StrutBlock : RodBlock {
    Floats way;               // -1 for an upper limit
    Floats gain, compliance;  // r = J v + gain C + compliance λ
    Floats band;              // m/s: past this, a gap may close in one substep
    Floats low, high;
};

// The most that a strut's slow impulse may be, in its mass times its length over the substep. Past that it stretches,
// or one that is drawn straight would tighten until it shook sideways.
inline constexpr float most_slow_tension = 0.1F;

// A triangle's least area.
struct CellBlock {
    static constexpr std::size_t node_count = 3;

    Lanes<NodeIndex> nodes[node_count];
    Floats ab_x, ab_y, ac_x, ac_y, least, scale;
    Floats impulse, slow;
    Floats given_b_x, given_b_y, given_c_x, given_c_y;
};

inline constexpr float far_away = 1e4;  // m: the gap of a lane that has no contact

// One whose lanes do nothing.
template <class Block>
const Block& idle_block() {
    static const Block made = [] {
        Block block{};
        if constexpr (requires { block.friction; }) {
            for (PressedRow& row : pressed_rows(block)) std::ranges::fill(row.gap.lane, far_away);
            std::ranges::fill(block.friction.mass.lane, 1.0F);
        }
        return block;
    }();
    return made;
}

// Soft bodies of one pattern. A larger one is not worth a lane.
inline constexpr std::uint32_t most_points_in_lanes = 96;

struct SoftBlock {
    Lanes<NodeIndex> first;  // of each body's nodes
    law::SoftConstants<Floats> constants;
    Floats energy;
};

struct SoftPoint {
    Floats x, y;  // from the first point, less what the two have moved
    Floats mass, share;
};

// Each list runs on from block to block.
struct SoftBlocks {
    law::SoftPattern pattern;
    SoftBlock* blocks;
    const SoftPoint* points;
    const Floats* rests;
    const std::array<Floats, 2>* arms;
};

struct SoftPass {
    const NodeMotion* motion;
    NodePush* push;
    Vec2f gravity;
    float step, owed;  // s: the substep, and the drift that the nodes have yet to make
};

// In feature sizes. A rigid body that moves against another by more than this between two looks has their contacts
// found at both. Kept for longer, their gradients would lag, and feed its rocking.
inline constexpr float rocking_travel = 0.002F;

// Likewise: two whose corners turn further than this have contacts only if their circles may meet something.
inline constexpr float whirling_travel = 0.5F;

// What a contact's rows are prepared with.
struct PackSettings {
    const NodeMotion* motion = nullptr;
    float interval = 0;             // s until contacts are next found
    float slowest_rebound = 0;      // m/s
    float rebound_gap = 0;          // m: what will come no nearer in the interval does not rebound
    float foresight = 0, fall = 0;  // s and m: to the substep after the interval, and how far gravity can pull in that
};

// A hull's record is a run of Quads.
inline constexpr Node hull_centre = 0;   // its origin, rounded to floats, and its centre from there
inline constexpr Node hull_motion = 1;   // velocity, spread and feature size
inline constexpr Node hull_surface = 2;  // the roots of its two frictions, its bounce, and its count of corners
inline constexpr Node hull_order =
    3;  // a soft one's nodes, counted from its first; and any one's bend since its last pose
inline constexpr Node hull_corners =
    4;  // each from the centre, with the normal of the edge after it; or a disc's radius and inset

enum class HullForm : std::uint8_t { springy, plate, round };

// Hulls of one form. Places are from each one's origin, which is where its first node was at the last restart.
struct HullBlock {
    Lanes<std::uint32_t> member;
    Lanes<QuadIndex> record;
    Places origin, origin_low;  // rounded to floats, and what that took from it
    Floats feature_size;
    std::array<Places, 2> need, box;  // the low and high corners of its Need, and of its box in the broad phase
    Places course;
    Floats room;
    Floats reach;            // m: of a rigid or round one
    Places turn, last_turn;  // a rigid one's cosine and sine at the restart, and at its last pose
    Lanes<NodeIndex> nodes[3];
    // Only a springy one has more than one node, and these.
    std::array<Floats, 3> order;
    Floats spread, bend, backwards;
    std::uint32_t were_backwards;  // a bit for each lane
};

// A rigid hull's corner, and its edge's normal, in its own axes. Or where a springy one's corner was at the restart;
// and at the last pose, from the centre.
struct HullCorner {
    Places rest, normal_or_last;
};

struct PosePass {
    const NodeMotion* motion = nullptr;
    const float* risks = nullptr;  // by member: m/s at which anything near it is closing
    float interval = 0, fall = 0;  // s until the next look, and m that gravity can pull in that
    Quad* records = nullptr;
    HullForm form = HullForm::plate;
    int corners = 0;  // HullCorners to a block
};

// Pairs of hulls that have no rows.
struct HullCandidates {
    Lanes<QuadIndex> records[2];
    Floats clearance;  // m by which they are sure to miss in the interval
};

inline constexpr float no_leeway = -1;  // of a pair that is to be found afresh, with no test

// What is known of a block of faces between hulls, and the passes do not read.
struct Manifolds {
    Lanes<QuadIndex> records[2];
    Floats leeway;              // m that the two may yet move against each other before their contacts are found afresh
    Floats offset_x, offset_y;  // of the second from the first, when they last were
    Floats fastest;             // m/s: past this they are found afresh anyway, since they may rebound or rock
    Floats clearance, speed, rebound;
    Floats flipped;              // 1 if the first hull has the axis
    std::array<Floats, 2> edge;  // of each hull
    std::array<Floats, 2> x, y;  // of each contact, from the first hull's centre
    std::array<Floats, 2> t;     // likewise, along the axis's edge
};

struct HullPass {
    PackSettings pack;
    float margin = 0;        // in feature sizes
    float fall = 0;          // m that gravity can add to that
    bool finds_all = false;  // whatever their leeway
    const Quad* records = nullptr;
    std::array<int, 2> corners{};  // of each hull: 3, 4 or 6, or 1 for a disc
};

enum class Pass : std::uint8_t {
    warm,      // after packing: adds up what each row's impulse does to its nodes
    rebound,   // before a substep in which anything may bounce
    position,  // each substep: the velocity that closes a share of each error
    velocity,  // after the last of an interval: takes that share back out, and moves the slow impulses
};

struct PassSettings {
    Pass kind = Pass::position;
    Quad* nodes = nullptr;  // the first of their motions, or for a warm pass of their pushes
    float per_step = 0;     // 1 / h
    float gain = 0;         // β / h, in 1/s
    float leak = 0;         // γ
    float band = 0;         // m/s, as in a StrutBlock
    float fastest = 0;      // m/s at which an overlap is pushed open
    float stuck = 0;        // m: a contact that is deeper has the full push already, and its slow impulse grows no more
    float slop = 0;         // m: within this, a slow impulse stays as it is
    float slowest_rebound = 0;            // m/s
    std::atomic<bool>* lively = nullptr;  // set if something rebounds with more bounce than this:
    float lively_bounce = 0;
    float near = 0;    // m: within this, a contact counts as having met
    float follow = 0;  // the share by which it otherwise moves toward the impulse
};

struct Leapfrog {
    NodeMotion* motion;
    NodePush* push;
    float step, drag;  // s, and the share of its velocity that a node loses in it
    bool holds_free;   // `reaction` has the velocity without the rows' impulses, and not what they add
};

// Leapfrog's velocities belong between substeps, and a frame's at its end, half a kick later. This gives the share of
// the rows' reaction in that kick. It is no more than the other forces call for, since an impact is not repeated.
template <class R>
[[gnu::always_inline]] inline R squared_lasting_share(Vec2<R> reaction, Vec2<R> pull) {
    return law::smaller(
        (pull.x * pull.x + pull.y * pull.y) * 1.1F / (reaction.x * reaction.x + reaction.y * reaction.y + 1e-30F),
        R{} + 1);
}

struct Storing {
    const NodeMotion* motion;
    const NodePush* push;
    Quad* stored;  // how far each had moved when it was last stored, and its reach
    Twist *positions, *velocities;
    Twist* accelerations;  // null but at the end of a frame
    float drag, per_step;  // as in Leapfrog, and 1 / h
};

// Bounds for any point of some nodes.
struct Movement {
    float travel = 0, fastest = 0, furthest = 0;  // m since they were last stored, m/s, and m since the restart
};

// A kernel's `count` is of the lanes that are in use, from the first block on.
struct Kernels {
    const char* name;
    void (*kick)(Leapfrog leap, std::size_t begin, std::size_t end);
    void (*drift)(Leapfrog leap, std::size_t begin, std::size_t end);
    void (*drift_and_kick)(Leapfrog leap, std::size_t begin, std::size_t end);
    Movement (*store)(const Storing& store, std::size_t begin, std::size_t end);
    void (*pairs)(PairBlock* blocks, std::size_t count, const PassSettings& pass);
    void (*edge_pairs)(EdgePairBlock* blocks, std::size_t count, const PassSettings& pass);
    void (*edges)(EdgeBlock* blocks, std::size_t count, const PassSettings& pass);
    void (*rods)(RodBlock* blocks, std::size_t count, const PassSettings& pass);
    void (*struts)(StrutBlock* blocks, std::size_t count, const PassSettings& pass);
    void (*cells)(CellBlock* blocks, std::size_t count, const PassSettings& pass);
    void (*soft)(SoftBlocks blocks, std::size_t count, const SoftPass& pass);
    Fit<float> (*pose)(HullBlock* blocks, HullCorner* corners, std::size_t count, const PosePass& pass);
    void (*sieve)(HullCandidates* blocks, std::size_t count, const HullPass& pass);
    void (*rigid_hulls)(PairBlock* faces, Manifolds* found, std::size_t count, const HullPass& pass);
    void (*soft_hulls)(EdgePairBlock* faces, Manifolds* found, std::size_t count, const HullPass& pass);
};

// Those that this processor can run, from one lane to the widest. All give the same bits.
std::span<const Kernels* const> available_kernels();

}  // namespace wobble::physics
