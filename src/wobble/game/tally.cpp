#include <wobble/game/tally.hpp>

#include <wobble/game/breeds.hpp>

namespace wobble::game {
namespace {

constexpr double points_a_second = 5;
constexpr int near_miss_points = 10, gem_points = 50, wave_points = 100;
constexpr double cooling_time = 5;                // s without daring, for each step of the multiplier
constexpr double gem_interval = 4, gem_life = 6;  // s

}  // namespace

// Beside a chaser, and well away from the player.
void Tally::lay_gem(Sight& sight, const Room& room, Random& random) {
    if (sight.chasers.empty()) return;
    const Vec2d guard = sight.chasers[random.bits() % sight.chasers.size()].body.at;
    const Vec2d at = guard + portable::direction(random.range(0, 6.28)) * 1.6;
    const auto covers = [&](const Mover& body) { return signed_distance(body.corners, at) < 0.7; };
    if (room.clearance(at) < 0.9 || distance(at, sight.player.at) < 3.5 || !room.in_sight(guard, at) ||
        std::ranges::any_of(sight.hazards, covers))
        return;
    sight.gems.push_back({at, gem_life});
    next_gem_ = sight.time + gem_interval;
}

void Tally::advance(Sight& sight, const Room& room, double frame_time, Random& random, std::vector<Event>& events) {
    if (sight.time >= next_gem_) lay_gem(sight, room, random);
    for (Gem& gem : sight.gems) {
        gem.left -= frame_time;
        if (distance(gem.at, sight.player.at) > sight.player.radius + 0.3) continue;
        events.push_back({Event::Kind::gem, gem.at});
        gem.left = 0;
    }
    std::erase_if(sight.gems, [](const Gem& gem) { return gem.left <= 0; });

    Standing& standing = sight.standing;
    for (Event& event : events) {
        using enum Event::Kind;
        const bool is_close_call = event.kind == near_miss && event.breed != Breed::saw;
        if (is_close_call) standing.multiplier = std::min(standing.multiplier + 1, highest_multiplier);
        event.points = standing.multiplier * (is_close_call           ? near_miss_points
                                              : event.kind == gem     ? gem_points
                                              : event.kind == cleared ? wave_points
                                              : event.kind == burst   ? traits_of(event.breed).points
                                                                      : 0);
        if (event.points > 0) standing.heat = 1;
        points_ += event.points;
    }
    standing.heat = std::max(0.0, standing.heat - frame_time / cooling_time);
    if (standing.heat == 0 && standing.multiplier > 1) standing.heat = --standing.multiplier > 1 ? 1 : 0;
    standing.score = points_ + std::floor(points_a_second * sight.time);
}

}  // namespace wobble::game
