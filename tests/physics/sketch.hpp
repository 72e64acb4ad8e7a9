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
        std::array<int, 2> bodies, points;
        JointProperties properties;
    };

    WorldSettings settings{.sleep = false};
    std::vector<BodyDef> bodies;
    std::vector<SolidDef> solids;
    std::vector<Tie> ties;
    double size = 1;  // m: of a typical body
    int frames = 0;
    bool isolated = false;  // nothing outside acts on it
    bool lossless = false;  // nothing in it makes heat

    World world() const {
        World made(settings);
        std::vector<PointId> firsts;
        for (const BodyDef& body : bodies) firsts.push_back(made.add_body(body).first_point);
        for (const SolidDef& solid : solids) made.add_solid(solid);
        for (const Tie& tie : ties) {
            made.add_joint(
                {{firsts[tie.bodies[0]] + tie.points[0], firsts[tie.bodies[1]] + tie.points[1]}, tie.properties});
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
        for (int i = pick(4) - 1; i > 0; --i) add_tie();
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
        solid.surface = surface();
        sketch_.solids.push_back(solid);
    }

    // Each fits in a circle of this diameter.
    static Shape shape(int kind, double size) {
        const std::vector<Vec2d> ell{{-0.35, -0.35}, {0.35, -0.35}, {0.35, -0.1},
                                     {-0.1, -0.1},   {-0.1, 0.35},  {-0.35, 0.35}};
        std::vector<Vec2d> corners;
        for (const Vec2d corner : ell) corners.push_back(corner * size);
        switch (kind) {
            case 0:
                return shapes::point(size / 2);
            case 1:
                return shapes::triangle(0.85 * size);
            case 2:
                return shapes::box(Vec2d{0.8, 0.6} * size);
            case 3:
                return shapes::box(Vec2d{0.98, 0.1} * size);
            case 4:
                return shapes::polygon(corners);
            case 5:
                return shapes::rope({-size / 2, 0}, {size / 2, 0}, 5);
            case 6:
                return shapes::blob(size / 2, 10);
            default:
                return shapes::box(Vec2d{0.8, 0.4} * size, 0.4 * size);
        }
    }

    // Each starts in a cell of its own, and heads for the middle.
    void add_body(int cell) {
        const double size = sketch_.size;
        const int kind = pick(sketch_.lossless ? 5 : 8), column = cell % 3, row = cell / 3;
        BodyDef body{shape(kind, size * random_.range(0.5, 1.2)), Vec2d{1.4 * column - 1.4, 1.2 + 1.4 * row} * size};
        body.angle = random_.range(0, 2 * pi);
        const Vec2d aim = Vec2d{random_.range(-0.6, 0.6), random_.range(0.8, 1.8)} * size;
        body.velocity = (aim - body.at) * (decades(0.3, 3) / time_);
        body.spin = random_.range(-2, 2) / time_;
        const double mass = body.properties.mass = mass_ * decades(1.0 / 30, 30);
        Material& material = body.properties.material;
        material.surface = surface();
        // A ball cannot turn, so friction on it would take angular momentum away.
        if (kind == 0 && sketch_.isolated) material.surface.friction = 0;
        if (kind > 5 || (kind == 1 && !sketch_.lossless && pick(2) == 0)) {
            material.joints.stiffness = mass * decades(100, 3000) / (time_ * time_);
            material.settle = random_.range(0, 5) / time_;
            material.bulk = kind == 6 ? material.joints.stiffness : 0;
        }
        if (!sketch_.isolated && kind > 0 && kind < 6 && pick(6) == 0) body.properties.pinned = {0};
        sketch_.bodies.push_back(body);
    }

    void add_tie() {
        const int count = static_cast<int>(sketch_.bodies.size()), a = pick(count),
                  b = (a + 1 + pick(count - 1)) % count;
        const auto point_of = [&](int body) {
            return pick(static_cast<int>(sketch_.bodies[body].shape.points.size()));
        };
        Sketch::Tie tie{{a, b}, {point_of(a), point_of(b)}, {.collides = true}};
        const double lighter = std::min(sketch_.bodies[a].properties.mass, sketch_.bodies[b].properties.mass);
        Elasticity& elasticity = tie.properties.elasticity;
        if (sketch_.lossless || pick(2) == 0) elasticity.stiffness = lighter * decades(1, 300) / (time_ * time_);
        elasticity.slack = pick(3) == 0;
        sketch_.ties.push_back(tie);
    }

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
        flip(body.at);
        flip(body.velocity);
        body.angle = -body.angle;
        body.spin = -body.spin;
    }
    for (SolidDef& solid : sketch.solids) {
        flip(solid.at);
        solid.angle = -solid.angle;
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
        body.at *= lengths;
        body.velocity *= times;
        body.spin /= times;
        body.properties.mass *= masses;
        body.properties.material.joints.stiffness *= stiffnesses;
        body.properties.material.bulk *= stiffnesses;
        body.properties.material.settle /= times;
    }
    for (SolidDef& solid : sketch.solids) {
        solid.at *= lengths;
        solid.parts[0].radius *= lengths;
        for (Vec2d& point : solid.parts[0].points) point *= lengths;
    }
    for (Sketch::Tie& tie : sketch.ties) tie.properties.elasticity.stiffness *= stiffnesses;
    return sketch;
}

// Each body is moved, turned and sped up by up to this share, and its frequencies change by a few times as much.
inline Sketch nudged(Sketch sketch, double share, Random& random) {
    for (BodyDef& body : sketch.bodies) {
        body.at += Vec2d{random.range(-share, share), random.range(-share, share)} * sketch.size;
        body.angle += random.range(-share, share);
        body.velocity *= 1 + random.range(-share, share);
        body.properties.material.joints.stiffness *= 1 + 6 * random.range(-share, share);
    }
    return sketch;
}

}  // namespace wobble::physics::testing
