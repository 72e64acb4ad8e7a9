#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include <wobble/physics/definitions.hpp>

// A World at one instant, as plain data that needs no solver to read.
namespace wobble::physics {

struct Range {
    std::uint32_t first = 0, count = 0;

    std::uint32_t end() const { return first + count; }
    bool operator==(const Range&) const = default;
};

struct BodyInfo {
    BodyId id{};
    BodyId origin{};  // the added body that this one is, or is a piece of
    Range points;     // into the per-point arrays
    Range joints;     // into Topology::joints
    Range outline;    // into Topology::outlines
    float radius = 0;
    bool rigid = false;              // its rigid joints leave it no way to bend
    float inertia = 0;               // kg m^2 about its centre of mass, if it is rigid; 0 means that of its points
    bool is_disc = false;            // a circle of `radius` about its first point
    JointId beam{};                  // the link that it is the beam of, if it is one
    Range cells;                     // of an elastic plate: into Topology::cells
    std::uint32_t first_stress = 0;  // likewise, of its first point, in State::stresses
};

struct JointInfo {
    JointId id{};
    std::array<std::uint32_t, 2> ends{};  // into the per-point arrays
    JointRole role = JointRole::edge;
    bool slack = false;
    float stiffness = 0;          // N/m; infinite if rigid
    float damping = 0;            // N s/m
    Range pulleys;                // into Topology::pulleys
    std::int32_t mechanism = -1;  // into Topology::mechanisms; -1 if it is a plain link between two points
};

// What more there is to a joint that is not a plain link. An end on the world has the other end's point in `ends`.
struct MechanismInfo {
    struct Wheel {
        std::uint32_t centre = 0;  // into the per-point arrays
        float radius = 0;          // m; negative if the link goes round it clockwise
    };

    JointKind kind = JointKind::link;
    std::array<bool, 2> on_world{};
    bool has_motor = false;
    float least = 0, most = 0;  // as in its Freedom
    float ratio = 0;
    std::vector<Wheel> wheels;
};

struct FluidInfo {
    FluidId id{};
    Aabbd box;
};

struct SensorInfo {
    SensorId id{};
    Aabbd box;
};

struct SolidInfo {
    SolidId id{};
    std::vector<SolidPart> parts;
};

// What stays the same from frame to frame. States share it until an edit or a tear changes it.
struct Topology {
    std::vector<BodyInfo> bodies;  // in order of id
    std::vector<PointId> point_ids;
    std::vector<float> masses;  // kg
    std::vector<std::uint8_t> pinned;
    std::vector<JointInfo> joints;        // each body's own, then `links`
    Range links;                          // the joints that were added on their own, in order of id
    std::vector<std::uint32_t> outlines;  // into the per-point arrays, counter-clockwise
    std::vector<Vec2f> pulleys;
    std::vector<SolidInfo> solids;  // in order of id
    Walls walls;
    Vec2d gravity;
    std::vector<MechanismInfo> mechanisms;
    std::vector<std::array<std::uint32_t, 3>> cells;  // into the per-point arrays
    std::vector<FluidInfo> fluids;                    // in order of id
    std::vector<SensorInfo> sensors;                  // likewise
};

struct BodyState {
    float angle = 0;       // rad: of the rest shape's best fit, unwrapped
    Vec2f normal_force;    // N: the sum over its contacts, as a mean over the frame
    Vec2f friction_force;  // N: likewise
    bool asleep = false;
    bool inverted = false;     // its outline or one of its triangles has negative area
    bool approximate = false;  // it was not solved to the tolerance in this frame
    Vec2f pin_force;           // N: what holds its pinned and driven points
    float pin_torque = 0;      // N m: likewise, about their middle
};

struct JointState {
    float force = 0;        // N; tension is positive
    float rest_length = 0;  // m, with any drive and yielding
};

struct MechanismState {
    std::array<Vec2f, 2> ends;
    Vec2f axis;            // of a slider; the first end's own x axis for a hinge or a weld
    float coordinate = 0;  // a link's length, a hinge's or weld's angle in radians, or a slider's travel
    Vec2f force;           // N, on the second end
    float torque = 0;      // N m, likewise
};

struct SensorState {
    int inside = 0;                       // bodies that overlap it
    std::optional<double> entered, left;  // s: when that count last left 0, and reached it
};

struct SolidPose {
    Vec2f at;
    float angle = 0;
};

// Two things that pressed on each other in some substep of the frame.
struct Touch {
    BodyId body{};
    BodyId other{};     // above `body`; none for scenery
    SolidId solid{};    // none for another body or a wall
    Vec2f at;           // m
    Vec2f normal;       // the way `body` was pushed
    float impulse = 0;  // N s
};

// In joules. Potential energy is zero at the origin.
struct Ledger {
    double kinetic = 0, potential = 0, elastic = 0;
    double work = 0;        // by the hand, pushes, motors, drives, moving solids and edits
    double dissipated = 0;  // by dampers, drag, friction, impacts, yielding and tearing
    double initial = 0;     // the energy at World::start()

    double energy() const { return kinetic + potential + elastic; }
    double drift() const { return energy() + dissipated - work - initial; }
};

struct Hand {
    PointId point = PointId::none;  // none while nothing is held
    Vec2f target;
};

// A vertex against an edge, whose ends take the shares 1 - t and t of the push.
struct ContactDetail {
    static constexpr std::uint32_t scenery = ~0U;
    std::uint32_t vertex = scenery;                       // into the per-point arrays
    std::array<std::uint32_t, 2> edge{scenery, scenery};  // likewise
    Vec2f at, normal;                                     // the normal is the way the vertex is pushed
    float t = 0;
    float force = 0, friction = 0;  // N, along the normal and along perp(normal)
    SolidId solid{};                // none for another body or a wall
};

// What only overlays need.
struct Details {
    std::vector<ContactDetail> contacts;
    std::vector<std::uint32_t> guarded_joints;                    // into Topology::joints: at a length limit
    std::vector<std::array<std::uint32_t, 3>> guarded_triangles;  // points: at the least area
    std::vector<Vec2f> pin_forces;  // N, per point: what holds it, if it is a soft body's and is pinned
    float grid_cell = 0;            // m: the side of a broad-phase cell
};

struct State {
    std::int64_t frame = 0;
    double time = 0;  // s
    std::shared_ptr<const Topology> topology;
    std::vector<Vec2f> positions, velocities, accelerations;  // per point, all at `time`
    std::vector<BodyState> bodies;                            // as Topology::bodies
    std::vector<JointState> joints;                           // as Topology::joints
    std::vector<SolidPose> solids;                            // as Topology::solids
    std::vector<MechanismState> mechanisms;                   // as Topology::mechanisms
    std::vector<SensorState> sensors;                         // as Topology::sensors
    std::vector<float> stresses;  // Pa at each point of each plate: von Mises's, negative where it is squeezed
    std::vector<Touch> touches;   // one a pair
    Ledger ledger;
    Hand hand;
    int contacts = 0;                        // that bear a load
    float penetration = 0;                   // m: the deepest of them
    std::shared_ptr<const Details> details;  // only when asked for
};

}  // namespace wobble::physics
