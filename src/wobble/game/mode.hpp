#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace wobble::game {

// The score is seconds survived, points won, or seconds taken to the finish.
enum class Mode : std::uint8_t { survive, hunt, trial };

std::string_view name_of(Mode mode);
std::optional<Mode> mode_named(std::string_view name);

inline bool is_better(Mode mode, double score, double than) {
    return mode == Mode::trial ? score < than : score > than;
}
// "12.35", or whole points.
std::string score_text(Mode mode, double score);
// "12.35 s" or "1200 points".
std::string score_with_unit(Mode mode, double score);

}  // namespace wobble::game
