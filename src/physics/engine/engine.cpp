#include <wobble/physics/engine/engine.hpp>

#include <chrono>
#include <map>
#include <utility>

#include <wobble/physics/model/edits.hpp>
#include <wobble/physics/model/energy.hpp>
#include <wobble/physics/model/overlap.hpp>
#include <wobble/physics/model/parting.hpp>

namespace wobble::physics {
namespace {

constexpr double vigil_seconds = 0.5;

class Stopwatch {
public:
    // Milliseconds since the last call.
    double lap() {
        const auto before = std::exchange(last_, std::chrono::steady_clock::now());
        return std::chrono::duration<double, std::milli>(last_ - before).count();
    }

private:
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace

Engine::Engine(const WorldSettings& settings, Execution execution)
    : model{.settings = settings}, kernels(&physics::kernels(execution.simd)), workers(execution.threads) {}

void Engine::step() {
    if (report.not_finite != BodyId::none) return;
    start();
    report = {.softened = report.softened};
    if (all_asleep_ && !scenery.moves()) {
        ++model.frame;
        return;
    }
    Stopwatch watch;
    plan();
    report.plan_ms = watch.lap();

    Aftermath aftermath;
    for (Batch& batch : batches) {
        aftermath.add(batch.step(surroundings()));
        report.substeps = std::max(report.substeps, batch.pace().substeps);
    }
    ++model.frame;
    report.batches = static_cast<int>(batches.size());
    const double stepping_ms = watch.lap();
    report.detect_ms = std::min(1e3 * aftermath.detection_seconds, stepping_ms);
    report.solve_ms = stepping_ms - report.detect_ms;

    mend(aftermath);
    report.finish_ms = watch.lap();
}

void Engine::start() {
    if (started_) return;
    plan();
    for (Batch& batch : batches) batch.start(surroundings());
    initial_energy_ = energy_of(model).energy();
    started_ = true;
}

void Engine::plan() {
    if (scenery_changed) scenery.rebuild(model);
    scenery.pose(model, model.time());
    if (bodies_changed) islands.read_links(model);
    if (bodies_changed || scenery_changed) neighbours.forget();
    bodies_changed = scenery_changed = false;
    neighbours.update(model, scenery);
    find_parting_pairs();
    islands.update(model, neighbours, scenery);
    form_batches();
    close_edit();
}

// New bodies are checked at once. The rest take turns, since hooking is rare and the check is slow.
void Engine::find_parting_pairs() {
    constexpr std::size_t frames_per_round = 97;
    const bool check_all = std::exchange(has_fresh_bodies_, false);
    const std::size_t before = model.parting.size(), turn = static_cast<std::size_t>(model.frame) % frames_per_round;
    const std::vector<IndexPair>& pairs = neighbours.pairs();
    for (std::size_t i = check_all ? 0 : turn; i < pairs.size(); i += check_all ? 1 : frames_per_round) {
        const auto [a, b] = pairs[i];
        if (b >= model.bodies.size()) continue;
        const Body &first = model.bodies[a], &second = model.bodies[b];
        const bool fresh = first.fresh || second.fresh;
        const bool may_be_hooked =
            i % frames_per_round == turn && (first.can_cross || second.can_cross) && !first.asleep;
        if ((fresh || may_be_hooked) && overlap_deeper_than(fresh ? shallow_overlap : hooked_overlap, first, second)) {
            model.parting.push_back({first.id, second.id});
        }
    }
    for (std::size_t i = 0; check_all && i < model.bodies.size(); ++i) model.bodies[i].fresh = false;
    if (model.parting.size() == before) return;
    neighbours.forget();
    neighbours.update(model, scenery);
}

template <class Condition>
void Engine::dissolve_batches(Condition condition, bool keep_loads) {
    std::erase_if(batches, [&](const Batch& batch) {
        if (!condition(batch)) return false;
        if (keep_loads) batch.add_loads(model, scenery, model.loads);
        batch.hand_back(model);
        batched_paces_.clear();
        return true;
    });
}

void Engine::form_batches() {
    dissolve_batches([](const Batch& batch) { return batch.is_scrambled(); }, false);
    all_asleep_ = false;
    if (batched_paces_ == islands.paces() && !batches.empty()) return;

    std::map<Pace, std::vector<int>> wanted;
    for (int body = 0; body < static_cast<int>(model.bodies.size()); ++body) {
        if (islands.paces()[body].substeps > 0) wanted[islands.paces()[body]].push_back(body);
    }
    dissolve_batches([&](const Batch& batch) { return batch.bodies() != wanted[batch.pace()]; }, false);
    for (const Batch& batch : batches) wanted.erase(batch.pace());
    for (auto& [pace, bodies] : wanted) {
        if (!bodies.empty()) batches.emplace_back(surroundings(), std::move(bodies), islands.assemblies(), pace);
    }
    batched_paces_ = islands.paces();
    all_asleep_ = batches.empty();
    std::erase_if(model.loads,
                  [&](const Load& load) { return !model.bodies[index_of(model.bodies, load.body)].asleep; });

    report.softened = BodyId::none;
    for (const Link& link : model.links) {
        if (link.softened) report.softened = model.bodies[model.place(link.ends[1]).body].id;
    }
    for (const Body& body : model.bodies) {
        if (body.softened) report.softened = body.id;
    }
}

void Engine::mend(const Aftermath& aftermath) {
    model.work += aftermath.tally.work;
    model.dissipated += aftermath.tally.dissipated;
    report.not_finite = aftermath.not_finite;
    if (report.not_finite != BodyId::none) return;

    // Moving points by hand is the solver's own doing, so the energy that it makes or loses is left to show as drift.
    if (aftermath.torn || !aftermath.tangled.empty() || !model.parting.empty()) {
        std::vector<int> moved;
        for (const Tangle& tangle : aftermath.tangled) moved.push_back(tangle.body);
        for (const Parting& pair : model.parting) {
            for (const int body : {index_of(model.bodies, pair.low), index_of(model.bodies, pair.high)}) {
                if (model.bodies[body].pins == 0) moved.push_back(body);
            }
        }
        const auto is_changed = [&](const Batch& batch) {
            const auto holds = [&](int body) {
                return std::binary_search(batch.bodies().begin(), batch.bodies().end(), body);
            };
            return aftermath.torn || std::any_of(moved.begin(), moved.end(), holds);
        };
        dissolve_batches(is_changed, true);
        for (const Tangle& tangle : aftermath.tangled) model.dissipated += untangle(model, tangle);
        const std::size_t parting = model.parting.size();
        slide_apart(model);
        bodies_changed |= model.parting.size() != parting;
        all_asleep_ = false;
    }
    if (aftermath.torn) {
        // The springs have tallied what they held. A blob that bursts loses its pressure too.
        const double before = energy_of(model).energy();
        remove_torn_joints(model);
        model.dissipated += before - energy_of(model).energy();
        bodies_changed = true;
        topology.reset();
    } else if (model.settings.sleep &&
               model.frame % std::max(1L, std::lround(vigil_seconds * model.settings.rate)) == 0) {
        put_to_sleep();
    }
}

void Engine::put_to_sleep() {
    islands.regroup(model, neighbours, scenery);
    const std::vector<int> resting = bodies_at_rest(model, islands, [&] { return loads(); });
    if (resting.empty()) return;
    for (const int index : resting) {
        Body& body = model.bodies[index];
        model.dissipated += kinetic_energy(body);
        for (Point& point : body.points) point.velocity = point.acceleration = {};
        update_motion(body);
        body.asleep = true;
    }
    const auto is_asleep = [&](int body) { return model.bodies[body].asleep; };
    dissolve_batches(
        [&](const Batch& batch) { return std::any_of(batch.bodies().begin(), batch.bodies().end(), is_asleep); }, true);
}

const std::vector<Load>& Engine::loads() const {
    thread_local std::vector<Load> all;
    all = model.loads;
    for (const Batch& batch : batches) batch.add_loads(model, scenery, all);
    return all;
}

void Engine::begin_edit(bool wakes_all) {
    dissolve_batches([](const Batch&) { return true; }, true);
    if (started_ && !energy_before_edit_) energy_before_edit_ = energy_of(model).energy();
    for (int body = 0; wakes_all && started_ && body < static_cast<int>(model.bodies.size()); ++body) wake(body);
    bodies_changed = has_fresh_bodies_ = true;
    all_asleep_ = false;
    topology.reset();
}

void Engine::close_edit() {
    if (energy_before_edit_) model.work += energy_of(model).energy() - *energy_before_edit_;
    energy_before_edit_.reset();
}

void Engine::wake(int body) {
    model.bodies[body].asleep = model.bodies[body].drowsy = all_asleep_ = false;
    model.bodies[body].vigil = {};
}

void Engine::update_pushes(int index) {
    Body& body = model.bodies[index];
    body.driven = is_driven(body);
    wake(index);
    for (Batch& batch : batches) batch.update_pushes(surroundings(), index);
}

}  // namespace wobble::physics
