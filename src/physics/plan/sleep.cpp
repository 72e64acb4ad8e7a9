#include <wobble/physics/plan/islands.hpp>

// Sleep goes by how far bodies have moved, not by their speed, which spikes whenever a contact shifts.
namespace wobble::physics {
namespace {

// A body may stray this many grains for each body in its island, up to a limit. So a lone block that slides slowly
// slides on, while a great pile, in which something always creeps, comes to rest.
constexpr double stillness_per_body = 1e-4, least_stillness = 0.02;
// The island as a whole may move only this share of that.
constexpr double drift_share = 0.25;

struct Candidate {
    int bodies = 0;
    double strayed = 0;  // grains
    Vec2d drift;         // grains, summed
    bool restless = false;
};

}  // namespace

void begin_vigil(Body& body) { body.vigil = {body.motion.box, body.motion.turn, 0}; }

std::vector<int> bodies_at_rest(Model& model, const Islands& islands, const std::function<std::vector<Load>()>& loads) {
    const int count = static_cast<int>(model.bodies.size()), held = model.place(model.held).body;
    std::vector<Candidate> candidates(count);
    for (int i = 0; i < count; ++i) {
        Body& body = model.bodies[i];
        Candidate& island = candidates[islands.islands()[i]];
        ++island.bodies;
        island.restless |= body.asleep || body.driven || i == held || islands.stirred()[i] || body.vigil.box.empty();
        if (!island.restless) {
            island.strayed = std::max(island.strayed, std::sqrt(double{body.vigil.strayed_squared}) / body.grain);
            island.drift += (body.motion.box.centre() - body.vigil.box.centre()) / double{body.grain};
        }
        begin_vigil(body);
    }
    bool any = false;
    for (Candidate& island : candidates) {
        const double allowed = std::min(stillness_per_body * island.bodies, least_stillness);
        island.restless |= !(island.strayed < allowed) || length(island.drift) > drift_share * allowed * island.bodies;
        any |= !island.restless;
    }
    if (!any) return {};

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
        if (!island.restless && (island.bodies > 1 || supported[i])) resting.push_back(i);
    }
    return resting;
}

}  // namespace wobble::physics
