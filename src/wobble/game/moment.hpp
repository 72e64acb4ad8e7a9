#pragma once

#include <wobble/game/chase.hpp>

// What a picture of a run is drawn from, whether the run is live or on film.
namespace wobble::game {

// What stays the same through a run.
struct Stage {
    Aabbd walls;
    Mode mode = Mode::survive;
    std::string floor;  // its pattern
    std::optional<std::uint32_t> tint;
    double view_height = 0;  // m, of a camera that follows the player; 0 shows the whole room
};
Stage stage_of(const Chase& chase);

// Something that is neither the player nor a chaser, as a plain shape.
struct Prop {
    enum class Kind : std::uint8_t { solid, body, strand, fluid };
    Kind kind{};
    std::vector<Vec2d> points;
    std::optional<std::uint32_t> color;
};

struct Moment {
    Sight sight;
    std::vector<Event> events;  // since the moment before
    scene::SharedFrame frame;   // null on film, which has props in its place
    std::vector<Prop> props;
};
Moment moment_of(const Chase& chase);
std::vector<Prop> props_of(const scene::Frame& frame, const Sight& sight);

// Null for a body that is neither the player nor a chaser.
const Mover* actor_in(const Sight& sight, physics::BodyId body);

}  // namespace wobble::game
