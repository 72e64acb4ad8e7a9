#include <wobble/game/keys.hpp>

#include <algorithm>
#include <charconv>

namespace wobble::game {
namespace {

constexpr std::string_view letters = "dewqazxcsDEWQAZXCS";  // as all_keys, and again with the dash

}  // namespace

Keys keys_toward(Vec2d direction) {
    if (direction == Vec2d{}) return {};
    return *std::ranges::max_element(
        all_keys, [&](Keys a, Keys b) { return dot(a.direction(), direction) < dot(b.direction(), direction); });
}

std::string encode(std::span<const Keys> frames) {
    std::string text;
    for (auto run = frames.begin(); run != frames.end();) {
        const auto end = std::find_if(run, frames.end(), [&](Keys keys) { return keys != *run; });
        text += letters[std::ranges::find(all_keys, Keys{run->x, run->y}) - all_keys.begin() +
                        (run->dash ? all_keys.size() : 0)];
        text += std::to_string(end - run);
        run = end;
    }
    return text;
}

std::optional<std::vector<Keys>> decode_keys(std::string_view text, std::size_t limit) {
    std::vector<Keys> frames;
    while (!text.empty()) {
        const std::size_t letter = letters.find(text.front());
        std::size_t count = 0;
        const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), count);
        if (letter == letters.npos || error != std::errc{} || count > limit - frames.size()) return std::nullopt;
        const Keys way = all_keys[letter % all_keys.size()];
        frames.insert(frames.end(), count, Keys{way.x, way.y, letter >= all_keys.size()});
        text.remove_prefix(end - text.data());
    }
    return frames;
}

void KeyLatch::see(Held held) {
    for (const auto key : {&Held::left, &Held::right, &Held::down, &Held::up, &Held::dash})
        fresh_.*key |= held.*key && !(held_.*key);
    held_ = held;
}

Keys KeyLatch::take() {
    const auto on = [&](bool Held::*key) { return held_.*key || fresh_.*key; };
    const Keys keys{static_cast<std::int8_t>(on(&Held::right) - on(&Held::left)),
                    static_cast<std::int8_t>(on(&Held::up) - on(&Held::down)), on(&Held::dash)};
    fresh_ = {};
    return keys;
}

}  // namespace wobble::game
