#include <wobble/physics/plan/islands.hpp>

// Sleep goes by how far bodies have moved, not by their speed, which spikes whenever a contact shifts.
namespace wobble::physics {
namespace {

// An island is still if its bodies stray, in rms, less than this many grains for each body in it, up to a limit. So a
// lone block that slides slowly slides on, while a great pile, in which something always creeps, comes to rest.
constexpr double stillness_per_body = 1e-4, least_stillness = 0.01;
// In those allowances: how far any one body may stray, and how far the island may go as a whole.
constexpr double worst_stray = 10, whole_drift = 0.25;
// A pile of this many that is within this many allowances of being still is lulled.
constexpr int least_pile = 30;
constexpr double drowsy_allowances = 8;

struct Candidate {
    int bodies = 0;
    double worst = 0, squares = 0;  // grains^2 strayed
    Vec2d drift;                    // grains, summed
    bool restless = false;

    double allowances() const {
        const double strayed = std::max(
            {std::sqrt(squares / bodies), std::sqrt(worst) / worst_stray, length(drift) / bodies / whole_drift});
        return strayed / std::min(stillness_per_body * bodies, least_stillness);
    }
    bool is_still() const { return !restless && bodies > 0 && allowances() < 1; }
    bool is_drowsy() const { return !restless && bodies >= least_pile && allowances() < drowsy_allowances; }
};

}  // namespace

std::vector<int> bodies_at_rest(Model& model, const Islands& islands, const std::function<std::vector<Load>()>& loads) {
    const int count = static_cast<int>(model.bodies.size()), held = model.place(model.held).body;
    std::vector<Candidate> candidates(count);
    for (int i = 0; i < count; ++i) {
        Body& body = model.bodies[i];
        Candidate& island = candidates[islands.islands()[i]];
        ++island.bodies;
        island.restless |= body.asleep || body.driven || i == held || islands.stirred()[i] || body.vigil.box.empty();
        if (!island.restless) {
            const double strayed = body.vigil.strayed_squared / (body.grain * body.grain);
            island.worst = std::max(island.worst, strayed);
            island.squares += strayed;
            island.drift += (body.motion.box.centre() - body.vigil.box.centre()) / double{body.grain};
        }
        body.vigil = {body.motion.box, body.motion.turn, 0};
        body.drowsy = false;
    }
    const auto is_calm = [](const Candidate& island) { return island.is_still() || island.is_drowsy(); };
    if (std::none_of(candidates.begin(), candidates.end(), is_calm)) return {};

    // What only hangs or floats may be swinging too little to see, and must go on.
    std::vector<bool> supported(count);
    for (const Load& load : loads()) {
        for (const BodyId id : {load.body, load.other}) {
            if (id != BodyId::none) supported[islands.assemblies()[index_of(model.bodies, id)]] = true;
        }
    }
    for (int i = 0; i < count; ++i) {
        if (!supported[islands.assemblies()[i]] && !model.bodies[i].immobile())
            candidates[islands.islands()[i]].restless = true;
    }
    std::vector<int> resting;
    for (int i = 0; i < count; ++i) {
        const Candidate& island = candidates[islands.islands()[i]];
        if (island.is_still() && (island.bodies > 1 || supported[i])) resting.push_back(i);
        model.bodies[i].drowsy = island.is_drowsy() && !island.is_still();
    }
    return resting;
}

}  // namespace wobble::physics
