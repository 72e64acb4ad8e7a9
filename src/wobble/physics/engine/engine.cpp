#include <wobble/physics/engine/engine.hpp>

#include <wobble/physics/island/frozen_plates.hpp>
#include <wobble/physics/model/edits.hpp>
#include <wobble/physics/model/energy.hpp>
#include <wobble/physics/solver/stopwatch.hpp>

namespace wobble::physics {
namespace {

// A relaxed island of this many nodes has all the threads to itself. Other islands are shared out among them.
constexpr Node nodes_for_all_threads = 2048;
constexpr std::size_t fewest_shared_bodies = 24;

double energy_of(const Model& model, std::span<const int> bodies, std::span<const int> links) {
    Ledger ledger;
    for (const int body : bodies) add_energy(model, model.bodies[body], ledger);
    for (const int link : links) ledger.elastic += elastic_energy(model, model.links[link], model.time());
    return ledger.energy();
}

struct Loose {
    std::vector<int> bodies, links;
};

Loose loose_parts(const Model& model) {
    Loose loose;
    for (int body = 0; body < std::ssize(model.bodies); ++body) {
        if (model.bodies[body].island < 0) loose.bodies.push_back(body);
    }
    for (int link = 0; link < std::ssize(model.links); ++link) {
        if (model.bodies[body_of(model, model.links[link])].island < 0) loose.links.push_back(link);
    }
    return loose;
}

}  // namespace

Engine::Engine(const WorldSettings& settings, Execution execution)
    : model{.settings = settings},
      kernels(execution.simd ? available_kernels().back() : available_kernels().front()),
      workers(execution.threads) {}

void Engine::start() {
    if (started_) return;
    plan();
    islands.for_each([&](Island& island, int) { island.start(context(workers)); });
    SensorWatch().begin_frame(model, events.sensors);
    initial_energy_ = energy_of(model).energy();
    model.work = 0;
    started_ = true;
}

void Engine::step() {
    if (report.not_finite != BodyId::none) return;
    if (started_) events = {};
    start();
    report = {.softened = report.softened};
    if (all_asleep_ && scenery_.moving_parts().empty()) {
        ++model.frame;
        return;
    }
    Stopwatch watch;
    plan();
    report.plan_ms = watch.lap();
    step_islands();
}

void Engine::find_contact_events() {
    std::vector<Load> loads;
    islands.for_each([&](const Island& island, int) { island.add_loads(model, loads); });
    std::vector<ContactEvent> now;
    for (const Load& load : loads) {
        if (load.body != load.other) now.push_back({load.body, load.other, load.solid});
    }
    std::ranges::sort(now);
    now.erase(std::unique(now.begin(), now.end()), now.end());
    std::ranges::set_difference(now, touching_, std::back_inserter(events.began));
    std::ranges::set_difference(touching_, now, std::back_inserter(events.ended));
    touching_ = std::move(now);
}

void Engine::plan() {
    if (std::exchange(scenery_changed_, false)) {
        scenery_ = Scenery(model);
        islands.for_each([](Island& island, int) { island.forget_scenery(); });
    }
    if (!scenery_.moving_parts().empty()) {
        islands.for_each([&](Island& island, int) {
            if (island.is_asleep() && island.is_stirred(model, scenery_)) island.wake();
        });
    }
    // An edit takes its bodies' energy out of the work, and it is put back once they are in islands again.
    const Loose edited = islands.has_loose() ? loose_parts(model) : Loose{};
    loose_loads_.clear();
    const bool regrouped = islands.regroup(model);
    model.work += energy_of(model, edited.bodies, edited.links);
    if (thaw_plates()) return plan();
    if (!regrouped) return;
    report.softened = BodyId::none;
    islands.for_each(
        [&](const Island& island, int) { report.softened = std::max(report.softened, island.softened(model)); });
}

// Before the frame, so that a plate is elastic again when what could break it arrives.
bool Engine::thaw_plates() {
    std::vector<int> thawed;
    islands.for_each([&](const Island& island, int) {
        if (island.has_frozen_plates() && !island.is_asleep())
            std::ranges::copy(plates_to_thaw(model, island.members(), island.is_stirred(model, scenery_)),
                              std::back_inserter(thawed));
    });
    for (const int body : thawed) {
        // Its island may be new, and have no loads to show yet.
        if (model.bodies[body].island >= 0) dissolve(model.bodies[body].island);
        set_frozen(model.bodies[body], false);
    }
    return !thawed.empty();
}

// Their vibration becomes heat.
void Engine::freeze_plates(std::span<const int> bodies) {
    for (const int index : bodies) {
        begin_edit(index);
        const double before = energy_of(model, {&index, 1}, {});
        set_frozen(model.bodies[index], true);
        const double heat = std::max(before - energy_of(model, {&index, 1}, {}), 0.0);
        model.dissipated += heat;
        model.work += heat;
    }
}

void Engine::step_islands() {
    Stopwatch watch;
    thread_local SensorWatch kept_for_reuse;
    SensorWatch sensors = std::move(kept_for_reuse);
    sensors.begin_frame(model, events.sensors);
    std::vector<std::pair<int, StepResult>> stepped;
    std::size_t shared_bodies = 0;
    std::vector<std::size_t> shared;  // in `stepped`
    islands.for_each([&](Island& island, int slot) {
        if (island.is_asleep()) return;
        const bool is_large = island.is_relaxed() && island.node_count() >= nodes_for_all_threads;
        if (!is_large) shared.push_back(stepped.size()), shared_bodies += island.members().size();
        stepped.emplace_back(slot, is_large ? island.step(context(workers)) : StepResult{});
    });
    static const Workers alone(1);
    const Workers& team = shared_bodies < fewest_shared_bodies ? alone : workers;
    team.for_runs(shared.size(), shared.size() / 16 + 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            auto& [slot, result] = stepped[shared[i]];
            result = islands[slot].step(context(alone));
        }
    });
    ++model.frame;
    all_asleep_ = stepped.empty();

    std::vector<int> torn, outgrown;
    for (const auto& [slot, result] : stepped) {
        model.work += result.tally.work;
        model.dissipated += result.tally.heat;
        report.detect_ms += result.detection_ms;
        report.substeps = std::max(report.substeps, result.substeps);
        report.not_finite = std::max(report.not_finite, result.not_finite);
        if (result.failure.body != BodyId::none)
            std::tie(report.failed_joint, report.failed_force) = std::tie(result.failure.joint, result.failure.force);
        if (result.torn || result.is_outgrown) (result.torn ? torn : outgrown).push_back(slot);
    }
    if (report.not_finite == BodyId::none) sensors.end_frame(model, events.sensors);
    kept_for_reuse = std::move(sensors);
    reports_contacts ? find_contact_events() : touching_.clear();
    for (const int slot : outgrown) begin_edit(islands[slot].members()[0].body);
    for (const auto& [slot, result] : stepped) freeze_plates(result.to_freeze);
    report.batches = static_cast<int>(stepped.size());
    const double stepping_ms = watch.lap();
    report.detect_ms = std::min(report.detect_ms, stepping_ms);
    report.solve_ms = stepping_ms - report.detect_ms;
    if (torn.empty() || report.not_finite != BodyId::none) return;
    mend_tears(torn);
    report.finish_ms = watch.lap();
}

