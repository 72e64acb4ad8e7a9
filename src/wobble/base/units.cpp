#include <wobble/base/units.hpp>

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include <wobble/base/text.hpp>

namespace wobble {
namespace {

struct Unit {
    double size = 1;  // in SI, and degrees
    Dimension powers{};

    void multiply(const Unit& by, int power) {
        for (int i = 0; i < std::abs(power); ++i) size = power > 0 ? size * by.size : size / by.size;
        for (std::size_t i = 0; i < powers.size(); ++i) powers[i] += power * by.powers[i];
    }
};

struct NamedUnit {
    std::string_view names;  // each between spaces, and in lower case unless the case matters
    Unit unit;
};

constexpr Dimension length{1}, time{0, 1}, mass{0, 0, 1}, angle{0, 0, 0, 1}, force{1, -2, 1}, energy{2, -2, 1},
    pressure{-1, -2, 1}, frequency{0, -1};

constexpr NamedUnit named_units[] = {
    {" m metre metres meter meters ", {1, length}},
    {" dm ", {0.1, length}},
    {" cm centimetres centimeters ", {0.01, length}},
    {" mm millimetres millimeters ", {1e-3, length}},
    {" um µm μm ", {1e-6, length}},
    {" km ", {1e3, length}},
    {" in inch inches ", {0.0254, length}},
    {" ft foot feet ", {0.3048, length}},
    {" mph ", {0.44704, {1, -1}}},
    {" s sec secs second seconds ", {1, time}},
    {" ms msec millis milliseconds ", {1e-3, time}},
    {" us µs μs micros microseconds ", {1e-6, time}},
    {" ns ", {1e-9, time}},
    {" min minutes ", {60, time}},
    {" h hours ", {3600, time}},
    {" hz ", {1, frequency}},
    {" khz ", {1e3, frequency}},
    {" kg kilograms ", {1, mass}},
    {" g gram grams ", {1e-3, mass}},
    {" mg ", {1e-6, mass}},
    {" lb lbs ", {0.45359237, mass}},
    {" tonne tonnes ", {1e3, mass}},
    {" deg degree degrees ° º ", {1, angle}},
    {" rad radian radians ", {180 / std::numbers::pi, angle}},
    {" rev turn turns ", {360, angle}},
    {" rpm ", {6, {0, -1, 0, 1}}},
    {" n newton newtons ", {1, force}},
    {" mn ", {1e-3, force}},
    {" kn ", {1e3, force}},
    {" MN ", {1e6, force}},
    {" Nm ", {1, energy}},
    {" Ns ", {1, {1, -1, 1}}},
    {" j joules ", {1, energy}},
    {" mj ", {1e-3, energy}},
    {" kj ", {1e3, energy}},
    {" MJ ", {1e6, energy}},
    {" pa ", {1, pressure}},
    {" kpa ", {1e3, pressure}},
    {" mpa ", {1e6, pressure}},
    {" gpa ", {1e9, pressure}},
    {" % ", {0.01}},
};

std::optional<Unit> unit_named(std::string_view name) {
    for (const std::string& spelling : {std::string(name), lower_case(name)})
        for (const NamedUnit& named : named_units)
            if (named.names.find(" " + spelling + " ") != std::string_view::npos) return named.unit;
    return std::nullopt;
}

// Takes `prefix` off the text, if it is there.
bool take(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

constexpr std::string_view raised_digits[] = {"¹", "²", "³", "⁴"};

int take_power(std::string_view& text) {
    take(text, "^");
    const int sign = take(text, "-") || take(text, "⁻") || take(text, "−") ? -1 : 1;
    for (int power = 1; power <= 4; ++power)
        if (take(text, std::to_string(power)) || take(text, raised_digits[power - 1])) return sign * power;
    return sign;
}

// Books run units together before a negative power, which is then the last one's alone: "ms⁻¹" is a speed.
bool multiply_run(Unit& unit, std::string_view name, int sign, int power) {
    for (const std::string_view last : {"s", "kg", "cm", "mm", "m"}) {
        const std::optional<Unit> first =
            power < 0 && name.ends_with(last) ? unit_named(name.substr(0, name.size() - last.size())) : std::nullopt;
        if (!first || name == "cm" || name == "mm") continue;
        unit.multiply(*first, sign);
        unit.multiply(*unit_named(last), sign * power);
        return true;
    }
    const std::optional<Unit> whole = unit_named(name);
    if (whole) unit.multiply(*whole, sign * power);
    return whole.has_value();
}

// Names with powers, multiplied or divided: "cm/s^2", "m/s/s", "kg m/s", "1/s".
std::optional<Unit> parse_unit(std::string_view text) {
    constexpr std::size_t longest_unit = 32;
    if (text.size() > longest_unit) return {};
    text = trimmed(text);
    Unit unit;
    if (text.empty()) return unit;
    for (int sign = take(text, "1/") || take(text, "/") ? -1 : 1;;) {
        std::size_t end = text.find_first_of(" /*.^-1234");
        for (const char* mark : {"²", "³", "⁴", "·", "⋅", "⁻", "−"}) end = std::min(end, text.find(mark));
        const std::string_view name = text.substr(0, end);
        text.remove_prefix(name.size());
        if (name.empty() || !multiply_run(unit, name, sign, take_power(text))) return {};
        if (text.empty()) return unit;
        text = trimmed(text);
        sign = take(text, "/") ? -1 : 1;
        if (sign > 0) static_cast<void>(take(text, "*") || take(text, ".") || take(text, "·") || take(text, "⋅"));
        text = trimmed(text);
    }
}

// The longest start of the text that is a number, and the rest.
std::optional<std::pair<double, std::string_view>> split_number(std::string_view text) {
    constexpr std::size_t longest = 64;
    text = trimmed(text);
    for (std::size_t end = std::min({text.find_first_not_of("+-.0123456789eE"), text.size(), longest}); end > 0; --end)
        if (const std::optional<double> number = parse_number(text.substr(0, end)))
            return std::pair{*number, trimmed(text.substr(end))};
    return std::nullopt;
}

}  // namespace

std::optional<Dimension> dimension_of(std::string_view unit) {
    const std::optional<Unit> parsed = parse_unit(unit);
    return parsed ? std::optional(parsed->powers) : std::nullopt;
}

std::string unit_for(Dimension dimension) {
    for (const char* usual : {"N", "J", "N/m", "N·s", "N·s/m", "Pa"})
        if (dimension_of(usual) == dimension) return usual;
    std::array<std::string, 2> sides;
    for (const auto& [index, name] : {std::pair{2U, "kg"}, {0U, "m"}, {3U, "deg"}, {1U, "s"}}) {
        const int power = std::abs(dimension[index]);
        std::string& side = sides[dimension[index] < 0];
        if (power == 0) continue;
        side += (side.empty() ? "" : dimension[index] < 0 ? "/" : "·") + std::string(name);
        side += power == 1 ? "" : power <= 4 ? std::string(raised_digits[power - 1]) : fmt::format("^{}", power);
    }
    return sides[1].empty() ? sides[0] : (sides[0].empty() ? "1" : sides[0]) + "/" + sides[1];
}

std::optional<double> conversion(std::string_view from, std::string_view to) {
    constexpr double standard_gravity = 9.80665;
    std::optional<Unit> a = parse_unit(from);
    const std::optional<Unit> b = parse_unit(to);
    if (b && from == "g" && b->powers == Dimension{1, -2}) a = Unit{standard_gravity, b->powers};
    if (!a || !b || a->powers != b->powers) return {};
    return a->size / b->size;
}

bool has_unit(std::string_view text) {
    const auto parts = split_number(text);
    return parts && !parts->second.empty();
}

Result<double> parse_quantity(std::string_view text, std::optional<std::string_view> unit) {
    const auto parts = split_number(text);
    if (!parts) return Error{fmt::format("'{:.40}' is not a number", text)};
    const auto [number, given] = *parts;
    if (given.empty()) return number;
    const std::optional<Unit> parsed = parse_unit(given);
    if (!parsed) return Error{fmt::format("'{:.40}' is not a unit that Wobble knows", given)};
    const std::optional<double> factor = unit ? conversion(given, *unit) : parsed->size;
    if (!factor)
        return Error{unit->empty() ? fmt::format("'{:.40}' has a unit, but this is a plain number", text)
                                   : fmt::format("'{:.40}' cannot be converted to {}", text, *unit)};
    // Rounded, so that 35 cm is the 0.35 that would have been typed.
    return *factor == 1 ? number : to_figures(number * *factor, 14);
}

ShownUnit shown_unit(std::string_view unit, std::span<const std::string> preferred) {
    for (const std::string& small : preferred) {
        const std::string_view plain = small == "g" ? "kg" : "m";
        if (!unit.starts_with(plain)) continue;
        const std::string name = small + std::string(unit.substr(plain.size()));
        if (const std::optional<double> factor = conversion(unit, name); factor && (plain == "m" || unit == "kg"))
            return {name, to_figures(*factor, 14)};
    }
    return {std::string(unit)};
}

}  // namespace wobble
