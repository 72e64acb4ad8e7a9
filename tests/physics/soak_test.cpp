#include "sketch.hpp"

// Random scenes under random commands. WOBBLE_SOAK_SCENES and WOBBLE_SOAK_FIRST choose which seeds are run.
// No call has two random arguments, so that a seed is the same scene with every compiler.
namespace wobble::physics::testing {
namespace {

constexpr int frames_per_scene = 500;
constexpr double room = 4;  // half its width

class Soak {
public:
    explicit Soak(std::uint64_t seed) : random_(seed), world_(settings()) {
        for (int i = pick(4); i > 0; --i) add_solid();
        for (int i = 3 + pick(8); i > 0; --i) add_body();
        for (int i = pick(4); i > 0; --i) add_joint();
        if (pick(4) == 0) add_fluid();
        if (pick(4) == 0) add_force();
        world_.add_sensor(Aabbd{{-1, 0}, {1, 2}});
        world_.report_contacts(true);
        world_.start();
        inside_ = static_cast<int>(world_.events().sensors.size());
    }

    // What went wrong, or nothing.
    std::string run() {
        double supplied = 0;
        for (int frame = 0; frame < frames_per_scene; ++frame) {
            if (pick(25) == 0) command();
            world_.step();
            world_.observe(state_);
            const Ledger& ledger = state_.ledger;
            supplied = std::max(supplied, ledger.initial + std::max(ledger.work, 0.0));
            const std::string when = " in frame " + std::to_string(frame);
            if (world_.report().not_finite != BodyId::none) return "not finite" + when;
            if (!is_whole(state_)) return "tangled" + when;
            for (const SensorEvent& event : world_.events().sensors) inside_ += event.entered ? 1 : -1;
            if (inside_ != state_.sensors[0].inside) return "a sensor's events do not add up" + when;
            if (!is_contained()) return "escaped" + when;
            // All that is put in is an upper bound, whatever has been lost since.
            if (ledger.energy() > ledger.initial + ledger.work + 0.05 * supplied + 1)
                return "energy from nowhere" + when;
        }
        world_.release();
        for (int second = 0; second < 40; ++second) {
            if (bench::overlap_of(outlines(testing::run(world_, 1))).deepest < 0.02) return "";
        }
        return "hooked at the end";
    }

private:
    struct Added {
        AddedBody ids;
        BodyProperties properties;
        int points;
    };

    static WorldSettings settings() { return {.walls = {.left = -room, .right = room, .bottom = 0, .top = 2 * room}}; }
    int pick(int count) { return static_cast<int>(random_.integer(0, count - 1)); }
    double decades(double low, double high) {
        return portable::exp(random_.range(portable::log(low), portable::log(high)));
    }
    Vec2d vector(double most) {
        const Vec2d direction = portable::direction(random_.range(0, 2 * pi));
        return direction * random_.range(0, most);
    }
    Vec2d place() { return {random_.range(1 - room, room - 1), random_.range(1, 2 * room - 1)}; }

    // Clear of the solids, which nothing could be pushed out of whole.
    Vec2d free_place() {
        for (;;) {
            const Vec2d at = place();
            if (std::all_of(solids_.begin(), solids_.end(), [&](Vec2d solid) { return distance(solid, at) > 1.7; }))
                return at;
        }
    }

    void add_solid() {
        const Vec2d size{random_.range(0.5, 1.5), decades(0.02, 0.8)}, at = place();
        SolidDef solid = slab(size, at, random_.range(0, pi));
        if (pick(3) == 0) solid.parts = {{SolidPart::Kind::circle, {{0, 0}}, random_.range(0.1, 0.7)}};
        if (pick(4) == 0)
            solid.parts = {{SolidPart::Kind::curve, {{-0.6, 0.3}, {0, 0}, {0.6, 0.2}}, decades(0.005, 0.1)}};
        if (pick(3) == 0) solid.spin = random_.range(-2, 2);
        solid.at = solid.at * 0.5 + Vec2d{0, room / 2};
        solids_.push_back(solid.at);
        world_.add_solid(solid);
    }

    Shape shape(int kind, double size) {
        std::vector<Vec2d> star;
        for (int i = 0; i < 8; ++i) star.push_back(portable::direction(i * pi / 4) * (size * (i % 2 == 0 ? 0.6 : 0.3)));
        switch (kind) {
            case 0: {
                const int segments = 8 + pick(16);
                return shapes::blob(size / 2, segments, pick(4) == 0);
            }
            case 1:
                return shapes::triangle(size);
            case 2:
                return shapes::box({size, size * random_.range(0.1, 1)});
            case 3:
                return shapes::polygon(star);
            case 4:
                return shapes::box({size, size / 2}, size / 4);
            case 5:
                return shapes::point(size / 4);
            case 6:
                return shapes::rope({-size / 2, 0}, {size / 2, 0}, 8);
            case 7:
                return shapes::disc(size / 2, random_.range(0.4, 1));
            case 8:
                return shapes::elastic_plate(pick(2) == 0 ? star : shapes::box({size, size / 2}).points, size / 4);
            default:
                return shapes::ragdoll(size);
        }
    }

