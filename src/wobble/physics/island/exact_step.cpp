#include <wobble/physics/island/exact_step.hpp>

#include <utility>

namespace wobble::physics {
namespace {

// Radians that a node may swing in a substep on its joints' tension.
constexpr double most_tension_phase = 1, sudden_tension_phase = 1.5, easy_tension_phase = 0.4;

// Tension may ask for this many substeps a second, over the number of rows. Past that, sway rows take over.
constexpr double tension_budget = 1.2e6, most_tension_rate = 46080;

// Radians that a body or a joint may turn in a substep while it is held or touched, and the substeps a second that this
// may ask for, over the number of rows and nodes.
constexpr double most_turn = 0.02, turning_budget = 2e5;

// The share of the kinetic energy that sway rows may take each second before the result counts as approximate.
constexpr double most_sway_loss = 2e-3;

// Likewise the share that rods, and springs too stiff for the step, may take or add in a frame.
constexpr double most_drift = 5e-3;

// J for each kg and each metre of feature size, below which those shares are of no interest. On Earth it is a fall of a
// hundredth of a feature.
constexpr double least_energy = 0.1;

// The share of the kinetic energy that rounding and curvature may let contacts add in a substep.
constexpr double most_contact_gain = 1e-4;

constexpr int most_attempts = 16;
// Laws and fluids may ask for this many substeps a second, over the number of rows, nodes and terms. Their stiffness is
// found at every substep if they have few terms, and otherwise once a frame.
constexpr double law_budget = 4e6;
constexpr std::size_t most_watched_terms = 64;
constexpr double easy_seconds_to_merge = 0.5;  // changing the step often would let the energy wander

}  // namespace

ExactStep::ExactStep(const StepContext& context, System& system, ExactMemory& memory)
    : context_(context),
      system_(system),
      memory_(memory),
      nodes_(system.nodes),
      rows_(system.rows),
      left_(1 / context.model.settings.rate),
      frame_end_(system.time + left_),
      usual_step_(left_ /
                  substeps_for(system.pace.accurate_rate(context.model, system.members), context.model.settings)),
      h_(usual_step_),
      most_halvings_(0) {
    const double rate = std::min(tension_budget / static_cast<double>(system.row_count() + 1), most_tension_rate) *
                        context.model.settings.refinement;
    while (most_halvings_ < 1 || (2 << most_halvings_) < rate * usual_step_ * 1.01) ++most_halvings_;
    memory_.halvings = std::min(memory_.halvings, most_halvings_);
    contacts_end_ = guards_end_ = rows_.size();

    system.members.steer_now(system.time, nodes_);
    nodes_.follow_sites();
    for (Row& row : rows_) linearise(row, nodes_);
    system.plates.linearise(nodes_);
    plate_energy_ = system.plates.energy();
    if (std::exchange(system.forces_are_stale, false))
        system.forces.apply(context, system.members, nodes_, nodes_.velocity, system.time, usual_step_, true);
}

void ExactStep::substep() {
    choose_step();
    do {
        find_contacts();
        resolve_impacts();
    } while (!solve_positions());
    advance();
    apply_forces();
    solve_velocities();
    tally_energy();
}

void ExactStep::choose_step() {
    attempts_ = 0;
    least_speeds_ = {};
    int& halvings = memory_.halvings;
    if (system_.joints.count() > 0) {
        double phase = tension_phase(system_, usual_step_ / (1 << halvings));
        if (phase < easy_tension_phase && halvings > 0) --halvings;
        for (; phase > most_tension_phase && halvings < most_halvings_; phase /= 2) ++halvings;
        const bool was_swaying = std::exchange(memory_.sways, phase > most_tension_phase);
        if (memory_.sways || was_swaying) steady_taut_joints(system_, usual_step_ / (1 << halvings));
    }
    const bool flies =
        substeps_ == 0 && !memory_.touching && rows_.empty() && system_.pace.is_ballistic() && !system_.forces.vary();
    memory_.travel_step *= 2;
    h_ = left_;
    shorten(flies ? left_ : std::min(usual_step_ / (1 << halvings), memory_.travel_step));
    if (system_.joints.count() > 0) shorten(turning_step());
    if (system_.forces.adapts()) shorten(adapted_step());
}

// The longest substep that follows laws and fluids, as far as that can be afforded.
double ExactStep::adapted_step() {
    int& halvings = memory_.law_halvings;
    const std::size_t terms = system_.forces.laws().term_count();
    if (substeps_ > 0 && terms > most_watched_terms) return usual_step_ / (1 << halvings);
    const Demand demand = system_.forces.demand(nodes_, usual_step_);
    const double refinement = context_.model.settings.refinement;
    const double affordable =
        std::max(law_budget / static_cast<double>(system_.row_count() + nodes_.size() + terms), 1 / usual_step_);
    const double wanted = std::min(accurate_rate(demand), affordable) * refinement * usual_step_;  // in usual steps
    memory_.easy_seconds =
        wanted < 0.4 * (1 << halvings)
            ? memory_.easy_seconds + (terms > most_watched_terms ? left_ : usual_step_ / (1 << halvings))
            : 0;
    if (halvings > 0 && memory_.easy_seconds * (1 << halvings) > 2 * easy_seconds_to_merge)
        --halvings, memory_.easy_seconds = 0;
    while ((1 << halvings) < wanted && halvings < 20) ++halvings;
    system_.approximate |= stable_rate(demand) * usual_step_ > (1 << halvings);
    return usual_step_ / (1 << halvings);
}

// The longest substep that follows the turning of rigid bodies and of joints, as far as that can be afforded.
double ExactStep::turning_step() const {
    const double refinement = context_.model.settings.refinement;
    const double shortest = static_cast<double>(system_.row_count() + nodes_.size()) / turning_budget / refinement;
    if (shortest >= h_) return h_;
    double fastest = 0;
    for (const Node node : system_.members.rigid_nodes())
        fastest = std::max(fastest, std::abs(nodes_.velocity[node].angular));
    for (const Row& row : std::span(rows_).first(system_.joints.count())) {
        if (row.gauge != Gauge::distance || row.force == 0) continue;
        const Vec2d speed = nodes_.velocity[row.nodes[0]].linear - nodes_.velocity[row.nodes[1]].linear;
        fastest =
            std::max(fastest, length(speed) / (row.span + length(row.anchors[0].arm) + length(row.anchors[1].arm)));
    }
    return fastest > 0 ? std::clamp(most_turn / refinement / fastest, shortest, h_) : h_;
}

// What is left of the frame is divided evenly, so that it ends with no sliver.
void ExactStep::shorten(double step) { h_ = std::min(h_, left_ / std::max(std::ceil(left_ / step - 1e-6), 1.0)); }

// v̄ = v0 + h/2 W f0 + W J0ᵀ λ1,   with C(q0 + h v̄) at its goal. False if the substep must be tried again.
bool ExactStep::solve_positions() {
    system_.joints.drive(context_.model, system_.members, system_.time, 0, rows_);
    for (Row& row : rows_) row.driven = row.rest_rate;
    system_.joints.drive(context_.model, system_.members, system_.time, h_, rows_);
    start_velocity_ = nodes_.velocity;
    system_.members.steer(context_.model, system_.time, h_, nodes_);
    note_speeds(start_velocity_, -h_ / 2);
    const StageContext now = system_.has_rows() ? stage() : StageContext();
    mending_ = system_.has_rows() && aim_positions(system_, now);

    for (Node node = 1; node < nodes_.size(); ++node) nodes_.velocity[node] += nodes_.acceleration(node) * (h_ / 2);
    const double depenetration_work = system_.depenetration.open(context_, system_.contacts, system_.members, nodes_);
    const bool solved = !system_.has_rows() || physics::solve_positions(system_, now);
    if (system_.has_rows() && ++attempts_ < most_attempts && must_retry(solved)) {
        nodes_.velocity = start_velocity_;
        rows_.resize(guards_end_);
        return false;
    }
    if (!solved) curb_plates(start_velocity_);
    system_.approximate |= !solved;
    system_.tally.work += depenetration_work;
    buckling_ = mending_ && buckles(solved);
    return true;
}

// For the ledger: each row's speed, and the imposed part of it, as they were before the drives and the driven pins were
// given their speeds for this stage. `driven` comes in as the drive's last rate.
void ExactStep::note_speeds(const std::vector<Twist>& before, double span) {
    const bool is_steered = system_.members.is_steered();
    for (Row& row : rows_) {
        const double speed = row.rate(nodes_, before) - row.scale * row.driven;
        row.driven =
            is_steered ? driven_rate(row, nodes_) + speed - relative_rate(row, nodes_) : -row.scale * row.driven;
        row.speed = speed + span * free_acceleration(row, nodes_);
    }
}

// A solve that has failed can leave a stiff plate's light nodes at any speed. So it is scaled back until it adds no
// energy.
void ExactStep::curb_plates(const std::vector<Twist>& before) {
    if (system_.plates.empty()) return;
    double linear = 0, quadratic = 0;
    for (Node node = 1; node < before.size(); ++node) {
        const Twist change = nodes_.velocity[node] - before[node];
        linear += dot(nodes_.mass[node] * change, before[node]);
        quadratic += dot(nodes_.mass[node] * change, change) / 2;
    }
    if (linear + quadratic <= 0) return;
    const double share = quadratic < never ? std::max(-linear / quadratic, 0.0) : 0;
    for (Node node = 1; node < before.size(); ++node) {
        if (nodes_.is_free(node))
            nodes_.velocity[node] =
                share > 0 ? before[node] + (nodes_.velocity[node] - before[node]) * share : before[node];
    }
}

// Lengthening a straight rope between two pins moves it sideways by far more than it lengthens.
bool ExactStep::buckles(bool solved) const {
    double along = 0, across = 0;
    for (const Row& row : std::span(rows_).first(system_.joints.count())) {
        if (row.mends) along = std::max(along, std::abs(row.goal - row.error) / h_);
        if (row.gauge != Gauge::distance) continue;
        const auto gained = [&](int end) {
            return nodes_.velocity[row.nodes[end]].linear - start_velocity_[row.nodes[end]].linear;
        };
        across = std::max(across, std::abs(cross(row.gradient[0].linear, gained(0) - gained(1))));
    }
    return along > 0 && (across > 2 * along || !solved);
}

bool ExactStep::must_retry(bool solved) {
    if (system_.joints.count() > 0 && tension_phase(system_, h_, h_ / 2) > sudden_tension_phase) {
        // Mending takes the same impulse however short the substep is.
        if (memory_.halvings < most_halvings_ && !mending_) {
            shorten(usual_step_ / (1 << ++memory_.halvings));
            return true;
        }
        const auto outgrown = [&](const Row& row) { return row.taut > 0 && std::abs(row.impulse) > row.taut * h_; };
        if (!std::exchange(memory_.sways, true) ||
            (attempts_ < most_attempts / 2 && std::ranges::any_of(rows_, outgrown))) {
            steady_taut_joints(system_, h_, h_ / 2);
            return true;
        }
    }
    if (!solved) {
        if (h_ < usual_step_ / (4 << memory_.halvings)) return false;
        shorten(h_ / 2);
        return true;
    }
    // Something may have been knocked faster than contacts were looked for.
    const std::array speeds = top_speeds(nodes_, 0);
    const double allowed = 5e-4 * system_.smallest_size / h_;
    if (speeds[0] > 1.5 * speeds_[0] + allowed || speeds[1] > 1.5 * speeds_[1] + allowed) {
        least_speeds_ = speeds;
        travel_ = never;
        return true;
    }
    return bouncy_ && find_missed_hits();
}

// As a row's work is found, in tally_energy(). `span`: that of the forces' half kick, with its sign.
void ExactStep::add_plate_work(const std::vector<Twist>& before, double span) {
    if (system_.plates.empty()) return;
    thread_local std::vector<Twist> mean, imposed;
    mean.resize(before.size());
    for (Node node = 0; node < before.size(); ++node)
        mean[node] = (before[node] + nodes_.velocity[node] + nodes_.acceleration(node) * span) * 0.5;
    plate_work_ += system_.plates.work(mean);
    if (!system_.members.has_driven_pins()) return;
    imposed.assign(mean.size(), {});
    system_.members.each_driven([&](Node node) { imposed[node] = mean[node]; });
    system_.tally.work -= system_.plates.work(imposed);
}

// J that stiff plates have lost in this substep, as vibrations that it cannot follow.
double ExactStep::plate_loss() {
    const double before = std::exchange(plate_energy_, system_.plates.energy());
    return before - plate_energy_ - std::exchange(plate_work_, 0);
}

// q1 = q0 + h v̄
void ExactStep::advance() {
    for (Row& row : rows_) {
        row.work = row.impulse * (row.speed + relative_rate(row, nodes_)) / 2;
        system_.tally.work -= row.impulse * (row.driven + driven_rate(row, nodes_)) / 2;
    }
    add_plate_work(start_velocity_, -h_ / 2);
    power_ = system_.forces.power(system_.members, nodes_);
    for (Node node = 1; node < nodes_.size(); ++node) {
        const Twist step = nodes_.velocity[node] * h_;
        nodes_.position[node] += step;
        if (step.angular != 0) nodes_.turn[node] = turned(nodes_.turn[node], step.angular);
    }
    nodes_.follow_sites();
    left_ = h_ < left_ ? left_ - h_ : 0;
    system_.time = frame_end_ - left_;
    travel_ += 3 * speeds_[0] * h_;
    ++substeps_;
}

// Dampers need the velocity at the end of the substep, which is not known yet:  v1 ≈ v̄ + (v̄ - v0).
void ExactStep::apply_forces() {
    Forces& forces = system_.forces;
    if (forces.is_plastic())
        system_.tally.heat += forces.give_way(context_.model, system_.members, nodes_, system_.time);
    if (forces.vary()) {
        guessed_velocity_.resize(nodes_.size());
        for (Node node = 0; node < nodes_.size(); ++node)
            guessed_velocity_[node] = nodes_.velocity[node] * 2 - start_velocity_[node];
        forces.apply(context_, system_.members, nodes_, mending_ ? start_velocity_ : guessed_velocity_, system_.time,
                     usual_step_, true);
    }
    const Forces::Power after = forces.power(system_.members, nodes_);
    power_ = {(power_.supplied + after.supplied) / 2, (power_.lost + after.lost) / 2};
}

// v1 = v̄ + h/2 W f1 + W J1ᵀ λ2,   with dC/dt = 0. Bounds are on λ1 + λ2, so the first stage can be taken back.
void ExactStep::solve_velocities() {
    system_.tally.work += system_.depenetration.close(system_.members, nodes_, h_);
    if (buckling_) take_back_first_stage();
    mid_velocity_ = nodes_.velocity;
    for (Row& row : rows_) row.driven = row.rest_rate;
    system_.joints.drive(context_.model, system_.members, system_.time, 0, rows_);
    system_.members.steer_now(system_.time, nodes_);
    const StageContext now = system_.has_rows() ? stage() : StageContext();
    aim_velocities(system_, now);
    note_speeds(mid_velocity_, h_ / 2);
    for (Node node = 1; node < nodes_.size(); ++node) nodes_.velocity[node] += nodes_.acceleration(node) * (h_ / 2);
    bool solved = !system_.has_rows() || system_.solve(now.request(false));
    if (!mending_ && contacts_make_energy()) {
        keep_first_stage();
        solved = system_.solve(now.request(false));
    }
    if (!solved) curb_plates(mid_velocity_);
    system_.approximate |= !solved;
    add_plate_work(mid_velocity_, h_ / 2);
    if (left_ > 0) return;
    nodes_.follow_sites();
    system_.accelerations.resize(nodes_.size());
    for (Node node = 0; node < nodes_.size(); ++node) {
        const Twist change = nodes_.velocity[node] - (mending_ ? start_velocity_ : mid_velocity_)[node];
        system_.accelerations[node] = change * ((mending_ ? 1 : 2) / h_);
    }
}

// The second stage takes back only what lies along the rows, and would leave the sideways speed of buckling behind.
// What the rows moved the nodes by, against the forces, is work.
void ExactStep::take_back_first_stage() {
    const std::vector<Twist> moving = nodes_.velocity;
    system_.undo_impulses();
    for (Row& row : rows_) row.work = row.force = 0;
    plate_work_ = 0;
    for (Node node = 1; node < nodes_.size(); ++node)
        system_.tally.work -= dot(nodes_.force[node], moving[node] - nodes_.velocity[node]) * h_;
}

// Friction can jam in one stage and slip in the next (Painlevé's paradox). A great impulse that is taken back along a
// gradient that has since turned leaves energy behind.
bool ExactStep::contacts_make_energy() const {
    double work = 0;
    bool takes_back = false;
    for (const Row& row : std::span(rows_).first(contacts_end_).subspan(system_.joints.count())) {
        work += row.work + row.impulse * (row.speed + relative_rate(row, nodes_)) / 2;
        takes_back |= row.role == Role::contact && row.impulse < -10 * row.force * h_;
    }
    return takes_back && work > most_contact_gain * nodes_.kinetic_energy();
}

// Undoes the second stage, and leaves the contacts' first impulses where they cannot be taken back.
void ExactStep::keep_first_stage() {
    system_.undo_impulses();
    for (Row& row : rows_) {
        if (row.role != Role::contact && row.role != Role::friction) continue;
        const double spent = std::exchange(row.spent, 0);
        system_.contacts.all()[row.source].add_impulse(row.role == Role::contact ? spent : 0,
                                                       row.role == Role::friction ? spent : 0);
        row.low += spent;
        row.high += spent;
    }
}

// A row's work is  λ1 [J0 (v0 + v̄) / 2 - h J0 a0 / 4] + λ2 [J1 (v̄ + v1) / 2 + h J1 a1 / 4].  What contacts, stops and
// dampers take is heat, and what the hand and mending give is work. What rods gain or lose is left to show as drift.
void ExactStep::tally_energy() {
    double heat = power_.lost * h_, work = power_.supplied * h_, touches = 0, rods = 0, swayed = 0;
    for (Row& row : rows_) {
        row.work += row.impulse * (row.speed + relative_rate(row, nodes_)) / 2;
        work -= row.impulse * (row.driven + driven_rate(row, nodes_)) / 2;
        row.impulse += row.spent;
        if (row.role == Role::sway) {
            swayed -= row.work;
        } else if (row.role == Role::hand || row.role == Role::motor) {
            work += row.work;
        } else if (row.role == Role::push_out) {
            // It bears its stop's load in the first stage. Only the lifting of that is work.
            const double lifting = std::max(0.0, std::min(row.work, 2 * row.spent * (row.error - row.goal) / h_));
            work += lifting;
            touches += row.work - lifting;
        } else if (!row.is_rigid()) {
            // Backward Euler damps a spring as a dashpot of h k would.
            const double squared = row.impulse != 0 ? (row.error - row.goal) * (row.error - row.goal) : 0;
            heat += row.damping * squared / h_;
            if (std::abs(row.impulse) < 0.999 * row.strength * h_) drift_ -= row.stiffness * squared;
        } else {
            const bool is_taut = row.role == Role::joint || (row.role == Role::stop && is_loaded(row));
            (is_taut ? rods : touches) += row.work;
        }
        // A row that has had to yield to something imposed on it.
        system_.approximate |= row.is_rigid() && row.strength > 0 && row.mobility > 0 && row.role != Role::push_out &&
                               row.measures_position() && driven_rate(row, nodes_) != 0 &&
                               std::min(row.goal, 0.0) - row.error > 1e-4 * system_.smallest_size;
    }
    // What a plate loses as it strikes something is the heat of that impact.
    const auto presses = [](const Row& row) { return row.is_one_sided() && row.impulse > 0; };
    if (!system_.plates.empty()) (std::ranges::any_of(rows_, presses) ? touches : rods) -= plate_loss();
    const auto energy_at_stake = [&] {
        return nodes_.kinetic_energy() + system_.mass * least_energy * system_.typical_size;
    };
    if (swayed > 0 && !mending_) system_.approximate |= swayed > most_sway_loss * h_ * energy_at_stake();
    drift_ += mending_ ? 0 : rods;
    if (drift_ != 0 && left_ == 0 && !mending_)
        system_.approximate |= std::abs(drift_) > most_drift * energy_at_stake();
    work += mending_ ? rods + std::max(touches, 0.0) : 0;
    heat -= mending_ ? std::min(touches, 0.0) : touches;
    rows_.resize(guards_end_);
    keep_forces(h_);
    if (system_.plates.is_plastic()) {
        heat += system_.plates.give_way(context_.model, system_.members);
        plate_energy_ = system_.plates.energy();
    }
    if (system_.joints.can_give_way()) heat += system_.joints.give_way(context_.model, system_.members, nodes_, rows_);
    if (soft_bounces_ || !system_.rebounds.empty()) follow_rebounds(heat);
    system_.tally.heat += heat;
    system_.tally.work += work;
}

// Each row's impulse over this long becomes its force, which is the next substep's guess.
void ExactStep::keep_forces(double seconds) {
    // The impulse of a sliver of a substep is mostly the solver's tolerance.
    const bool is_telling = h_ > usual_step_ / (256 << memory_.halvings);
    if (is_telling) system_.plates.keep_forces(seconds);
    std::vector<Contact>& contacts = system_.contacts.all();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Row& row = rows_[i];
        if (is_telling) row.force = row.impulse / seconds;
        row.struck = false;
        if (row.role == Role::contact) {
            Contact& contact = contacts[row.source];
            contact.cached.force = row.force;
            contact.cached.friction = 0;
            contact.gap = row.error;
            if (row.impulse > 0) contact.add_impulse(row.impulse, 0);
        } else if (row.role == Role::friction) {
            contacts[row.source].cached.friction = row.force;
            if (row.impulse != 0) contacts[row.source].add_impulse(0, row.impulse);
        } else if (i >= contacts_end_) {
            (row.gauge == Gauge::area ? system_.guards.cells[row.source].force
                                      : system_.guards.limits[row.source].force) = row.force;
        }
    }
}

