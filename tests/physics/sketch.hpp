#pragma once

#include <cstdlib>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/geometry/random.hpp>

#include "support.hpp"

// Small random scenes as plain data, and the twins of one that physics says must move alike.
// No call has two random arguments, so that a seed is the same scene with every compiler.
namespace wobble::physics::testing {

inline int setting(const char* name, int otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::atoi(value) : otherwise;
}

struct Sketch {
    struct Tie {
        std::array<int, 2> bodies;  // the first may be -1, for the world
        std::array<int, 2> points;
        JointDef joint;  // without its ends
    };

    WorldSettings settings{.sleep = false};
    std::vector<BodyDef> bodies;
    std::vector<SolidDef> solids;
    std::vector<Tie> ties;
    std::vector<FluidDef> fluids;
    Law attraction;   // between all the bodies
    double size = 1;  // m: of a typical body
    int frames = 0;
    bool isolated = false;  // nothing outside acts on it
    bool lossless = false;  // nothing in it makes heat

    World world() const {
        World made(settings);
        std::vector<AddedBody> added;
        ForceDef force{.between = attraction};
        for (const BodyDef& body : bodies) force.bodies.push_back(added.emplace_back(made.add_body(body)).id);
        for (const SolidDef& solid : solids) made.add_solid(solid);
        for (const FluidDef& fluid : fluids) made.add_fluid(fluid);
        if (attraction) made.add_force(force);
        for (Tie tie : ties) {
            for (int end = 0; end < 2; ++end) {
                if (tie.bodies[end] >= 0) tie.joint.ends[end] = added[tie.bodies[end]].first_point + tie.points[end];
            }
            EXPECT_NE(made.add_joint(tie.joint), JointId::none) << made.error();
        }
        return made;
    }
};

// Masses run from grams to tonnes, and sizes from millimetres to tens of metres.
class Sketcher {
public:
    explicit Sketcher(std::uint64_t seed) : random_(seed) {
        sketch_.size = decades(3e-3, 30);
        sketch_.isolated = pick(3) == 0;
        sketch_.lossless = pick(4) == 0;
        mass_ = decades(0.03, 30);
        time_ = std::sqrt(sketch_.size / g);
        sketch_.frames = std::clamp(static_cast<int>(5 * time_ * sketch_.settings.rate), 8, 120);
        if (sketch_.isolated) sketch_.settings.gravity = {};
        if (!sketch_.isolated) add_scenery();
        for (int cell = 0, count = 2 + pick(4); cell < count; ++cell) add_body(cell);
        for (int i = pick(4) - 1; i > 0; --i) add_link();
        if (!sketch_.lossless && pick(2) == 0) add_mechanism();
        if (!sketch_.isolated && pick(5) == 0) add_fluid();
        if (pick(8) == 0) {
            const double strength = decades(0.01, 0.1) * sketch_.size * sketch_.size * g / mass_;
            sketch_.attraction = law("G * m1 * m2 / (r^2 + core^2)", {{"G", strength}, {"core", sketch_.size}});
        }
    }

    const Sketch& sketch() const { return sketch_; }

private:
    int pick(int count) { return random_.integer(0, count - 1); }
    double decades(double low, double high) {
        return portable::exp(random_.range(portable::log(low), portable::log(high)));
    }
    Surface surface() {
        if (sketch_.lossless) return {.friction = 0, .bounce = 1};
        return {.friction = pick(4) == 0 ? 0 : random_.range(0, 1), .bounce = pick(2) == 0 ? random_.range(0, 1) : 0};
    }

    void add_scenery() {
        const double size = sketch_.size;
        sketch_.settings.walls = {.left = -2.6 * size, .right = 2.6 * size, .bottom = 0, .surface = surface()};
        if (pick(2) == 0) return;
        const double x = random_.range(-1.5, 1.5) * size;
        SolidDef solid = slab(Vec2d{1.5, 0.3} * size, {x, 0}, random_.range(-0.4, 0.4));
        if (pick(3) == 0) solid.parts = {{SolidPart::Kind::circle, {{0, 0}}, 0.45 * size}};
        if (pick(3) == 0) {
            solid.parts = {
                {SolidPart::Kind::curve, {{-size, 0.5 * size}, {0, 0.2 * size}, {size, 0.4 * size}}, 0.03 * size}};
            solid.angle = 0;
        }
        solid.surface = surface();
        sketch_.solids.push_back(solid);
    }

