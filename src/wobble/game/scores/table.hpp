#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/base/result.hpp>
#include <wobble/game/mode.hpp>

// The score files: tab-separated text that is only ever added to, so that no line is lost or rewritten.
namespace wobble::game {

inline constexpr std::size_t places = 10;        // on each board
inline constexpr std::size_t longest_name = 40;  // in characters

// One top ten.
struct Board {
    std::string arena;
    Mode mode = Mode::survive;
    std::string day;  // of a daily run: YYYY-MM-DD

    bool operator==(const Board&) const = default;
};

struct Entry {
    std::string arena, name;
    double score = 0;
    std::string date;  // YYYY-MM-DD
    // What it takes to play the run again.
    std::uint64_t seed = 0;
    int solver_version = 0, rules_version = 0;
    std::string arena_version, keys;
    Mode mode = Mode::survive;
    std::string day;

    Board board() const { return {arena, mode, day}; }
    bool operator==(const Entry&) const = default;
};

struct ScoreTable {
    std::vector<Entry> entries;   // in the order they were made
    std::vector<int> unreadable;  // line numbers

    // The ten best, best first. Of two equal scores, the earlier stays ahead.
    std::vector<Entry> best(const Board& board) const;
    // The place that a new score would take, from 1. It may be past the last.
    std::size_t rank(const Board& board, double score) const;
    // Those with entries, in order of first entry.
    std::vector<Board> boards() const;
};

std::string row_of(const Entry& entry);  // without a line end
// There is one for each mode, and one for the daily runs.
std::string score_file(const Board& board = {});
std::vector<std::string> score_files();

// `file` is what errors name. Fails only if the whole text is not a table that this version can add to.
Result<ScoreTable> parse_scores(std::string_view text, const std::string& file);
// A missing file is an empty table.
Result<ScoreTable> load_scores(const std::string& file);

// Adds the entry if it places, and returns its rank. Any number of programs may do this at once, and on a failure the
// file is as it was.
Result<std::size_t> add_score(const std::string& file, const Entry& entry);

}  // namespace wobble::game
