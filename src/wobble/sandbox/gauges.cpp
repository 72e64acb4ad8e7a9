#include <wobble/sandbox/gauges.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include <wobble/scene/paths.hpp>

namespace wobble::sandbox {
namespace {

using scene::Frame;
using scene::Item;
using scene::Kind;
using study::Oscillation;

constexpr double endless = std::numeric_limits<double>::infinity();

// How far the body is stretched along x and squeezed along y: the motion that the poke starts.
double squash_of(const Frame& frame) {
    const Vec2d centre = scene::mass_mean(frame, frame.topology->bodies[0], frame.positions);
    double sum = 0;
    for (std::size_t i = 0; i < frame.positions.size(); ++i) {
        const Vec2d arm = frame.positions[i].as<double>() - centre;
        sum += frame.topology->masses[i] * (arm.x * arm.x - arm.y * arm.y);
    }
    return sum;
}

scene::Scene alone(const scene::Scene& scene, Item body) {
    scene::Scene test;
    test.put(Item{Kind::world, "world"}.set(key::gravity, Vec2d{}).set(key::sleep, false).set(key::rate, 240));
    if (const Item* material = scene.find(body[key::material].text())) test.put(*material);
    std::erase_if(body.fields, [](const scene::Field& field) {
        using namespace scene::key;
        return field.key.is_any(at, angle, velocity, spin, pinned, pinned_within, torque, repeat_count, repeat_step,
                                drive_amplitude, drive_points);
    });
    test.put(std::move(body));
    return test;
}

// Half a period passes between the first two times that it crosses its resting level.
std::optional<double> first_swing_frequency(const study::Series& series, double level) {
    std::vector<double> crossings;
    for (std::size_t i = 1; i < series.size() && crossings.size() < 2; ++i) {
        const double before = series.value[i - 1] - level, after = series.value[i] - level;
        if (before * after < 0)
            crossings.push_back(std::lerp(series.time[i - 1], series.time[i], before / (before - after)));
    }
    return crossings.size() == 2 ? std::optional(0.5 / (crossings[1] - crossings[0])) : std::nullopt;
}

}  // namespace

std::optional<Oscillation> predicted_swing(const scene::Scene& scene, const Frame& frame, std::size_t joint) {
    const physics::Topology& topology = *frame.topology;
    const physics::JointInfo& spring = topology.joints[joint];
    const physics::MechanismInfo* const mechanism = mechanism_of(frame, spring);
    if (route_of(frame, spring).size() > 2 && mechanism != nullptr) return std::nullopt;
    const physics::BodyInfo* free[2] = {};
    double inverse_mass = 0;
    for (const int end : {0, 1}) {
        const physics::BodyInfo& body = topology.bodies[owner_of(frame, spring.ends[end])];
        double mass = 0;
        for (std::uint32_t i = body.points.first; i < body.points.end(); ++i) mass += topology.masses[i];
        if (topology.pinned[spring.ends[end]] || (mechanism != nullptr && mechanism->on_world[end])) continue;
        // A spring that is anchored off the centre turns its body too.
        if (mechanism != nullptr &&
            distance(ends_of(frame, spring)[end].as<double>(), mass_mean(frame, body, frame.positions)) > 1e-4)
            return std::nullopt;
        if (has_pins(frame, body) || (body.points.count > 1 && body.outline.count == 0)) return std::nullopt;
        free[end] = &body;
        inverse_mass += 1 / mass;
    }
    if (free[0] == free[1]) return std::nullopt;

    const auto middle = [&](const physics::JointInfo& link) {
        return lerp(ends_of(frame, link)[0], ends_of(frame, link)[1], 0.5F);
    };
    double stiffness = 0, damping = 0;
    for (std::uint32_t i = topology.links.first; i < topology.links.end(); ++i) {
        const physics::JointInfo& other = topology.joints[i];
        const auto on_free_body = [&](std::uint32_t point) {
            return std::any_of(free, free + 2, [&](const auto* body) {
                return body && point >= body->points.first && point < body->points.end();
            });
        };
        if (!on_free_body(other.ends[0]) && !on_free_body(other.ends[1])) continue;
        if (std::minmax(other.ends[0], other.ends[1]) != std::minmax(spring.ends[0], spring.ends[1]) ||
            distance(middle(other), middle(spring)) > 1e-4)
            return std::nullopt;
        stiffness += other.stiffness;
        damping += other.damping;
    }
    if (!(stiffness > 0) || std::isinf(stiffness) || spring.slack ||
        kind_of(frame, spring) == physics::JointKind::hinge || !topology.fluids.empty() ||
        !scene.all(Kind::force).empty())
        return std::nullopt;
    // x'' + (c/m + drag) x' + (k/m) x = 0, with m the reduced mass.
    const double omega = std::sqrt(stiffness * inverse_mass);
    const double ratio = (damping * inverse_mass + scene.single(Kind::world)[key::drag].number()) / (2 * omega);
    return Oscillation{ratio < 1 ? 2 * std::numbers::pi / (omega * std::sqrt(1 - ratio * ratio)) : endless, ratio};
}

std::optional<Oscillation> measured_swing(const scene::FrameList& frames, physics::JointId joint, std::int64_t since,
                                          std::int64_t now) {
    study::Series lengths;
    for (const scene::SharedFrame& frame : frames) {
        const auto index = frame->frame > since && frame->frame <= now ? scene::index_of(*frame, joint) : std::nullopt;
        if (!index) continue;
        const physics::JointInfo& info = frame->topology->joints[*index];
        lengths.add(frame->time, info.mechanism >= 0
                                     ? frame->mechanisms[info.mechanism].coordinate
                                     : distance(frame->positions[info.ends[0]], frame->positions[info.ends[1]]));
        if (lengths.duration() > 20) break;
    }
    if (lengths.size() < 8 || study::spread_of(lengths.value) < 1e-5) return std::nullopt;
    if (const auto swing = study::oscillation_of(lengths)) return swing;
    const auto ratio = lengths.duration() > 2 ? study::damping_ratio_of_decay(lengths) : std::nullopt;
    return ratio ? std::optional(Oscillation{endless, *ratio}) : std::nullopt;
}

Task<std::optional<Poke>> poke(scene::Scene scene, Item body) {
    session::Session test(alone(scene, std::move(body)));
    Frame frame = test.frame();
    const physics::BodyInfo info = frame.topology->bodies[0];
    if (info.rigid || info.outline.count == 0 || info.points.count > 600 || info.cells.count > 0)
        co_return std::nullopt;
    const double level = squash_of(frame);
    scene::Place squeeze{info.id, {}, std::vector<Vec2d>(info.points.count)};
    for (const Vec2f p : frame.positions) squeeze.positions.push_back({p.x * 1.01, p.y / 1.01});
    if (!test.apply(squeeze)) co_return std::nullopt;

    test.observe(frame);
    const double tolerance = 0.05 * std::abs(squash_of(frame) - level);
    study::Series squash;
    double last_outside = 0;
    while (frame.time < poke_seconds && frame.time < 2 * last_outside + 1) {
        squash.add(frame.time, squash_of(frame));
        if (std::abs(squash.value.back() - level) > tolerance) last_outside = frame.time;
        co_await checkpoint;
        if (!test.step()) co_return std::nullopt;
        test.observe(frame);
    }
    const study::Series lively = squash.between(0, last_outside + 0.02);
    const auto swing = study::oscillation_of(lively);
    co_return Poke{swing ? 1 / swing->period : first_swing_frequency(lively, level),
                   last_outside < poke_seconds - 1 ? std::optional(last_outside) : std::nullopt};
}

Readings Gauges::read(const scene::Scene& scene, const session::History& history, const std::string& name) {
    scene::Items items = scene.mentioning(scene::id_of(name));
    std::erase_if(items, [&](const Item* user) { return (*user)[key::material].text() != name; });
    if (const Item* named = scene.find(name)) items.insert(items.begin(), named);
    for (const Item* item : items) {
        if (item->kind == Kind::joint) return read_joint(scene, history, item->name);
        if (item->kind == Kind::body) return read_body(scene, *item);
    }
    return {};
}

Readings Gauges::read_joint(const scene::Scene& scene, const session::History& history, const std::string& name) {
    const Frame& frame = *history.frame();
    const scene::JointLabel* label = frame.labels->joint(name);
    const auto index = label ? scene::index_of(frame, label->id) : std::nullopt;
    if (!index || std::isinf(frame.topology->joints[*index].stiffness)) return {};

    // Only the motion since the user last touched anything is the spring's own.
    const auto log = history.commands();
    const auto later =
        std::partition_point(log.begin(), log.end(), [&](const auto& each) { return each.frame <= frame.frame; });
    const std::int64_t since = later == log.begin() ? -1 : std::prev(later)->frame;
    if (label->id != measured_joint_ || since != measured_since_ ||
        std::abs(frame.frame - measured_at_) > scene.rate() / 2) {
        measured_joint_ = label->id;
        measured_since_ = since;
        measured_at_ = frame.frame;
        measured_ = measured_swing(history.frames().list(), label->id, since, frame.frame);
    }
    const auto predicted = predicted_swing(scene, frame, *index);
    Readings readings{{{"", "predicted", "measured"}, {"Period"}, {"Damping ratio"}}};
    for (const auto& swing : {predicted, measured_}) {
        readings.rows[1].push_back(!swing                      ? "–"
                                   : std::isinf(swing->period) ? "no swing"
                                                               : fmt::format("{:#.3g} s", swing->period));
        readings.rows[2].push_back(swing ? fmt::format("{:.3f}", std::max(swing->damping_ratio, 0.0)) : "–");
    }
    if (!predicted) readings.note = "No simple formula fits these joints. Leave them swinging to measure them.";
    return readings;
}

Readings Gauges::read_body(const scene::Scene& scene, const Item& body) {
    if (poked_ != body.name || (!busy() && !poked_in_.is(scene))) {
        if (std::exchange(poked_, body.name) != body.name) poke_.reset();
        poked_in_ = scene;
        poking_.start(poke(scene, body));
    }
    if (!poke_) return {};
    return {{{"A test poke on a copy of " + body.name},
             {"Wobbles at", poke_->frequency ? fmt::format("{:.1f} Hz", *poke_->frequency) : "no swing"},
             {"Settles in", poke_->settle_time ? fmt::format("{:.2f} s", *poke_->settle_time)
                                               : fmt::format("over {:g} s", poke_seconds - 1)}}};
}

void Gauges::update() {
    if (const auto done = poking_.poll()) poke_ = *done;
}

}  // namespace wobble::sandbox
