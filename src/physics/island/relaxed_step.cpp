#include <wobble/physics/island/relaxed_step.hpp>

#include <wobble/physics/solver/stopwatch.hpp>

namespace wobble::physics {
namespace {

constexpr double usual_size = 0.25;  // m: smaller bodies take more substeps, as the root of their size

// In feature sizes: how far neighbours may close in a frame before contacts are found twice in it, and four times.
constexpr double closing_for_two = 0.15, closing_for_four = 2;

// The sag, in feature sizes, past which the substeps are doubled. It falls as their square.
constexpr Relaxation::Sag most_sag{0.035, 0.6};
constexpr int most_doublings = 2, easy_frames_to_halve = 10;

}  // namespace

RelaxedStep::RelaxedStep(const StepContext& context, System& system, RelaxedMemory& memory)
    : context_(context), system_(system), memory_(memory), relaxation_(memory.relaxation), nodes_(system.nodes) {}

void RelaxedStep::run(double seconds) {
    const WorldSettings& settings = context_.model.settings;
    const double base =
        pile_rate * std::clamp(std::sqrt(usual_size / system_.typical_size), 1.0, 4.0) * (1 << memory_.doublings);
    const int in_a_frame =
        substeps_for(std::max(base, system_.pace.stable_rate(context_.model, system_.members)), settings);
    substeps_ = static_cast<int>(std::ceil(in_a_frame * seconds * settings.rate - 1e-6));
    substeps_ = std::max(substeps_, 1);
    h_ = seconds / substeps_;
    frame_end_ = system_.time + seconds;
    const double closing = memory_.closing_speed * seconds / system_.typical_size;
    const int slow_frames = static_cast<int>(std::ceil(seconds * 60 - 1e-6));
    const int intervals = std::min(std::max(closing > closing_for_four  ? 4
                                            : closing > closing_for_two ? 2
                                                                        : 1,
                                            slow_frames) *
                                       settings.refinement,
                                   substeps_);

    for (const Node node : system_.members.rigid_nodes())
        first_turns_.push_back(turned(nodes_.turn[node], -nodes_.position[node].angular));
    for (Row& row : system_.rows) linearise(row, nodes_);
    if (std::exchange(system_.forces_are_stale, false))
        system_.forces.apply(context_, system_.members, nodes_, nodes_.velocity, system_.time, h_, false);
    memory_.is_packed &= relaxation_.step() == h_;

    const bool was_packed = memory_.is_packed;
    if (was_packed) shift_velocities(-1);
    for (int interval = 0; interval < intervals; ++interval) {
        const int steps = substeps_ * (interval + 1) / intervals - substeps_ * interval / intervals;
        find_contacts(steps * h_);
        if (interval == 0 && !was_packed) shift_velocities(-1);
        for (int step = 1; step <= steps; ++step) substep(step == steps);
        read_back();
    }
    shift_velocities(1);
    adapt_substeps(sag_);
    system_.approximate |= !relaxation_.empty();
}

void RelaxedStep::find_contacts(double interval) {
    system_.members.steer(context_.model, system_.time, h_, nodes_);
    if (memory_.is_packed && !system_.contacts.needs_review() && context_.scenery.moving_parts().empty() &&
        relaxation_.travel(nodes_, interval) < relaxed_band(system_.typical_size))
        return;
    Stopwatch watch;
    system_.contacts.find(context_, system_.members, nodes_, {system_.time, interval, frame_end_, false});
    pack(interval);
    detection_ms_ += watch.lap();
}

void RelaxedStep::pack(double interval) {
    const Contacts& contacts = system_.contacts;
    relaxation_.clear(nodes_, h_, interval, system_.typical_size);
    for (const Pair& pair : contacts.pairs()) {
        if (pair.contacts.count == 0) continue;
        Relaxation::Grip grip = contacts.grip(context_, pair);
        if (!contacts.is_hard(pair)) grip.bounce = 0;
        relaxation_.add(nodes_, contacts.cache().of(pair), pair.contacts.first, grip);
    }
    const std::vector<Strut>& struts = system_.joints.struts();
    for (std::uint32_t i = 0; i < struts.size(); ++i) relaxation_.add(nodes_, struts[i], i);

    memory_.closing_speed = 0;
    for (std::size_t member = 0; member < system_.members.size(); ++member)
        memory_.closing_speed = std::max(memory_.closing_speed, contacts.risk(member));
    const auto reach_of = [&](std::uint32_t member) {
        const Body& body = context_.model.bodies[system_.members[member].body];
        const Collider& collider = contacts.collider(member);
        const double spread = collider.count > 0 ? collider.spread : body.motion.spread;
        return 0.03 * collider.feature_size + interval * (2 * spread + contacts.risk(member));
    };
    system_.guards.each_near(nodes_, reach_of, [&]<class Guard>(const Guard& guard, std::uint32_t index) {
        relaxation_.add(nodes_, guard,
                        index + static_cast<std::uint32_t>(std::is_same_v<Guard, Strut> ? struts.size() : 0));
    });
    relaxation_.finish();
    memory_.is_packed = true;
}

void RelaxedStep::substep(bool ends_interval) {
    const Members& members = system_.members;
    Tally& tally = system_.tally;
    std::vector<Row>& rows = system_.rows;
    members.steer(context_.model, system_.time, h_, nodes_);
    tally.work += system_.depenetration.open(context_, system_.contacts, members, nodes_);

    // The pass sees the joints' last impulses, and the joints then answer to the pass.
    for (Row& row : rows) row.push(nodes_, row.force * h_);
    relaxation_.kick(nodes_, context_.kernels, context_.workers);
    for (Row& row : rows) row.push(nodes_, -row.force * h_);
    if (!rows.empty()) solve_joints();

    tally.work += system_.forces.power(members, nodes_).supplied * h_ / 2;
    relaxation_.drift(nodes_, context_.workers);
    system_.time += h_;
    tally.work += system_.depenetration.close(members, nodes_);
    if (ends_interval || !rows.empty() || system_.forces.use_arms()) turn_bodies();
    system_.joints.drive(context_.model, members, system_.time, 0, rows);
    for (Row& row : rows) linearise(row, nodes_);
    if (ends_interval) relaxation_.settle(nodes_, context_.kernels, context_.workers);

    Forces& forces = system_.forces;
    if (forces.is_plastic()) tally.heat += forces.give_way(context_.model, members, nodes_, system_.time);
    if (forces.vary()) forces.apply(context_, members, nodes_, nodes_.velocity, system_.time, h_, false);
    tally.work += forces.power(members, nodes_).supplied * h_ / 2;
}

// SHAKE: the first stage of RATTLE, over the whole substep.
void RelaxedStep::solve_joints() {
    std::vector<Row>& rows = system_.rows;
    system_.joints.drive(context_.model, system_.members, system_.time, h_, rows);
    double fastest = 0;
    for (const Row& row : rows) {
        for (int i = 0; i < row.count; ++i)
            fastest = std::max(fastest, length_squared(nodes_.velocity[row.nodes[i]].linear));
    }
    const Stage stage(system_, h_, 1, std::sqrt(fastest));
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
        for (Row& row : rows) row.push(nodes_, -row.impulse);
        rows.resize(system_.joints.count());
    }
    for (Row& row : rows) {
        const bool works = row.role == Role::hand || row.role == Role::push_out || row.mends;
        system_.tally.work += row.impulse * ((works ? relative_rate(row, nodes_) : 0) - driven_rate(row, nodes_));
        row.force = row.impulse / h_;
    }
    rows.resize(system_.joints.count());
}

