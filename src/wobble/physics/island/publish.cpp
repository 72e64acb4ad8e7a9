#include <wobble/physics/island/island.hpp>
#include <wobble/physics/model/energy.hpp>
#include <wobble/physics/model/untangling.hpp>

// Gives the model an island's state after a frame, and looks it over.
namespace wobble::physics {
namespace {

constexpr int frames_between_fold_checks = 20;
constexpr std::size_t members_per_task = 512;
// The work on one is a long chain of steps that each wait for the last, so a few go through each part of it together.
constexpr std::size_t members_in_a_batch = 16;

// In floats, as it is reported.
bool is_finite(const Motion& motion) {
    return std::isfinite(static_cast<float>((motion.pivot.x + motion.pivot.y) + (motion.spread + motion.spin) +
                                            (motion.velocity.x + motion.velocity.y)));
}

}  // namespace

// All that is read of a body after a frame is read here, while it is in the cache. Returns the energy, if it is
// relaxed.
double Island::publish(const StepContext& context, double elapsed, StepResult& result) {
    system_.nodes.follow_sites();
    Model& model = context.model;
    const Members& members = system_.members;
    struct Findings {
        std::vector<std::pair<int, std::vector<Vec2d>>> tangled;  // members, and where their points were
        std::vector<Vec2d> before;
        BodyId not_finite = BodyId::none;
        Aabbd reach;
        double fastest = 0, energy = 0;
    };
    const bool looks_for_folds = model.settings.area_guard && model.frame % frames_between_fold_checks == 0;
    const bool sums_energy = system_.relaxation.node_count() > 0 && model.settings.central.strength == 0;
    const auto move = [&](std::size_t i, Findings& found) {
        members.prefetch_after(model, i);
        Body& body = model.bodies[members[i].body];
        found.before.resize(body.can_cross ? body.points.size() : 0);
        for (std::size_t k = 0; k < found.before.size(); ++k) found.before[k] = body.points[k].at;
        members.publish(model, members[i], system_.nodes, system_.accelerations, elapsed);
        if (body.rigid) return;
        if (can_tangle(body, model.settings) && is_finite(body.motion) && is_tangled(body)) {
            found.tangled.emplace_back(static_cast<int>(i), found.before);
        } else if (looks_for_folds && is_finite(body.motion) && stays_folded(body)) {
            found.tangled.emplace_back(static_cast<int>(i), std::vector<Vec2d>());
        }
    };
    const auto add_up = [&](const Member& member, Findings& found) {
        const Body& body = model.bodies[member.body];
        if (!is_finite(body.motion) && found.not_finite == BodyId::none) found.not_finite = body.id;
        found.fastest = std::max(found.fastest, top_speed(body));
        found.reach.include(reach_of(body, model.settings, 0));
        if (!sums_energy) return;
        found.energy += kinetic_energy(body) + potential_energy(model, body);
        if (!body.rigid && !member.grouped) found.energy += elastic_energy(body);
    };
    const auto publish_run = [&](std::size_t task, Findings& found) {
        const std::size_t end = std::min(members.size(), (task + 1) * members_per_task);
        for (std::size_t first = task * members_per_task; first < end; first += members_in_a_batch) {
            const std::size_t last = std::min(end, first + members_in_a_batch);
            for (std::size_t i = first; i < last; ++i) move(i, found);
            for (std::size_t i = first; i < last; ++i) add_up(members[i], found);
        }
    };
    Findings all;
    std::vector<Findings> others((members.size() - 1) / members_per_task);
    context.workers.for_each(others.size() + 1,
                             [&](std::size_t task) { publish_run(task, task == 0 ? all : others[task - 1]); });
    for (const Findings& found : others) {
        all.tangled.insert(all.tangled.end(), found.tangled.begin(), found.tangled.end());
        if (all.not_finite == BodyId::none) all.not_finite = found.not_finite;
        all.reach.include(found.reach);
        all.fastest = std::max(all.fastest, found.fastest);
        all.energy += found.energy;
    }
    system_.joints.publish(model, members, system_.nodes, system_.rows, system_.relaxation);
    if (result.not_finite == BodyId::none) result.not_finite = all.not_finite;
    result.torn = can_tear_ && has_torn(model);
    fastest_ = all.fastest;
    set_reach(all.reach, model.settings);
    if (!all.tangled.empty()) mend_outlines(context, all.tangled);
    if (!is_relaxed_) return 0;
    if (!sums_energy || !all.tangled.empty()) return energy(context);
    for (const SoftGroup& group : system_.relaxation.soft_groups) all.energy += group.energy();
    for (const int link : members.links()) all.energy += elastic_energy(model, model.links[link], system_.time);
    return all.energy;
}

bool Island::has_torn(const Model& model) const {
    const Members& members = system_.members;
    const auto is_torn = [&](const Member& member) {
        return model.bodies[member.body].crack || std::ranges::any_of(model.bodies[member.body].joints, &Joint::torn);
    };
    return std::ranges::any_of(members.all(), is_torn) ||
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
    system_.approximate = system_.forces_are_stale = system_.was_kicked = true;
    if (is_relaxed_) unpack(system_);
    measure_reach(context.model);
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

}  // namespace wobble::physics
