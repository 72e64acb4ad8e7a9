#include <wobble/physics/island/stages.hpp>

#include <utility>

namespace wobble::physics {
namespace {

// A rigid joint's compliance, in inverse island masses. Under the island's weight it gives by picometres, but it keeps
// a straight, taut rope's tension finite, and shares a load between redundant rods as equal bars would.
constexpr double rigid_give = 1e-5;

constexpr double least_tolerance = 1e-7;  // m/s

bool is_touch(const Row& row) {
    return row.role == Role::contact || row.role == Role::friction || row.role == Role::push_out;
}

// As nearly as the solver can tell.
bool is_reached(const Row& row, const StageContext& stage) { return row.error < 30 * stage.tolerance * stage.h; }

// Backward Euler on  λ = -span (k C + c dC/dt)  gives  α = 1 / (span (h k + c)).
double compliance_of(const Row& row, const StageContext& stage) {
    if (is_touch(row) || row.role == Role::brake || row.role == Role::motor) return 0;
    return row.is_rigid() ? rigid_give / stage.mass : 1 / (stage.span * (stage.h * row.stiffness + row.damping));
}

// N s: the most that it may exert in this many seconds.
double most_impulse(const Row& row, const Nodes& nodes, const StageContext& stage, double seconds) {
    if (row.mobility == 0) return 0;
    const bool imposes = row.mends || row.role == Role::push_out || driven_rate(row, nodes) != 0;
    return std::min(row.strength * seconds, imposes ? (stage.strength / stage.h + row.held) * seconds : never);
}

void bound(Row& row, double most) {
    row.high = most - row.spent;
    row.low = (row.is_one_sided() ? 0 : -most) - row.spent;
}

// Adds up each node's sideways stiffness, in N/m and N m/rad, and calls visit(node, stiffness) for those with any.
template <class Visit>
void each_tense_node(const System& system, double span, Visit visit) {
    thread_local std::vector<Inertia> stiffness;
    stiffness.resize(std::max<std::size_t>(stiffness.size(), system.nodes.size()));
    const std::span rows = std::span(system.rows).first(system.joints.count());
    for (const Row& row : rows) {
        const double tension = std::abs(span > 0 ? row.impulse / span : row.force);
        if (row.gauge == Gauge::turn) continue;
        const double length_held = std::max(
            row.span,
            (row.gauge == Gauge::wrap ? std::abs(row.via[0].x) + std::abs(row.via[0].y) : row.rest) / 2 + 1e-6);
        const double sideways = row.gauge == Gauge::axis || row.gauge == Gauge::slide ? 0 : 2 * tension / length_held;
        for (int end = 0; end < 2; ++end) {
            const Anchor& anchor = row.anchors[end];
            const double arm = system.nodes.inverse_mass[anchor.node].angular > 0 ? length(anchor.arm) : 0;
            const Node node = system.nodes.stand_in(anchor.node);
            stiffness[node].linear += sideways * system.plates.mass_share(node);
            stiffness[node].angular += (sideways * arm + tension) * arm;
        }
    }
    for (const Row& row : rows) {
        for (int end = 0; end < 2; ++end) {
            const Node node = system.nodes.stand_in(row.anchors[end].node);
            const Inertia sum = std::exchange(stiffness[node], {});
            if (sum.linear + sum.angular > 0 && system.nodes.is_free(node)) visit(node, sum);
        }
    }
}

// What its residual has besides J v, if it measures no position.
double speed_bias(const Row& row) { return row.role == Role::motor ? -row.scale * row.rest_rate : 0; }

// A damper of h K across a joint, and on each rigid body that it pulls off its centre, where K is the stiffness that
// the tension gives:  α = 1 / (h² K).
void add_sway_rows(System& system, std::size_t index, double h) {
    const Row joint = system.rows[index];
    const Nodes& nodes = system.nodes;
    Row sway{.low = -never, .high = never, .role = Role::sway, .anchors = joint.anchors};
    const auto add = [&](double length) {
        sway.compliance = length / (h * h * joint.taut);
        if (sway.mobility > 0 && length > 0) system.rows.push_back(sway);
    };
    for (int end = 0; end < 2; ++end) {
        const Anchor& anchor = joint.anchors[end];
        if (joint.gauge == Gauge::pulley ||
            ((joint.gauge == Gauge::distance || joint.gauge == Gauge::wrap) && end == 0)) {
            sway.anchors = {anchor, joint.gauge == Gauge::pulley ? Anchor{ground, joint.via[end]} : joint.anchors[1]};
            linearise(sway, nodes);
            add(sway.span);
        }
        const double arm = length(anchor.arm);
        sway.nodes = {anchor.node, ground};
        sway.sited = false;
        sway.gradient = {Twist{{}, arm}, Twist{}};
        sway.mobility = nodes.inverse_mass[anchor.node].angular * arm * arm;
        add(arm);
    }
}

}  // namespace

StageContext::StageContext(const System& system, double step, double share, double fastest)
    : h(step), span(step * share), mass(std::max(system.mass, 1e-30)) {
    // Far from the origin, a position's last bit over a short substep is a speed.
    const Vec2d where = system.nodes.position[1].linear;
    const double extent = std::abs(where.x) + std::abs(where.y) + 10 * system.typical_size + 1;
    tolerance = least_tolerance + 1e-9 * fastest + 4e-15 * extent / h;
    slop = std::max(1e-5 * std::min(system.smallest_size, 1.0), 30 * tolerance * h);
    mending = std::min(mending_speed, 20 * system.smallest_size);

    double forces = 0;
    if (system.has_rows()) {
        for (const Twist& force : system.nodes.force) forces += std::abs(force.linear.x) + std::abs(force.linear.y);
        for (const Row& row : std::span(system.rows).first(system.joints.count()))
            forces += row.is_rigid() ? 0 : std::abs(row.force);
    }
    strength = mass * (4 * mending + 8 * fastest) + 4 * h * forces;
}

void aim_impact(System& system, const StageContext& stage, bool expands) {
    for (Row& row : system.rows) {
        const double given_back = expands && row.hit ? row.bounce * row.impulse : 0;
        const bool acts = row.role == Role::joint || row.hit || supports(row, stage);
        row.spent = 0;
        row.compliance = compliance_of(row, stage);
        row.bias = row.is_rigid() ? -row.scale * row.rest_rate : -row.rate(system.nodes);
        bound(row, acts ? most_impulse(row, system.nodes, stage, stage.h) : 0);
        if (row.hit) row.low = std::min(given_back, row.high);
        row.impulse = given_back;
    }
    system.plates.aim_impact(system.nodes, stage.h, stage.span);
}

bool aim_positions(System& system, const StageContext& stage) {
    bool mending = false;
    for (std::size_t i = 0, count = system.rows.size(); i < count; ++i) {
        Row& row = system.rows[i];
        const double error = row.error, h = stage.h;
        // A rod is reeled in at a pace that suits its length. A slight overlap opens slowly, so that the brief load of
        // an impact is not lifted by it, which would be work.
        const double speed =
            row.role == Role::contact || row.gauge == Gauge::area
                ? std::min(stage.mending, std::max(-10 * error, 0.02 * system.smallest_size))
                : std::max(3 * std::abs(error),
                           std::min(mending_speed,
                                    row.gauge >= Gauge::slide ? 1 : 5 * std::abs(row.rest) + (row.rest == 0)));
        const bool is_out = row.is_rigid() && row.measures_position() && row.mobility > 0 && row.strength > 0 &&
                            (row.is_one_sided() ? -error : std::abs(error)) > stage.slop;
        if (!row.is_rigid()) {
            row.goal = error * row.damping / (h * row.stiffness + row.damping);
        } else if (row.is_one_sided()) {
            row.goal = is_out || row.role == Role::contact ? std::min(error, 0.0) : 0;
            // Where contacts are redundant, as in a pyramid, closing one's gap of rounding would contradict the rest.
            if (row.role == Role::contact && row.force > 0 && is_reached(row, stage)) row.goal = error;
        } else {
            row.goal = error - std::clamp(error, -speed * h, speed * h);
        }
        row.goal += row.scale * row.rest_rate * h;
        row.mends = is_out && !row.is_one_sided();
        if (!row.mends && driven_rate(row, system.nodes) == 0) row.held = std::abs(row.force);
        if (row.role == Role::friction)
            row.friction = std::abs(row.rate(system.nodes)) < 100 * stage.tolerance ? row.sticking : row.sliding;
        row.bias = speed_bias(row);
        row.spent = 0;
        row.compliance = compliance_of(row, stage);
        row.impulse = row.force * stage.span;
        bound(row, most_impulse(row, system.nodes, stage, stage.span));
        mending |= is_out;
        if (!is_out || !row.is_one_sided()) continue;

        // The stop itself holds "no deeper" with all its strength, and this opens it with a limited one.
        Row opener = row;
        opener.role = Role::push_out;
        opener.goal += std::min(speed * h, -error - stage.slop / 2);
        opener.force = opener.impulse = opener.held = opener.compliance = opener.bounce = 0;
        bound(opener, most_impulse(opener, system.nodes, stage, stage.span));
        system.rows.push_back(opener);
    }
    for (std::size_t i = 0; i < system.joints.count(); ++i) {
        if (system.rows[i].taut > 0) add_sway_rows(system, i, stage.h);
    }
    system.plates.aim_positions(stage.h, stage.span);
    return mending;
}

bool solve_positions(System& system, const StageContext& stage) {
    thread_local std::vector<std::pair<Node, Twist>> before;
    before.clear();
    const auto remember = [&](Node node, Twist = {}) { before.emplace_back(node, system.nodes.velocity[node]); };
    for (const Row& row : system.rows) row.each_node(system.nodes, remember);
    system.plates.each_node(remember);
    if (system.solve(stage.request(true))) return true;
    for (const auto& [node, velocity] : before) system.nodes.velocity[node] = velocity;
    for (Row& row : system.rows) {
        row.impulse = row.force * stage.span;
        row.bias = row.measures_position() ? (row.error - row.goal) / stage.h : speed_bias(row);
    }
    system.plates.aim_positions(stage.h, stage.span);
    system.solve(stage.request(false));
    return false;
}

void aim_velocities(System& system, const StageContext& stage) {
    for (Row& row : system.rows) {
        if (row.role == Role::sway) {
            row.spent = std::exchange(row.impulse, 0);
            row.low = row.high = 0;
            continue;
        }
        const double before = row.error;
        linearise(row, system.nodes);
        row.goal = before;
        row.spent = row.impulse;
        row.impulse = row.force * stage.h - row.spent;
        row.bias = -row.scale * row.rest_rate;
        // The first stage's force was that of a step ahead, and this one's is that of a step behind, so that slow
        // motion on stiff springs is not damped.
        row.bias += row.is_rigid() ? -row.compliance * row.impulse
                                   : (2 * before - row.error) * row.stiffness / (stage.h * row.stiffness + row.damping);
        // What has not quite been reached must take none of the load.
        const bool touches = supports(row, stage) && is_reached(row, stage);
        const bool is_idle = row.role == Role::push_out || (row.is_one_sided() && row.spent <= 0 && !touches);
        bound(row, is_idle ? 0 : most_impulse(row, system.nodes, stage, stage.h));
    }
    system.plates.aim_velocities(system.nodes, stage.h);
}

double tension_phase(const System& system, double h, double span) {
    double squared = 0;
    each_tense_node(system, span, [&](Node node, Inertia stiffness) {
        const Inertia w = system.nodes.inverse_mass[node];
        squared = std::max({squared, stiffness.linear * w.linear, stiffness.angular * w.angular});
    });
    return h * std::sqrt(squared);
}

void steady_taut_joints(System& system, double h, double span) {
    thread_local std::vector<Node> strained;
    strained.clear();
    each_tense_node(system, span, [&](Node node, Inertia stiffness) {
        const Inertia w = system.nodes.inverse_mass[node];
        if (h * h * std::max(stiffness.linear * w.linear, stiffness.angular * w.angular) > 1) strained.push_back(node);
    });
    std::ranges::sort(strained);
    for (Row& row : std::span(system.rows).first(system.joints.count())) {
        const auto is_at = [&](int end) {
            return std::ranges::binary_search(strained, system.nodes.stand_in(row.nodes[end]));
        };
        const bool is_strained = row.gauge != Gauge::turn && (is_at(0) || is_at(1));
        const double tension = is_strained ? std::abs(span > 0 ? row.impulse / span : row.force) : 0;
        row.taut = span > 0 ? std::max(row.taut, tension) : tension;
    }
}

std::array<double, 2> top_speeds(const Nodes& nodes, double h) {
    const Vec2d seen_from = nodes.velocity[1].linear, falling = nodes.acceleration(1).linear;
    double absolute = 0, relative = 0, turning = 0, gained = 0;
    for (Node node = 1; node < nodes.size(); ++node) {
        const Twist speed = nodes.velocity[node], change = nodes.acceleration(node);
        absolute = std::max(absolute, length_squared(speed.linear));
        relative = std::max(relative, length_squared(speed.linear - seen_from));
        gained = std::max(gained, length_squared(change.linear - falling));
        turning = std::max(turning, (std::abs(speed.angular) + std::abs(change.angular) * h) * nodes.reach[node]);
    }
    const double more = turning + std::sqrt(gained) * h / 2;
    return {std::sqrt(absolute) + more + length(falling) * h / 2, std::sqrt(relative) + more};
}

}  // namespace wobble::physics
