#include <wobble/physics/island/island.hpp>

#include <utility>

#include <wobble/physics/model/disjoint_sets.hpp>
#include <wobble/physics/model/energy.hpp>
#include <wobble/physics/model/untangling.hpp>

namespace wobble::physics {
namespace {

// The effort that solving exactly may take for each second simulated, which is about a sixth of one core, and how much
// more it may run up before its contacts are relaxed instead.
constexpr double effort_budget = 1.5e8, most_debt = 1e8;

// An island with fewer loaded contacts is solved exactly whatever that takes.
constexpr int fewest_relaxed_contacts = 12;

// A relaxed island of up to this many bodies pays off its debt at this share of the budget, and then tries again.
constexpr std::size_t most_retried_bodies = 60;
constexpr double repaid_share = 0.15;

constexpr std::size_t members_per_task = 2048;

}  // namespace

System::System(Model& model, std::span<const int> bodies, std::span<const int> links, Inheritance inheritance)
    : members(model, bodies, links, nodes),
      pace(model, members, nodes),
      forces(model, members, pace),
      joints(model, members, pace, nodes, rows),
      guards(model, members, inheritance.guards),
      contacts(model, members, nodes, std::move(inheritance.contacts)),
      rebounds(std::move(inheritance.rebounds)) {
    for (const Inertia& own : nodes.mass) mass += own.linear;
    // The harmonic mean, so that one long plank does not hide a heap of pebbles.
    double inverse_sizes = 0;
    for (const int index : bodies) {
        smallest_size = std::min(smallest_size, model.bodies[index].feature_size);
        inverse_sizes += 1 / model.bodies[index].feature_size;
    }
    typical_size = static_cast<double>(bodies.size()) / inverse_sizes;
}

Aabbd reach_of(const Body& body, const WorldSettings& settings, double knock) {
    if (body.properties.collides == Collides::nothing) return {};
    const double frame = 1 / settings.rate;
    double acceleration = std::abs(settings.gravity.x) + std::abs(settings.gravity.y) + hand_strength / 4;
    for (std::size_t i = 0; body.driven && i < body.points.size(); ++i)
        acceleration = std::max(acceleration,
                                2 * length(body.points[i].acceleration.as<double>()) + length(body.push) / body.mass);
    // The margin keeps a crowd in one island, where it is cheapest to step.
    const Vec2d size = body.motion.box.size();
    const double margin =
        0.3 * std::min({size.x + body.feature_size / 4, size.y + body.feature_size / 4, 3 * body.feature_size});
    return body.motion.box.grown(margin +
                                 frame * (top_speed(body) + (body.immobile() ? 0 : knock) + acceleration * frame));
}

Island::Island(Model& model, std::span<const int> bodies, std::span<const int> links, Inheritance inheritance)
    : system_(model, bodies, links, std::move(inheritance)) {
    must_relax_ = bodies.size() > most_exact_bodies || !system_.joints.struts().empty();
    is_relaxed_ = must_relax_;
    dissipates_ = system_.forces.resist();
    for (const int index : bodies) {
        const Body& body = model.bodies[index];
        const Elasticity& elasticity = body.elasticity();
        dissipates_ |= elasticity.damping > 0 || elasticity.dry_friction > 0;
        can_tear_ |= elasticity.stiffness != rigid && elasticity.break_strain != never;
        // A piece of less than half an island starts with a clean slate.
        if (2 * bodies.size() <= body.history.island_size) continue;
        debt_ = std::max(debt_, double{body.history.debt});
        is_relaxed_ |= body.history.relaxed;
        relaxed_.doublings = std::max<int>(relaxed_.doublings, body.history.doublings);
        relaxed_.closing_speed = std::max(relaxed_.closing_speed, double{body.history.closing_speed});
    }
    for (const int link : links) can_tear_ |= model.links[link].properties.elasticity.break_strain != never;
    measure_reach(model);
}

void Island::bequeath(Model& model, Inheritance& inheritance) const {
    const ContactCache& own = system_.contacts.cache();
    for (Pair pair : own.pairs) {
        if (pair.contacts.count == 0 && !pair.overlapped) continue;
        const std::span contacts = own.of(pair);
        pair.contacts.first = static_cast<std::uint32_t>(inheritance.contacts.contacts.size());
        inheritance.contacts.pairs.push_back(pair);
        for (Contact contact : contacts) {
            if (!is_relaxed_) contact.cached.slow = static_cast<float>(contact.cached.force);
            inheritance.contacts.contacts.push_back(contact);
        }
    }
    system_.guards.add_loads(system_.members, inheritance.guards);
    inheritance.rebounds.insert(inheritance.rebounds.end(), system_.rebounds.begin(), system_.rebounds.end());
    for (const Member& member : system_.members.all()) {
        model.bodies[member.body].history = {static_cast<std::uint32_t>(system_.members.size()),
                                             static_cast<float>(debt_), static_cast<float>(relaxed_.closing_speed),
                                             static_cast<std::uint8_t>(relaxed_.doublings), is_relaxed_};
    }
}

void Island::begin_frame(const StepContext& context) {
    system_.time = context.model.time();
    system_.approximate = system_.forces.softened() != BodyId::none;
    system_.tally = {};
    system_.joints.begin_frame(context.model, system_.members, system_.nodes, system_.rows);
    system_.contacts.begin_frame();
    frame_forces_.reset();
}

void Island::start(const StepContext& context) {
    begin_frame(context);
    if (is_relaxed_) {
        system_.forces.apply(context, system_.members, system_.nodes, system_.nodes.velocity, system_.time,
                             1 / pile_rate, false);
        for (Node node = 0; node < system_.nodes.size(); ++node)
            system_.accelerations.push_back(system_.nodes.acceleration(node));
    } else {
        ExactStep(context, system_, exact_).probe();
    }
    system_.forces_are_stale = true;
    system_.approximate = false;
    system_.joints.publish(context.model, system_.members, system_.rows);
    for (const Member& member : system_.members.all())
        system_.members.publish(context.model, member, system_.nodes, system_.accelerations, 0);
}

StepResult Island::step(const StepContext& context) {
    const double frame = 1 / context.model.settings.rate;
    if (is_relaxed_ && !must_relax_ && system_.members.size() <= most_retried_bodies) {
        debt_ = std::max(0.0, debt_ - repaid_share * effort_budget * frame);
        if (debt_ == 0) hand_over(false);
    }
    begin_frame(context);
    if (!is_relaxed_) energy_.reset();
    if (is_relaxed_ && !energy_) energy_ = energy(context);

    StepResult result;
    const double left = is_relaxed_ ? frame : step_exactly(context, result);
    if (left > 0) {
        step_relaxed(context, left, result);
    } else {
        publish(context, frame, result);
    }
    // Rounding aside, heat is never negative; whatever made it so is left to show as drift.
    result.tally = {system_.tally.work, std::max(system_.tally.heat, 0.0)};
    if (context.model.settings.sleep && sleep_timer_.tick(context.model, system_) &&
        !is_stirred(context.model, context.scenery))
        fall_asleep(context, result);
    measure_reach(context.model);
    return result;
}

// Returns the seconds of the frame that are left for relaxation.
double Island::step_exactly(const StepContext& context, StepResult& result) {
    const WorldSettings& settings = context.model.settings;
    // Finer steps are asked for to be more exact, not less.
    const double fineness = settings.refinement * std::max(1.0, settings.substeps * settings.rate / pile_rate);
    const double before = system_.solver.effort(), allowed = effort_budget / settings.rate;
    const auto debt = [&] { return std::max(0.0, debt_ + (system_.solver.effort() - before) / fineness - allowed); };
    ExactStep step(context, system_, exact_);
    bool gives_up = false;
    while (step.left() > 0 && !gives_up) {
        step.substep();
        gives_up = debt() > most_debt && step.loaded_contacts() >= fewest_relaxed_contacts;
    }
    debt_ = std::min(debt(), most_debt);
    result.substeps = step.substeps();
    if (!gives_up) return 0;
    hand_over(true);
    if (step.left() == 0) return 0;
    publish(context, 1 / settings.rate - step.left(), result);
    energy_ = energy(context);
    return step.left();
}

// Relaxed contacts give and spring back a little, so what they take is found from the balance of energy, and what
// they give back is set against later heat.
void Island::step_relaxed(const StepContext& context, double seconds, StepResult& result) {
    Tally& tally = system_.tally;
    for (const Rebound& rebound : std::exchange(system_.rebounds, {})) tally.heat += rebound.escrow;
    const Tally before = tally;
    RelaxedStep step(context, system_, relaxed_);
    step.run(seconds);
    result.substeps += step.substeps();
    result.detection_ms = step.detection_ms();
    publish(context, seconds, result);

    const double now = energy(context), lost = std::exchange(*energy_, now) + (tally.work - before.work) - now;
    if (!dissipates_ && !relaxed_.relaxation.has_contacts()) return;
    unbooked_heat_ += lost - (tally.heat - before.heat);
    if (unbooked_heat_ > 0) tally.heat += std::exchange(unbooked_heat_, 0);
}

// The two solvers share their forces, so that a load does not jump.
void Island::hand_over(bool to_relaxed) {
    is_relaxed_ = to_relaxed;
    const auto pass_on = [&](auto& row) { row.slow = to_relaxed ? static_cast<float>(row.force) : 0; };
    for (Contact& contact : system_.contacts.all()) pass_on(contact.cached);
    std::ranges::for_each(system_.guards.limits, pass_on);
    std::ranges::for_each(system_.guards.cells, pass_on);
    system_.rows.resize(system_.joints.count());
    system_.forces_are_stale = true;
    system_.was_jolted = !to_relaxed;
    system_.accelerations.resize(system_.nodes.size());
    relaxed_ = {.closing_speed = fastest_};
    exact_ = {.sways = true};
}

void Island::publish(const StepContext& context, double elapsed, StepResult& result) {
    Model& model = context.model;
    const Members& members = system_.members;
    struct Findings {
        std::vector<std::pair<int, std::vector<Vec2d>>> tangled;  // members, and where their points were
        BodyId not_finite = BodyId::none;
    };
    std::vector<Findings> found(members.size() / members_per_task + 1);
    context.workers.for_runs(members.size(), members_per_task, [&](std::size_t begin, std::size_t end) {
        Findings& own = found[begin / members_per_task];
        thread_local std::vector<Vec2d> before;
        for (std::size_t i = begin; i < end; ++i) {
            Body& body = model.bodies[members[i].body];
            before.clear();
            for (std::size_t k = 0; body.can_cross && k < body.points.size(); ++k) before.push_back(body.points[k].at);
            members.publish(model, members[i], system_.nodes, system_.accelerations, elapsed);
            const Motion& motion = body.motion;
            if (!std::isfinite(motion.pivot.x + motion.pivot.y + motion.spread + motion.velocity.x + motion.velocity.y +
                               motion.spin)) {
                if (own.not_finite == BodyId::none) own.not_finite = body.id;
            } else if (can_tangle(body, model.settings) && is_tangled(body)) {
                own.tangled.emplace_back(static_cast<int>(i), before);
            }
        }
    });
    system_.joints.publish(model, members, system_.rows);
    for (const Findings& own : found) {
        if (result.not_finite == BodyId::none) result.not_finite = own.not_finite;
        if (!own.tangled.empty()) mend_outlines(context, own.tangled);
    }
    if (!can_tear_) return;
    const auto is_torn = [&](const Member& member) {
        return std::ranges::any_of(model.bodies[member.body].joints, &Joint::torn);
    };
    result.torn = std::ranges::any_of(members.all(), is_torn) ||
                  std::ranges::any_of(members.links(), [&](int link) { return model.links[link].torn; });
}

void Island::mend_outlines(const StepContext& context, const std::vector<std::pair<int, std::vector<Vec2d>>>& tangled) {
    std::vector<Load> loads;
    add_loads(context.model, loads);
    for (const auto& [index, before] : tangled) {
        const Member& member = system_.members[index];
        untangle(context.model, context.model.bodies[member.body], before, loads);
        system_.members.load(context.model, member, system_.nodes);
    }
    system_.approximate = system_.forces_are_stale = system_.was_jolted = true;
    relaxed_.is_packed = false;
}

void Island::measure_reach(const Model& model) {
    const Members& members = system_.members;
    fastest_ = 0;
    Aabbd boxes;
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        fastest_ = std::max(fastest_, top_speed(body));
        boxes.include(reach_of(body, model.settings, 0));
    }
    // Something in a large pile is always fast, and is seldom what strikes the bodies at its edge.
    knock_ = members.size() > 1 && !is_relaxed_ ? fastest_ : 0;
    reach_ = boxes.empty() ? boxes : boxes.grown(knock_ / model.settings.rate);
}

