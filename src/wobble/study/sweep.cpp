#include <wobble/study/sweep.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/table_writer.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/quantities.hpp>
#include <wobble/study/sweep_axis.hpp>
#include <wobble/study/trial.hpp>

namespace wobble::study {
namespace {

struct Plan {
    std::vector<SweepAxis> axes;
    Measures measures;
    Trial trial;
    std::size_t combinations = 1;
};

Status plan_axes(const scene::Scene& scene, const SweepRequest& request, Plan& plan, SweepResult& result) {
    for (const std::string& text : request.vary) {
        SweepAxis axis = TRY(parse_axis(scene, text));
        for (const std::string& name : axis.paths) {
            const scene::Path path = TRY(scene::parse_path(scene, name));
            if (guard_of(scene, path.name, path.key) != scene::Guard::none)
                return Error{name + " is locked for this class"};
            if (std::ranges::count(result.varied, name, &Heading::name) > 0)
                return Error{fmt::format("{} is varied twice", name)};
            result.varied.push_back({name, std::string(path.unit())});
            result.axis_of.push_back(plan.axes.size());
        }
        plan.combinations *= axis.steps.size();
        if (plan.combinations > most_combinations)
            return Error{fmt::format("the sweep is over the limit of {} runs", most_combinations)};
        plan.axes.push_back(std::move(axis));
    }
    return {};
}

Status plan_measures(const scene::Scene& scene, const SweepRequest& request, Plan& plan, SweepResult& result) {
    if (request.measures.empty()) return Error{"give something to measure, such as period:bob.y"};
    plan.measures = TRY(Measures::parse(scene, request.measures, request.derived, result.varied));
    TRY(plan.measures.check_visible(scene));
    plan.trial.quantities = plan.measures.quantities();
    result.measured = plan.measures.headings();
    if (!request.against.empty())
        result.across = TRY(prefixed("cannot plot against it: ", result.column_named(request.against)));
    if (!request.trend.empty()) TRY(prefixed("cannot find a trend: ", result.column_named(request.trend)));
    TRY(check_duration(request.seconds, scene.rate()));
    if (!(request.skip >= 0 && request.skip < request.seconds))
        return Error{"the time skipped must be from 0 to less than the run's"};
    if (!request.until.empty()) TRY(TRY(scene::Condition::parse(scene, request.until)).check_visible(scene));
    return {};
}

// Every Nth, so that each shard has its share of the slow runs.
Result<std::vector<std::size_t>> shard_of(std::string_view shard, std::size_t combinations) {
    double part = 1, parts = 1;
    if (!shard.empty()) {
        const std::size_t cut = std::min(shard.find('/'), shard.size() - 1);
        part = parse_number(shard.substr(0, cut)).value_or(0);
        parts = parse_number(shard.substr(cut + 1)).value_or(0);
        if (part < 1 || part > parts || parts > 1e9 || part != std::floor(part) || parts != std::floor(parts))
            return Error{fmt::format("the shard '{}' is not I/N, with I from 1 to N", shard)};
    }
    std::vector<std::size_t> chosen;
    for (auto i = static_cast<std::size_t>(part) - 1; i < combinations; i += static_cast<std::size_t>(parts))
        chosen.push_back(i);
    return chosen;
}

std::vector<scene::Value> combination(const Plan& plan, std::size_t index) {
    std::vector<scene::Value> values;
    std::size_t stride = plan.combinations;
    for (const SweepAxis& axis : plan.axes) {
        stride /= axis.steps.size();
        const std::vector<scene::Value>& step = axis.steps[index / stride % axis.steps.size()];
        values.insert(values.end(), step.begin(), step.end());
    }
    return values;
}

// Fills in the row's measures, and returns the run's warnings.
Task<std::vector<std::string>> run_row(scene::Scene scene, const Plan& plan, const SweepResult& headings, double skip,
                                       SweepRow& row, Progress& progress, double share) {
    const auto note = [&](const std::string& cause) { row.error += (row.error.empty() ? "" : "; ") + cause; };
    for (std::size_t i = 0; i < row.values.size(); ++i)
        if (Status set = scene::set(scene, headings.varied[i].name, row.values[i]); !set) note(set.error().cause);
    if (!row.error.empty()) {
        progress += share;
        co_return {};
    }
    const Result<Outcome> outcome = co_await run_trial(scene, plan.trial, progress, share);
    if (!outcome) {
        note(outcome.error().cause);
        co_return {};
    }
    if (!plan.trial.until.empty() && !outcome->ended_early)
        note(fmt::format("the run ended before {}", plan.trial.until));
    std::vector<Series> series;
    for (const Series& whole : outcome->series)
        series.push_back(whole.between(skip, std::numeric_limits<double>::infinity()));
    row.measures = plan.measures.take(scene, series, note);
    co_return outcome->warnings;
}

void warn_of_errors(SweepResult& result) {
    constexpr std::size_t most = 10;
    std::size_t count = 0;
    for (const SweepRow& row : result.rows) {
        if (row.error.empty() || ++count > most) continue;
        std::string where;
        for (std::size_t i = 0; i < row.values.size(); ++i)
            where += fmt::format("{}={}{}", result.varied[i].name, value_text(row.values[i]),
                                 i + 1 < row.values.size() ? ", " : ": ");
        result.warnings.push_back(where + row.error);
    }
    if (count > most)
        result.warnings.push_back(fmt::format("{} more rows have a cause in their last column", count - most));
}

void add_trend(const SweepRequest& request, SweepResult& result) {
    const std::size_t y = *result.column_named(request.trend), x = result.across.value_or(result.varied.size() - 1);
    const std::optional<Line> line =
        x < result.columns() ? line_through(result.column(x), result.column(y)) : std::nullopt;
    if (!line)
        return result.warnings.emplace_back(
                   "there is no trend: it needs numbers in two rows that differ in what is varied"),
               void();
    if (!result.axis_of.empty() && result.axis_of.back() > 0)
        result.warnings.emplace_back("the trend is one line through every row, whatever else was varied");
    result.across = x;
    result.trend = {y, *line, quotient(result.heading(y).unit, result.heading(x).unit)};
}

}  // namespace

const Heading& SweepResult::heading(std::size_t column) const {
    return column < varied.size() ? varied[column] : measured[column - varied.size()];
}

std::vector<double> SweepResult::column(std::size_t column) const {
    std::vector<double> values;
    for (const SweepRow& row : rows)
        values.push_back(column < varied.size() ? row.values[column].number(std::nan(""))
                                                : row.measures[column - varied.size()].value_or(std::nan("")));
    return values;
}

Result<std::size_t> SweepResult::column_named(const std::string& name) const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < columns(); ++i)
        if (names.emplace_back(heading(i).name) == name) return i;
    return Error{fmt::format("no column is called '{}'; there are {}", name, fmt::join(names, ", "))};
}

