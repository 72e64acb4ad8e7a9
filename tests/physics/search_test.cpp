#include <iostream>
#include <sstream>

#include "sketch.hpp"

// A search for wrong answers. WOBBLE_SEARCH_SCENES and WOBBLE_SEARCH_FIRST choose which seeds are run.
namespace wobble::physics::testing {
namespace {

using Trace = std::vector<State>;

Trace run_of(const Sketch& sketch) {
    World world = sketch.world();
    Trace states{run(world, 0)};
    for (int frame = 0; frame < sketch.frames; ++frame) {
        world.step();
        states.push_back(world.observe());
    }
    return states;
}

template <class... Parts>
std::string text(const Parts&... parts) {
    std::ostringstream stream;
    (stream << ... << parts);
    return stream.str();
}

bool is_approximate(const State& state) { return std::ranges::any_of(state.bodies, &BodyState::approximate); }

// About the origin. A rigid body has its own inertia, which its points do not add up to.
double angular_momentum(const State& state, int index) {
    const BodyInfo& body = state.topology->bodies[index];
    const Vec2d at = centre(state, index), speed = velocity(state, index);
    double mass = 0, moment = 0, inertia = 0;
    for (std::uint32_t i = body.points.first; i < body.points.end(); ++i) {
        const double own = state.topology->masses[i];
        const Vec2d arm = state.positions[i].as<double>() - at;
        mass += own;
        moment += own * cross(arm, state.velocities[i].as<double>() - speed);
        inertia += own * length_squared(arm);
    }
    return mass * cross(at, speed) + (body.inertia > 0 ? moment / inertia * body.inertia : moment);
}

std::string broken_law(const Sketch& sketch, const Trace& states) {
    double mass = 0, scale = 0;
    for (const BodyDef& body : sketch.bodies) mass += body.properties.mass;
    for (const State& state : states) scale = std::max(scale, state.ledger.kinetic + state.ledger.elastic);
    const double speed = std::sqrt(2 * scale / mass);
    const auto all_angular_momentum = [&](const State& state) {
        double total = 0;
        for (int i = 0; i < std::ssize(sketch.bodies); ++i) total += angular_momentum(state, i);
        return total;
    };
    bool approximate = false;
    for (std::size_t frame = 1; frame < states.size(); ++frame) {
        const State& state = states[frame];
        approximate |= is_approximate(state);
        const Ledger& ledger = state.ledger;
        const double gained = (ledger.energy() - ledger.initial - ledger.work) / scale, drift = ledger.drift() / scale;
        if (!(gained < 6e-3)) return text("gains ", gained, " of its energy by frame ", frame);
        if (std::abs(drift) > 0.025 && !approximate)
            return text("drifts by ", drift, " of its energy by frame ", frame);
        if (ledger.dissipated < states[frame - 1].ledger.dissipated) return text("takes heat back in frame ", frame);
        if (sketch.lossless && gained < -0.01) return text("loses ", -gained, " of its energy by frame ", frame);
        if (!sketch.isolated) continue;
        const double pushed = distance(velocity(state, -1), velocity(states[0], -1)) / speed;
        const double turned =
            (all_angular_momentum(state) - all_angular_momentum(states[0])) / (mass * speed * sketch.size);
        if (pushed > 1e-5) return text("changes its momentum by ", pushed, " by frame ", frame);
        if (std::abs(turned) > 1e-3) return text("changes its angular momentum by ", turned, " by frame ", frame);
    }
    return "";
}

// In sizes: the furthest that a body's centre is from its twin's, whose coordinates are `factors` times as large.
double apart(const Sketch& sketch, const State& own, const State& twin, Vec2d factors) {
    double furthest = 0;
    for (int body = 0; body < std::ssize(sketch.bodies); ++body) {
        const Vec2d other = centre(twin, body);
        furthest = std::max(furthest, distance(centre(own, body), {other.x / factors.x, other.y / factors.y}));
    }
    return furthest / sketch.size;
}

// Two runs may part only where chaos does it: where a nudge of a few thousandths would have parted them nearly as far.
std::string disagreement(const Sketch& sketch, const Trace& own, const Sketch& twin, Vec2d factors) {
    constexpr double allowed = 0.03, nudge = 3e-3;
    const Trace other = run_of(twin);
    std::size_t frame = 0;
    while (frame < own.size() && apart(sketch, own[frame], other[frame], factors) < allowed) ++frame;
    if (frame == own.size() || std::ranges::any_of(std::span(own).first(frame + 1), is_approximate)) return "";
    const double error = apart(sketch, own[frame], other[frame], factors);
    Random random;
    double chaos = 0;
    for (int attempt = 0; attempt < 30 && chaos < error / 2; ++attempt) {
        Sketch near = nudged(sketch, nudge, random);
        near.frames = static_cast<int>(frame);
        chaos = std::max(chaos, apart(sketch, own[frame], run_of(near).back(), {1, 1}));
    }
    return chaos < error / 2 ? text("is ", error, " away by frame ", frame, ", and a nudge only ", chaos) : "";
}

// The laws hold in every scene. A nudge does not find every knife edge, such as a graze that one step sees and another
// misses, so up to one scene in 25 may part from a twin; those are listed.
TEST(Search, RandomScenesKeepTheLawsAndAgreeWithTheirTwins) {
    const int first = setting("WOBBLE_SEARCH_FIRST", 1), end = first + setting("WOBBLE_SEARCH_SCENES", 75);
    int parted = 0;
    for (int seed = first; seed < end; ++seed) {
        const Sketch sketch = Sketcher(seed).sketch();
        SCOPED_TRACE(text("seed ", seed, ", size ", sketch.size));
        const Trace own = run_of(sketch);
        const double larger = sketch.size < 0.3 ? 16 : 1.0 / 16;
        EXPECT_EQ(broken_law(sketch, own), "");
        const std::array<std::pair<const char*, std::string>, 3> twins{
            {{"finer run", disagreement(sketch, own, refined(sketch, 8), {1, 1})},
             {"mirror image", disagreement(sketch, own, mirrored(sketch), {-1, 1})},
             {"scaled twin", disagreement(sketch, own, scaled(sketch, larger, 1 / larger), {larger, larger})}}};
        for (const auto& [twin, fault] : twins) {
            if (!fault.empty()) std::cout << "seed " << seed << ": its " << twin << ' ' << fault << '\n';
        }
        parted += std::ranges::any_of(twins, [](const auto& twin) { return !twin.second.empty(); });
    }
    EXPECT_LE(parted, (end - first) / 25);
}

}  // namespace
}  // namespace wobble::physics::testing