double Island::energy(const StepContext& context) const {
    const Model& model = context.model;
    const Members& members = system_.members;
    std::vector<Ledger> parts(members.size() / members_per_task + 1);
    context.workers.for_each(parts.size(), [&](std::size_t task) {
        for (std::size_t i = task * members_per_task; i < std::min(members.size(), (task + 1) * members_per_task); ++i)
            add_energy(model, model.bodies[members[i].body], parts[task]);
    });
    double total = 0;
    for (const Ledger& part : parts) total += part.energy();
    for (const int link : members.links()) total += elastic_energy(model, model.links[link], system_.time);
    return total;
}

void Island::fall_asleep(const StepContext& context, StepResult& result) {
    asleep_ = true;
    result.tally.heat += system_.nodes.kinetic_energy() + escrow();
    system_.rebounds.clear();
    std::ranges::fill(system_.nodes.velocity, Twist{});
    std::ranges::fill(system_.accelerations, Twist{});
    for (const Member& member : system_.members.all())
        system_.members.publish(context.model, member, system_.nodes, system_.accelerations, 0);
    energy_.reset();
}

void Island::wake() {
    asleep_ = false;
    sleep_timer_.reset();
}

void Island::reload(const Model& model, int body) {
    system_.members.load(model, system_.members[system_.members.find(body)], system_.nodes);
    system_.forces_are_stale = system_.was_jolted = true;
    energy_.reset();
    fastest_ = std::max(fastest_, top_speed(model.bodies[body]));
    relaxed_.closing_speed = std::max(relaxed_.closing_speed, fastest_);
    reach_.include(reach_of(model.bodies[body], model.settings, knock_));
    if (!is_relaxed_) measure_reach(model);
    wake();
}