// The springs have tallied what they held. A blob that bursts loses its pressure too, and that is heat, not work.
void Engine::mend_tears(std::span<const int> slots) {
    const double work = model.work, others = loose_energy();
    for (const int slot : slots) begin_edit(islands[slot].members()[0].body);
    events.tears = remove_torn_joints(model);
    note_removals();
    const double after = loose_energy() - others;
    model.dissipated += std::max(work - model.work - after, 0.0);
    model.work = work - after;
}

double Engine::loose_energy() const {
    if (!islands.has_loose()) return 0;
    const Loose loose = loose_parts(model);
    return energy_of(model, loose.bodies, loose.links);
}

void Engine::begin_edit(int body) {
    note_change();
    const int slot = model.bodies[body].island;
    if (slot < 0) return;
    islands[slot].add_loads(model, loose_loads_);
    dissolve(slot);
}

void Engine::dissolve(int slot) {
    const Members& members = islands[slot].members();
    std::vector<int> bodies;
    for (const Member& member : members.all()) bodies.push_back(member.body);
    model.work -= energy_of(model, bodies, members.links());
    islands.dissolve(model, slot);
}

void Engine::note_change() {
    islands.mark_loose();
    all_asleep_ = false;
    topology_.reset();
}

void Engine::note_removals() {
    islands.for_each([&](Island& island, int) { island.reindex(model); });
    std::erase_if(loose_loads_, [&](const Load& load) {
        return index_of(model.bodies, load.body) < 0 ||
               (load.other != BodyId::none && index_of(model.bodies, load.other) < 0);
    });
}

void Engine::disturb(const SolidDef& solid) {
    scenery_changed_ = true;
    all_asleep_ = false;
    topology_.reset();
    if (!started_) return;
    const Aabbd places = all_places(solid);
    islands.for_each([&](Island& island, int) {
        if (island.reach().overlaps(places)) island.review_scenery();
    });
}

void Engine::disturb(const Aabbd& box) {
    note_change();
    for (int body = 0; body < std::ssize(model.bodies); ++body) {
        if (model.bodies[body].motion.box.overlaps(box)) begin_edit(body);
    }
}

void Engine::disturb_everything() {
    for (int body = 0; body < std::ssize(model.bodies); ++body) begin_edit(body);
    note_change();
    scenery_changed_ = true;
}

void Engine::change_motion(int index, const std::function<void(Body&)>& change) {
    Body& body = model.bodies[index];
    const double before = kinetic_energy(body);
    change(body);
    if (body.island < 0) return;
    model.work += kinetic_energy(body) - before;
    islands[body.island].reload(model, index);
    all_asleep_ = false;
}

void Engine::update_pushes(int index) {
    Body& body = model.bodies[index];
    body.driven = is_driven(body);
    if (body.island >= 0) islands[body.island].read_pushes(model);
    all_asleep_ = false;
}

void Engine::wake(int body) {
    if (model.bodies[body].island >= 0) islands[model.bodies[body].island].wake();
    all_asleep_ = false;
}

}  // namespace wobble::physics
