#include <wobble/game/rules.hpp>

#include <wobble/scene/paths.hpp>

namespace wobble::game {

Rules Rules::of(const scene::Scene& scene) {
    const auto get = [&](scene::Key name) { return value_of(scene, scene.single(scene::Kind::game), name); };
    return {.player = get(scene::key::player).text(),
            .chasers = get(scene::key::chasers).texts(),
            .starts = get(scene::key::starts).points(),
            .player_force = get(scene::key::player_force).number(),
            .chaser_force = get(scene::key::chaser_force).number(),
            .lunge_speed = get(scene::key::lunge_speed).number(),
            .lunge_range = get(scene::key::lunge_range).number(),
            .growth_time = get(scene::key::growth_time).number(),
            .crouch_time = get(scene::key::crouch_time).number(),
            .rest_time = get(scene::key::rest_time).number(),
            .daze_time = get(scene::key::daze_time).number(),
            .swarm_interval = get(scene::key::swarm_interval).number(),
            .swarm_size = get(scene::key::swarm_size).integer(),
            .drag = value_of(scene, scene.single(scene::Kind::world), scene::key::drag).number()};
}

}  // namespace wobble::game
