#include <wobble/game/scores/medals.hpp>

#include <algorithm>

#include <wobble/game/arena.hpp>

namespace wobble::game {

std::size_t medals_for(const Rules& rules, double score) {
    return std::ranges::count_if(rules.medals, [&](double target) { return !is_better(rules.mode, target, score); });
}

std::size_t medals_won(const ScoreTable& table, const std::string& arena, const Rules& rules) {
    std::size_t most = 0;
    for (const Entry& entry : table.entries)
        if (entry.arena == arena && entry.mode == rules.mode) most = std::max(most, medals_for(rules, entry.score));
    return most;
}

std::size_t all_medals_won(const ScoreTable& table) {
    std::size_t count = 0;
    for (const formats::BundledScene& bundled : formats::bundled_scenes()) {
        if (!is_for_the_game(bundled)) continue;
        const scene::Scene scene = *formats::read_toml(bundled.text, bundled.name);
        count += medals_won(table, bundled.name, Rules::of(scene));
        if (const Rules hunt = Rules::of(scene, Mode::hunt); hunt.mode == Mode::hunt)
            count += medals_won(table, bundled.name, hunt);
    }
    return count;
}

}  // namespace wobble::game
