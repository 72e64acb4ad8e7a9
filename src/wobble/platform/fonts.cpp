#include <wobble/platform/fonts.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace wobble {

std::array<float, 2> text_extent(std::string_view text, const Typesetting& setting) {
    thread_local std::unordered_map<std::string, std::array<float, 2>> known;
    if (known.size() > 4096) known.clear();
    const auto [entry, added] = known.try_emplace(
        fmt::format("{} {:d}{:d} {} {}", setting.size, setting.bold, setting.tabular, setting.wrap, text));
    if (added) entry->second = lay_out_text(text, setting);
    return entry->second;
}

TextMask blank_mask(std::array<float, 2> extent, const Typesetting& setting) {
    constexpr int largest = 4096;
    TextMask mask;
    mask.margin = 1 + static_cast<int>(setting.size / 8);  // ink can overhang the box
    mask.width = std::min(static_cast<int>(extent[0]) + 2 * mask.margin, largest);
    mask.height = std::min(static_cast<int>(extent[1]) + 2 * mask.margin, largest);
    mask.stride = (mask.width + 3) / 4 * 4;  // as Cairo and OpenGL want their rows
    mask.coverage.resize(static_cast<std::size_t>(mask.stride) * mask.height);
    return mask;
}

}  // namespace wobble
