#include <wobble/game/mode.hpp>

#include <array>

#include <fmt/format.h>

namespace wobble::game {

std::string_view name_of(Mode mode) { return std::array{"survive", "hunt", "trial"}[static_cast<std::size_t>(mode)]; }

std::optional<Mode> mode_named(std::string_view name) {
    for (const Mode mode : {Mode::survive, Mode::hunt, Mode::trial})
        if (name_of(mode) == name) return mode;
    return std::nullopt;
}

std::string score_text(Mode mode, double score) { return fmt::format("{:.{}f}", score, mode == Mode::hunt ? 0 : 2); }

std::string score_with_unit(Mode mode, double score) {
    return score_text(mode, score) + (mode == Mode::hunt ? " points" : " s");
}

}  // namespace wobble::game
