#include <wobble/study/sweep_axis.hpp>

#include <cmath>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/study/sweep.hpp>

namespace wobble::study {
namespace {

using Step = std::vector<scene::Value>;

// Not inside brackets, so that "[0,1],[0,2]" is two vectors.
std::vector<std::string> split_outside_brackets(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    int depth = 0;
    for (const char c : text) {
        depth += (c == '[') - (c == ']');
        if (c == separator && depth == 0)
            parts.emplace_back();
        else
            parts.back() += c;
    }
    for (std::string& part : parts) part = std::string(trimmed(part));
    return parts;
}

// One value for all of the paths, or one each.
Result<Step> parse_step(std::string_view text, const SweepAxis& axis) {
    const std::size_t paths = axis.paths.size();
    std::vector<std::string> parts;
    // The stroke in "2 N/cm" parts no values.
    for (const std::string& part : split_outside_brackets(text, '/')) {
        if (!parts.empty() && has_unit(parts.back()) && is_unit(part))
            parts.back() += "/" + part;
        else
            parts.push_back(part);
    }
    Step step;
    for (const std::string& part : parts) {
        if (part.empty()) return Error{"a value is missing"};
        step.push_back(TRY(scene::parse_value(part)));
    }
    if (step.size() == 1) step.resize(paths, Step::value_type(step.front()));
    if (step.size() != paths)
        return Error{
            fmt::format("'{}' gives {} values for {} path{}", text, step.size(), paths, paths == 1 ? "" : "s")};
    for (std::size_t i = 0; i < paths; ++i)
        if (!axis.units[i].empty() && has_unit(step[i].text()))
            step[i] = TRY(parse_quantity(step[i].text(), axis.units[i]));
    return step;
}

Status add_range(SweepAxis& axis, const std::vector<std::string>& parts) {
    const double count = parts.size() == 3 ? parse_number(parts[2]).value_or(0) : 0;
    if (count < 1 || count != std::floor(count))
        return Error{"a range is FROM:TO:COUNT, with a whole count of 1 or more"};
    if (count + static_cast<double>(axis.steps.size()) > most_combinations)
        return Error{fmt::format("that is over the limit of {} runs", most_combinations)};
    const Result<Step> from = parse_step(parts[0], axis), to = parse_step(parts[1], axis);
    if (!from || !to) return (from ? to : from).error();
    for (int i = 0; i < count; ++i) {
        Step& step = axis.steps.emplace_back();
        for (std::size_t k = 0; k < axis.paths.size(); ++k) {
            const scene::Value &a = (*from)[k], &b = (*to)[k];
            if (!a.is_number() || !b.is_number() || !std::isfinite(b.number() - a.number()))
                return Error{"a range's ends must be numbers"};
            // Rounded, so that a third of the way from 0.1 to 0.4 is 0.2 and not its neighbour.
            const double exact = std::lerp(a.number(), b.number(), count > 1 ? i / (count - 1) : 0);
            const bool zero = std::abs(exact) < 1e-14 * std::abs(b.number() - a.number()) && i > 0 && i + 1 < count;
            step.emplace_back(zero ? 0 : to_figures(exact, 14));
        }
    }
    return {};
}

}  // namespace

Result<SweepAxis> parse_axis(const scene::Scene& scene, std::string_view text) {
    const std::string fault = fmt::format("cannot vary '{}': ", text);
    const std::size_t cut = text.find('=');
    if (cut == text.npos) return Error{fault + "write PATH=A,B,C or PATH=FROM:TO:COUNT"};
    SweepAxis axis{split_outside_brackets(text.substr(0, cut), '+')};
    for (const std::string& path : axis.paths) axis.units.emplace_back(TRY(scene::parse_path(scene, path)).unit());
    for (const std::string& item : split_outside_brackets(text.substr(cut + 1), ',')) {
        // A colon in text names a point, as in "rope:3".
        const auto parts = split_outside_brackets(item, ':');
        if (parts.size() > 2 || (parts.size() == 2 && parse_number(parts[0])))
            TRY(prefixed(fault, add_range(axis, parts)));
        else
            axis.steps.push_back(TRY(prefixed(fault, parse_step(item, axis))));
    }
    return axis;
}

}  // namespace wobble::study
