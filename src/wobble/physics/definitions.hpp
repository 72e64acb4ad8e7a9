#pragma once

#include <array>
#include <optional>
#include <vector>

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/ids.hpp>
#include <wobble/physics/law.hpp>
#include <wobble/physics/material.hpp>
#include <wobble/physics/shapes/shape.hpp>

// What a World is made from. Units are SI, y points up, and angles are radians, counter-clockwise.
namespace wobble::physics {

// Solid half-planes.
struct Walls {
    std::optional<double> left, right, bottom, top;
    Surface surface;

    bool operator==(const Walls&) const = default;
};

// Accelerates every point toward a centre by strength / distance^exponent.
struct CentralForce {
    double strength = 0;  // m^(exponent + 1) / s^2
    double exponent = 2;
    double core = 0.01;             // m: nearer than this the pull grows no more
    Vec2d at;                       // the centre, unless `point` is
    PointId point = PointId::none;  // feels no pull itself

    bool operator==(const CentralForce&) const = default;
};

struct WorldSettings {
    Vec2d gravity{0, -9.81};
    double drag = 0;            // 1/s
    double quadratic_drag = 0;  // 1/m
    CentralForce central;
    Walls walls;
    double rate = 60;    // frames a second
    int substeps = 0;    // a frame; 0 lets each island choose
    int refinement = 1;  // multiplies every count of substeps, to see whether a result has converged
    bool sleep = true;
    bool area_guard = true;    // keeps triangles and outlines from turning inside out
    bool length_guard = true;  // keeps a body's joints above their minimum lengths
    bool mean_bounce = false;  // two bodies meet with the mean of their bounces, and not the larger

    bool operator==(const WorldSettings&) const = default;
};

// How the work is done. Neither choice changes a bit of the result.
struct Execution {
    bool simd = true;
    int threads = 1;
};

// amplitude * sin(2 pi frequency t + phase). A change of frequency keeps the phase continuous.
template <class Amplitude>
struct Drive {
    Amplitude amplitude{};  // m
    double frequency = 0;   // Hz
    double phase = 0;

    bool operator==(const Drive&) const = default;
};

enum class Collides : std::uint8_t { all, scenery, nothing };

// All that can change about a body while it moves.
struct BodyProperties {
    double mass = 1;  // kg
    Material material;
    std::vector<int> pinned;  // indices into the Shape's points
    Collides collides = Collides::all;
    int group = 0;            // bodies that share one other than 0 pass through each other
    double torque = 0;        // N m
    double max_spin = never;  // rad/s at which the motor stops pushing
    double tension = 0;       // N in each spring at the Shape's own lengths
    Drive<Vec2d> drive;
    std::vector<int> driven;  // the points that the drive holds and shakes; empty for the pinned ones

    bool operator==(const BodyProperties&) const = default;
};

struct BodyDef {
    Shape shape;
    Vec2d at;          // where the shape's origin goes
    double angle = 0;  // about that origin
    Vec2d velocity;
    double spin = 0;  // rad/s, about the centre of mass
    BodyProperties properties;
};

enum class JointKind : std::uint8_t {
    link,    // a rod, spring or string
    hinge,   // its ends stay together, and turn freely
    weld,    // they stay together, and turn as one
    slider,  // the second slides along an axis of the first, and turns with it
    gear,    // the second spins `ratio` times as fast as the first, as seen from any body that both are hinged to
};

// About a hinge's angle in radians, or along a slider's travel in metres. Both count from when the joint was added.
struct Freedom {
    struct Motor {
        double speed = 0;         // rad/s or m/s
        double strength = never;  // N m or N: the most that it gives

        bool operator==(const Motor&) const = default;
    };

    double least = -never, most = never;
    double stiffness = 0, damping = 0;  // N m/rad and N m s/rad, or N/m and N s/m
    std::optional<Motor> motor;
    double rest = 0;  // where the spring gives no force

    bool operator==(const Freedom&) const = default;
};

// What makes a link a beam, which has no mass, but which other bodies meet. Beams pass through each other.
struct Beam {
    double width = 0;  // m; 0 for none
    Surface surface;
    int group = 0;  // as a body's

    bool operator==(const Beam&) const = default;
};

// All that can change about a joint between bodies while it moves. Each kind reads only what applies to it.
struct JointProperties {
    std::optional<double> length;  // m; by default the distance when it was added. Rigid and 0 is a hinge
    Elasticity elasticity;
    Drive<double> drive;      // added to the rest length
    std::vector<Vec2d> over;  // fixed, ideal pulleys
    bool collides = false;    // whether the two bodies still collide
    Law law;                  // a link's tension, in place of its stiffness
    Beam beam;
    Freedom freedom;
    double ratio = 1;                                  // of a gear
    double break_force = never, break_torque = never;  // N, N m

    bool operator==(const JointProperties&) const = default;
};

struct JointDef {
    std::array<PointId, 2> ends{};  // none for the world, which then needs an anchor
    JointProperties properties;
    JointKind kind = JointKind::link;
    // Where each end is, if not at its point: in its body's Shape, or in the world. On a soft body it moves and turns
    // with the material about it.
    std::array<std::optional<Vec2d>, 2> anchors;
    Vec2d axis{1, 0};            // of a slider, in the first end's axes
    std::vector<BodyId> wheels;  // discs that a link runs round the far side of, without slipping
};

// Forces by formula. Each is spread over a body by mass, and acts on any pieces that are torn from it too.
struct ForceDef {
    std::vector<BodyId> bodies;
    std::array<Law, 2> on_each;  // along x and y, in `body_variables`
    Law between;                 // the attraction of each pair, in `pair_variables`

    bool operator==(const ForceDef&) const = default;
};

// Still water or air, which lifts and slows the part of each outline or circle that is in it.
struct FluidDef {
    Aabbd box;
    double density = 0;  // kg/m^2
    double drag = 0;     // 1/s

    bool operator==(const FluidDef&) const = default;
};

// One piece of a solid, about the solid's origin.
struct SolidPart {
    enum class Kind : std::uint8_t {
        polygon,  // `points` is a simple outline, of either winding
        circle,   // `radius` about points[0]
        // The round tiles: points[0] is the square corner, and points[1] and points[2] end its two sides,
        // counter-clockwise. The arc between those two bulges away from the corner, or toward it.
        convex_quarter,
        concave_quarter,
        curve,  // a smooth, open track through `points`, `radius` thick on either side
    };
    Kind kind = Kind::polygon;
    std::vector<Vec2d> points;
    double radius = 0;

    bool operator==(const SolidPart&) const = default;
};

struct Waypoint {
    double time = 0;
    Vec2d offset;

    bool operator==(const Waypoint&) const = default;
};

// Scenery that nothing can push.
struct SolidDef {
    std::vector<SolidPart> parts;
    Vec2d at;
    double angle = 0;
    Surface surface;
    std::vector<Waypoint> path;  // in order of the world's time; linear between them
    bool loop = false;
    double spin = 0;  // rad/s about `at`

    bool operator==(const SolidDef&) const = default;
};

}  // namespace wobble::physics
