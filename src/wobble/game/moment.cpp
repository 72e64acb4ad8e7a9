#include <wobble/game/moment.hpp>

#include <wobble/scene/paths.hpp>

namespace wobble::game {

Stage stage_of(const Chase& chase) {
    const scene::Scene& scene = chase.scene();
    const scene::Item &game = scene.single(scene::Kind::game), &view = scene.single(scene::Kind::view);
    return {chase.room().walls(), chase.mode(), value_of(scene, game, key::floor).text(),
            scene::parse_color(game[key::color].text()), chase.mode() == Mode::trial ? view[key::height].number(0) : 0};
}

Moment moment_of(const Chase& chase) {
    return {
        chase.sight(), {chase.events().begin(), chase.events().end()}, std::make_shared<scene::Frame>(chase.frame())};
}

const Mover* actor_in(const Sight& sight, physics::BodyId body) {
    for (const Threat& chaser : sight.chasers)
        if (chaser.body.id == body) return &chaser.body;
    return sight.player.id == body ? &sight.player : nullptr;
}

std::vector<Prop> props_of(const scene::Frame& frame, const Sight& sight) {
    const physics::Topology& topology = *frame.topology;
    const auto color_of = [&](const auto& thing) {
        const auto* const label = frame.labels->find(thing);
        return label != nullptr ? label->color : std::nullopt;
    };
    std::vector<Prop> props;
    for (std::size_t i = 0; i < topology.solids.size(); ++i)
        for (Mover& part : parts_of_solid(frame, i))
            props.push_back({Prop::Kind::solid, std::move(part.corners), color_of(topology.solids[i].id)});
    for (const auto& [id, box] : topology.fluids)
        props.push_back(
            {Prop::Kind::fluid, {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}, color_of(id)});
    for (const physics::BodyInfo& body : topology.bodies)
        if (actor_in(sight, body.id) == nullptr)
            props.push_back({body.outline.count > 2 || body.is_disc ? Prop::Kind::body : Prop::Kind::strand,
                             mover_of(frame, body).corners, color_of(body)});
    return props;
}

}  // namespace wobble::game
