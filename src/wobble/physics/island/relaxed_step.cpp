#include <wobble/physics/island/relaxed_step.hpp>

#include <utility>

#include <wobble/physics/solver/stopwatch.hpp>

namespace wobble::physics {
namespace {

constexpr double usual_size = 0.25;  // m: smaller bodies take more substeps, as the root of their size

// In feature sizes: how far neighbours may close in a frame before contacts are found twice in it, and four times.
constexpr double closing_for_two = 0.15, closing_for_four = 2;
constexpr double closing_for_a_glance = 0.22;  // likewise, between two looks

// In feature sizes: while nothing goes further than this, which is half the margin that contacts are found in, so
// many looks in a row may be missed.
constexpr double calm_travel = 0.01;
constexpr int most_missed_looks = 7;

constexpr double detection_budget = 8000;  // nodes times detections in a frame

// The sag, in feature sizes, past which the substeps are doubled. It falls as their square.
constexpr Relaxation::Sag most_sag{0.035, 0.6};
constexpr double most_depth = 0.05;
constexpr int most_doublings = 4, easy_frames_to_halve = 10;

constexpr double least_blow = 3;  // in gravities, on a heavy body

constexpr int frames_between_pace_checks = 4, frames_between_stack_checks = 12;

// Of the load at which a stack would buckle. Its slow impulses would set it swaying well short of that.
constexpr double most_buckling_load = 0.3;

constexpr double damped_stiffness = 0.6;  // β / γ, where a slow vibration is to be damped

}  // namespace

int doublings_for(double mass_ratio) {
    int doublings = 0;
    for (double borne = 25; borne < mass_ratio && doublings < most_doublings; borne *= 4) ++doublings;
    return doublings;
}

void unpack(System& system) {
    system.contacts.unpack(system.members, system.relaxation);
    system.relaxation.read_struts(system.joints.struts());
    system.relaxation = {};
    system.guards.forget_bends();
}

RelaxedStep::RelaxedStep(const StepContext& context, System& system, RelaxedMemory& memory)
    : context_(context),
      system_(system),
      memory_(memory),
      relaxation_(system.relaxation),
      nodes_(system.nodes),
      watched_(memory.watched) {}

void RelaxedStep::run(double seconds) {
    // Loads and stiffnesses change slowly in a calm pile.
    const bool checks_pace =
        memory_.stable_rate < 0 || !is_calm(seconds) || context_.model.frame % frames_between_pace_checks == 0;
    if (checks_pace) memory_.stable_rate = system_.pace.stable_rate(context_.model, system_.members);
    const int intervals = choose_steps(seconds);
    // Leapfrog's velocities are half a substep behind, so they are found afresh whenever that changes.
    const bool is_new_step = relaxation_.step() != h_;
    if (relaxation_.node_count() == 0) {
        memory_.kicked.clear();
        relaxation_.soft_groups = system_.forces.sort_into_groups(context_.model, system_.members);
        for (Node node = 0; node < nodes_.size(); ++node)
            nodes_.force[node] = {context_.model.settings.gravity * nodes_.mass[node].linear};
    }
    linearise_joints();
    if (!memory_.kicked.empty()) reset_accelerations();
    for (const int member : memory_.kicked)
        begin_leapfrog(system_.members[member].first, system_.members[member].end());
    must_restart_ = is_new_step || relaxation_.gains() != gains();
    relaxation_.clear_impulses(context_.workers);

    for (int interval = 0; interval < intervals; ++interval) {
        const int steps = substeps_ * (interval + 1) / intervals - substeps_ * interval / intervals;
        if (interval > 0) relaxation_.store(nodes_, context_.kernels, context_.workers);
        nodes_.follow_sites();
        find_contacts(steps * h_);
        watch_nodes();
        if (std::exchange(system_.forces_are_stale, false)) apply_forces();
        if (interval == 0 && is_new_step) {
            reset_accelerations();
            begin_leapfrog(1, nodes_.size());
        }
        const bool is_violent = memory_.closing_speed * steps * h_ > closing_for_a_glance * system_.typical_size;
        const int early = is_violent && relaxation_.hulls.size() > 0 ? steps / 2 : 0;
        if (early > 0) {
            advance(early);
            glance((steps - early) * h_);
        }
        advance(steps - early);
    }
    end_leapfrog();
    if (checks_pace || !is_calm(seconds) || memory_.doublings > 0) adapt_substeps();
    if (memory_.least_doublings < 0 || context_.model.frame % frames_between_stack_checks == 0) steady_stacks();
    memory_.kicked.clear();
    system_.approximate |= !relaxation_.empty();
}

void RelaxedStep::advance(int steps) {
    for (int step = 1; step <= steps; ++step) substep(step == steps ? steps * h_ : 0);
    tally_interval(steps * h_);
}

// A hull that is struck hard spins, so that its rows soon point the wrong way, and flies at others that it was not
// nearing. So hulls alone are looked at again halfway.
void RelaxedStep::glance(double interval) {
    Stopwatch watch;
    system_.contacts.refresh_hulls_alone(context_, interval, relaxation_);
    relaxation_.warm_start(context_.kernels, context_.workers);
    detection_ms_ += watch.lap();
}

void RelaxedStep::linearise_joints() {
    nodes_.follow_sites();
    for (Row& row : system_.rows) linearise(row, nodes_);
    system_.plates.linearise(nodes_);
}

bool RelaxedStep::is_calm(double seconds) const {
    return memory_.closing_speed * seconds < closing_for_two * system_.typical_size;
}

// Substeps a second, before any doubling.
double RelaxedStep::plain_rate() const {
    return pile_rate * std::clamp(std::sqrt(usual_size / system_.typical_size), 1.0, 4.0);
}

// Returns how many intervals the substeps fall into. Contacts are looked for at the start of each.
int RelaxedStep::choose_steps(double seconds) {
    const WorldSettings& settings = context_.model.settings;
    const double base = plain_rate() * (1 << memory_.doublings);
    const double for_laws =
        system_.forces.adapts() ? std::min(stable_rate(system_.forces.demand(nodes_, 1 / base)), top_rate) : 0;
    const int in_a_frame = substeps_for(std::max({base, memory_.stable_rate, for_laws}), settings);
    substeps_ = std::max(static_cast<int>(std::ceil(in_a_frame * seconds * settings.rate - 1e-6)), 1);
    h_ = seconds / substeps_;
    frame_end_ = system_.time + seconds;

    // A small island can afford to look as often as its speed calls for.
    const double closing = memory_.closing_speed * seconds / system_.typical_size;
    const double most_looks = std::max(4.0, detection_budget / nodes_.size());
    const double looks = closing > closing_for_four ? std::min(2 * closing, most_looks) : is_calm(seconds) ? 1 : 2;
    const int slow_frames = static_cast<int>(std::ceil(seconds * 60 - 1e-6));
    return std::min(std::max(static_cast<int>(looks), slow_frames) * settings.refinement, substeps_);
}

void RelaxedStep::find_contacts(double interval) {
    Contacts& contacts = system_.contacts;
    const Members& members = system_.members;
    members.steer(context_.model, system_.time, h_, nodes_);
    must_restart_ |= relaxation_.is_worn() || contacts.is_worn();
    const bool may_rock =
        !members.rigid_nodes().empty() && relaxation_.fastest() * interval > rocking_travel * system_.typical_size;
    const double calm = memory_.missed_looks < most_missed_looks && !may_rock ? calm_travel * system_.smallest_size : 0;
    const double leeway = std::max(calm, relaxed_band(system_.typical_size));
    const bool is_still =
        memory_.kicked.empty() && !members.is_steered() && !memory_.is_stirred && relaxation_.travel(interval) < leeway;
    if (is_still && !must_restart_ && !contacts.needs_review()) {
        memory_.closing_speed = 0;
        ++memory_.missed_looks;
        return;
    }
    memory_.missed_looks = 0;
    Stopwatch watch;
    const Lookahead ahead{system_.time, interval, frame_end_, false};
    if (std::exchange(must_restart_, false)) restart();
    contacts.survey(context_, system_.members, nodes_, ahead, &relaxation_);
    if (relaxation_.node_count() < nodes_.size()) {
        // A moving solid has come near.
        restart();
        contacts.survey(context_, system_.members, nodes_, ahead, &relaxation_);
    }
    members.each_steered(
        [&](Node node) { relaxation_.add_velocity(node, nodes_.velocity[node] - relaxation_.velocity(node)); });
    relaxation_.expect_rebounds(false);
    contacts.refresh(context_, members, nodes_, ahead, relaxation_);
    memory_.closing_speed = contacts.closing_speed();
    pack_guards(interval);
    relaxation_.warm_start(context_.kernels, context_.workers);
    relaxation_.reset_travel();
    detection_ms_ += watch.lap();
}

// A pass takes almost nothing out of the slow vibration of a mesh, or of a heavy load on light parts, so the leak has
// to damp those. It does so best at the same rate in a second, however short the substeps are.
Relaxation::Gains RelaxedStep::gains() const {
    constexpr double share = 0.03;
    if (memory_.doublings == 0 && system_.joints.struts().empty()) return {share, share, 2};
    const double leaked = share / (1 << memory_.doublings);
    return {damped_stiffness * leaked, leaked, 0.5};
}

void RelaxedStep::restart() {
    const WorldSettings& settings = context_.model.settings;
    system_.contacts.unpack(system_.members, relaxation_, false);
    relaxation_.read_struts(system_.joints.struts());
    // Enough to lift the island twice over. Contacts that contradict each other must not fight with more.
    const double strength = 4 * system_.mass * (length(settings.gravity) + 10) * system_.mobility;
    relaxation_.restart(nodes_, {h_, system_.typical_size, gains(), strength, settings.gravity,
                                 std::min(settings.drag, Stability(settings).decay)});
    relaxation_.add_struts(nodes_, system_.joints.struts(), system_.members.has_driven_pins());
    system_.guards.forget_bends();
    system_.forces_are_stale = true;
    memory_.heavy.clear();
    for (Node node = 0; doublings_for(system_.mass_ratio) > 0 && node < nodes_.size(); ++node) {
        if (nodes_.is_free(node) && doublings_for(nodes_.mass[node].linear * system_.mobility) > 0)
            memory_.heavy.emplace_back(node, 0);
    }
}

void RelaxedStep::pack_guards(double interval) {
    const Contacts& contacts = system_.contacts;
    const Hulls& hulls = relaxation_.hulls.hulls();
    const auto outlook_of = [&](std::uint32_t member) -> Guards::Outlook {
        const auto reach = [&](double size, double spread) {
            return 0.03 * size + interval * (2 * spread + contacts.risk(member));
        };
        if (contacts.is_hull(member))
            return {reach(hulls.feature_size(member), hulls.spread(member)), hulls.bend(member)};
        const Collider& collider = contacts.collider(member);
        // Points inside an outline, or of a body that meets nothing, are not followed by its collider.
        const bool is_followed = static_cast<int>(collider.count) == system_.members[member].count;
        const double spread =
            collider.count > 0 ? collider.spread : context_.model.bodies[system_.members[member].body].motion.spread;
        return {reach(collider.feature_size, spread), is_followed ? collider.bend : never};
    };
    relaxation_.clear_guards();
    system_.guards.each_near(nodes_, outlook_of, [&](const auto& guard, std::uint32_t index) {
        relaxation_.add_guard(nodes_, guard, index, system_.members.has_driven_pins());
    });
}

void RelaxedStep::watch_nodes() {
    thread_local std::vector<bool> is_watched;
    is_watched.resize(std::max<std::size_t>(is_watched.size(), nodes_.size()));
    const Vec2d gravity = context_.model.settings.gravity;
    const std::vector<Node> before = std::exchange(watched_, {});
    const auto watch = [&](Node node) {
        if (node == ground || nodes_.site(node) != nullptr || is_watched[node]) return;
        watched_.push_back(node);
        is_watched[node] = true;
    };
    const auto watch_member = [&](std::uint32_t index) {
        for (Node node = system_.members[index].first; node < system_.members[index].end(); ++node) watch(node);
    };
    system_.forces.each_particular_node(system_.members, nodes_, watch);
    system_.members.each_steered(watch);
    system_.plates.each_node(watch);
    for (const Site& site : nodes_.sites) {
        for (const Site::Share& share : site.shares) watch(share.anchor.node);
    }
    for (const Row& row : system_.rows) std::for_each_n(row.nodes.begin(), row.count, watch);
    for (const auto& [index, way] : system_.contacts.overlaps()) {
        const Pair& pair = system_.contacts.pairs()[index];
        watch_member(pair.a);
        if (pair.id.kind == PairId::Kind::body) watch_member(pair.b);
    }
    for (const Node node : before) {
        if (!is_watched[node]) nodes_.force[node] = {gravity * nodes_.mass[node].linear};
    }
    for (const Node node : watched_) is_watched[node] = false;
}

// `interval`: the length of the one that this substep ends, or 0.
void RelaxedStep::substep(double interval) {
    const Members& members = system_.members;
    Tally& tally = system_.tally;
    relaxation_.rebound(context_.kernels, context_.workers);
    relaxation_.kick(context_.kernels, context_.workers);
    watched_.empty() ? relaxation_.pass(context_.kernels, context_.workers) : relax_beside_joints();
    using Next = Relaxation::Next;
    relaxation_.drift(context_.kernels, context_.workers,
                      !watched_.empty() || !memory_.heavy.empty() ? Next::anything
                      : interval > 0                              ? Next::settle
                                                                  : Next::kick);
    system_.time += h_;
    if (!system_.contacts.overlaps().empty()) {
        tally.work += system_.depenetration.close(members, nodes_, h_);
        for (const Node node : watched_)
            relaxation_.add_velocity(node, nodes_.velocity[node] - relaxation_.velocity(node));
    }
    if (has_blow_peaked()) relaxation_.shed_impact(context_.kernels, context_.workers);
    if (interval > 0) relaxation_.settle(interval, context_.kernels, context_.workers);
    relaxation_.store(nodes_, watched_);
    system_.joints.drive(context_.model, members, system_.time, 0, system_.rows);
    linearise_joints();
    if (system_.plates.is_plastic()) tally.heat += system_.plates.give_way(context_.model, members);
    if (system_.forces.is_plastic())
        tally.heat += system_.forces.give_way(context_.model, members, nodes_, system_.time);
    apply_forces();
    if (!watched_.empty()) tally.work += system_.forces.power(members, nodes_).supplied * h_ / 2;
}

// A heavy body stops a little in each substep, as if on a spring, and the impulses that have built up by then would
// throw it back. They are at their greatest just as it stops.
bool RelaxedStep::has_blow_peaked() {
    const double least = least_blow * (length(context_.model.settings.gravity) + 10) * h_;
    bool has_peaked = false;
    for (auto& [node, peak] : memory_.heavy) {
        const double now = length(relaxation_.reaction(node).linear);
        has_peaked |= peak > least && now < 0.95 * peak;
        peak = now > least ? std::max(peak, now) : 0;
    }
    for (std::size_t i = 0; has_peaked && i < memory_.heavy.size(); ++i) memory_.heavy[i].second = 0;
    return has_peaked;
}

// The joints are solved on both sides of the pass. If it saw only their last impulses, it would answer to the jerk of
// a rope a second time, and make energy.
void RelaxedStep::relax_beside_joints() {
    const Members& members = system_.members;
    const Twist gravity{context_.model.settings.gravity};
    for (const Node node : watched_) {
        const Twist particular = nodes_.is_free(node) ? nodes_.acceleration(node) - gravity : Twist{};
        nodes_.velocity[node] = relaxation_.free_velocity(node) + particular * h_;
    }
    members.steer(context_.model, system_.time, h_, nodes_);
    system_.tally.work += system_.depenetration.open(context_, system_.contacts, members, nodes_);
    for (const Node node : watched_) relaxation_.deflect(node, nodes_.velocity[node] - relaxation_.free_velocity(node));

    const auto hold_joints = [&](bool again) {
        for (const Node node : watched_) nodes_.velocity[node] = relaxation_.velocity(node);
        if (!system_.has_rows()) return 0.0;
        if (again) {
            for (Row& row : system_.rows) row.push(nodes_, -row.force * h_);
            system_.plates.undo(nodes_);
        }
        const double work = solve_joints();
        for (const Node node : watched_) relaxation_.deflect(node, nodes_.velocity[node] - relaxation_.velocity(node));
        return work;
    };
    hold_joints(false);
    relaxation_.pass(context_.kernels, context_.workers);
    system_.tally.work += hold_joints(true);
    system_.tally.work += system_.forces.power(members, nodes_).supplied * h_ / 2;
}

// SHAKE: the first stage of RATTLE, over the whole substep. Returns the work that drives and the hand did.
double RelaxedStep::solve_joints() {
    std::vector<Row>& rows = system_.rows;
    system_.joints.drive(context_.model, system_.members, system_.time, h_, rows);
    double fastest = 0;
    for (const Row& row : rows) {
        for (int i = 0; i < row.count; ++i)
            fastest = std::max(fastest, length_squared(nodes_.velocity[row.nodes[i]].linear));
    }
    const StageContext stage(system_, h_, 1, std::sqrt(fastest));
    steady_taut_joints(system_, h_);
    for (int attempt = 1;; ++attempt) {
        aim_positions(system_, stage);
        const bool solved = solve_positions(system_, stage);
        const auto outgrown = [&](const Row& row) {
            return row.role <= Role::stop && std::abs(row.impulse) > 2 * row.taut * h_;
        };
        const bool is_steady = tension_phase(system_, h_, h_) < 1.5 || std::ranges::none_of(rows, outgrown);
        system_.approximate |= rows.size() > system_.joints.count();
        if (attempt == 4 || (is_steady && (solved || attempt > 1))) {
            system_.approximate |= !solved;
            break;
        }
        steady_taut_joints(system_, h_, h_);
        system_.undo_impulses();
        rows.resize(system_.joints.count());
    }
    double work = 0;
    for (Row& row : rows) {
        const bool works = row.role == Role::hand || row.role == Role::motor || row.role == Role::push_out || row.mends;
        work += row.impulse * ((works ? relative_rate(row, nodes_) : 0) - driven_rate(row, nodes_));
        row.force = row.impulse / h_;
    }
    system_.plates.keep_forces(h_);
    rows.resize(system_.joints.count());
    return work;
}

void RelaxedStep::apply_forces() {
    relaxation_.apply_soft_forces(context_.kernels, context_.workers);
    system_.forces.apply_particular(context_, system_.members, nodes_, watched_, system_.time, h_);
}

void RelaxedStep::tally_interval(double interval) {
    Joints& joints = system_.joints;
    const bool is_driven = system_.members.has_driven_pins();
    system_.tally.work += system_.contacts.imposed_work(nodes_, relaxation_);
    relaxation_.read_guards(system_.guards.limits, system_.guards.cells);
    if (!joints.struts().empty() && (is_driven || joints.can_give_way())) {
        relaxation_.read_struts(joints.struts());
        relaxation_.store(nodes_, context_.kernels, context_.workers);
    }
    for (std::size_t i = 0; is_driven && i < joints.struts().size(); ++i) {
        const Strut& strut = joints.struts()[i];
        if (nodes_.is_free(strut.a) && nodes_.is_free(strut.b)) continue;
        Row row = strut.row();
        linearise(row, nodes_);
        system_.tally.work -= strut.force * imposed_rate(row, nodes_) * interval;
    }
    if (!joints.can_give_way()) return;
    const double heat = joints.give_way(context_.model, system_.members, nodes_, system_.rows);
    system_.tally.heat += heat;
    if (heat != 0 && !joints.struts().empty()) relaxation_.wear_out();
}

// From leapfrog's velocity to the frame's. `acceleration` comes in as that of the joints and particular forces, and
// goes out whole.
Twist RelaxedStep::half_kick(Node node, Twist& acceleration) const {
    const double per_step = 1 / h_;
    const Twist reaction = relaxation_.reaction(node) * per_step,
                free = acceleration + relaxation_.pull(node) * per_step;
    acceleration = free + reaction;
    return (free + reaction * std::sqrt(squared_lasting_share(reaction.linear, free.linear))) * (h_ / 2);
}

// Gives the watched nodes' `accelerations` the part that relaxation knows nothing of.
void RelaxedStep::add_particular_accelerations() {
    std::vector<Twist>& accelerations = system_.accelerations;
    const Twist gravity{context_.model.settings.gravity};
    for (const Node node : watched_)
        accelerations[node] = nodes_.is_free(node) ? nodes_.acceleration(node) - gravity : Twist{};
    for (const Row& row : system_.rows) {
        row.each_node(nodes_, [&](Node node, Twist along) {
            accelerations[node] += nodes_.inverse_mass[node] * along * row.force;
        });
    }
    system_.plates.each_force(
        [&](Node node, Vec2d force) { accelerations[node].linear += force * nodes_.inverse_mass[node].linear; });
}

void RelaxedStep::reset_accelerations() {
    system_.accelerations.assign(nodes_.size(), {});
    add_particular_accelerations();
}

void RelaxedStep::begin_leapfrog(Node first, Node end) {
    for (Node node = first; node < end; ++node) {
        Twist acceleration = system_.accelerations[node];
        if (nodes_.is_free(node))
            relaxation_.add_velocity(
                node, nodes_.velocity[node] - half_kick(node, acceleration) - relaxation_.velocity(node));
    }
}

void RelaxedStep::end_leapfrog() {
    system_.accelerations.resize(nodes_.size());
    relaxation_.store(nodes_, context_.kernels, context_.workers, system_.accelerations);
    add_particular_accelerations();
    for (const Node node : watched_) {
        if (nodes_.is_free(node))
            nodes_.velocity[node] = relaxation_.velocity(node) + half_kick(node, system_.accelerations[node]);
    }
    nodes_.follow_sites();
}

void RelaxedStep::adapt_substeps() {
    const Relaxation::Sag sag = relaxation_.sag(context_.workers);
    memory_.deepest = sag.deepest;
    const double load = std::max(sag.typical / most_sag.typical, sag.worst / most_sag.worst);
    // A heavy body bears on a few rows, and would sink through those long before the rest showed it.
    const int for_masses = doublings_for(system_.mass_ratio);
    // A row that it has sunk through bears no more than it can, so only its depth tells of the load.
    // Stiffening it during an impact would throw the body back.
    const bool has_sunk = for_masses > 0 && is_calm(substeps_ * h_) && sag.deepest > most_depth * system_.typical_size;
    const bool is_easy = load < 0.2 && !has_sunk && (for_masses == 0 || sag.worst < most_sag.typical);
    memory_.easy_frames = is_easy ? memory_.easy_frames + 1 : 0;
    if (memory_.doublings < (load > 1 ? most_doublings : has_sunk ? for_masses : 0)) ++memory_.doublings;
    if (memory_.easy_frames < easy_frames_to_halve || memory_.doublings <= std::max(memory_.least_doublings, 0)) return;
    --memory_.doublings;
    memory_.easy_frames = 0;
}

// A relaxed contact is a spring, which each doubling makes four times as stiff.
void RelaxedStep::steady_stacks() {
    const Vec2d gravity = context_.model.settings.gravity;
    const auto band = static_cast<float>(0.02 * system_.typical_size);
    const double plain_step = 1 / plain_rate();
    double load = length(gravity) * plain_step * plain_step *
                  relaxation_.hulls.slenderness(normalized(-gravity, Vec2d{}).as<float>(), band);
    int& least = memory_.least_doublings;
    for (least = 0; load > most_buckling_load && least < most_doublings; ++least)
        load /= least == 0 ? 4 * damped_stiffness : 4;
    memory_.doublings = std::max(memory_.doublings, least);
}

}  // namespace wobble::physics
