#include <wobble/scene/quantities.hpp>

#include <limits>
#include <numeric>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/scene/body_shape.hpp>

namespace wobble::scene {
namespace {

using Index = std::size_t;
constexpr double none = std::numeric_limits<double>::quiet_NaN();
using Values = std::vector<Vec2f> physics::State::*;

constexpr Values positions = &Frame::positions, velocities = &Frame::velocities, accelerations = &Frame::accelerations;

template <Subject subject, Values values>
Vec2d vector_of(const Frame& frame, Index i) {
    return subject == Subject::body ? mass_mean(frame, frame.topology->bodies[i], frame.*values)
                                    : (frame.*values)[i].template as<double>();
}

template <Subject subject>
std::vector<Quantity> motion() {
    return {
        {subject, "x", "m", "Position", [](const Frame& f, Index i) { return vector_of<subject, positions>(f, i).x; }},
        {subject, "y", "m", "Position", [](const Frame& f, Index i) { return vector_of<subject, positions>(f, i).y; }},
        {subject, "vx", "m/s", "Velocity",
         [](const Frame& f, Index i) { return vector_of<subject, velocities>(f, i).x; }},
        {subject, "vy", "m/s", "Velocity",
         [](const Frame& f, Index i) { return vector_of<subject, velocities>(f, i).y; }},
        {subject, "ax", "m/s²", "Acceleration",
         [](const Frame& f, Index i) { return vector_of<subject, accelerations>(f, i).x; }},
        {subject, "ay", "m/s²", "Acceleration",
         [](const Frame& f, Index i) { return vector_of<subject, accelerations>(f, i).y; }},
        {subject, "speed", "m/s", "The size of the velocity",
         [](const Frame& f, Index i) { return length(vector_of<subject, velocities>(f, i)); }},
    };
}

// Angular momentum over moment of inertia, about the centre of mass.
double spin(const Frame& frame, Index body) {
    const physics::BodyInfo& info = frame.topology->bodies[body];
    const Vec2d centre = mass_mean(frame, info, frame.positions), velocity = mass_mean(frame, info, frame.velocities);
    double momentum = 0, inertia = 0;
    for (Index i = info.points.first; i < info.points.end(); ++i) {
        const Vec2d arm = frame.positions[i].as<double>() - centre;
        momentum += frame.topology->masses[i] * cross(arm, frame.velocities[i].as<double>() - velocity);
        inertia += frame.topology->masses[i] * length_squared(arm);
    }
    return inertia > 0 ? momentum / inertia / degree : 0;
}

double area(const Frame& frame, Index body) {
    const physics::BodyInfo& info = frame.topology->bodies[body];
    if (info.points.count == 1 || info.is_disc) return std::numbers::pi * info.radius * info.radius;
    return signed_area<double>(outline_of(frame, info));
}

double kinetic(const Frame& frame, Index body) {
    const physics::Range points = frame.topology->bodies[body].points;
    double energy = 0;
    if (const physics::BodyInfo& info = frame.topology->bodies[body]; info.inertia > 0) {
        const double turning = spin(frame, body) * degree, speed = length(mass_mean(frame, info, frame.velocities));
        for (Index i = points.first; i < points.end(); ++i) energy += frame.topology->masses[i] * speed * speed / 2;
        return energy + info.inertia * turning * turning / 2;
    }
    for (Index i = points.first; i < points.end(); ++i)
        energy += frame.topology->masses[i] * length_squared(frame.velocities[i].as<double>()) / 2;
    return energy;
}

double mass_of(const Frame& frame, Index body) {
    const physics::Range points = frame.topology->bodies[body].points;
    return std::accumulate(&frame.topology->masses[points.first], &frame.topology->masses[points.first] + points.count,
                           0.0);
}

Vec2d momentum_of(const Frame& frame, Index body) {
    return vector_of<Subject::body, velocities>(frame, body) * mass_of(frame, body);
}

// About its centre of mass.
double angular_momentum(const Frame& frame, Index body) {
    const physics::BodyInfo& info = frame.topology->bodies[body];
    const Vec2d centre = mass_mean(frame, info, frame.positions);
    double inertia = 0;
    for (Index i = info.points.first; i < info.points.end(); ++i)
        inertia += frame.topology->masses[i] * length_squared(frame.positions[i].as<double>() - centre);
    return (info.inertia > 0 ? info.inertia : inertia) * spin(frame, body) * degree;
}

double all_angular_momentum(const Frame& frame, Index) {
    double sum = 0;
    for (Index body = 0; body < frame.bodies.size(); ++body)
        sum += angular_momentum(frame, body) +
               cross(vector_of<Subject::body, positions>(frame, body), momentum_of(frame, body));
    return sum;
}

// Of the points of a body from `first` to `end`; none unless it is a plate.
double greatest_stress(const Frame& frame, Index body, Index first, Index end) {
    const physics::BodyInfo& info = frame.topology->bodies[body];
    double most = info.cells.count > 0 ? 0 : none;
    for (Index i = first; info.cells.count > 0 && i < end; ++i)
        most = std::max<double>(most, std::abs(frame.stresses[info.first_stress + i - info.points.first]));
    return most;
}

physics::MechanismState mechanism_state(const Frame& frame, Index joint) {
    const std::int32_t index = frame.topology->joints[joint].mechanism;
    return index >= 0 ? frame.mechanisms[index] : physics::MechanismState{};
}

double tension(const Frame& frame, Index body) {
    const physics::Range joints = frame.topology->bodies[body].joints;
    double sum = 0;
    int count = 0;
    for (Index i = joints.first; i < joints.end(); ++i) {
        if (frame.topology->joints[i].role == physics::JointRole::limit) continue;
        sum += frame.joints[i].force;
        ++count;
    }
    return count > 0 ? sum / count : 0;
}

double joint_length(const Frame& frame, Index joint) {
    if (frame.topology->joints[joint].mechanism >= 0) return mechanism_state(frame, joint).coordinate;
    const std::vector<Vec2f> route = route_of(frame, frame.topology->joints[joint]);
    double sum = 0;
    for (Index i = 1; i < route.size(); ++i) sum += distance(route[i - 1].as<double>(), route[i].as<double>());
    return sum;
}

double strain(const Frame& frame, Index joint) {
    const double rest = frame.joints[joint].rest_length;
    return rest > 0 ? joint_length(frame, joint) / rest - 1 : 0;
}

double joint_angle(const Frame& frame, Index joint) {
    if (kind_of(frame, frame.topology->joints[joint]) != physics::JointKind::link)
        return mechanism_state(frame, joint).coordinate / degree;
    const auto [a, b] = ends_of(frame, frame.topology->joints[joint]);
    const Vec2d along = b.as<double>() - a.as<double>();
    return portable::atan2(along.x, -along.y) / degree;
}

Vec2d momentum(const Frame& frame) {
    Vec2d sum;
    for (Index i = 0; i < frame.velocities.size(); ++i)
        sum += frame.velocities[i].as<double>() * double{frame.topology->masses[i]};
    return sum;
}

template <bool physics::BodyState::*flag>
double count_of(const Frame& frame, Index) {
    return static_cast<double>(std::ranges::count(frame.bodies, true, flag));
}

std::vector<Quantity> make_table() {
    using enum Subject;
    using F = const Frame&;
    // clang-format off
    const std::vector<Quantity> of_bodies{
        {body, "angle", "deg", "Of its rest shape's best fit, unwrapped", [](F f, Index i) { return f.bodies[i].angle / degree; }},
        {body, "spin", "deg/s", "About its centre of mass", spin},
        {body, "area", "m²", "Inside its outline", area},
        {body, "kinetic", "J", "Of its motion and its spin", kinetic},
        {body, "normal_force", "N", "The size of the sum over its contacts", [](F f, Index i) { return length(f.bodies[i].normal_force.as<double>()); }},
        {body, "friction_force", "N", "The size of the sum over its contacts", [](F f, Index i) { return length(f.bodies[i].friction_force.as<double>()); }},
        {body, "tension", "N", "The mean over its joints, as in a rope", tension},
        {body, "momentum_x", "kg·m/s", "Its mass times its velocity", [](F f, Index i) { return momentum_of(f, i).x; }},
        {body, "momentum_y", "kg·m/s", "Its mass times its velocity", [](F f, Index i) { return momentum_of(f, i).y; }},
        {body, "angular_momentum", "kg·m²/s", "About its centre of mass", angular_momentum},
        {body, "pin_force", "N", "The size of the force that holds its pins", [](F f, Index i) { return length(f.bodies[i].pin_force.as<double>()); }},
        {body, "pin_force_x", "N", "That force, on the body", [](F f, Index i) { return double{f.bodies[i].pin_force.x}; }},
        {body, "pin_force_y", "N", "That force, on the body", [](F f, Index i) { return double{f.bodies[i].pin_force.y}; }},
        {body, "pin_torque", "N·m", "Of its pins on it, about their middle", [](F f, Index i) { return double{f.bodies[i].pin_torque}; }},
        {body, "stress", "Pa", "The greatest in a plate, by von Mises", [](F f, Index i) { return greatest_stress(f, i, f.topology->bodies[i].points.first, f.topology->bodies[i].points.end()); }},
    };
    const std::vector<Quantity> of_the_rest{
        {point, "stress", "Pa", "In a plate, by von Mises", [](F f, Index i) { return greatest_stress(f, owner_of(f, i), i, i + 1); }},
        {joint, "length", "m", "From end to end, over any pulleys", joint_length, "link"},
        {joint, "strain", "", "Length / rest length - 1", strain, "link"},
        {joint, "angle", "deg", "A link's direction from its first end, from straight down; or the second body's turn from the first's since load", joint_angle, "link hinge weld"},
        {joint, "travel", "m", "Of the second body along the axis since load", [](F f, Index i) { return double{mechanism_state(f, i).coordinate}; }, "slider"},
        {joint, "force", "N", "A link's tension at its first end, a gear's force on its teeth, or the size of the force that any other bears", [](F f, Index i) { return double{f.joints[i].force}; }},
        {joint, "force_x", "N", "On the second end", [](F f, Index i) { return double{force_on_second_end(f, i).x}; }, "link hinge weld slider"},
        {joint, "force_y", "N", "On the second end", [](F f, Index i) { return double{force_on_second_end(f, i).y}; }, "link hinge weld slider"},
        {joint, "torque", "N·m", "On the second body, with that of any spring, motor and limit", [](F f, Index i) { return double{mechanism_state(f, i).torque}; }},
        {sensor, "inside", "", "How many bodies overlap it", [](F f, Index i) { return static_cast<double>(f.sensors[i].inside); }},
        {sensor, "entered", "s", "When that count last left 0, between frames; empty until then", [](F f, Index i) { return f.sensors[i].entered.value_or(none); }},
        {sensor, "left", "s", "When it last came back to 0, likewise", [](F f, Index i) { return f.sensors[i].left.value_or(none); }},
        {world, "time", "s", "Since the start; also plain `time`", [](F f, Index) { return f.time; }},
        {world, "kinetic", "J", "Of every point", [](F f, Index) { return f.ledger.kinetic; }},
        {world, "potential", "J", "Zero at the origin", [](F f, Index) { return f.ledger.potential; }},
        {world, "elastic", "J", "In springs, plates and pressure, and in soft bodies as they bounce", [](F f, Index) { return f.ledger.elastic; }},
        {world, "energy", "J", "Kinetic + potential + elastic", [](F f, Index) { return f.ledger.energy(); }},
        {world, "work", "J", "Put in by the hand, pushes, motors, drives, laws, the lift of fluids, edits and moving solids", [](F f, Index) { return f.ledger.work; }},
        {world, "dissipated", "J", "By dampers, drag, friction, impacts, yielding and tearing", [](F f, Index) { return f.ledger.dissipated; }},
        {world, "drift", "J", "Energy + dissipated - work - starting energy: the solver's own error", [](F f, Index) { return f.ledger.drift(); }},
        {world, "momentum_x", "kg·m/s", "Of every point", [](F f, Index) { return momentum(f).x; }},
        {world, "momentum_y", "kg·m/s", "Of every point", [](F f, Index) { return momentum(f).y; }},
        {world, "angular_momentum", "kg·m²/s", "About the origin", all_angular_momentum},
        {world, "contacts", "", "That bear a load", [](F f, Index) { return static_cast<double>(f.contacts); }},
        {world, "penetration", "m", "Of the deepest contact", [](F f, Index) { return double{f.penetration}; }},
        {world, "inverted", "", "Bodies that are inside out", count_of<&physics::BodyState::inverted>},
        {world, "approximate", "", "Bodies that were not solved to the tolerance in this frame", count_of<&physics::BodyState::approximate>},
    };
    // clang-format on
    std::vector<Quantity> table;
    for (const std::vector<Quantity>& part : {motion<body>(), of_bodies, motion<point>(), of_the_rest})
        table.insert(table.end(), part.begin(), part.end());
    return table;
}

}  // namespace

std::span<const Quantity> quantities() {
    static const std::vector<Quantity> table = make_table();
    return table;
}

}  // namespace wobble::scene
