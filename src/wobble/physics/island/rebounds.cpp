#include <utility>

#include <wobble/physics/island/exact_step.hpp>

// `bounce` on soft bodies. As one lifts off, its speed is set to its bounce times the speed at which it landed, by
// equal and opposite impulses. The wobble and the heat of the landing pay for that, so it never gains energy.
namespace wobble::physics {
namespace {

// A landing that bears no load for this many seconds is over.
constexpr double longest_idle = 0.1;

// A body that is too damped to spring back lifts off once this share of its speed is left.
constexpr double stopped_share = 0.02;

// It has lifted off once it has gained no speed for this share of the time since it landed.
constexpr double patience = 0.15;

// The two sides of a pair as wholes.
std::array<BulkMotion, 2> sides_of(const StepContext& context, const System& system, const Pair& pair,
                                   std::span<const Twist> velocity) {
    const BulkMotion first = bulk_motion(system.members[pair.a], system.nodes, velocity);
    if (pair.id.kind == PairId::Kind::body) return {first, bulk_motion(system.members[pair.b], system.nodes, velocity)};
    const bool moves = pair.id.kind == PairId::Kind::part && context.scenery.parts()[pair.b].moves;
    const Node scenery = moves ? system.contacts.second_side(context.scenery, pair).node[0] : ground;
    return {first, {system.nodes.position[scenery].linear, velocity[scenery]}};
}

double parting_speed(const Rebound& rebound, const std::array<Twist, 2>& motion) {
    const auto at_contact = [&](int side) {
        return motion[side].linear + perp(rebound.arms[side]) * (motion[side].angular / rebound.weight);
    };
    return dot(at_contact(0) - at_contact(1), normalized(rebound.impulse));
}

double parting_speed(const Rebound& rebound, const std::array<BulkMotion, 2>& sides) {
    return parting_speed(rebound, std::array{sides[0].velocity, sides[1].velocity});
}

// The kinetic energy of a member's points about its motion as a whole, which is then scaled by `share`.
double scale_wobble(const Member& member, Nodes& nodes, double share) {
    const BulkMotion bulk = bulk_motion(member, nodes, nodes.velocity);
    double twice = 0;
    for (Node node = member.first; member.count > 1 && node < member.end(); ++node) {
        const Vec2d wobble = nodes.velocity[node].linear - bulk.velocity_at(nodes.position[node].linear - bulk.centre);
        twice += nodes.mass[node].linear * length_squared(wobble);
        nodes.velocity[node].linear -= wobble * (1 - share);
    }
    return twice / 2;
}

}  // namespace

void ExactStep::follow_rebounds(double& heat) {
    const Contacts& contacts = system_.contacts;
    std::vector<Rebound>& rebounds = system_.rebounds;
    for (Rebound& rebound : rebounds) rebound.idle += h_;
    // What hangs from pins, as a trampoline does, is left to its springs.
    const auto is_sprung = [&](std::uint32_t member) {
        return contacts.traits(member).springy && contacts.traits(member).pinned;
    };
    for (const Pair& pair : contacts.pairs()) {
        if (contacts.is_hard(pair) || is_sprung(pair.a) || (pair.id.kind == PairId::Kind::body && is_sprung(pair.b)))
            continue;
        auto found = std::ranges::lower_bound(rebounds, pair.id, {}, &Rebound::id);
        if (found == rebounds.end() || found->id != pair.id) {
            const auto presses = [](const Contact& contact) { return contact.cached.force > 0; };
            if (std::ranges::none_of(contacts.cache().of(pair), presses) ||
                contacts.surface_of(context_, pair).bounce == 0)
                continue;
            const std::array sides = sides_of(context_, system_, pair, start_velocity_);
            const double speed_squared = length_squared(sides[0].velocity.linear - sides[1].velocity.linear);
            found = rebounds.insert(
                found, {.id = pair.id,
                        .arrival = {sides[0].velocity, sides[1].velocity},
                        .offset = sides[0].centre - sides[1].centre,
                        .most_escrow = std::max(sides[0].mass.linear, sides[1].mass.linear) * speed_squared});
        }
        follow_rebound(*found, pair, heat);
    }
    std::erase_if(rebounds, [&](const Rebound& rebound) {
        const bool is_over = rebound.idle > (rebound.done ? 0 : longest_idle);
        if (is_over) heat += rebound.escrow;
        return is_over;
    });
}

void ExactStep::follow_rebound(Rebound& rebound, const Pair& pair, double& heat) {
    const std::span contacts = system_.contacts.cache().of(pair);
    if (std::ranges::any_of(contacts, [](const Contact& contact) { return contact.cached.force > 0; }))
        rebound.idle = 0;
    if (rebound.done) return;
    const std::array sides = sides_of(context_, system_, pair, nodes_.velocity);
    for (const Contact& contact : contacts) {
        const double impulse = contact.cached.force * h_;
        rebound.impulse += contact.push() * impulse;
        for (int side = 0; side < 2; ++side) rebound.arms[side] += (contact.place() - sides[side].centre) * impulse;
        rebound.weight += impulse;
    }
    const double kept = std::clamp(heat, -rebound.escrow, rebound.most_escrow - rebound.escrow);
    rebound.escrow += kept;
    heat -= kept;

    const double landing = -parting_speed(rebound, rebound.arrival), speed = parting_speed(rebound, sides);
    const Vec2d normal = normalized(rebound.impulse);
    const double height = dot(sides[0].centre - sides[1].centre - rebound.offset, normal);
    // Its points chatter as it leaves, so lift-off is told from its motion as a whole, which no step size changes.
    const bool gains = speed > rebound.speed + stopped_share * landing;
    rebound.speed = gains ? speed : rebound.speed;
    rebound.slowing = gains ? 0 : rebound.slowing + h_;
    rebound.age += h_;
    const bool is_off = (height > 0 && rebound.idle > 0) || rebound.slowing > patience * rebound.age;
    if (landing > 0 && (speed < -stopped_share * landing || !is_off)) return;
    if (landing > 0) {
        // It is still squashed, and must climb back to where it landed:  v² = (e u)² + 2 g d.  A bounce too small to
        // do that is given less, so that it dies away.
        const double climb = 2 * dot(context_.model.settings.gravity, normal) * height;
        const double wanted = system_.contacts.surface_of(context_, pair).bounce * landing;
        lift_off(rebound, pair, std::sqrt(wanted * wanted + std::clamp(climb, 0.0, wanted * wanted)) - speed, heat);
    }
    heat += std::exchange(rebound.escrow, 0);
    rebound.done = true;
}

void ExactStep::lift_off(Rebound& rebound, const Pair& pair, double change, double& heat) {
    const int bodies = pair.id.kind == PairId::Kind::body ? 2 : 1;
    const std::array<const Member*, 2> members{&system_.members[pair.a],
                                               bodies > 1 ? &system_.members[pair.b] : nullptr};
    const std::array sides = sides_of(context_, system_, pair, nodes_.velocity);
    const double speed = parting_speed(rebound, sides);

    // A trial impulse shows how the two answer, with whatever holds or supports them. The answer is in proportion.
    const std::vector<Twist> before = nodes_.velocity;
    const Vec2d impulse = normalized(rebound.impulse) * (change * std::max(sides[0].mass.linear, sides[1].mass.linear));
    // Both impulses act at one place, so they keep angular momentum.
    Vec2d place;
    for (int side = 0; side < bodies; ++side)
        place += (sides[side].centre + rebound.arms[side] / rebound.weight) / double(bodies);
    if (bodies > 1 && (sides[0].mass.angular == 0 || sides[1].mass.angular == 0))
        place = sides[sides[0].mass.angular > 0].centre;
    for (int side = 0; side < bodies; ++side) {
        const Twist push = acting_at(place - sides[side].centre, side == 0 ? impulse : -impulse);
        add_bulk_velocity(*members[side], sides[side].centre, sides[side].mass.inverse() * push, nodes_);
    }
    const double carried = bodies > 1 ? 0 : dot(impulse, sides[1].velocity_at(rebound.arms[1] / rebound.weight));
    const double supplied = carried + solve_impulses(false);
    const double answer = parting_speed(rebound, sides_of(context_, system_, pair, nodes_.velocity)) - speed;

    // Scaled by s, it adds  linear s + quadratic s²  of energy.
    double linear = -supplied, quadratic = 0, wobble = 0;
    std::vector<Twist> trial = std::exchange(nodes_.velocity, before);
    for (Node node = 0; node < nodes_.size(); ++node) {
        trial[node] -= before[node];
        linear += dot(nodes_.mass[node] * trial[node], before[node]);
        quadratic += dot(nodes_.mass[node] * trial[node], trial[node]) / 2;
    }
    if (answer * change <= 0 || quadratic == 0) return;
    const auto pays = [&](int side) { return !system_.contacts.traits(side == 0 ? pair.a : pair.b).pinned; };
    for (int side = 0; side < bodies; ++side) wobble += pays(side) ? scale_wobble(*members[side], nodes_, 0) : 0;
    // Where a joint makes the trial run against the wobble, it costs more once that wobble has been spent.
    double against = 0;
    for (Node node = 0; node < nodes_.size(); ++node)
        against += dot(nodes_.mass[node] * trial[node], nodes_.velocity[node] - before[node]);
    linear += std::max(against, 0.0);
    nodes_.velocity = before;
    const double affordable =
        (std::sqrt(linear * linear + 4 * quadratic * (rebound.escrow + wobble)) - linear) / (2 * quadratic);
    const double scale = std::min({change / answer, affordable, 100.0}), cost = (linear + quadratic * scale) * scale;
    const double energy = nodes_.kinetic_energy(), owed = std::clamp(cost - rebound.escrow, 0.0, wobble);
    for (int side = 0; owed > 0 && side < bodies; ++side) {
        if (pays(side)) scale_wobble(*members[side], nodes_, std::sqrt(1 - owed / wobble));
    }
    system_.was_kicked |= owed > 0;
    for (Node node = 0; node < nodes_.size(); ++node) nodes_.velocity[node] += trial[node] * scale;
    system_.tally.work += supplied * scale;
    heat += std::max(0.0, std::exchange(rebound.escrow, 0) + energy + supplied * scale - nodes_.kinetic_energy());
}

}  // namespace wobble::physics
