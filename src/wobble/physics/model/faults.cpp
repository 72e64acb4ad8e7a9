#include <wobble/physics/model/faults.hpp>

namespace wobble::physics {
namespace {

bool is_finite(Vec2d v) { return std::isfinite(v.x) && std::isfinite(v.y); }
bool is_positive(double value) { return value > 0 && value != never; }

// The cause of the first rule that does not hold.
std::string first_broken(std::initializer_list<std::pair<bool, const char*>> rules) {
    for (const auto& [holds, cause] : rules) {
        if (!holds) return cause;
    }
    return {};
}

std::string fault_in(const Shape& shape) {
    const auto is_point = [&](int index) { return index >= 0 && index < std::ssize(shape.points); };
    const auto has_ends = [&](const ShapeJoint& joint) {
        return is_point(joint.a) && is_point(joint.b) && joint.a != joint.b;
    };
    const auto has_points = [&](const auto& indices) { return std::ranges::all_of(indices, is_point); };
    return first_broken({
        {!shape.points.empty(), "the shape has no points"},
        {std::ranges::all_of(shape.points, is_finite), "a point of the shape is not finite"},
        {shape.mass_shares.empty() || shape.mass_shares.size() == shape.points.size(),
         "the shape needs a mass share for each point, or none"},
        {shape.outline.empty() || shape.outline.size() >= 3, "an outline needs at least 3 points"},
        {has_points(shape.outline), "the outline lists a point that the shape lacks"},
        {std::ranges::all_of(shape.joints, has_ends), "a joint of the shape does not join two of its points"},
        {std::ranges::all_of(shape.triangles, has_points) && std::ranges::all_of(shape.elements, has_points),
         "a triangle lists a point that the shape lacks"},
        {!shape.is_disc || (is_positive(shape.radius) && is_positive(shape.gyration)),
         "a disc needs a radius and an inertia above 0"},
    });
}

std::string fault_in(const Law& law, std::span<const std::string_view> variables) {
    for (const std::string& name : law.formula.names()) {
        if (std::ranges::count(variables, name) == 0 && !law.values.contains(name))
            return "the law has no value for '" + name + "'";
    }
    return {};
}

}  // namespace

std::string fault_in(const BodyDef& body) {
    if (std::string fault = fault_in(body.shape); !fault.empty()) return fault;
    if (!is_finite(body.at) || !is_finite(body.velocity) || !is_finite({body.angle, body.spin}))
        return "the body's place or motion is not finite";
    return fault_in(body.properties, !body.shape.elements.empty());
}

std::string fault_in(const BodyProperties& properties, bool is_plate) {
    const Material& material = properties.material;
    const auto [young, poisson, thickness] = material.elastic;
    return first_broken({
        {is_positive(properties.mass), "the mass must be finite, and above 0"},
        {material.joints.stiffness >= 0 && material.joints.damping >= 0, "stiffness and damping must be 0 or more"},
        {!is_plate || (is_positive(young) && is_positive(thickness)),
         "an elastic plate needs a Young's modulus and a thickness above 0"},
        {!is_plate || (poisson > -1 && poisson <= 0.5), "Poisson's ratio must be above -1, and 0.5 at most"},
    });
}

std::string fault_in(const Model& model, const JointDef& joint) {
    for (int end = 0; end < 2; ++end) {
        const Place place = model.place(joint.ends[end]);
        if (!place && (joint.ends[end] != PointId::none || !joint.anchors[end]))
            return "an end of the joint is not in the world";
        if (place && model.bodies[place.body].is_beam()) return "a joint cannot end on a beam";
        if (!is_finite(joint.anchors[end].value_or(Vec2d{}))) return "an anchor is not finite";
    }
    const auto is_disc = [&](BodyId id) {
        return index_of(model.bodies, id) >= 0 && model.bodies[index_of(model.bodies, id)].is_disc;
    };
    const bool is_one_place =
        joint.ends[0] == joint.ends[1] &&
        (joint.ends[0] == PointId::none || (joint.anchors[0] == joint.anchors[1] && joint.wheels.empty()));
    const std::string fault = first_broken({
        {!is_one_place, "the joint's two ends are the same"},
        {std::ranges::all_of(joint.wheels, is_disc), "a link can run only over discs that are in the world"},
        {joint.wheels.size() < 1000, "a link can run over 999 discs at most"},
        {is_finite(joint.axis) && joint.axis != Vec2d{}, "a slider's axis needs a direction"},
    });
    return fault.empty() ? fault_in(joint.properties) : fault;
}

std::string fault_in(const JointProperties& properties) {
    const Freedom& freedom = properties.freedom;
    const std::string fault = first_broken({
        {properties.elasticity.stiffness >= 0 && properties.elasticity.damping >= 0 && freedom.stiffness >= 0 &&
             freedom.damping >= 0,
         "stiffness and damping must be 0 or more"},
        {freedom.stiffness != rigid, "a hinge's or a slider's stiffness must be finite"},
        {std::isfinite(freedom.rest), "a hinge's or a slider's spring must rest somewhere finite"},
        {freedom.least <= freedom.most, "the least limit is above the most"},
        {!freedom.motor || (std::isfinite(freedom.motor->speed) && freedom.motor->strength >= 0),
         "a motor needs a finite speed, and a strength of 0 or more"},
        {std::isfinite(properties.ratio), "a gear's ratio must be finite"},
        {properties.break_force > 0 && properties.break_torque > 0, "a joint must break at more than 0"},
    });
    return fault.empty() ? fault_in(properties.law, link_variables) : fault;
}

std::string fault_in(const SolidDef& solid) {
    for (const SolidPart& part : solid.parts) {
        const std::size_t fewest = part.kind == SolidPart::Kind::circle  ? 1
                                   : part.kind == SolidPart::Kind::curve ? 2
                                                                         : 3;
        if (part.points.size() < fewest) return "a part of the solid has too few points";
        if (!std::ranges::all_of(part.points, is_finite)) return "a point of the solid is not finite";
    }
    return is_finite(solid.at) && is_finite({solid.angle, solid.spin}) ? "" : "the solid's place or spin is not finite";
}

std::string fault_in(const ForceDef& force) {
    for (const Law& law : force.on_each) {
        if (std::string fault = fault_in(law, body_variables); !fault.empty()) return fault;
        if (law && force.between) return "a force is either on bodies or between them";
    }
    return fault_in(force.between, pair_variables);
}

std::string fault_in(const FluidDef& fluid) {
    return fluid.density >= 0 && fluid.drag >= 0 && is_finite({fluid.density, fluid.drag})
               ? fault_in(fluid.box)
               : "a fluid's density and drag must be finite, and 0 or more";
}

std::string fault_in(const Aabbd& box) {
    return is_finite(box.low) && is_finite(box.high) && box.low.x <= box.high.x && box.low.y <= box.high.y
               ? ""
               : "the box is empty, or is not finite";
}

}  // namespace wobble::physics
