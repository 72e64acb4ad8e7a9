#pragma once

#include <functional>

#include <wobble/game/chase.hpp>

namespace wobble::game {

// Is shown every frame of one run in turn, and answers with the keys for the next.
using Bot = std::function<Keys(const Sight&)>;

// "idle", "circle", "dodge", "hunter" or "driver". The chase must outlive its bot.
Result<Bot> make_bot(std::string_view name, const Chase& chase);

// An ellipse about the middle of the room.
struct Lap {
    Vec2d size;             // as fractions of the room's; above 1 it runs along the walls
    double shyness = 0;     // m: it turns back from a chaser that is ahead of it and this near
    double look_ahead = 0;  // rad: how far round the lap is the place that it runs at
};
// Runs laps, and heeds the chasers only to choose which way round.
Bot lap_runner(const Chase& chase, Lap lap);

// Sees the game `delay` seconds late and a little blurred, plans two moves ahead, and sometimes hits the wrong key.
Bot dodger(const Chase& chase, double delay);

// As that, but it also goes after gems, baits chasers into the walls, and dashes at their weak spots.
Bot hunter(const Chase& chase, double delay);

// For a trial: it holds Right, keeps the car level, and hops at a hazard or when it is stuck.
Bot driver();

// Presses a run's keys again, and then none.
Bot repeater(std::vector<Keys> keys);

}  // namespace wobble::game
