#pragma once

#include <wobble/game/bots/bots.hpp>
#include <wobble/game/scores/table.hpp>
#include <wobble/platform/task.hpp>

namespace wobble::game {

// A finished run as a row of the table, dated today. A long name is cut short.
Entry entry_of(const Arena& arena, const Chase& chase, std::string_view name, const std::string& day = {});

enum class Verdict : std::uint8_t {
    pending,
    verified,       // playing it again gives its score
    unverified,     // playing it again does not
    other_version,  // of the solver, the rules or the arena, so that it cannot be played again
    arena_missing,
};
std::string_view describe(Verdict verdict);

// Whether the entry was played with this solver, these rules and this version of the arena.
bool same_version(const Entry& entry, const Arena& arena);
// The bot that plays the entry again, unless its keys are damaged.
std::optional<Bot> replayer(const Entry& entry, const Arena& arena);

// Plays the run again.
Task<Verdict> verify(Entry entry);
Task<Verdict> verify(Entry entry, Arena arena);

}  // namespace wobble::game
