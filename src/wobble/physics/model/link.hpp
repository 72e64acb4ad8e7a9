#pragma once

#include <wobble/geometry/tangent.hpp>
#include <wobble/physics/definitions.hpp>
#include <wobble/physics/model/neighbourhood.hpp>
#include <wobble/physics/solver/nodes.hpp>

namespace wobble::physics {

struct Model;

// In newtons, or newton metres about a hinge.
struct LinkLoad {
    double pull = 0;   // by a spring or a law that is a force
    double force = 0;  // with its rows. Tension is positive; for any other kind of joint it is the size of the reaction
};

// A rope cannot slip on a wheel, so each stretch of it between wheels keeps its own length.
struct Span : LinkLoad {
    std::array<PointId, 2> wheels{};  // their centres; none for the link's own end
    std::array<double, 2> radii{};    // as for a Tangent
    Vec2d direction;                  // a recent one
    double datum = 0;                 // m: Tangent::rope_between() from that direction, at the link's first length
};

// A joint that was added on its own. Its coordinate is a length, a hinge's angle or a slider's travel, and its
// `elasticity` acts on that.
struct Link : LinkLoad {
    JointId id{};
    std::array<PointId, 2> ends{};  // the points nearest to them; none for the world
    std::array<Vec2d, 2> offsets;   // m from those, in the Shape; or a place in the world
    JointKind kind = JointKind::link;
    JointProperties properties;
    double first_length = 0;    // its coordinate when it was added
    double first_twist = 0;     // rad: the second end's angle less the first's, then
    double plastic_offset = 0;  // m
    double drive_lead = 0;      // rad
    Vec2d axis;
    std::array<double, 2> angles{};  // rad: of its ends lately, which tells the laps of one on a soft body
    std::vector<Span> spans;         // empty unless it runs over wheels
    Vec2d reaction;                  // N on the second end, but for a link
    double torque = 0;               // N m, likewise
    BodyId beam{};
    bool torn = false;
    bool implicit = false;  // as in a Body

    // Without its drive and plastic offset.
    double plain_length() const {
        return properties.length.value_or(first_length) * properties.elasticity.rest_length_ratio +
               properties.freedom.rest;
    }
    // Of its rope: each is as stiff as makes the whole right.
    int span_count() const { return std::max(static_cast<int>(spans.size()), 1); }
    LinkLoad& load(int span) { return spans.empty() ? static_cast<LinkLoad&>(*this) : spans[span]; }
    const LinkLoad& load(int span) const { return spans.empty() ? static_cast<const LinkLoad&>(*this) : spans[span]; }
    // Between two points, and nothing more.
    bool is_plain() const {
        return kind == JointKind::link && spans.empty() && offsets == std::array<Vec2d, 2>{} &&
               ends[0] != PointId::none && ends[1] != PointId::none;
    }
    // Whether it has a spring, a damper or a law that acts as a force.
    bool pulls() const {
        const Elasticity& spring = properties.elasticity;
        return (spring.stiffness != rigid && !implicit &&
                (kind == JointKind::link || spring.stiffness > 0 || spring.damping > 0));
    }
    bool can_break() const { return properties.break_force != never || properties.break_torque != never; }
};

// Its ends must be in the model.
Link link_from(const Model& model, const JointDef& joint);
// Keeps only what applies to its kind, and puts a hinge's or a slider's spring in `elasticity`.
JointProperties fitted_to(const Link& link, JointProperties properties);

// Where an end is from its body's pivot, at rest; and whether it follows several of that body's points.
Vec2d rest_arm(const Model& model, const Link& link, int end);
bool needs_site(const Model& model, const Link& link, int end);
Placement placement_of(const Model& model, const Link& link, int end);
double coordinate_of(const Model& model, const Link& link);
double rest_length(const Link& link, double time);
// Of one span, or of the whole if it has none.
double stretch_of(const Model& model, const Link& link, int span, double time);
Tangent tangent_of(const Model& model, const Link& link, const Span& span);
// Counts a rope's angles from where it points now.
void rebase_spans(const Model& model, Link& link);

// Adds, changes or removes the body that is its beam. The model's bodies may move in memory.
void update_beam(Model& model, Link& link);

// The length of a link's path over its pulleys, between ends at a and b.
double path_length(const JointProperties& properties, Vec2d a, Vec2d b);

}  // namespace wobble::physics
