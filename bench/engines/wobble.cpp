#include "../wobble_workloads.hpp"
#include "runner.hpp"

using namespace wobble;
using namespace wobble::bench;

namespace {

physics::World mass_on_a_spring() {
    physics::World world;
    const physics::Shape point = physics::shapes::point(0.05);
    const physics::PointId hook = world.add_body({.shape = point, .properties = {.pinned = {0}}}).first_point;
    const physics::PointId bob = world.add_body({.shape = point, .at = {0, -1.3}}).first_point;
    world.add_joint({{hook, bob}, {.length = 1, .elasticity = {.stiffness = 100}}});
    return world;
}

physics::World world_for(const Request& request) {
    const physics::Execution execution{request.variant != "scalar", request.variant == "2-threads" ? 2 : 1};
    const bool sleep = request.variant == "asleep";
    if (request.workload == "spring") return mass_on_a_spring();
    if (request.workload == "net") return net_of(request.count, execution);
    if (request.workload == "blobs") return world_of(request.pile, blob_skin, execution, sleep);
    const physics::Material rigid{.surface = {.bounce = request.bounce()}};
    return world_of(request.pile, request.variant == "springy" ? springy : rigid, execution, sleep);
}

class Scene {
public:
    explicit Scene(const Request& request) : world_(world_for(request)) {
        world_.start();
        for (int i = 0; request.variant == "asleep" && i < 3 * frames; ++i) step();
    }

    void step() { world_.step(); }

    template <class Visit>
    void each_point(Visit visit) const {
        const physics::State state = world_.observe();
        for (const physics::BodyInfo& body : state.topology->bodies) {
            for (std::uint32_t i = body.points.first; i < body.points.end(); ++i)
                visit(state.positions[i], state.velocities[i], i + 1 == body.points.end());
        }
    }

private:
    physics::World world_;
};

}  // namespace

int main(int argc, char** argv) { measure<Scene>({argc, argv}); }