    void add_fluid() {
        const double size = sketch_.size, density = mass_ * decades(0.01, 1) / (size * size);
        sketch_.fluids.push_back({{Vec2d{-3, -1} * size, Vec2d{3, random_.range(0.3, 1.5)} * size},
                                  density,
                                  sketch_.lossless ? 0 : random_.range(0, 2) / time_});
    }

    enum Kind : std::uint8_t { point, triangle, crate, plank, ell, disc, rope, ring, jelly, plate, kinds };

    // Each fits in a circle of this diameter.
    static Shape shape(int kind, double size) {
        const std::vector<Vec2d> outline{{-0.35, -0.35}, {0.35, -0.35}, {0.35, -0.1},
                                         {-0.1, -0.1},   {-0.1, 0.35},  {-0.35, 0.35}};
        std::vector<Vec2d> corners;
        for (const Vec2d corner : outline) corners.push_back(corner * size);
        switch (kind) {
            case point:
                return shapes::point(size / 2);
            case triangle:
                return shapes::triangle(0.85 * size);
            case crate:
                return shapes::box(Vec2d{0.8, 0.6} * size);
            case plank:
                return shapes::box(Vec2d{0.98, 0.1} * size);
            case ell:
                return shapes::polygon(corners);
            case disc:
                return shapes::disc(size / 2);
            case plate:
                return shapes::elastic_plate(shapes::box(Vec2d{0.8, 0.4} * size).points, 0.2 * size);
            case rope:
                return shapes::rope({-size / 2, 0}, {size / 2, 0}, 5);
            case ring:
                return shapes::blob(size / 2, 10);
            default:
                return shapes::box(Vec2d{0.8, 0.4} * size, 0.4 * size);
        }
    }

    // Each starts in a cell of its own, and heads for the middle.
    void add_body(int cell) {
        const double size = sketch_.size;
        const int kind = pick(sketch_.lossless ? rope : kinds), column = cell % 3, row = cell / 3;
        BodyDef body{shape(kind, size * random_.range(0.5, 1.2)), Vec2d{1.4 * column - 1.4, 1.2 + 1.4 * row} * size};
        body.angle = random_.range(0, 2 * pi);
        const Vec2d aim = Vec2d{random_.range(-0.6, 0.6), random_.range(0.8, 1.8)} * size;
        body.velocity = (aim - body.at) * (decades(0.3, 3) / time_);
        body.spin = random_.range(-2, 2) / time_;
        const double mass = body.properties.mass = mass_ * decades(1.0 / 30, 30);
        Material& material = body.properties.material;
        material.surface = surface();
        // A ball cannot turn, so friction on it would take angular momentum away.
        if (kind == point && sketch_.isolated) material.surface.friction = 0;
        if (kind > rope || (kind == triangle && !sketch_.lossless && pick(2) == 0)) {
            material.joints.stiffness = mass * decades(100, 3000) / (time_ * time_);
            material.settle = random_.range(0, 5) / time_;
            material.bulk = kind == ring ? material.joints.stiffness : 0;
        }
        if (kind == plate) {
            material.elastic = {
                .young = 3 * material.joints.stiffness, .poisson = random_.range(0, 0.45), .thickness = 1};
            material.joints.stiffness = rigid;
        }
        kinds_.push_back(kind);
        if (!sketch_.isolated && kind > point && kind <= rope && pick(6) == 0) body.properties.pinned = {0};
        sketch_.bodies.push_back(body);
    }

    Sketch::Tie any_pair() {
        const int count = static_cast<int>(sketch_.bodies.size()), a = pick(count),
                  b = (a + 1 + pick(count - 1)) % count;
        const auto point_of = [&](int body) {
            return pick(static_cast<int>(sketch_.bodies[body].shape.points.size()));
        };
        return {{a, b}, {point_of(a), point_of(b)}, {.properties = {.collides = true}}};
    }

    double lighter(const Sketch::Tie& tie) const {
        return std::min(sketch_.bodies[tie.bodies[0]].properties.mass, sketch_.bodies[tie.bodies[1]].properties.mass);
    }

