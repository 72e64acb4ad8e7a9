#pragma once

#include <array>
#include <optional>
#include <vector>

#include <wobble/physics/ids.hpp>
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

// All that can change about a joint between bodies while it moves.
struct JointProperties {
    std::optional<double> length;  // m; by default the distance when it was added. Rigid and 0 is a hinge
    Elasticity elasticity;
    Drive<double> drive;      // added to the rest length
    std::vector<Vec2d> over;  // fixed, ideal pulleys
    bool collides = false;    // whether the two bodies still collide

    bool operator==(const JointProperties&) const = default;
};

struct JointDef {
    std::array<PointId, 2> ends{};
    JointProperties properties;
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
