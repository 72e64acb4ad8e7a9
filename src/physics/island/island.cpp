#include <wobble/physics/island/island.hpp>

#include <utility>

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

constexpr double most_handed_load = 5;  // in weights of the island

}  // namespace

Island::Island(Model& model, std::span<const int> bodies, std::span<const int> links, Inheritance inheritance)
    : system_(model, bodies, links, std::move(inheritance)) {
    must_relax_ = bodies.size() > most_exact_bodies || !system_.joints.struts().empty();
    is_relaxed_ = must_relax_;
    dissipates_ = system_.forces.resist();
    bool was_exact = false;
    for (const int index : bodies) {
        Body& body = model.bodies[index];
        unbooked_heat_ += std::exchange(body.history.unbooked_heat, 0);
        was_exact |= !body.history.relaxed;
        const Elasticity& elasticity = body.elasticity();
        dissipates_ |= elasticity.damping > 0 || elasticity.dry_friction > 0;
        can_tear_ |= elasticity.stiffness != rigid && elasticity.break_strain != never;
        if (!body.rigid) relaxed_.closing_speed = std::max(relaxed_.closing_speed, body.motion.spread);
        // A piece of less than half an island starts with a clean slate.
        if (2 * bodies.size() <= body.history.island_size) continue;
        debt_ = std::max(debt_, double{body.history.debt});
        is_relaxed_ |= body.history.relaxed;
        relaxed_.doublings = std::max<int>(relaxed_.doublings, body.history.doublings);
        relaxed_.closing_speed = std::max(relaxed_.closing_speed, double{body.history.closing_speed});
    }
    for (const int link : links) can_tear_ |= model.links[link].properties.elasticity.break_strain != never;
    if (is_relaxed_ && was_exact) shed_jam(model.settings);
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
    const std::size_t known_guards = inheritance.guards.size();
    system_.guards.add_loads(system_.members, inheritance.guards);
    for (GuardLoad& load : std::span(inheritance.guards).subspan(known_guards)) {
        if (!is_relaxed_) load.slow = static_cast<float>(load.force);
    }
    inheritance.rebounds.insert(inheritance.rebounds.end(), system_.rebounds.begin(), system_.rebounds.end());
    for (const Member& member : system_.members.all()) {
        model.bodies[member.body].history = {
            .island_size = static_cast<std::uint32_t>(system_.members.size()),
            .debt = static_cast<float>(debt_),
            .closing_speed = static_cast<float>(relaxed_.closing_speed),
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
        if (debt_ == 0 && !is_pressed_in()) hand_over(false);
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
    system_.approximate |= !system_.contacts.overlaps().empty();
    if (context.model.settings.sleep && sleep_timer_.tick(context.model, system_, is_pressed_in()) &&
        !is_stirred(context.model, context.scenery))
        fall_asleep(context, result);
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
        gives_up = debt() > most_debt && step.loaded_contacts() >= fewest_relaxed_contacts &&
                   (step.left() == 0 || step.left() >= 1 / pile_rate);
    }
    debt_ = std::min(debt(), most_debt);
    result.substeps = step.substeps();
    if (!gives_up) return 0;
    hand_over(true);
    shed_jam(settings);
    if (step.left() == 0) return 0;
    energy_ = publish(context, 1 / settings.rate - step.left(), result);
    return step.left();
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
    if (!dissipates_ && !system_.relaxation.has_contacts()) return;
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
    relaxed_ = {.closing_speed = fastest_};
    exact_ = {.sways = true};
}

// In a jam or an impact the exact solver's forces are huge, and cancel more finely than relaxation can keep up.
void Island::shed_jam(const WorldSettings& settings) {
    const double most = most_handed_load * system_.mass * (length(settings.gravity) + 10);
    const auto each_row = [&](auto visit) {
        for (Contact& contact : system_.contacts.all()) visit(contact.cached);
        std::ranges::for_each(system_.guards.limits, visit);
        std::ranges::for_each(system_.guards.cells, visit);
        std::ranges::for_each(system_.rows, visit);
    };
    bool is_jammed = false;
    each_row([&](const auto& row) { is_jammed |= std::abs(row.force) > most; });
    if (!is_jammed) return;
    each_row([](auto& row) {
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
        if (model.links[link].implicit) return model.bodies[model.place(model.links[link].ends[1]).body].id;
    }
    const auto found =
        std::ranges::find_if(members.all(), [&](const Member& member) { return model.bodies[member.body].implicit; });
    return found != members.all().end() ? found->id : system_.forces.softened();
}

const std::vector<FrameForces>& Island::frame_forces(const Model& model) const {
    if (!frame_forces_) frame_forces_ = forces_in_rigid_frames(model, system_);
    return *frame_forces_;
}

std::size_t Island::bytes() const {
    constexpr std::size_t node_bytes = 4 * sizeof(Twist) + sizeof(Vec2d) + 2 * sizeof(Inertia) + sizeof(double);
    return sizeof(Island) + system_.nodes.size() * node_bytes + system_.rows.size() * 2 * sizeof(Row) +
           system_.forces.bytes() + system_.joints.bytes() + system_.guards.bytes() + system_.contacts.bytes() +
           system_.relaxation.bytes();
}

}  // namespace wobble::physics
