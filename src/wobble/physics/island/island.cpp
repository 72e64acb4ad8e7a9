#include <wobble/physics/island/island.hpp>

#include <utility>

#include <wobble/physics/island/frozen_plates.hpp>
#include <wobble/physics/model/couplings.hpp>
#include <wobble/physics/solver/stopwatch.hpp>

namespace wobble::physics {
namespace {

constexpr double effort_per_second = 1e9;  // of the solver's count, on one core

// Relaxation serves an island badly past this ratio of masses, so it has a larger budget for solving exactly.
constexpr double most_relaxed_ratio = 100;

// A mesh with fewer loops is solved exactly whatever that takes.
constexpr int fewest_relaxed_loops = 24;

// An island with fewer loaded contacts is solved exactly as long as it keeps up with the clock.
constexpr int fewest_relaxed_contacts = 12;

// A relaxed island of up to this many bodies tries the exact solver again after a while.
constexpr std::size_t most_retried_bodies = 60;

// A host that cannot interrupt a frame, as a browser cannot, ends one that is too long from within its clock.
constexpr int substeps_between_looks = 32;

// In one frame, for a crowd, which has by then run well over its budget. One solve could otherwise take seconds.
constexpr double most_crowd_effort = 0.06;

constexpr double most_buckling_effort = 0.1;  // in one frame
constexpr double most_handed_load = 5;        // in weights of the island

// When bodies weigh less than this share of what they did, the loads that they inherit would throw them.
constexpr double least_kept_weight = 0.95;

// Finer steps are asked for to be more exact, not less, so they are allowed this many times the effort.
double fineness_of(const WorldSettings& settings) {
    return settings.refinement * std::max(1.0, settings.substeps * settings.rate / pile_rate);
}

template <class Visit>
void each_row(System& system, Visit visit) {
    for (Contact& contact : system.contacts.all()) visit(contact.cached);
    std::ranges::for_each(system.guards.limits, visit);
    std::ranges::for_each(system.guards.cells, visit);
    std::ranges::for_each(system.rows, visit);
}

}  // namespace

Island::Island(Model& model, std::span<const int> bodies, std::span<const int> links, Inheritance inheritance)
    : system_(model, bodies, links, std::move(inheritance)) {
    must_relax_ = bodies.size() > most_exact_bodies || !system_.joints.struts().empty();
    is_relaxed_ = must_relax_;

    mean_weight_ = system_.mass * length(model.settings.gravity) / static_cast<double>(bodies.size());
    bool was_exact = false, is_lighter = false;
    double heaviest_newcomer = 0, heaviest = 0;
    for (const int index : bodies) {
        Body& body = model.bodies[index];
        unbooked_heat_ += std::exchange(body.history.unbooked_heat, 0);
        was_exact |= !body.history.relaxed;
        const Elasticity& elasticity = body.elasticity();
        dissipates_ |= elasticity.damping > 0 || elasticity.dry_friction > 0;
        has_pins_ |= body.pins > 0;
        has_frozen_plates_ |= body.frozen;
        can_tear_ |= elasticity.stiffness != rigid && elasticity.break_strain != never;
        if (!body.rigid) relaxed_.closing_speed = std::max(relaxed_.closing_speed, body.motion.spread);
        is_lighter |=
            mean_weight_ < least_kept_weight * body.history.mean_weight && 2 * body.history.island_size > bodies.size();
        heaviest = std::max(heaviest, body.mass);
        if (2 * body.history.island_size <= bodies.size()) heaviest_newcomer = std::max(heaviest_newcomer, body.mass);
        // A piece of less than half an island starts with a clean slate.
        if (2 * bodies.size() <= body.history.island_size) continue;
        budget_.include(body.history.budget);
        is_relaxed_ |= body.history.relaxed;
        relaxed_.doublings = std::max<int>(relaxed_.doublings, body.history.doublings);
        relaxed_.closing_speed = std::max(relaxed_.closing_speed, double{body.history.closing_speed});
    }
    for (const int index : links) {
        const Link& link = model.links[index];
        can_tear_ |= link.properties.elasticity.break_strain != never || link.can_break();
        dissipates_ |= link.kind != JointKind::link;
    }
    relaxed_.doublings = std::max(relaxed_.doublings, doublings_for(system_.mass_ratio * heaviest_newcomer / heaviest));
    if (is_relaxed_ && !must_relax_ && !may_be_relaxed()) {
        hand_over(false);
        budget_ = {};
    }
    if (is_relaxed_ && was_exact) shed_jam(model.settings);
    if (is_relaxed_ && is_lighter) shed_loads();
    measure_reach(model);
}

void Island::bequeath(Model& model, Inheritance& inheritance) const {
    const ContactCache own = system_.contacts.unpacked(system_.members, system_.relaxation);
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
    system_.joints.bequeath(model, system_.members, system_.relaxation);
    const std::size_t known_guards = inheritance.guards.size();
    system_.guards.add_loads(system_.members, inheritance.guards);
    for (GuardLoad& load : std::span(inheritance.guards).subspan(known_guards)) {
        if (!is_relaxed_) load.slow = static_cast<float>(load.force);
    }
    inheritance.rebounds.insert(inheritance.rebounds.end(), system_.rebounds.begin(), system_.rebounds.end());
    for (const Member& member : system_.members.all()) {
        model.bodies[member.body].history = {
            .island_size = static_cast<std::uint32_t>(system_.members.size()),
            .budget = budget_,
            .closing_speed = static_cast<float>(relaxed_.closing_speed),
            .mean_weight = static_cast<float>(mean_weight_),
            .unbooked_heat = static_cast<float>(unbooked_heat_ / static_cast<double>(system_.members.size())),
            .doublings = static_cast<std::uint8_t>(relaxed_.doublings),
            .relaxed = is_relaxed_,
            .approximate = system_.approximate};
    }
}

void Island::begin_frame(const StepContext& context) {
    system_.time = context.model.time();
    system_.approximate = system_.forces.softened() != BodyId::none;
    system_.tally = {};
    system_.joints.begin_frame(context.model, system_.members, system_.nodes, system_.rows);
    system_.forces.begin_frame(context.model, system_.members);
    system_.contacts.begin_frame();
    frame_forces_.reset();
    const bool is_crowd = system_.members.size() > most_retried_bodies && system_.mass_ratio < most_relaxed_ratio;
    const double allowed = most_crowd_effort * effort_per_second * fineness_of(context.model.settings);
    system_.solver.give_up_at = is_crowd ? system_.solver.effort() + allowed : never;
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
    system_.joints.publish(context.model, system_.members, system_.nodes, system_.rows, system_.relaxation);
    for (const Member& member : system_.members.all())
        system_.members.publish(context.model, member, system_.nodes, system_.accelerations, 0);
}

StepResult Island::step(const StepContext& context) {
    const double frame = 1 / context.model.settings.rate;
    if (is_relaxed_ && !must_relax_ && system_.members.size() <= most_retried_bodies) {
        if (budget_.recover(frame) && !is_pressed_in()) hand_over(false);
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
    system_.approximate |= !system_.contacts.overlaps().empty() || has_frozen_plates_;
    if (!system_.plates.empty() && (is_relaxed_ || budget_.is_behind()) && !result.torn) {
        result.to_freeze = plates_to_freeze(context.model, system_.members, is_stirred(context.model, context.scenery));
        if (!result.to_freeze.empty()) budget_ = {};
        result.is_outgrown |= result.to_freeze.empty() && give_up_plate_rows(context.model, system_.members);
    }
    result.failure = system_.forces.laws().failure();
    if (result.failure.body != BodyId::none) result.not_finite = result.failure.body;
    if (context.model.settings.sleep && sleep_timer_.tick(context.model, system_, is_pressed_in()) &&
        !is_stirred(context.model, context.scenery))
        fall_asleep(context, result);
    return result;
}

// Relaxed contacts would bear only on the light nodes of a stiff plate, and its own rows would cost as much as ever.
bool Island::may_be_relaxed() const { return system_.plates.empty() || system_.members.size() > most_retried_bodies; }

// Returns the seconds of the frame that are left for relaxation.
double Island::step_exactly(const StepContext& context, StepResult& result) {
    const WorldSettings& settings = context.model.settings;
    const double fineness = fineness_of(settings);
    const double before = system_.solver.effort();
    const auto effort = [&] { return (system_.solver.effort() - before) / fineness / effort_per_second; };
    ExactStep step(context, system_, exact_);
    const auto budget = [&] {
        const bool is_even = system_.mass_ratio < most_relaxed_ratio;
        const std::size_t bodies = is_even ? system_.members.size() : 1;
        return budget_.after(effort(), 1 / settings.rate, is_even, bodies,
                             bodies > 1 ? std::min<std::size_t>(bodies, step.loaded_contacts()) : 1);
    };
    const bool may_give_up = may_be_relaxed();
    bool gives_up = false;
    while (step.left() > 0 && !gives_up) {
        step.substep();
        if (step.substeps() % substeps_between_looks == 0) Stopwatch().lap();  // lets the host end the frame
        // Buckling is soon over, and relaxation would turn it into speed.
        gives_up = may_give_up && budget().is_spent() && (!step.is_buckling() || effort() > most_buckling_effort) &&
                   step.loaded_contacts() >= (budget().is_behind() ? 2 : fewest_relaxed_contacts) &&
                   (step.left() == 0 || step.left() >= 1 / pile_rate);
    }
    budget_ = budget();
    result.is_outgrown = may_give_up && budget_.is_spent() && give_up_meshes(context.model);
    result.substeps = step.substeps();
    if (!gives_up) return 0;
    hand_over(true);
    shed_jam(settings);
    if (step.left() == 0) return 0;
    energy_ = publish(context, 1 / settings.rate - step.left(), result);
    return step.left();
}

// Whether there were any whose joints are rows.
bool Island::give_up_meshes(Model& model) const {
    bool found = false;
    for (const Member& member : system_.members.all()) {
        Body& body = model.bodies[member.body];
        const bool has_rows = body.implicit || body.elasticity().stiffness == rigid;
        if (has_rows && !body.large_mesh && loop_count(body) >= fewest_relaxed_loops)
            found = body.large_mesh = body.proved_costly = true;
    }
    return found;
}

// Relaxed contacts give and spring back a little, so what they take is found from the balance of energy, and what
// they give back is set against later heat.
void Island::step_relaxed(const StepContext& context, double seconds, StepResult& result) {
    Tally& tally = system_.tally;
    for (const Rebound& rebound : std::exchange(system_.rebounds, {})) tally.heat += rebound.escrow;
    const Tally before = tally;
    relaxed_.is_stirred = is_stirred(context.model, context.scenery);
    RelaxedStep step(context, system_, relaxed_);
    step.run(seconds);
    result.substeps += step.substeps();
    result.detection_ms = step.detection_ms();
    const double now = publish(context, seconds, result),
                 lost = std::exchange(*energy_, now) + (tally.work - before.work) - now;
    if (!dissipates_ && !system_.forces.resist() && !system_.relaxation.has_contacts()) return;
    unbooked_heat_ += lost - (tally.heat - before.heat);
    if (unbooked_heat_ > 0) tally.heat += std::exchange(unbooked_heat_, 0);
}

// The two solvers share their forces, so that a load does not jump.
void Island::hand_over(bool to_relaxed) {
    is_relaxed_ = to_relaxed;
    unpack(system_);
    const auto pass_on = [&](auto& row) { row.slow = to_relaxed ? static_cast<float>(row.force) : 0; };
    for (Contact& contact : system_.contacts.all()) pass_on(contact.cached);
    std::ranges::for_each(system_.guards.limits, pass_on);
    std::ranges::for_each(system_.guards.cells, pass_on);
    system_.rows.resize(system_.joints.count());
    system_.forces_are_stale = true;
    system_.was_kicked = !to_relaxed;
    system_.accelerations.resize(system_.nodes.size());
    relaxed_ = {.closing_speed = fastest_, .doublings = doublings_for(system_.mass_ratio)};
    exact_ = {.sways = true};
}

// In a jam or an impact the exact solver's forces are huge, and cancel more finely than relaxation can keep up.
void Island::shed_jam(const WorldSettings& settings) {
    const double most = most_handed_load * system_.mass * (length(settings.gravity) + 10);
    bool is_jammed = false;
    each_row(system_, [&](const auto& row) { is_jammed |= std::abs(row.force) > most; });
    if (is_jammed) shed_loads();
}

void Island::shed_loads() {
    each_row(system_, [](auto& row) {
        row.force = 0;
        if constexpr (requires { row.slow; }) row.slow = 0;
    });
    for (Contact& contact : system_.contacts.all()) contact.cached.friction = 0;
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
    measure_reach(context.model);
    for (int member = 0; is_relaxed_ && member < std::ssize(system_.members.all()); ++member)
        relaxed_.kicked.push_back(member);
}

void Island::wake() {
    asleep_ = false;
    sleep_timer_.reset();
}

void Island::review_scenery() {
    system_.contacts.review_scenery();
    wake();
}

void Island::reload(const Model& model, int body) {
    const int member = system_.members.find(body);
    system_.members.load(model, system_.members[member], system_.nodes);
    if (is_relaxed_) relaxed_.kicked.push_back(member);
    system_.forces_are_stale = system_.was_kicked = true;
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
        const Link& own = model.links[link];
        const Place end = model.place(own.ends[1]);
        if (own.implicit) return model.bodies[end ? end.body : body_of(model, own)].id;
    }
    const auto found =
        std::ranges::find_if(members.all(), [&](const Member& member) { return model.bodies[member.body].implicit; });
    return found != members.all().end() ? found->id : system_.forces.softened();
}

const std::vector<float>& Island::frame_forces(const Model& model, std::span<const Load> loads) const {
    if (!frame_forces_) frame_forces_ = forces_in_rigid_frames(model, system_, loads);
    return *frame_forces_;
}

std::size_t Island::bytes() const {
    constexpr std::size_t node_bytes = 4 * sizeof(Twist) + sizeof(Vec2d) + 2 * sizeof(Inertia) + 2 * sizeof(double);
    return sizeof(Island) + system_.nodes.size() * node_bytes + system_.rows.size() * 2 * sizeof(Row) +
           system_.forces.bytes() + system_.plates.bytes() + system_.joints.bytes() + system_.guards.bytes() +
           system_.contacts.bytes() + system_.relaxation.bytes();
}

}  // namespace wobble::physics
