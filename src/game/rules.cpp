#include <wobble/game/rules.hpp>

#include <wobble/scene/paths.hpp>

namespace wobble::game {

Rules Rules::of(const scene::Scene& scene) {
    const auto key = [&](std::string_view name) { return value_of(scene, scene.single(scene::Kind::game), name); };
    return {.player = key("player").text(),
            .chasers = key("chasers").texts(),
            .starts = key("starts").points(),
            .player_force = key("player_force").number(),
            .chaser_force = key("chaser_force").number(),
            .lunge_speed = key("lunge_speed").number(),
            .lunge_range = key("lunge_range").number(),
            .growth_time = key("growth_time").number(),
            .crouch_time = key("crouch_time").number(),
            .rest_time = key("rest_time").number(),
            .daze_time = key("daze_time").number(),
            .swarm_interval = key("swarm_interval").number(),
            .swarm_size = key("swarm_size").integer(),
            .drag = value_of(scene, scene.single(scene::Kind::world), "drag").number()};
}

}  // namespace wobble::game
