#pragma once

#include <array>

#include <wobble/game/rules.hpp>
#include <wobble/game/scores/table.hpp>

// Medals are not stored. They follow from the scores, and so are as safe as those.
namespace wobble::game {

inline constexpr std::array<std::string_view, 4> medal_names{"Bronze", "Silver", "Gold", "Diamond"};

// How many of an arena's medals this score wins.
std::size_t medals_for(const Rules& rules, double score);
// By the best run there, daily ones included.
std::size_t medals_won(const ScoreTable& table, const std::string& arena, const Rules& rules);
// In every mode of every bundled arena and trial.
std::size_t all_medals_won(const ScoreTable& table);

}  // namespace wobble::game
