#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/definitions.hpp>

namespace wobble::physics {

struct Point {
    Vec2d at;
    Vec2f velocity;  // at the same instant as `at`
    Vec2f acceleration;
    // Half of what contacts, rods and dampers add to the velocity in the substep about this instant. Taking it off
    // again lets the solver resume as if it had never stopped.
    Vec2f lag;
    Vec2f arm;               // m: where it rests, from the body's pivot
    float mass = 0;          // kg
    float inverse_mass = 0;  // 0 if it is pinned or driven
    float pivot_share = 0;   // its weight in the body's pivot: the centre of mass, or of the pins if there are any
    PointId id{};
};

// What is seldom read of a point.
struct PointOrigin {
    Vec2d rest;        // in the Shape
    Vec2d home;        // where it was last pinned; a drive moves it about here
    Vec2d push;        // N
    double share = 0;  // of the mass of the body that was added
    int index = 0;     // in the Shape
    bool driven = false;
};

struct Joint {
    JointId id{};
    int a = 0, b = 0;
    JointRole role = JointRole::edge;
    bool torn = false;
    float force = 0;  // N; the solver fills it in for all but Hooke springs
    float dent = 0;   // m that yielding has added to the rest length
    float lag = 0;    // m by which it is longer than its damper has let it be
    float shortest = 0, longest = 0;
    double length = 0;  // m, in the Shape
};

// What a contact keeps from one detection to the next.
struct Grip {
    std::uint32_t holder = 0;  // the point that is pushed: its node in a batch, and its id in the model
    Vec2f normal;
    float slip = 0;   // m along perp(normal) since it last stuck
    float depth = 0;  // m: how far its load presses it in
};

// A summary of a body's points, made once a frame.
struct Motion {
    Aabbd box;
    Vec2d pivot;
    Vec2f velocity;    // of the pivot
    Vec2f turn{1, 0};  // cosine and sine of the rest shape's best fit
    int laps = 0;      // whole turns besides that
    float spread = 0;  // m/s: the fastest point, seen from the pivot
};

// How far a body has strayed since sleep was last considered.
struct Vigil {
    Aabbd box;
    Vec2f turn;
    float strayed_squared = 0;  // m^2
};

// All that every frame reads comes first, so that it shares a few cache lines.
struct alignas(64) Body {
    std::vector<Point> points;
    Motion motion;
    Vigil vigil;
    double radius = 0;
    BodyId id{}, origin{};
    BodyId whole{};  // the added body or split half that this is, or was torn from
    bool asleep = false;
    bool drowsy = false;  // in a large pile that has all but come to rest
    bool fresh = true;    // added or moved by hand, and not yet checked for overlap

    // Worked out by derive() from the rest.
    bool rigid = false;      // kept in shape as a whole, not joint by joint
    bool can_cross = false;  // its outline could cross itself
    bool can_tear = false;
    bool plain_ring = false;  // only equal, free masses, each with a Hooke spring to the next
    bool driven = false;      // a push, motor or drive acts on it
    float reach = 0;          // m from the pivot to its furthest point, at rest
    float grain = 0;          // m: the size of its details, which it must not skip over
    int pins = 0;
    float rest_area = 0;                         // m^2
    float mass = 0, lightest = 0, heaviest = 0;  // kg: in all, and of its free points
    float inertia = 0;                           // kg m^2 about the pivot, at rest
    float frequency = 0;                         // rad/s: none of its vibrations is faster
    float pressure_frequency = 0;                // rad/s: that of the pressure alone
    float link_frequency = 0;                    // rad/s: that of the links that end on it; the planner fills it in
    std::vector<int> loose;                      // points that other bodies meet, besides the outline's
    std::vector<std::array<int, 2>> strands;     // joints that other bodies meet, besides the outline's

    std::vector<int> outline;
    std::vector<std::array<int, 3>> triangles;
    std::vector<Joint> joints;
    std::vector<PointOrigin> origins;  // as `points`
    std::vector<Grip> grips;           // kept while it is in no batch
    Vec2d push;                        // N
    double drive_lead = 0;             // rad that keep the drive's phase continuous
    bool burst = false;                // its outline has been torn open, so it holds no pressure
    bool softened = false;             // its springs are too stiff for the step, and are solved as rods that give
    float softening = 1;               // if it must dent or tear they stay springs, this many times softer
    BodyProperties properties;

    const Elasticity& elasticity() const { return properties.material.joints; }
    double bulk() const { return burst || outline.empty() ? 0 : properties.material.bulk; }
    bool is_plastic() const { return can_tear || elasticity().yield_strain != never; }
    bool is_rope() const { return joints.size() < points.size(); }
    bool immobile() const { return pins == static_cast<int>(points.size()); }
    double rest_length(const Joint& joint) const;
};

// Brings all that follows from a body's shape and properties up to date.
void derive(Body& body);

// In rad/s, in its rest shape or its present one. It rises as the outline stretches.
double pressure_frequency(const Body& body, bool at_rest);

bool is_driven(const Body& body);

// Whether its joints, were they rigid, would leave the points no way to bend.
bool is_braced(const Body& body);

// Brings `motion` up to date after an edit. A batch has a kernel that does the same after a frame.
void update_motion(Body& body);

// `angle`: roughly how far it has turned since the last time, in radians, which tells how many laps that was.
void turn_to(Motion& motion, Vec2f turn, double angle);

// Where a point would be if its body had its rest shape.
inline Vec2d rest_place(const Body& body, const Point& point) {
    return body.motion.pivot + rotated(point.arm.as<double>(), normalized(body.motion.turn.as<double>()));
}

// Asks for the part of a body that every frame reads, ahead of need.
inline void prefetch(const Body& body) {
    for (int line = 0; line < 3; ++line) __builtin_prefetch(reinterpret_cast<const char*>(&body) + 64 * line);
}

// Whether its outline or one of its triangles is inside out.
bool is_inverted(const Body& body);
double outline_area(const Body& body);
std::vector<Vec2d> outline_points(const Body& body);

}  // namespace wobble::physics