void ExactStep::probe() {
    const Tally tally = system_.tally;
    find_contacts();
    const std::vector<Twist> velocity = nodes_.velocity;
    const std::vector<Row> before = rows_;
    // What closes at this instant is an impact, which has no force to show.
    if (!rows_.empty()) {
        for (Row& row : rows_)
            row.hit = row.is_one_sided() && row.error + h_ * row.rate(nodes_, velocity) < stage().slop;
        solve_impulses(false);
    }
    attempts_ = most_attempts;
    solve_positions();
    rows_.resize(guards_end_);
    system_.accelerations.resize(nodes_.size());
    for (Node node = 0; node < nodes_.size(); ++node) {
        const bool is_plain = mending_ || !nodes_.is_free(node) || !system_.contacts.overlaps().empty();
        system_.accelerations[node] =
            is_plain ? nodes_.acceleration(node) : (nodes_.velocity[node] - start_velocity_[node]) * (2 / h_);
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Row& row = rows_[i];
        const bool closes = row.is_one_sided() && before[i].rate(nodes_, velocity) < -10 * stage().tolerance;
        row.impulse *= mending_ || closes ? 0 : 2 * left_ / h_;
        row.hit = false;
    }
    keep_forces(left_);
    system_.plates.keep_forces(h_ / 2);
    nodes_.velocity = velocity;
    system_.tally = tally;
}

int ExactStep::loaded_contacts() const {
    return static_cast<int>(
        std::ranges::count_if(rows_, [](const Row& row) { return row.role == Role::contact && row.force > 0; }));
}

}  // namespace wobble::physics
