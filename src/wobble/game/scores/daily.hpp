#pragma once

#include <wobble/game/scores/table.hpp>

namespace wobble::game {

// By the local clock, as YYYY-MM-DD.
std::string today();

// The same on every machine.
struct Daily {
    std::string day, arena;
    std::uint64_t seed = 0;
};
Result<Daily> daily_of(std::string_view day);

// How many days in a row, up to that day or the one before it, have had their daily run played on the day itself.
int streak(const ScoreTable& table, std::string_view day);

}  // namespace wobble::game