void RelaxedStep::turn_bodies() {
    const std::vector<Node>& rigid_nodes = system_.members.rigid_nodes();
    context_.workers.for_runs(rigid_nodes.size(), 8192, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            nodes_.turn[rigid_nodes[i]] = turned(first_turns_[i], nodes_.position[rigid_nodes[i]].angular);
    });
}

void RelaxedStep::read_back() {
    std::vector<Contact>& contacts = system_.contacts.all();
    // A contact with something that moves as it is told to does work:  impulse · that thing's velocity.
    const auto imposed_work = [&] {
        double work = 0;
        for (std::size_t i = 0; system_.members.is_steered() && i < contacts.size(); ++i) {
            const Contact& contact = contacts[i];
            const Vec2d on_vertex =
                (contact.cached.pressed + contact.cached.rubbed).as<double>() * (contact.flipped ? -1 : 1);
            const std::array<double, 3> shares{-1, 1 - contact.t, contact.t};
            for (int k = 0; k < 3; ++k) {
                const Node node = contact.nodes[k];
                if (!nodes_.is_free(node))
                    work += shares[k] * dot(acting_at(contact.place() - nodes_.position[node].linear, on_vertex),
                                            nodes_.velocity[node]);
            }
        }
        return work;
    };
    const double before = imposed_work();
    sag_ = relaxation_.read_back(contacts, system_.joints.struts(), system_.guards.limits, system_.guards.cells);
    system_.tally.work += imposed_work() - before;
    for (std::size_t i = 0; system_.members.is_steered() && i < system_.joints.struts().size(); ++i) {
        const Strut& strut = system_.joints.struts()[i];
        if (nodes_.is_free(strut.a) && nodes_.is_free(strut.b)) continue;
        Row row = strut.row();
        linearise(row, nodes_);
        system_.tally.work -= strut.force * imposed_rate(row, nodes_) * relaxation_.interval();
    }
    if (!system_.joints.is_plastic()) return;
    const double heat = system_.joints.give_way(context_.model, system_.members, nodes_, system_.rows);
    system_.tally.heat += heat;
    memory_.is_packed &= heat == 0;
}

