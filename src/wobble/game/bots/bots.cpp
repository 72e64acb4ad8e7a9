#include <wobble/game/bots/bots.hpp>

#include <algorithm>
#include <numbers>

namespace wobble::game {

namespace {

// The winners of a random search, for a swarm, a room with solids and an empty one.
Lap best_lap(const Chase& chase) {
    constexpr double long_run = 30;  // s, for a lap runner
    if (chase.rules().swarm_interval > 0 && chase.rules().swarm_interval < long_run) return {{0.69, 1.13}, 4.9, 0.33};
    if (!chase.frame().solids.empty()) return {{1.12, 0.81}, 6, 0.81};
    return {{0.74, 0.46}, 8, 0.35};
}

}  // namespace

Result<Bot> make_bot(std::string_view name, const Chase& chase) {
    if (name == "idle") return repeater({});
    if (name == "circle") return lap_runner(chase, best_lap(chase));
    if (name == "dodge") return dodger(chase, 0.2);
    if (name == "hunter") return hunter(chase, 0.2);
    if (name == "driver") return driver();
    return Error{"there is no bot '" + std::string(name) + "'; the bots are idle, circle, dodge, hunter and driver"};
}

Bot lap_runner(const Chase& chase, Lap lap) {
    const Aabbd walls = chase.room().walls();
    const Vec2d reach{walls.size().x * lap.size.x / 2, walls.size().y * lap.size.y / 2};
    return [=, &room = chase.room(), way = 0.0](const Sight& sight) mutable {
        const Vec2d at = sight.player.at, offset = at - walls.centre();
        const auto nearer = [&](const Threat& a, const Threat& b) {
            return distance(a.body.at, at) < distance(b.body.at, at);
        };
        const auto nearest = std::ranges::min_element(sight.chasers, nearer);
        const Vec2d threat = nearest == sight.chasers.end() ? Vec2d{} : nearest->body.at - at;
        // From the middle, it joins the lap on the side away from the chaser.
        const Vec2d phase =
            normalized(length(offset) < 0.5 ? Vec2d{0, -threat.y} : Vec2d{offset.x / reach.x, offset.y / reach.y});
        const double threat_ahead = cross(phase, normalized(threat));  // counter-clockwise
        if (way == 0 || (length(threat) < lap.shyness && way * threat_ahead > 0.6)) way = threat_ahead > 0 ? -1 : 1;
        const Vec2d ahead = rotated(phase, portable::direction(way * lap.look_ahead));
        const Vec2d goal = walls.centre() + Vec2d{ahead.x * reach.x, ahead.y * reach.y};
        return keys_toward((room.clearance(goal) > 0 ? room.waypoint(at, goal) : goal) - at);
    };
}

Bot driver() {
    return [angle = 0.0](const Sight& sight) mutable {
        constexpr double foresight = 12, steepest = 0.45;  // frames, rad
        const double turn = sight.player.angle - std::exchange(angle, sight.player.angle);
        const double tilt = std::remainder(angle + foresight * turn, 2 * std::numbers::pi);
        const bool is_stuck = sight.time > 1 && sight.player.velocity.x < 0.5 && std::fmod(sight.time, 1) < 0.5;
        const auto is_near = [&](const Mover& hazard) { return std::abs(hazard.at.x - sight.player.at.x - 2.5) < 1; };
        return Keys{1, static_cast<std::int8_t>((tilt < -steepest) - (tilt > steepest)),
                    is_stuck || std::ranges::any_of(sight.hazards, is_near)};
    };
}

Bot repeater(std::vector<Keys> keys) {
    return [keys = std::move(keys), next = std::size_t{0}](const Sight&) mutable {
        return next < keys.size() ? keys[next++] : Keys{};
    };
}

}  // namespace wobble::game
