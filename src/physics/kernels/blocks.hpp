#pragma once

#include <array>
#include <cstdint>

#include <wobble/geometry/vec2.hpp>

// The solver's data as the kernels read it. Constraints come in blocks of sixteen that share no free point, whatever
// the width of the processor's vectors, so every width does the same sums in the same order.
//
// Time is counted in substeps: a velocity is kept as the distance that it covers in one, and a force as what it adds
// to that. A node is a point's place in the solver's arrays.
namespace wobble::physics {

inline constexpr int lanes = 16;
using Node = std::uint32_t;

template <class T>
using Lanes = std::array<T, lanes>;

// Where lane i's node is in a row of sixteen: 0 1 8 9 2 3 10 11 and so on. Read so, the row's x and y part in one
// shuffle each, with no move across the halves of a vector, at any width.
constexpr Node place_in_row(int lane) {
    return static_cast<Node>(lane / 4 * 2 + lane % 2 + lane / 2 % 2 * (lanes / 2));
}

// The share of an old error that one substep removes. Leaving some damps the ringing that keeps piles moving.
inline constexpr float recovery = 0.7F;

// The same for dampers, and for rods that meet in hubs. A mesh of either flutters with more.
inline constexpr float gentle_recovery = 0.3F;

struct NodeArrays {
    Vec2f* moved;            // m from the node's anchor, at the start of this substep
    Vec2f* step;             // m that it is to move in this substep
    Vec2f* last_step;        // m that it moved in the last
    Vec2f* free_step;        // `step` as it was before anything that can lose energy
    Vec2f* ahead;            // moved + step / recovery, which is what contacts correct
    const Vec2f* jolt;       // what impacts have added to this substep's step
    const Vec2f* fall;       // gravity; 0 if it is pinned
    const Vec2f* free_mass;  // kg, twice over; 0 if it is pinned
    const Vec2f* arm;        // m from its body's pivot to its anchor
    const Vec2f* rest_arm;   // m from the pivot in the rest shape
    const Vec2f* weights;    // its share of the pivot, and of the body's mass
    const Vec2f* mobility;   // its inverse mass, and 1; both 0 if it is pinned
};

// Bodies with the same points and outline, side by side: point k of body i is node first + k * width + place_in_row(i).
struct alignas(64) Pack {
    Lanes<float> inverse_inertia;  // kg / (kg m^2) about the pivot, at rest; 0 if it cannot turn
    Lanes<float> lean_x, lean_y;   // m from the pivot to the centre of mass, between anchors
    Lanes<float> settle;           // the share of its wobble that a substep removes
    Lanes<float> bulk, rest_area;
    Lanes<float> shape;
    Node first;
    int width;  // 1 or `lanes`
    int points;
    std::uint32_t outline_first, outline_size;
    bool rigid, settles, pressurised, keeps_shape;
};

inline constexpr int most_ring_points = 48;

// Sixteen rings of equal masses, laid out as in a Pack, with a spring from each point to the next.
struct alignas(64) RingBlock {
    Lanes<float> stiffness, bulk, settle;
    Lanes<float> rest_area;  // negative if the points run clockwise
    // Its guards are idle while its squared edges stay above the first. So must its squared distances between second
    // neighbours stay above the second or, in a triangle, twice its area times its rest area.
    Lanes<float> wary_edge, wary_across;
    Node first;
    int points;
};

struct alignas(64) JointBlock {
    Lanes<Node> a, b;
    Lanes<float> span_x, span_y;  // from a's anchor to b's
    Lanes<float> rest;
    Lanes<float> excess;  // |span|^2 - rest^2, which in floats would cancel to noise
    Lanes<float> wa, wb;  // the ends' shares of a correction; they add up to 1
    int count;
    bool in_a_row;  // a and b are both rows of nodes
};

struct SpringBlock : JointBlock {
    Lanes<float> stiffness;
    Lanes<float> least_stretch;  // 0 if slack
};

struct PlasticBlock : SpringBlock {
    Lanes<float> dent;
    Lanes<float> yield_stretch, break_stretch;
    Lanes<float> lost;  // to yielding and tearing, as stiffness * length^2
};

struct DamperBlock : JointBlock {
    Lanes<float> gain, last_gain;  // on this substep's stretching, and the last one's
    Lanes<float> dry;
    Lanes<float> least_excess;  // 0 if slack
    Lanes<float> reached;       // the squared length it was left at, less |span|^2
    Lanes<float> last_stretching;
    Lanes<float> borne;   // the part of its spring's stiffness that it works against
    Lanes<float> relief;  // what that adds to |span|^2 in this substep
};

struct RodBlock : JointBlock {
    Lanes<float> firmness;  // 1 if rigid, and less if it gives
    Lanes<float> pull;      // the last correction, in spans
};

struct LimitBlock : JointBlock {
    Lanes<float> least_excess, most_excess;
};

struct alignas(64) CellBlock {
    Lanes<Node> a, b, c;
    Lanes<float> ab_x, ab_y, ac_x, ac_y;  // between anchors
    Lanes<float> wa, wb, wc;
    Lanes<float> least;  // twice the least area
    int count;
    bool in_a_row;
};

// A vertex against the point at t along the edge from a to b.
struct alignas(64) ContactBlock {
    Lanes<Node> vertex, a, b;
    Lanes<float> normal_x, normal_y, t;
    Lanes<float> vertex_share, a_share, b_share;  // of a correction: w, (1 - t) w and t w, each over the sum
    Lanes<float> gap;                             // with every node at its anchor
    Lanes<float> excused;                         // overlap that was there when it was found, and leaves slowly
    Lanes<float> slip;                            // along perp(normal), likewise
    Lanes<float> static_friction, friction;
    Lanes<float> pushed, rubbed;  // the sums of its corrections in this frame
    int count;
};

// Each node's first grip, or its second, and so on. A vertex in a corner has two, which their normals tell apart.
struct GripLayer {
    Vec2f* normal;  // nothing if it has no such grip
    Vec2f* hold;    // slip and depth
};

// The least cosine between the normals of a contact and of the grip that it inherits.
inline constexpr float least_likeness = 0.8F;

// What goes with a ContactBlock while it is being filled.
struct alignas(64) Opening {
    Lanes<float> gap;          // as it was found
    Lanes<float> slip, depth;  // inherited
    Lanes<float> approach;     // in the last substep
    Lanes<float> excess;       // overlap that is too deep to leave before the next detection
    unsigned fast;             // a bit for each that approaches fast
    bool has_excess;
};

// How the contacts of a block grip, when it is given up.
struct alignas(64) Closing {
    Lanes<float> slip, depth;
};

// Of a run of nodes, in metres and seconds, as a Point has them.
struct Rates {
    Vec2f *velocity, *acceleration, *lag;
};

// What a Motion is made from, for the bodies of a pack, each at its place in the row.
struct alignas(64) MotionBlock {
    Lanes<Vec2f> low, high, pivot;  // from the first point
    Lanes<Vec2f> velocity;
    Lanes<Vec2f> turn;  // nothing if its points coincide
    Lanes<Vec2f> spread_and_spin;
};

}  // namespace wobble::physics
