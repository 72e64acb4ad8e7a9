#include <wobble/study/measurement.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/formats/table/headers.hpp>

namespace wobble::study {
namespace {

using formats::describe_column;
using formats::Table;

struct Converted {
    std::vector<double> values;
    std::string account;
    bool has_unit = false;
};

Result<formats::HeaderParts> unit_of(const Table& table, std::size_t column, std::string_view wanted,
                                     const RowChoice& choice) {
    for (const std::string& stated : choice.units) {
        const std::size_t cut = stated.rfind('=');
        if (cut == stated.npos || !is_unit(stated.substr(cut + 1)))
            return Error{fmt::format("'{}' is not COLUMN=UNIT with a unit such as cm, ms or rad", stated)};
        const std::size_t named = TRY(formats::find_column(table, stated.substr(0, cut)));
        if (named == column) return formats::HeaderParts{{}, stated.substr(cut + 1), true};
    }
    return formats::split_header(table.columns[column].header, wanted);
}

Result<Converted> convert(const Table& table, std::size_t column, std::string_view unit, const RowChoice& choice,
                          std::vector<std::string>& warnings) {
    if (table.columns[column].fault) return *table.columns[column].fault;
    const formats::HeaderParts given = TRY(unit_of(table, column, unit, choice));
    Converted converted{table.columns[column].values, describe_column(table, column)};
    if (const std::optional<double> factor = given.unit.empty() ? std::nullopt : conversion(given.unit, unit)) {
        converted.has_unit = true;
        for (double& value : converted.values) value *= *factor;
        if (*factor != 1) converted.account += fmt::format(", from {} to {}", given.unit, unit);
    } else if (given.bracketed && !unit.empty()) {
        if (is_unit(given.unit)) {
            return Error{
                fmt::format("{} is in {}, which cannot be converted to {}", converted.account, given.unit, unit),
                table.file};
        }
        warnings.push_back(fmt::format("'{}' in {} is not a known unit, so its numbers are taken as {}", given.unit,
                                       converted.account, unit));
    }
    return converted;
}

Result<Converted> times_for(const Table& table, std::size_t column, const RowChoice& choice,
                            std::vector<std::string>& warnings) {
    if (choice.rate) {
        if (!choice.time.empty()) return Error{"give a time column or a data rate, not both"};
        if (!(*choice.rate > 0 && std::isfinite(*choice.rate))) return Error{"the data rate must be above 0"};
        Converted times{{}, fmt::format("{:g} rows a second", *choice.rate)};
        for (std::size_t i = 0; i < table.lines.size(); ++i)
            times.values.push_back(static_cast<double>(i) / *choice.rate);
        return times;
    }
    const std::size_t found =
        TRY(choice.time.empty() ? formats::time_column_for(table, column) : formats::find_column(table, choice.time));
    return convert(table, found, "s", choice, warnings);
}

}  // namespace

Result<Measurement> take_column(const Table& table, std::size_t column, std::string_view unit,
                                const RowChoice& choice) {
    Measurement taken{column};
    const Converted values = TRY(convert(table, column, unit, choice, taken.warnings));
    const Converted times = TRY(times_for(table, column, choice, taken.warnings));

    taken.has_unit = values.has_unit;
    Series& series = taken.series;
    std::vector<int> lines, skipped;
    const auto blank = [&](std::size_t i) { return std::isnan(times.values[i]) && std::isnan(values.values[i]); };
    // Beside a longer run, this one's columns simply end.
    const auto elsewhere = [&](std::size_t i) {
        return std::ranges::any_of(table.columns,
                                   [&](const formats::Column& other) { return !std::isnan(other.values[i]); });
    };
    for (std::size_t i = 0; i < table.lines.size(); ++i) {
        const double time = times.values[i], value = values.values[i];
        if ((blank(i) && elsewhere(i)) || time < choice.from.value_or(time) - 1e-9 ||
            time > choice.to.value_or(time) + 1e-9)
            continue;
        if (!std::isfinite(time) || !std::isfinite(value)) {
            skipped.push_back(table.lines[i]);
            continue;
        }
        series.add(time, value);
        lines.push_back(table.lines[i]);
    }
    if (std::ranges::is_sorted(series.time, std::greater{})) {
        std::ranges::reverse(series.time);
        std::ranges::reverse(series.value);
    }
    if (const auto fall = std::ranges::is_sorted_until(series.time); fall != series.time.end())
        return Error{fmt::format("the time goes back from {:g} s to {:g} s; keep one run to a column, in order of time",
                                 fall[-1], *fall),
                     table.file, lines[static_cast<std::size_t>(fall - series.time.begin())]};
    if (series.duration() <= 0)
        return Error{fmt::format("{} has no two numbers at different times{}", values.account,
                                 choice.from || choice.to ? " between --from and --to" : ""),
                     table.file};
    taken.account = fmt::format("{}, timed by {}: {} rows from {:g} to {:g} s", values.account, times.account,
                                series.size(), series.time.front(), series.time.back());
    if (!skipped.empty())
        taken.warnings.push_back(fmt::format("skipped {} row{} with no number for {} or its time, the first at line {}",
                                             skipped.size(), skipped.size() == 1 ? "" : "s",
                                             describe_column(table, column), skipped.front()));
    return taken;
}

std::optional<std::size_t> likely_column(const Table& table, std::string_view quantity, std::string_view unit) {
    std::optional<std::size_t> best;
    int best_score = -1;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        const formats::Column& column = table.columns[i];
        if (column.fault || formats::is_time_column(table, i)) continue;
        if (std::ranges::all_of(column.values, [](double v) { return std::isnan(v); })) continue;
        const formats::HeaderParts parts = formats::split_header(column.header, unit);
        const bool converts = !parts.unit.empty() && conversion(parts.unit, unit).has_value();
        if (!converts && parts.bracketed && is_unit(parts.unit)) continue;
        const std::string name = lower_case(parts.name), what(quantity.substr(quantity.rfind('.') + 1));
        const bool named = name == what || name.ends_with(" " + what) || name.starts_with(what + "_");
        const int score = 4 * (name == lower_case(quantity)) + 2 * named + converts;
        if (score > best_score) best = i;
        best_score = std::max(best_score, score);
    }
    return best;
}

}  // namespace wobble::study