    void randomise(BodyProperties& properties, bool is_blob) {
        Material& material = properties.material;
        material.joints.stiffness = !is_blob && pick(3) == 0
                                        ? rigid
                                        : properties.mass * (pick(8) == 0 ? decades(1e-3, 1e9) : decades(100, 1e4));
        material.joints.damping = pick(2) == 0 ? 0 : properties.mass * decades(0.01, pick(8) == 0 ? 1e5 : 10);
        material.joints.yield_strain = pick(8) == 0 ? 0.1 : never;
        material.joints.break_strain = pick(10) == 0 ? 0.5 : never;
        if (material.elastic.young > 0)
            material.elastic.young = properties.mass * decades(2e4, pick(3) == 0 ? 1e12 : 1e6);
        material.settle = random_.range(0, 10);
        material.bulk = is_blob ? properties.mass * decades(200, 5000) : 0;
        material.shape_stiffness = pick(5) == 0 ? properties.mass * decades(10, 1000) : 0;
        material.surface = {.friction = random_.range(0, 1), .bounce = pick(3) == 0 ? random_.range(0, 1) : 0};
    }

    void add_body() {
        const int kind = std::max(pick(12) - 2, 0);
        BodyDef body{shape(kind, random_.range(0.4, 1.2)), free_place(), random_.range(0, 2 * pi), vector(10),
                     random_.range(-5, 5)};
        body.properties.mass = decades(0.3, 5);
        body.properties.material.elastic.young = body.shape.elements.empty() ? 0 : 1;
        randomise(body.properties, kind == 0);
        bodies_.push_back({world_.add_body(body), body.properties, static_cast<int>(body.shape.points.size())});
    }

    Added& any_body() { return bodies_[pick(static_cast<int>(bodies_.size()))]; }

    PointId any_point() {
        const Added& body = any_body();
        return body.ids.first_point + pick(body.points);
    }

    // Near its second body, and weak enough to break before it could hold two bodies in each other.
    void add_joint() {
        const Added &first = any_body(), &second = any_body();
        JointDef joint{{first.ids.first_point, second.ids.first_point}, {.collides = true}};
        const std::optional<BodyMotion> a = world_.body(first.ids.id), b = world_.body(second.ids.id);
        if (!a || !b) return;
        const Vec2d at = b->centre + vector(0.1);
        joint.kind = static_cast<JointKind>(std::max(pick(7) - 2, 0));
        joint.anchors = {world_.anchor_at(first.ids.id, a->centre), world_.anchor_at(second.ids.id, at)};
        JointProperties& properties = joint.properties;
        if (joint.kind == JointKind::link) {
            properties.elasticity = {.stiffness = decades(5, 200), .damping = 0.5};
            if (pick(3) == 0) properties.law = law("k * x + x^3 + v / 2", {{"k", properties.elasticity.stiffness}});
            if (pick(3) == 0) properties.beam.width = decades(0.01, 0.1);
        } else if (joint.kind != JointKind::gear) {
            joint.ends[0] = PointId::none;
            joint.anchors[0] = at;
        }
        joint.axis = portable::direction(random_.range(0, pi));
        properties.ratio = random_.range(-3, 3);
        if (pick(2) == 0)
            properties.freedom = {.least = -0.5, .most = 1, .stiffness = decades(0.1, 100), .damping = 0.1};
        if (pick(3) == 0) properties.freedom.motor = {random_.range(-3, 3), decades(0.1, 10)};
        properties.break_force = decades(100, 3000);
        properties.break_torque = decades(10, 300);
        world_.add_joint(joint);
    }

    void add_fluid() {
        world_.add_fluid({{{-room, 0}, {room, random_.range(0.5, room)}}, decades(0.3, 100), random_.range(0, 10)});
    }

    void add_force() {
        ForceDef force;
        for (const Added& body : bodies_) force.bodies.push_back(body.ids.id);
        if (pick(2) == 0) {
            force.between = law("m1 * m2 / (r^2 + 0.5)");
        } else {
            force.on_each = {law("m * (sin(t) - c * speed * vx)", {{"c", decades(0.01, 10)}}), law("-m * vy")};
        }
        world_.add_force(force);
    }

    void command() {
        Added& body = any_body();
        switch (pick(11)) {
            case 0:
            case 1: {
                const PointId point = any_point();
                return world_.grab(point, Vec2d{0, room} + vector(1.5 * room));
            }
            case 2:
                return world_.release();
            case 3:
                return world_.kick(body.ids.id, vector(pick(4) == 0 ? 40 : 10));
            case 4:
                return add_body();
            case 5:
                return world_.remove(body.ids.id);
            case 6:
                return static_cast<void>(world_.split(body.ids.id));
            case 7:
                return add_joint();
            case 8: {
                const std::optional<BodyMotion> motion = world_.body(body.ids.id);
                if (!motion) return;
                const Vec2d at = motion->centre + vector(0.1);
                return world_.apply_impulse(body.ids.id, at, vector(2) * motion->mass);
            }
            default:
                randomise(body.properties, body.properties.material.bulk > 0);
                return world_.set(body.ids.id, body.properties);
        }
    }

    bool is_contained() const {
        const Aabbf inside = Aabbf{{-room, 0}, {room, 2 * room}}.grown(0.1F);
        return std::all_of(state_.positions.begin(), state_.positions.end(),
                           [&](Vec2f p) { return inside.contains(p); });
    }

    Random random_;
    World world_;
    State state_;
    int inside_ = 0;
    std::vector<Vec2d> solids_;
    std::vector<Added> bodies_;
};

TEST(Soak, RandomScenesStayFiniteWholeAndContained) {
    const int first = setting("WOBBLE_SOAK_FIRST", 1), end = first + setting("WOBBLE_SOAK_SCENES", 16);
    for (int seed = first; seed < end; ++seed) EXPECT_EQ(Soak(seed).run(), "") << "seed " << seed;
}

}  // namespace
}  // namespace wobble::physics::testing
