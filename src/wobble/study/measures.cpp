#include <wobble/study/measures.hpp>

#include <cmath>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/quantities.hpp>

namespace wobble::study {
namespace {

std::optional<Sine> first_drive(const scene::Scene& scene) {
    for (const scene::Item* each : scene.items()) {
        const scene::Item& item = *each;
        const scene::Value& amplitude = item[key::drive_amplitude];
        if (amplitude.number() == 0 && amplitude.vector() == Vec2d{}) continue;
        const double frequency = scene::value_of(scene, item, key::drive_frequency).number();
        if (frequency > 0) return Sine{frequency, scene::value_of(scene, item, key::drive_phase).number()};
    }
    return {};
}

// A formula's dimension is how its value scales when each base unit does. None if it does not go by one whole power.
std::optional<Dimension> dimension_from(const formula::Formula& formula, const std::vector<Dimension>& operands) {
    const auto value = [&](std::size_t base, double scale) {
        std::vector<double> values;
        for (const Dimension& operand : operands)
            values.push_back((1.7 - std::sin(static_cast<double>(values.size())) / 2) * std::pow(scale, operand[base]));
        return formula(values);
    };
    Dimension dimension{};
    for (std::size_t base = 0; base < dimension.size(); ++base) {
        const double power = std::log2(value(base, 2) / value(base, 1));
        if (!(std::abs(power - std::round(power)) < 1e-9 && std::abs(power) < 20)) return std::nullopt;
        dimension[base] = static_cast<int>(std::lround(power));
    }
    return dimension;
}

}  // namespace

std::string quotient(const std::string& unit, const std::string& by) {
    std::optional<Dimension> above = dimension_of(unit);
    const std::optional<Dimension> below = dimension_of(by);
    if (!above || !below || unit.empty()) return {};
    for (std::size_t i = 0; i < above->size(); ++i) (*above)[i] -= (*below)[i];
    const bool is_si = conversion(unit, unit_for(*dimension_of(unit))) == 1 && conversion(by, unit_for(*below)) == 1;
    if (unit == "m" && by == "N") return "m/N";  // which is s²/kg too
    return by.empty() ? unit : is_si ? unit_for(*above) : unit + " per " + by;
}

Status Measures::add_heading(std::string name, std::string unit, std::span<const Heading> varied) {
    if (std::ranges::count(headings_, name, &Heading::name) + std::ranges::count(varied, name, &Heading::name) > 0 &&
        name.find(':') == name.npos)
        return Error{fmt::format("there is a column called '{}' already", name)};
    headings_.push_back({std::move(name), std::move(unit)});
    return {};
}

Status Measures::add_measure(const scene::Scene& scene, const std::string& text, std::span<const Heading> varied) {
    const std::size_t colon = text.find(':'), equals = text.substr(0, colon).find('=');
    if (colon == text.npos)
        return Error{
            fmt::format("cannot measure '{}': write STAT:QUANTITY, such as max:{}", text, text.substr(equals + 1))};
    const Statistic statistic =
        TRY(statistic_named(trimmed(std::string_view(text).substr(equals + 1, colon - equals - 1))));
    const scene::Probe probe = TRY(scene::Probe::parse(scene, text.substr(colon + 1)));
    statistics_.push_back(statistic);
    quantities_.push_back(probe.text());
    return add_heading(std::string(trimmed(text.substr(0, equals))), unit_of(statistic, probe.unit()), varied);
}

Status Measures::add_derived(const scene::Scene& scene, const std::string& text, std::span<const Heading> varied) {
    const std::size_t equals = text.find('=');
    const bool is_named = equals != text.npos && text.find_first_of("<>!") > equals && text[equals + 1] != '=';
    Derived& derived =
        derived_.emplace_back(Derived{TRY(scene::parse_formula(is_named ? text.substr(equals + 1) : text))});
    std::vector<Dimension> dimensions;
    for (const std::string& name : derived.formula.names()) {
        const auto measured = std::ranges::find(headings_, name, &Heading::name);
        std::string unit = measured != headings_.end() ? measured->unit : "";
        if (measured != headings_.end()) {
            derived.operands.emplace_back(static_cast<std::size_t>(measured - headings_.begin()));
        } else {
            const Result<scene::Operand> operand = scene::Operand::parse(scene, name);
            if (!operand || operand->quantity)
                return Error{
                    fmt::format("'{}' is neither a path nor the name of a measure, which is given as {}=STAT:QUANTITY",
                                name, name.find('.') == name.npos ? name : "NAME")};
            derived.operands.emplace_back(operand->path);
            unit = operand->path.unit();
        }
        dimensions.push_back(dimension_of(unit).value_or(Dimension{}));
    }
    // A unit may be stated, as in "g (m/s²)=...".
    std::string name(trimmed(is_named ? text.substr(0, equals) : text));
    const std::size_t bracket = is_named && name.ends_with(')') ? name.find('(') : name.npos;
    const std::optional<Dimension> dimension = dimension_from(derived.formula, dimensions);
    const std::string unit = bracket != name.npos ? name.substr(bracket + 1, name.size() - bracket - 2)
                             : dimension          ? unit_for(*dimension)
                                                  : "";
    return add_heading(std::string(trimmed(name.substr(0, bracket))), unit, varied);
}

Result<Measures> Measures::parse(const scene::Scene& scene, std::span<const std::string> measures,
                                 std::span<const std::string> derived, std::span<const Heading> varied) {
    Measures all;
    for (const std::string& text : measures) TRY(all.add_measure(scene, text, varied));
    for (const std::string& text : derived)
        TRY(prefixed(fmt::format("cannot derive '{}': ", text), all.add_derived(scene, text, varied)));
    return all;
}

Status Measures::check_visible(const scene::Scene& scene) const {
    for (const std::string& quantity : quantities_) TRY(TRY(scene::Probe::parse(scene, quantity)).check_visible(scene));
    for (const Derived& derived : derived_) {
        for (const auto& operand : derived.operands)
            if (const auto* path = std::get_if<scene::Path>(&operand)) TRY(scene::check_visible(scene, *path));
    }
    return {};
}

std::vector<std::optional<double>> Measures::take(const scene::Scene& scene, std::span<const Series> series,
                                                  const std::function<void(const std::string&)>& note) const {
    std::vector<std::optional<double>> values;
    for (std::size_t i = 0; i < statistics_.size(); ++i) {
        const Result<double> value = measure(statistics_[i], series[i], first_drive(scene));
        values.push_back(value ? std::optional(*value) : std::nullopt);
        if (!value) note(fmt::format("no {}: {}", headings_[i].name, value.error().cause));
    }
    for (const Derived& derived : derived_) {
        std::vector<double> operands;
        for (const auto& operand : derived.operands) {
            const auto* const path = std::get_if<scene::Path>(&operand);
            operands.push_back(path != nullptr ? value_at(scene, *path).number(std::nan(""))
                                               : values[std::get<std::size_t>(operand)].value_or(std::nan("")));
        }
        const double value = derived.formula(operands);
        if (!std::isfinite(value) && std::ranges::none_of(operands, [](double each) { return std::isnan(each); }))
            note(fmt::format("no {}: its formula has no value", headings_[values.size()].name));
        values.push_back(std::isfinite(value) ? std::optional(value) : std::nullopt);
    }
    return values;
}

}  // namespace wobble::study
