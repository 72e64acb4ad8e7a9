#include <wobble/game/bots/bots.hpp>

namespace wobble::game {

Result<Bot> make_bot(std::string_view name, const Chase& chase) {
    if (name == "idle") return repeater({});
    if (name == "circle") return lap_runner(chase, {});
    if (name == "dodge") return dodger(chase, 0.2);
    return Error{"there is no bot '" + std::string(name) + "'; the bots are idle, circle and dodge"};
}

Bot lap_runner(const Chase& chase, Lap lap) {
    const Aabbd walls = chase.room().walls();
    const Vec2d reach{walls.size().x * lap.size.x / 2, walls.size().y * lap.size.y / 2};
    // It sets off across the room from the first chaser, and goes on round the way that leads away from it.
    const Vec2d threat = chase.sight().chasers.front().body.at - walls.centre();
    const Vec2d set_off{0, threat.y > 0 ? -1.0 : 1.0};
    const Vec2d turn = portable::direction(cross(threat, set_off) > 0 ? lap.look_ahead : -lap.look_ahead);
    return [=, &room = chase.room()](const Sight& sight) {
        const Vec2d at = sight.player.at, offset = at - walls.centre();
        const Vec2d phase = length(offset) < 0.5 ? set_off : normalized(Vec2d{offset.x / reach.x, offset.y / reach.y});
        const Vec2d ahead = rotated(phase, turn);
        const Vec2d goal = walls.centre() + Vec2d{ahead.x * reach.x, ahead.y * reach.y};
        return keys_toward((room.clearance(goal) > 0 ? room.waypoint(at, goal) : goal) - at);
    };
}

Bot repeater(std::vector<Keys> keys) {
    return [keys = std::move(keys), next = std::size_t{0}](const Sight&) mutable {
        return next < keys.size() ? keys[next++] : Keys{};
    };
}

Status play_out(Chase& chase, const Bot& bot) {
    while (!chase.over())
        if (Status stepped = chase.step(bot(chase.sight())); !stepped) return stepped;
    return {};
}

}  // namespace wobble::game
