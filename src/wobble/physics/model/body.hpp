#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <wobble/geometry/aabb.hpp>
#include <wobble/physics/definitions.hpp>
#include <wobble/physics/model/effort_budget.hpp>

namespace wobble::physics {

struct Point {
    Vec2d at, velocity;
    Vec2f acceleration;
    Vec2d arm;        // m: where it rests, from the body's pivot
    double mass = 0;  // kg
    PointId id{};
    bool held = false;  // pinned or driven

    double inverse_mass() const { return held ? 0 : 1 / mass; }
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
    float shortest = 0, longest = 0;
    float unsettled = 0;        // N of a strut's force that its slow copy lacked, when its island was dissolved
    double force = 0;           // N; the solver fills it in for all but explicit springs and relaxed rods
    double plastic_offset = 0;  // m that yielding has added to the rest length
    double length = 0;          // m, in the Shape
};

struct PlateElement {
    std::array<int, 6> points{};
    std::array<Vec2d, 3> plastic;  // the shear at which each of its samples rests
};

// Where a plate is to break through: a line in its Shape.
struct Crack {
    Vec2d at, normal;
};

// A summary of a body's points, made once a frame. For a rigid body it is the state, and the points follow from it.
struct Motion {
    Aabbd box;
    Vec2d pivot;        // the centre of mass; or of the pins, in a soft body that has any
    Vec2d velocity;     // of the pivot
    Vec2d turn{1, 0};   // cosine and sine of the rest shape's best fit
    double spin = 0;    // rad/s
    double spread = 0;  // m/s: the fastest point, seen from the pivot
    int laps = 0;       // whole turns besides `turn`

    double angle() const;  // rad, unwrapped
};

// How the last island that a body was in was being solved, so that the next can carry on in the same way.
struct IslandHistory {
    std::uint32_t island_size = 0;
    EffortBudget budget;
    float closing_speed = 0;
    float mean_weight = 0;    // N, of its bodies
    float unbooked_heat = 0;  // J: this body's share
    std::uint8_t doublings = 0;
    bool relaxed = false, approximate = false;
};

// All that every frame reads comes first, as far as `inertia`, so that it shares three cache lines.
struct alignas(64) Body {
    std::vector<Point> points;
    Motion motion;
    double radius = 0;
    BodyId id{};

    // Worked out by derive() from the rest.
    bool rigid = false;    // one node, whose points are places on it
    bool collides = true;  // with anything
    bool has_outline = false;
    bool can_cross = false;   // its outline could cross itself
    bool large_mesh = false;  // it has too many loops to factorise at every substep
    bool driven = false;      // a push, motor or drive acts on it
    bool is_disc = false;     // as in its Shape
    bool forced = false;      // a law or a fluid acted on it in the last frame
    int pins = 0;
    double reach = 0;         // m from the pivot to its furthest point, at rest
    double feature_size = 0;  // m: the size of its details, which it must not skip over
    double mass = 0;          // kg
    double inertia = 0;       // kg m^2 about the pivot, at rest
    double rest_area = 0;     // m^2
    double crush = 0;         // as in law::Pressure
    // In 1/kg: times the stiffness it bounds the springs' squared frequency, and times the damping their decay rate.
    double spring_mobility = 0;
    std::vector<int> loose;                   // points that other bodies meet, besides the outline's
    std::vector<std::array<int, 2>> strands;  // joints that other bodies meet, besides the outline's

    BodyId origin{};
    BodyId whole{};     // the added body or split half that this is, or was torn from
    int island = -1;    // none from an edit until the next step
    bool fresh = true;  // added or moved by hand, and not yet checked for overlap
    std::vector<int> outline;
    std::vector<std::array<int, 3>> triangles;
    std::vector<Joint> joints;
    std::vector<PointOrigin> origins;  // as `points`
    double gyration = 0;               // m, as in its Shape
    Vec2d push;                        // N
    double drive_lead = 0;             // rad that keep the drive's phase continuous
    bool meets_itself = false;         // as in its Shape
    bool burst = false;                // its outline has been torn open, so it holds no pressure
    bool implicit = false;             // its springs are too stiff or too damped to be forces, and are rows
    bool was_folded = false;           // a triangle was inside out when that was last looked for
    bool proved_costly = false;        // solving its joints exactly has run over an island's budget
    mutable std::shared_ptr<const class Truss> truss;  // of a rigid one, made when its forces are first read
    JointId beam{};  // the link that it is the beam of. Its two points are then held, have no mass, and follow that
                     // link's ends
    std::vector<PlateElement> elements;
    std::optional<Crack> crack;
    double plate_frequency = 0;  // rad/s: of its elements' fastest vibration
    bool stiff_plate = false;    // that is too fast for them to be forces, and they are rows
    bool frozen = false;         // a stiff plate that is being stepped as a rigid body
    IslandHistory history;
    BodyProperties properties;

    const Elasticity& elasticity() const { return properties.material.joints; }
    double bulk() const { return burst || outline.empty() ? 0 : properties.material.bulk; }
    bool immobile() const { return pins == static_cast<int>(points.size()); }
    bool is_plate() const { return !elements.empty(); }
    bool is_beam() const { return beam != JointId::none; }
    // Where a field acts on a point's mass. A disc's points are only marks on it.
    int field_point(int point) const { return is_disc ? 0 : point; }
    double rest_length(const Joint& joint) const;
    // A point's weight in the pivot.
    double pivot_share(const Point& point) const {
        return rigid || pins == 0 ? point.mass / mass : point.held ? 1.0 / pins : 0;
    }
};

// Brings all that follows from a body's shape and properties up to date.
void derive(Body& body);

// In rad/s, in its present shape. It rises as the outline stretches.
double pressure_frequency(const Body& body);

bool is_driven(const Body& body);

// Whether its joints, were they rigid, would leave the points no way to bend.
bool is_braced(const Body& body);

// Brings `motion` up to date from the points. `elapsed`: the seconds since it last was, which tell the laps.
void update_motion(Body& body, double elapsed = 0);

// Puts a rigid body's points where its `motion` says.
void follow_motion(Body& body);
// And gives them their accelerations, from its own in m/s^2 and rad/s^2.
void follow_motion(Body& body, Vec2d acceleration, double angular);

// `angle`: roughly how far it has turned since the last time, in radians, which tells how many laps that was.
void turn_to(Motion& motion, Vec2d turn, double angle);

// Where a point would be if its body had its rest shape.
inline Vec2d rest_place(const Body& body, const Point& point) {
    return body.motion.pivot + rotated(point.arm, body.motion.turn);
}

// Shifts a body that has been reshaped back to the open side of the walls.
void keep_within(const Walls& walls, Body& body);

// Whether its outline or one of its triangles is inside out.
bool is_inverted(const Body& body);
double outline_area(const Body& body);
// How many more joints than points it has, which is about how many cells its mesh has; 0 if it is rigid.
std::ptrdiff_t loop_count(const Body& body);
std::vector<Vec2d> outline_points(const Body& body);

}  // namespace wobble::physics
