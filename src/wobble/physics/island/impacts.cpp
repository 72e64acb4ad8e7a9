#include <utility>

#include <wobble/physics/island/exact_step.hpp>

// Impacts between hard things, by Poisson's law. A substep is cut short just before one, and the impulses are found at
// fixed positions, so that gravity and spin take nothing from the bounce.
namespace wobble::physics {
namespace {

// Impacts that one instant may hold, as in a row of touching balls; and substeps that one frame may cut short.
constexpr int most_rounds = 500, most_cuts = 600;

// Impacts with no bounce are timed only in a small island, and only a few in each frame.
constexpr std::size_t most_timed_rows = 48;
constexpr int most_dead_cuts = 6;

// A chain of impacts is followed until it is this much slower than it began.
constexpr double negligible_share = 1e-5;

bool can_hit(const Row& row) { return row.role == Role::contact && row.hard && row.mobility > 0 && !is_loaded(row); }

}  // namespace

void ExactStep::resolve_impacts() {
    if (std::exchange(system_.was_kicked, false) && system_.joints.count() > 0) {
        const double before = nodes_.kinetic_energy(), supplied = solve_impulses(false);
        system_.tally.work += supplied;
        system_.tally.heat += std::max(0.0, before + supplied - nodes_.kinetic_energy());
    }
    // Impacts with no bounce need no stage of their own, unless they pass an impulse on to one that has.
    const auto may_bounce = [](const Row& row) { return can_hit(row) && row.bounce > 0; };
    if (!bouncy_ || std::ranges::none_of(rows_, may_bounce)) return isolate_dead_impact();

    double first_hit = never;
    slowest_hit_ = 10 * stage().tolerance;
    int round = 0;
    for (; round < most_rounds && find_hits(first_hit); ++round) {
        impact();
        const std::array speeds = top_speeds(nodes_, h_);
        if (speeds[0] <= 1.4 * speeds_[0] && speeds[1] <= 1.4 * speeds_[1]) continue;
        travel_ = never;
        find_contacts();
    }
    system_.approximate |= round == most_rounds;
    if (first_hit < h_ && first_hit < left_ * (1 - 1e-6)) {
        h_ = first_hit;
        ++cuts_;
    }
}

// The forces' work is lost for the substep in which such an impact falls, so that one is made short.
void ExactStep::isolate_dead_impact() {
    if (rows_.size() > most_timed_rows || cuts_ >= most_dead_cuts * context_.model.settings.refinement) return;
    double first = h_;
    for (const Row& row : rows_) {
        if (!can_hit(row)) continue;
        const double speed = -row.rate(nodes_);
        if (speed > 4 * h_ * std::abs(free_acceleration(row, nodes_)) + 100 * early())
            first = std::min(first, row.error / speed);
    }
    const double brief = usual_step_ / 16;
    if (first == h_ || h_ < 2 * brief) return;
    h_ = std::max(first - brief / 2, brief);
    ++cuts_;
}

// Marks the contacts that are about to close and are near enough to bounce now. `first_hit`: when the next will be.
bool ExactStep::find_hits(double& first_hit) {
    first_hit = never;
    double fastest = 0;
    for (Row& row : rows_) {
        row.hit = false;
        if (!can_hit(row)) continue;
        const double speed = -row.rate(nodes_), gap = std::max(row.error, 0.0);
        if (speed < slowest_hit_ || (gap > 1.5 * speed * h_ && !row.struck)) continue;
        // What only skims past, as a ball does a corner in a flat floor, has a closing speed but is no hit.
        const double ahead = std::min(h_, (gap + early()) / speed);
        const double reached = error_after(row, nodes_, ahead);
        if (!row.struck && reached >= std::min(row.error, 0.0) - slowest_hit_ * ahead / 2) continue;
        row.hit = gap <= early() || cuts_ >= most_cuts * context_.model.settings.refinement;
        if (row.hit) fastest = std::max(fastest, speed);
        if (!row.hit) first_hit = std::min(first_hit, (gap - early() / 2) / speed);
    }
    slowest_hit_ = std::max(slowest_hit_, negligible_share * fastest);
    system_.approximate |= fastest > 0 && cuts_ >= most_cuts * context_.model.settings.refinement;
    return fastest > 0;
}

// After the positions are solved: whether a bouncy contact had to push, though no hit was foreseen. If so the substep
// is to be tried again, shorter or with that hit.
bool ExactStep::find_missed_hits() {
    bool is_far = false, is_near = false;
    for (Row& row : rows_) {
        if (!can_hit(row) || row.bounce == 0 || row.impulse <= 0) continue;
        const double speed = -row.rate(nodes_, start_velocity_);
        is_far |= row.error > early();
        if (row.error <= early() && speed > slowest_hit_ && !row.struck) is_near = row.struck = true;
    }
    if (is_far) shorten(h_ / 2);
    keeps_contacts_ = is_near;
    return is_far || is_near;
}

// Compression stops the hits, and expansion gives each its bounce times what it took:  λe >= e λc.
void ExactStep::impact() {
    thread_local std::vector<Twist> compressed;
    thread_local std::vector<double> impulses;
    const double before = nodes_.kinetic_energy();
    double supplied = solve_impulses(false);
    const double lost = std::max(0.0, before + supplied - nodes_.kinetic_energy());
    compressed = nodes_.velocity;
    impulses.clear();
    for (const Row& row : rows_) impulses.push_back(row.impulse);

    double share = 0;
    if (std::ranges::any_of(rows_, [](const Row& row) { return row.hit && row.bounce > 0; })) {
        const double more = solve_impulses(true), gained = nodes_.kinetic_energy() - before - supplied - more;
        // With friction or several hits that can make energy. Energy is convex along the way, so this share makes none.
        share = gained > 1e-9 * before ? lost / (lost + gained) : 1;
        for (Node node = 0; share < 1 && node < nodes_.size(); ++node)
            nodes_.velocity[node] = compressed[node] + (nodes_.velocity[node] - compressed[node]) * share;
        supplied += more * share;
    }
    for (std::size_t i = 0; i < contacts_end_; ++i) {
        Row& row = rows_[i];
        const double impulse = impulses[i] + share * row.impulse;
        if (row.source >= 0 && impulse != 0)
            system_.contacts.all()[row.source].add_impulse(row.role == Role::contact ? impulse : 0,
                                                           row.role == Role::friction ? impulse : 0);
        row.hit = row.struck = false;
    }
    system_.tally.work += supplied;
    system_.tally.heat += std::max(0.0, before + supplied - nodes_.kinetic_energy());
}

// One solve at fixed positions. Returns the work that drives and moving solids did in it.
double ExactStep::solve_impulses(bool expands) {
    StageContext now = stage();
    // What has just been stopped is as far from touching as a hit may be, and is a support all the same.
    if (std::ranges::any_of(rows_, &Row::hit)) now.slop = std::max(now.slop, early());
    RowSolver::Request request = now.request(false);
    request.directly = std::ranges::count_if(rows_, &Row::hit) > 1;
    aim_impact(system_, now, expands);
    system_.approximate |= !system_.solve(request);
    double supplied = 0;
    for (const Row& row : rows_) supplied -= row.impulse != 0 ? row.impulse * driven_rate(row, nodes_) : 0;
    return supplied;
}

}  // namespace wobble::physics
