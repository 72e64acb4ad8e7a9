#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/geometry/vec2.hpp>

namespace wobble::game {

// The keys during one frame: all the say that a person or a bot has.
struct Keys {
    std::int8_t x = 0, y = 0;  // each -1, 0 or 1
    bool dash = false;

    // Of length 1 or 0, so that diagonals are no faster.
    Vec2d direction() const { return normalized(Vec2d{1.0 * x, 1.0 * y}, {}); }
    bool operator==(const Keys&) const = default;
};

// The eight directions, counter-clockwise from the right, and then no key.
inline constexpr std::array<Keys, 9> all_keys{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {0, 0}}};

// The nearest of the eight directions; no key for a vector of no length.
Keys keys_toward(Vec2d direction);

// Letters and counts of frames, such as "s60d12e5". The letters are the nine around S on a US keyboard, and S is no
// key. Capitals have the dash key held.
std::string encode(std::span<const Keys> frames);
// None if the text is not that, or holds more than `limit` frames.
std::optional<std::vector<Keys>> decode_keys(std::string_view text, std::size_t limit);

// Hands the keys of display frames to game frames. A tap that falls between two game frames counts in the next.
class KeyLatch {
public:
    struct Held {
        bool left = false, right = false, down = false, up = false, dash = false;
    };

    void see(Held held);
    Keys take();

private:
    Held held_, fresh_;
};

}  // namespace wobble::game
