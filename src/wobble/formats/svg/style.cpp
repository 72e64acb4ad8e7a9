#include <wobble/formats/svg/style.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <wobble/base/text.hpp>
#include <wobble/formats/svg/syntax.hpp>

namespace wobble::formats::svg {
namespace {

constexpr auto npos = std::string_view::npos;

std::array<double, 3> from_hsl(double hue, double saturation, double lightness) {
    const auto channel = [&](double start) {
        const double turned = start + hue / 30, k = turned - 12 * std::floor(turned / 12);
        return 255 * (lightness -
                      saturation * std::min(lightness, 1 - lightness) * std::clamp(std::min(k - 3, 9 - k), -1.0, 1.0));
    };
    return {channel(0), channel(8), channel(4)};
}

// "rgb(1 2 3 / 50%)" or "hsla(120, 50%, 50%, 1)".
std::optional<Paint> parse_color_function(std::string_view text) {
    const std::vector<std::string_view> words = split(text, "(), /\t");
    const bool hsl = text.starts_with("hsl");
    if (words.size() < 4 || words.size() > 5) return std::nullopt;
    std::array<double, 4> values{0, 0, 0, 1};
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::optional<double> value = parse_length(words[i].substr(0, words[i].find("deg")), i == 4 ? 1
                                                                                                   : hsl  ? 100
                                                                                                          : 255);
        if (!value) return std::nullopt;
        values[i - 1] = std::clamp(*value, -1e6, 1e6);
    }
    Paint paint{0, values[3] <= 0};
    for (const double channel :
         hsl ? from_hsl(values[0], values[1] / 100, values[2] / 100) : std::array{values[0], values[1], values[2]}) {
        paint.rgb = paint.rgb << 8 | static_cast<std::uint32_t>(std::lround(std::clamp(channel, 0.0, 255.0)));
    }
    return paint;
}

}  // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t from = text.find_first_not_of(separators); from != npos;) {
        const std::size_t to = text.find_first_of(separators, from);
        parts.push_back(text.substr(from, to - from));
        from = text.find_first_not_of(separators, to);
    }
    return parts;
}

std::string_view tag_of(pugi::xml_node element) {
    const std::string_view name = element.name();
    return name.substr(name.find(':') + 1);
}

std::optional<double> parse_length(std::string_view text, double whole) {
    const std::pair<std::string_view, double> units[] = {{"px", 1},         {"%", whole / 100}, {"mm", 96 / 25.4},
                                                         {"cm", 96 / 2.54}, {"in", 96},         {"pt", 96.0 / 72},
                                                         {"pc", 16},        {"em", 16}};
    text = trimmed(text);
    for (const auto& [unit, size] : units) {
        if (!text.ends_with(unit)) continue;
        const std::optional<double> number = parse_number(text.substr(0, text.size() - unit.size()));
        return number && std::isfinite(*number * size) ? std::optional(*number * size) : std::nullopt;
    }
    return parse_number(text);
}

std::optional<Paint> parse_color(std::string_view text) {
    std::string color = lower_case(trimmed(text));
    if (color == "none" || color == "transparent") return Paint{0, true};
    if (color.starts_with("rgb") || color.starts_with("hsl")) return parse_color_function(color);
    color = color.substr(0, color.find(' '));  // a colour profile may follow
    const std::size_t alpha_digits = !color.starts_with('#') ? 0 : color.size() == 9 ? 2 : color.size() == 5 ? 1 : 0;
    const std::size_t alpha_at = color.size() - alpha_digits;
    const std::optional<std::uint32_t> rgb = parse_plain_color(color.substr(0, alpha_at));
    if (!rgb) return std::nullopt;
    return Paint{*rgb, alpha_digits > 0 && color.find_first_not_of('0', alpha_at) == npos};
}

}  // namespace wobble::formats::svg