void Island::read_pushes(const Model& model) {
    system_.forces.read_pushes(model, system_.members);
    system_.forces_are_stale = true;
    wake();
}

double Island::escrow() const {
    double total = 0;
    for (const Rebound& rebound : system_.rebounds) total += rebound.escrow;
    return total;
}

BodyId Island::softened(const Model& model) const {
    const Members& members = system_.members;
    for (const int link : members.links()) {
        if (model.links[link].implicit) return model.bodies[model.place(model.links[link].ends[1]).body].id;
    }
    const auto found =
        std::ranges::find_if(members.all(), [&](const Member& member) { return model.bodies[member.body].implicit; });
    return found != members.all().end() ? found->id : system_.forces.softened();
}

bool Island::has_parted(const Model& model) const {
    const Members& members = system_.members;
    if (members.size() < 2 || (model.settings.central.strength != 0 && model.place(model.settings.central.point)))
        return false;
    std::vector<Aabbd> boxes;
    for (const Member& member : members.all()) {
        const Body& body = model.bodies[member.body];
        const Aabbd box = reach_of(body, model.settings, knock_);
        // A little further than it takes to join, so that bodies do not come and go.
        boxes.push_back(box.empty() ? box : box.grown(0.2 * body.feature_size));
    }
    std::vector<IndexPair> pairs;
    overlapping_boxes(boxes, pairs);
    DisjointSets groups(members.size());
    for (const auto [a, b] : pairs) {
        const bool joined = groups.find(static_cast<int>(a)) == groups.find(static_cast<int>(b));
        if (!joined && Filter(model.bodies[members[a].body]).meets(Filter(model.bodies[members[b].body])))
            groups.join(static_cast<int>(a), static_cast<int>(b));
    }
    for (const int link : members.links()) {
        const auto [a, b] = model.links[link].ends;
        groups.join(members.find(model.place(a).body), members.find(model.place(b).body));
    }
    for (int i = 0; i < std::ssize(members.all()); ++i) {
        if (groups.find(i) != 0) return true;
    }
    return false;
}

