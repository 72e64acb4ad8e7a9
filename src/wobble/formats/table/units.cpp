#include <wobble/formats/table/units.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <wobble/base/text.hpp>

namespace wobble::formats {
namespace {

struct Unit {
    double size = 1;              // in SI, and degrees
    std::array<int, 4> powers{};  // of length, time, mass and angle
};

struct NamedUnit {
    std::string_view names;  // in lower case, each between spaces
    Unit unit;
};

constexpr std::array<int, 4> length{1}, time{0, 1}, mass{0, 0, 1}, angle{0, 0, 0, 1}, force{1, -2, 1}, energy{2, -2, 1};

constexpr std::array<NamedUnit, 25> named_units{{
    {" m metre metres meter meters ", {1, length}},
    {" dm ", {0.1, length}},
    {" cm centimetres centimeters ", {0.01, length}},
    {" mm millimetres millimeters ", {1e-3, length}},
    {" um \u00b5m \u03bcm ", {1e-6, length}},
    {" km ", {1e3, length}},
    {" in inch inches ", {0.0254, length}},
    {" ft foot feet ", {0.3048, length}},
    {" s sec secs second seconds ", {1, time}},
    {" ms msec millis milliseconds ", {1e-3, time}},
    {" us \u00b5s \u03bcs micros microseconds ", {1e-6, time}},
    {" ns ", {1e-9, time}},
    {" min minutes ", {60, time}},
    {" h hours ", {3600, time}},
    {" kg ", {1, mass}},
    {" deg degree degrees \u00b0 \u00ba ", {1, angle}},
    {" rad radian radians ", {180 / std::numbers::pi, angle}},
    {" rev turns ", {360, angle}},
    {" rpm ", {6, {0, -1, 0, 1}}},
    {" n newton newtons ", {1, force}},
    {" mn ", {1e-3, force}},
    {" kn ", {1e3, force}},
    {" j joules ", {1, energy}},
    {" mj ", {1e-3, energy}},
    {" kj ", {1e3, energy}},
}};

// Takes `prefix` off the text, if it is there.
bool take(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

int take_power(std::string_view& text) {
    take(text, "^");
    const int sign = take(text, "-") || take(text, "\u207b") ? -1 : 1;
    if (take(text, "2") || take(text, "\u00b2")) return 2 * sign;
    if (take(text, "1") || take(text, "\u00b9")) return sign;
    return sign;
}

// Names with powers, multiplied or divided: "cm/s^2", "m/s/s", "kg m/s".
std::optional<Unit> parse_unit(std::string_view written) {
    constexpr std::size_t longest_unit = 32;
    if (written.size() > longest_unit) return {};
    const std::string lower = lower_case(trimmed(written));
    std::string_view text = lower;
    Unit unit;
    for (int sign = 1;;) {
        std::size_t end = text.find_first_of(" /*.^-12");
        for (const char* mark : {"\u00b2", "\u00b7", "\u207b"}) end = std::min(end, text.find(mark));
        const std::string name = " " + std::string(text.substr(0, end)) + " ";
        const auto named =
            std::ranges::find_if(named_units, [&](const NamedUnit& u) { return u.names.find(name) != text.npos; });
        if (named == named_units.end()) return {};
        text.remove_prefix(name.size() - 2);
        const int power = sign * take_power(text);
        unit.size *= std::pow(named->unit.size, power);
        for (std::size_t i = 0; i < unit.powers.size(); ++i) unit.powers[i] += power * named->unit.powers[i];
        if (text.empty()) return unit;
        text = trimmed(text);
        sign = take(text, "/") ? -1 : 1;
        if (sign > 0) static_cast<void>(take(text, "*") || take(text, ".") || take(text, "\u00b7"));
        text = trimmed(text);
    }
}

}  // namespace

bool is_unit(std::string_view text) {
    if (text.size() > 2 && text.find_first_of("([") == 0) text = text.substr(1, text.size() - 2);
    return parse_unit(text).has_value();
}

std::optional<double> conversion(std::string_view from, std::string_view to) {
    const std::optional<Unit> a = parse_unit(from), b = parse_unit(to);
    if (!a || !b || a->powers != b->powers) return {};
    return a->size / b->size;
}

HeaderParts split_header(std::string_view header) {
    constexpr std::size_t longest_header = 256;
    if (header.size() > longest_header) return {std::string(header)};
    const auto without = [&](std::size_t from, std::size_t to, std::string_view unit, bool bracketed) {
        std::string_view before = trimmed(header.substr(0, from));
        const std::string_view after = trimmed(header.substr(to));
        if (before.ends_with(',') || before.ends_with('/')) before = trimmed(before.substr(0, before.size() - 1));
        if (!bracketed && lower_case(before).ends_with(" in")) before.remove_suffix(3);
        const std::string name =
            std::string(before) + (before.empty() || after.empty() ? "" : " ") + std::string(after);
        return HeaderParts{name, std::string(trimmed(unit)), bracketed};
    };

    std::optional<HeaderParts> unknown;  // such as "(px)"
    for (std::size_t open = header.find_first_of("(["); open != header.npos;
         open = header.find_first_of("([", open + 1)) {
        const std::size_t close = header.find_first_of(")]", open);
        if (close == header.npos) break;
        std::string_view inside = header.substr(open + 1, close - open - 1);
        take(inside, "in ");
        if (parse_unit(inside)) return without(open, close + 1, inside, true);
        unknown = without(open, close + 1, inside, true);
    }
    for (std::size_t cut = header.find_first_of(" _/,", 1); cut != header.npos;
         cut = header.find_first_of(" _/,", cut + 1)) {
        const std::string_view rest = trimmed(header.substr(cut + 1));
        if (lower_case(rest).starts_with("in ")) continue;
        // The unit runs to the end, or is one word in the middle.
        for (const std::string_view unit : {rest, rest.substr(0, rest.find_first_of(" _"))}) {
            const auto end = static_cast<std::size_t>(unit.data() + unit.size() - header.data());
            if (parse_unit(unit)) return without(cut, end, unit, false);
        }
    }
    return unknown.value_or(HeaderParts{std::string(header)});
}

}  // namespace wobble::formats
