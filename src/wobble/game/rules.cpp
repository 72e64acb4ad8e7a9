#include <wobble/game/rules.hpp>

#include <wobble/scene/paths.hpp>

namespace wobble::game {

Rules Rules::of(const scene::Scene& scene) {
    const auto get = [&](scene::Key name) { return value_of(scene, scene.single(scene::Kind::game), name); };
    return {.player = get(key::player).text(),
            .chasers = get(key::chasers).texts(),
            .starts = get(key::starts).points(),
            .player_force = get(key::player_force).number(),
            .chaser_force = get(key::chaser_force).number(),
            .lunge_speed = get(key::lunge_speed).number(),
            .lunge_range = get(key::lunge_range).number(),
            .growth_time = get(key::growth_time).number(),
            .crouch_time = get(key::crouch_time).number(),
            .rest_time = get(key::rest_time).number(),
            .daze_time = get(key::daze_time).number(),
            .swarm_interval = get(key::swarm_interval).number(),
            .swarm_size = get(key::swarm_size).integer(),
            .drag = value_of(scene, scene.single(scene::Kind::world), key::drag).number()};
}

}  // namespace wobble::game