    // Between one of its points and its origin.
    Vec2d somewhere_on(const Sketch::Tie& tie, int end) {
        return sketch_.bodies[tie.bodies[end]].shape.points[tie.points[end]] * random_.range(0, 1);
    }

    void add_link() {
        Sketch::Tie tie = any_pair();
        Elasticity& elasticity = tie.joint.properties.elasticity;
        const double stiffness = lighter(tie) * decades(1, 300) / (time_ * time_);
        if (sketch_.lossless || pick(2) == 0) elasticity.stiffness = stiffness;
        elasticity.slack = pick(3) == 0;
        for (int end = 0; end < 2; ++end) {
            if (pick(3) == 0) tie.joint.anchors[end] = somewhere_on(tie, end);
        }
        if (pick(5) == 0) {
            const double cubic = stiffness / (sketch_.size * sketch_.size);
            tie.joint.properties.law = law("k * x + b * x^3", {{"k", stiffness / 10}, {"b", cubic}});
        } else if (!sketch_.isolated && !sketch_.lossless && pick(4) == 0) {
            // Below the bodies, so that it starts clear of them.
            tie.bodies[0] = -1;
            tie.joint.anchors[0] = Vec2d{sketch_.bodies[tie.bodies[1]].at.x + 0.3 * sketch_.size, 0.1 * sketch_.size};
            tie.joint.properties.beam = {0.05 * sketch_.size, surface()};
        }
        sketch_.ties.push_back(tie);
    }

    // On the second body, which may be soft. The first is rigid, or the world.
    void add_mechanism() {
        Sketch::Tie tie = any_pair();
        if (kinds_[tie.bodies[1]] == point || kinds_[tie.bodies[1]] == rope) return;
        const BodyDef &first = sketch_.bodies[tie.bodies[0]], &second = sketch_.bodies[tie.bodies[1]];
        JointDef& joint = tie.joint;
        joint.kind = static_cast<JointKind>(1 + pick(sketch_.isolated ? 3 : 4));
        const double arm = joint.kind == JointKind::slider ? 1 : sketch_.size, mass = lighter(tie) * arm * arm;
        const double unit = sketch_.size / arm;  // m or rad
        joint.anchors[1] = somewhere_on(tie, 1);
        joint.anchors[0] = second.at + rotated(*joint.anchors[1], portable::direction(second.angle));
        const bool holds = kinds_[tie.bodies[0]] > triangle && kinds_[tie.bodies[0]] < rope;
        if (!holds && sketch_.isolated) return;
        if (holds) {
            joint.anchors[0] = rotated(*joint.anchors[0] - first.at, portable::direction(-first.angle));
        } else {
            tie.bodies[0] = -1;
            if (joint.kind == JointKind::gear) joint.kind = JointKind::hinge;
        }
        joint.axis = portable::direction(random_.range(0, pi));
        joint.properties.ratio = random_.range(-2, 2);
        Freedom& freedom = joint.properties.freedom;
        if (pick(2) == 0) {
            freedom.least = -random_.range(0, 1) * unit;
            freedom.most = random_.range(0, 1) * unit;
        }
        if (pick(2) == 0) freedom.stiffness = mass * decades(0.1, 30) / (time_ * time_);
        if (pick(3) == 0) freedom.damping = mass * decades(0.01, 1) / time_;
        if (pick(3) == 0) freedom.motor = {random_.range(-1, 1) * unit / time_, mass * unit / (time_ * time_)};
        sketch_.ties.push_back(tie);
    }