// Leapfrog's velocities belong between substeps, and a frame's at its end. Half a kick lies between the two. The
// rows' part of it is limited to what the forces call for, since an impact is not repeated.
void RelaxedStep::shift_velocities(double half_steps) {
    std::vector<Twist>& accelerations = system_.accelerations;
    accelerations.resize(nodes_.size());
    context_.workers.for_runs(nodes_.size(), 16384, [&](std::size_t begin, std::size_t end) {
        for (Node node = static_cast<Node>(begin); node < end; ++node) accelerations[node] = nodes_.acceleration(node);
    });
    for (const Row& row : system_.rows) {
        for (int i = 0; i < row.count; ++i)
            accelerations[row.nodes[i]] += nodes_.inverse_mass[row.nodes[i]] * row.gradient[i] * row.force;
    }
    const double per_step = 1 / h_, seconds = half_steps * h_ / 2;
    context_.workers.for_runs(nodes_.size(), 16384, [&](std::size_t begin, std::size_t end) {
        for (Node node = static_cast<Node>(begin); node < end; ++node) {
            const Twist reaction = relaxation_.reaction(node) * per_step;
            const double called_for = 1.1 * length_squared(accelerations[node].linear),
                         given = length_squared(reaction.linear);
            const double share = given > called_for ? std::sqrt(called_for / given) : 1;
            nodes_.velocity[node] += (accelerations[node] + reaction * share) * seconds;
            accelerations[node] += reaction;
        }
    });
}

void RelaxedStep::adapt_substeps(Relaxation::Sag sag) {
    const double load = std::max(sag.typical / most_sag.typical, sag.worst / most_sag.worst);
    memory_.easy_frames = load < 0.2 ? memory_.easy_frames + 1 : 0;
    if (load > 1 && memory_.doublings < most_doublings) ++memory_.doublings;
    if (memory_.easy_frames < easy_frames_to_halve || memory_.doublings == 0) return;
    --memory_.doublings;
    memory_.easy_frames = 0;
}

}  // namespace wobble::physics
