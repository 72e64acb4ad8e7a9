#include <wobble/physics/island/depenetration.hpp>

#include <utility>

#include <wobble/physics/solver/laws.hpp>

namespace wobble::physics {
namespace {

// In feature sizes: an overlap that ordinary contacts can mend, and one that shows that soft outlines have hooked.
constexpr double shallow_overlap = 0.02, hooked_overlap = 0.3;

// Hooking is rare and the check is slow, so pairs take turns.
constexpr std::int64_t frames_per_round = 97;

constexpr int passes = 4;

// A pair that is held back pushes harder, by this share of its shortfall in each substep, up to an acceleration of the
// whole island, in m/s^2.
constexpr double urging_share = 0.02, most_urging = 20;

}  // namespace

void Contacts::review_overlaps(const StepContext& context, const Members& members, const Nodes& nodes, bool new_frame) {
    if (!new_frame && overlaps_.empty()) return;
    const bool fresh = std::exchange(fresh_, false);
    const auto body_of = [&](std::uint32_t member) -> Body& { return context.model.bodies[members[member].body]; };
    // What hangs from pins is there to catch things, and must not let go of them; and a rope may be tied into scenery.
    const auto is_exempt = [&](std::uint32_t member, bool from_scenery) {
        const bool is_strands = colliders_.all[member].ring == 0 && colliders_.all[member].count > 1;
        return from_scenery ? is_strands || traits_[member].pinned : is_strands && traits_[member].pinned;
    };
    std::vector<Contact> none;
    const NarrowPhase narrow(context.scenery, nodes, none);
    const auto turn = static_cast<std::uint32_t>(context.model.frame % frames_per_round);
    overlaps_.clear();
    for (std::size_t index = 0; index < cache_.pairs.size(); ++index) {
        Pair& pair = cache_.pairs[index];
        const bool is_body = pair.id.kind == PairId::Kind::body;
        if (!is_body && pair.id.kind != PairId::Kind::part) continue;
        const bool is_new = fresh && (body_of(pair.a).fresh || !is_body || body_of(pair.b).fresh);
        const bool may_be_hooked = new_frame && pair.a % frames_per_round == turn &&
                                   (traits_[pair.a].soft_outline || (is_body && traits_[pair.b].soft_outline));
        if (!pair.overlapped && !is_new && !may_be_hooked) continue;
        const Side a(colliders_, pair.a), b = second_side(context.scenery, pair);
        const bool is_curved = !is_body && context.scenery.parts()[pair.b].outgrows_collider();
        if (narrow.are_hulls(a, b) || is_curved || is_exempt(pair.a, !is_body) ||
            (is_body && is_exempt(pair.b, false))) {
            pair.overlapped = false;
            continue;
        }
        const double size = std::min(a.shape.feature_size, b.shape.feature_size);
        const bool is_strict = pair.overlapped || (is_new && (is_body || body_of(pair.a).fresh));
        if (new_frame)
            pair.overlapped = overlap_deeper_than((is_strict ? shallow_overlap : hooked_overlap) * size, a, b);
        if (pair.overlapped) overlaps_.emplace_back(index, narrow.way_out(a, b));
    }
    for (std::uint32_t member = 0; fresh && member < members.size(); ++member) body_of(member).fresh = false;
}

double Depenetration::open(const StepContext& context, const Contacts& contacts, const Members& members, Nodes& nodes) {
    const std::vector<DepenetrationRow> last = std::exchange(rows_, {});
    for (const auto& [index, way] : contacts.overlaps()) {
        const Pair& pair = contacts.pairs()[index];
        const bool is_body = pair.id.kind == PairId::Kind::body;
        const auto inverse_mass = [&](std::uint32_t member) {
            return contacts.traits(member).pinned ? 0 : 1 / context.model.bodies[members[member].body].mass;
        };
        const auto known = std::ranges::lower_bound(last, pair.id, {}, &DepenetrationRow::id);
        const bool is_known = known != last.end() && known->id == pair.id;
        // Two bodies keep to their way while it is open. The shortest may turn out to lead into the floor.
        const bool keeps_way = is_known && is_body && known->extra < mending_speed / 2;
        const DepenetrationRow row{
            pair.id,
            static_cast<int>(pair.a),
            is_body ? static_cast<int>(pair.b) : -1,
            keeps_way ? known->normal : way.normal,
            inverse_mass(pair.a),
            is_body ? inverse_mass(pair.b) : 0,
            is_body ? 0 : dot(contacts.second_side(context.scenery, pair).shape.velocity, way.normal),
            std::clamp(way.depth * context.model.settings.rate, 0.0, mending_speed),
            is_known ? known->extra : 0};
        if (way.depth != never && row.inverse_mass_a + row.inverse_mass_b > 0) rows_.push_back(row);
    }
    return relax(members, nodes, true);
}

// The speed that is taken back has moved the bodies against the forces on them:  W = -f · u h.
double Depenetration::close(const Members& members, Nodes& nodes, double h) {
    if (rows_.empty()) return 0;
    const auto power = [&] {
        double sum = 0;
        for (Node node = 0; node < nodes.size(); ++node) sum += dot(nodes.force[node], nodes.velocity[node]);
        return sum;
    };
    const double before = power();
    double mass = 0;
    for (const Inertia& own : nodes.mass) mass += own.linear;
    for (DepenetrationRow& row : rows_) {
        const double shortfall = row.speed - row.present_speed(members, nodes);
        row.extra = std::clamp(row.extra + shortfall * (shortfall > 0 ? urging_share : 1), 0.0,
                               most_urging * h * mass / row.mass());
    }
    const double work = relax(members, nodes, false);
    return work + (power() - before) * h;
}

double Depenetration::DepenetrationRow::present_speed(const Members& members, const Nodes& nodes) const {
    const auto speed_of = [&](int member) {
        return dot(bulk_motion(members[member], nodes, nodes.velocity).velocity.linear, normal);
    };
    return (b < 0 ? scenery_speed : speed_of(b)) - speed_of(a);
}

double Depenetration::relax(const Members& members, Nodes& nodes, bool opens) {
    if (rows_.empty()) return 0;
    const double before = nodes.kinetic_energy();
    for (int pass = 0; pass < passes; ++pass) {
        for (DepenetrationRow& row : rows_) {
            const double excess = row.present_speed(members, nodes) - (opens ? row.speed + row.extra : 0);
            const double impulse = law::relaxed(row.impulse, excess, row.mass(), 0.0, never);
            const Vec2d change = row.normal * (impulse - std::exchange(row.impulse, impulse));
            add_bulk_velocity(members[row.a], {}, {change * -row.inverse_mass_a}, nodes);
            if (row.b >= 0) add_bulk_velocity(members[row.b], {}, {change * row.inverse_mass_b}, nodes);
        }
    }
    return nodes.kinetic_energy() - before;
}

}  // namespace wobble::physics
