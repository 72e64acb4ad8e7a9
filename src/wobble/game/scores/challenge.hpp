#pragma once

#include <wobble/game/arena.hpp>
#include <wobble/game/scores/table.hpp>

// A score in a link: its row of the score table, and below that its arena's TOML unless the arena is a bundled one.
namespace wobble::game {

struct Challenge {
    Entry entry;
    Arena arena;
};

Result<std::string> score_link(const Entry& entry, const Arena& arena);
// It reads no file, whatever the link names.
Result<Challenge> read_challenge(std::string_view link);

// The link after the address of the page that opens it: this page, or the one in the settings.
std::string full_address(const std::string& link);

}  // namespace wobble::game