std::vector<FittedValue> SweepResult::trend_values() const {
    if (!trend) return {};
    return {{"slope", trend->slope_unit, trend->line.slope},
            {"intercept", heading(trend->column).unit, trend->line.intercept}};
}

std::string value_text(const scene::Value& value) { return value.is_text() ? value.text() : scene::to_text(value); }

Task<Result<SweepResult>> sweep(scene::Scene scene, SweepRequest request, Progress& progress, int threads) {
    Plan plan{.trial{.seconds = request.seconds, .until = request.until, .is_measured = true}};
    SweepResult result;
    if (Status planned = plan_axes(scene, request, plan, result); !planned) co_return planned.error();
    if (Status planned = plan_measures(scene, request, plan, result); !planned) co_return planned.error();
    const Result<std::vector<std::size_t>> chosen = shard_of(request.shard, plan.combinations);
    if (!chosen) co_return chosen.error();

    result.rows.resize(chosen->size());
    std::vector<std::vector<std::string>> warnings(chosen->size());
    const auto fill_row = [&](std::size_t i) -> Task<> {
        co_await checkpoint;
        SweepRow& row = result.rows[i];
        row.values = combination(plan, (*chosen)[i]);
        row.measures.resize(result.measured.size());
        warnings[i] =
            co_await run_row(scene, plan, result, request.skip, row, progress, 1 / static_cast<double>(chosen->size()));
        co_return {};
    };
    co_await for_each_index(chosen->size(), threads, fill_row);
    constexpr std::size_t most_warnings = 10;
    for (const std::vector<std::string>& of_run : warnings)
        if (result.warnings.size() < most_warnings) add_new(result.warnings, of_run);
    warn_of_errors(result);
    if (!request.trend.empty()) add_trend(request, result);
    co_return result;
}

std::string to_csv(const SweepResult& result) {
    formats::CsvWriter csv;
    for (const auto* headings : {&result.varied, &result.measured})
        for (const Heading& heading : *headings) csv.text(with_unit(heading.name, heading.unit));
    csv.text("error");
    csv.end_row();
    for (const SweepRow& row : result.rows) {
        for (const scene::Value& value : row.values)
            value.is_number() ? csv.number(value.number()) : csv.text(value_text(value));
        for (const std::optional<double>& value : row.measures) csv.number(value.value_or(std::nan("")));
        csv.text(row.error);
        csv.end_row();
    }
    return csv.take();
}

}  // namespace wobble::study