bool Island::is_stirred(const Model& model, const Scenery& scenery) const {
    if (scenery.moving_parts().empty()) return false;
    const double from = model.time(), until = from + 2 / model.settings.rate;
    bool stirred = false;
    scenery.query(model, reach_, from, until, [&](std::uint32_t part) {
        const Solid& solid = model.solids[scenery.parts()[part].solid];
        if (stirred || !solid.moves() || (solid.definition.spin == 0 && solid.pose(from).at == solid.pose(until).at))
            return;
        const Aabbd swept = scenery.swept_box(model, part, from, until);
        stirred = std::ranges::any_of(system_.members.all(), [&](const Member& member) {
            return reach_of(model.bodies[member.body], model.settings, 0).overlaps(swept);
        });
    });
    return stirred;
}

const std::vector<FrameForces>& Island::frame_forces(const Model& model) const {
    if (!frame_forces_) frame_forces_ = forces_in_rigid_frames(model, system_);
    return *frame_forces_;
}

std::size_t Island::bytes() const {
    constexpr std::size_t node_bytes = 4 * sizeof(Twist) + sizeof(Vec2d) + 2 * sizeof(Inertia) + sizeof(double);
    return sizeof(Island) + system_.nodes.size() * node_bytes + system_.rows.size() * 2 * sizeof(Row) +
           system_.forces.bytes() + system_.joints.bytes() + system_.guards.bytes() + system_.contacts.bytes() +
           relaxed_.relaxation.bytes();
}

}  // namespace wobble::physics