    std::vector<int> kinds_;  // as the bodies
    Random random_;
    Sketch sketch_;
    double mass_ = 1, time_ = 1;  // kg, s
};

inline Sketch refined(Sketch sketch, int times) {
    sketch.settings.refinement = times;
    return sketch;
}

// In x. The walls are their own image.
inline Sketch mirrored(Sketch sketch) {
    const auto flip = [](Vec2d& v) { v.x = -v.x; };
    for (BodyDef& body : sketch.bodies) {
        std::ranges::for_each(body.shape.points, flip);
        std::ranges::reverse(body.shape.outline);
        for (std::array<int, 3>& triangle : body.shape.triangles) std::swap(triangle[1], triangle[2]);
        for (std::array<int, 6>& e : body.shape.elements) e = {e[0], e[2], e[1], e[5], e[4], e[3]};
        flip(body.at);
        flip(body.velocity);
        body.angle = -body.angle;
        body.spin = -body.spin;
    }
    for (SolidDef& solid : sketch.solids) {
        flip(solid.at);
        std::ranges::for_each(solid.parts[0].points, flip);
        solid.angle = -solid.angle;
    }
    for (Sketch::Tie& tie : sketch.ties) {
        for (std::optional<Vec2d>& anchor : tie.joint.anchors) {
            if (anchor) flip(*anchor);
        }
        flip(tie.joint.axis);
        if (tie.joint.kind != JointKind::hinge) continue;
        Freedom& freedom = tie.joint.properties.freedom;
        freedom.least = -std::exchange(freedom.most, -freedom.least);
        if (freedom.motor) freedom.motor->speed *= -1;
    }
    return sketch;
}

// Under the same gravity, so that times go as the root of the lengths.
inline Sketch scaled(Sketch sketch, double lengths, double masses) {
    const double times = std::sqrt(lengths), stiffnesses = masses / lengths;
    sketch.size *= lengths;
    sketch.settings.rate /= times;
    for (std::optional<double>* wall : {&sketch.settings.walls.left, &sketch.settings.walls.right}) {
        if (*wall) **wall *= lengths;
    }
    for (BodyDef& body : sketch.bodies) {
        for (Vec2d& point : body.shape.points) point *= lengths;
        body.shape.radius *= lengths;
        body.shape.gyration *= lengths;
        body.shape.area *= lengths * lengths;
        body.at *= lengths;
        body.velocity *= times;
        body.spin /= times;
        body.properties.mass *= masses;
        body.properties.material.joints.stiffness *= stiffnesses;
        body.properties.material.bulk *= stiffnesses;
        body.properties.material.elastic.young *= stiffnesses;
        body.properties.material.settle /= times;
    }
    for (SolidDef& solid : sketch.solids) {
        solid.at *= lengths;
        solid.parts[0].radius *= lengths;
        for (Vec2d& point : solid.parts[0].points) point *= lengths;
    }
    const auto scale = [](Law& of, const char* name, double factor) {
        if (of) std::get<double>(of.values.at(name)) *= factor;
    };
    for (Sketch::Tie& tie : sketch.ties) {
        for (std::optional<Vec2d>& anchor : tie.joint.anchors) {
            if (anchor) *anchor *= lengths;
        }
        JointProperties& properties = tie.joint.properties;
        properties.elasticity.stiffness *= stiffnesses;
        properties.beam.width *= lengths;
        scale(properties.law, "k", stiffnesses);
        scale(properties.law, "b", stiffnesses / (lengths * lengths));
        Freedom& freedom = properties.freedom;
        const double travels = tie.joint.kind == JointKind::slider ? lengths : 1, energies = masses * lengths;
        freedom.least *= travels;
        freedom.most *= travels;
        freedom.stiffness *= energies / (travels * travels);
        freedom.damping *= energies * times / (travels * travels);
        if (freedom.motor)
            freedom.motor = {freedom.motor->speed * travels / times, freedom.motor->strength * energies / travels};
    }
    for (FluidDef& fluid : sketch.fluids) {
        fluid = {{fluid.box.low * lengths, fluid.box.high * lengths},
                 fluid.density * masses / (lengths * lengths),
                 fluid.drag / times};
    }
    scale(sketch.attraction, "G", lengths * lengths / masses);
    scale(sketch.attraction, "core", lengths);
    return sketch;
}

// Each body is moved, turned and sped up by up to this share, and its frequencies change by a few times as much.
inline Sketch nudged(Sketch sketch, double share, Random& random) {
    for (BodyDef& body : sketch.bodies) {
        body.at += Vec2d{random.range(-share, share), random.range(-share, share)} * sketch.size;
        body.angle += random.range(-share, share);
        body.velocity *= 1 + random.range(-share, share);
        const double stiffer = 1 + 6 * random.range(-share, share);
        body.properties.material.joints.stiffness *= stiffer;
        body.properties.material.elastic.young *= stiffer;
    }
    return sketch;
}

}  // namespace wobble::physics::testing
