#include <wobble/study/fit.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/quantities.hpp>
#include <wobble/study/fit_advice.hpp>
#include <wobble/study/trial.hpp>
#include <wobble/study/uncertainty.hpp>

namespace wobble::study {
namespace {

// Where a freed name's estimate is in the Solution.
struct Freed {
    enum class Kind { path, offset, scale };
    Kind kind = Kind::path;
    std::size_t index = 0;  // of the unknown or the channel
};

Result<Unknown> unknown_of(const scene::Scene& scene, const scene::Path& path, std::string_view name,
                           std::optional<double> start) {
    const scene::Parameter& parameter = *path.parameter;
    if (path.part == scene::Path::whole && parameter.type != scene::Type::number) {
        return Error{
            fmt::format("{} cannot be fitted, since it is not one real number{}", name,
                        parameter.type == scene::Type::vector ? fmt::format("; free {0}.x or {0}.y", name) : "")};
    }
    if (const scene::Value value = scene::value_at(scene, path); !start && value.is_number()) start = value.number();
    if (!start || !std::isfinite(*start))
        return Error{fmt::format("{0} has no number to start from; free it as {0}=START", name)};

    Unknown unknown{*start};
    constexpr double no_real_bound = 1e6;
    if (path.part == scene::Path::magnitude) unknown.low = 0;
    if (path.part == scene::Path::whole && parameter.range.low > -no_real_bound) unknown.low = parameter.range.low;
    if (path.part == scene::Path::whole && parameter.range.high < no_real_bound) unknown.high = parameter.range.high;
    return unknown;
}

class Fitter {
public:
    Fitter(const scene::Scene& scene, const formats::Table& table, Progress& progress)
        : table_(table), progress_(progress), result_{.scene = scene} {}

    Status match(const std::string& text, const RowChoice& rows) {
        const std::size_t cut = text.rfind('=');
        if (cut == text.npos) return Error{fmt::format("cannot match '{}': write COLUMN=QUANTITY", text)};
        const scene::Probe probe = TRY(scene::Probe::parse(result_.scene, trimmed(text.substr(cut + 1))));
        TRY(probe.check_visible(result_.scene));
        const std::size_t column = TRY(formats::find_column(table_, text.substr(0, cut)));
        Measurement taken = TRY(take_column(table_, column, probe.unit(), rows));
        add_new(result_.warnings, taken.warnings);
        result_.curves.push_back({probe.text(), std::string(probe.unit()), taken.account, std::move(taken.series)});
        columns_.push_back(column);
        sources_.push_back({std::string(trimmed(text.substr(0, cut))), taken.has_unit});
        problem_.channels.emplace_back();
        return {};
    }

    Status free(const std::string& text) {
        const std::size_t cut = text.rfind('=');
        const std::string name(trimmed(text.substr(0, cut)));
        if (std::ranges::count(result_.values, name, &FittedValue::name) > 0) return Error{name + " is freed twice"};
        if (name.ends_with(".offset")) return free_calibration(name, Freed::Kind::offset);
        if (name.ends_with(".scale")) return free_calibration(name, Freed::Kind::scale);

        const scene::Path path = TRY(scene::parse_path(result_.scene, name));
        std::optional<double> start;
        if (cut != text.npos)
            start = TRY(
                prefixed(fmt::format("cannot free '{}': ", text), parse_quantity(text.substr(cut + 1), path.unit())));
        const Unknown unknown = TRY(unknown_of(result_.scene, path, name, start));
        TRY(scene::set(result_.scene, name, unknown.start));
        freed_.push_back({Freed::Kind::path, paths_.size()});
        paths_.push_back(name);
        problem_.unknowns.push_back(unknown);
        result_.values.push_back({name, std::string(path.unit())});
        return {};
    }

    Task<Result<FitResult>> run(int threads) {
        double end = -std::numeric_limits<double>::infinity();
        for (const FittedCurve& curve : result_.curves) {
            start_ = std::min(start_, curve.data.time.front());
            end = std::max(end, curve.data.time.back());
        }
        if (Status sound = check_duration(end - start_, result_.scene.rate()); !sound)
            co_return Error{sound.error().cause + "; is the time in seconds?", table_.file};
        for (std::size_t c = 0; c < columns_.size(); ++c)
            problem_.channels[c].data = shifted(result_.curves[c].data, -start_);
        problem_.model = [this](const Vector& values, double seconds) { return series_with(values, seconds); };
        const Result<Solution> solution = co_await solve(problem_, progress_, threads);
        if (!solution) co_return solution.error();

        Vector values;
        for (const Estimate& estimate : solution->unknowns) values.push_back(estimate.value);
        const Result<Outcome> outcome = co_await simulate(values, end - start_);
        if (!outcome) co_return outcome.error();
        result_.scene = *scene_with(values);
        add_new(result_.warnings, outcome->warnings);
        fill_curves(*solution, *outcome);
        fill_values(*solution);
        co_return std::move(result_);
    }

private:
    static Series shifted(Series series, double seconds) {
        for (double& time : series.time) time += seconds;
        return series;
    }

    Status free_calibration(const std::string& name, Freed::Kind kind) {
        const std::size_t column = TRY(formats::find_column(table_, name.substr(0, name.rfind('.'))));
        const auto c = static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin());
        if (c == columns_.size())
            return Error{
                fmt::format("cannot free {}: {} is not matched", name, formats::describe_column(table_, column))};
        const bool offset = kind == Freed::Kind::offset;
        (offset ? problem_.channels[c].free_offset : problem_.channels[c].free_scale) = true;
        freed_.push_back({kind, c});
        result_.values.push_back({name});
        return {};
    }

    Result<scene::Scene> scene_with(const Vector& values) const {
        scene::Scene scene = result_.scene;
        for (std::size_t k = 0; k < values.size(); ++k) TRY(scene::set(scene, paths_[k], values[k]));
        return scene;
    }

    Task<Result<Outcome>> simulate(const Vector& values, double seconds) const {
        const Result<scene::Scene> scene = scene_with(values);
        if (!scene) co_return scene.error();
        Trial trial{.seconds = seconds + 2 / scene->rate(), .can_finish = false};  // the last row lies between frames
        for (const FittedCurve& curve : result_.curves) trial.quantities.push_back(curve.quantity);
        co_return co_await run_trial(*scene, trial, progress_);
    }

    Task<Result<std::vector<Series>>> series_with(const Vector& values, double seconds) const {
        Result<Outcome> outcome = co_await simulate(values, seconds);
        if (!outcome) co_return outcome.error();
        co_return std::move(outcome->series);
    }

    void fill_values(const Solution& solution) {
        for (std::size_t i = 0; i < freed_.size(); ++i) {
            const auto [kind, index] = freed_[i];
            auto& [name, unit, estimate] = result_.values[i];
            estimate = kind == Freed::Kind::path     ? solution.unknowns[index]
                       : kind == Freed::Kind::offset ? solution.channels[index].offset
                                                     : solution.channels[index].scale;
            if (kind == Freed::Kind::offset) unit = result_.curves[index].unit;
            const bool positive = kind == Freed::Kind::path && problem_.unknowns[index].low >= 0;
            if (!estimate.error) {
                result_.warnings.push_back(
                    name +
                    " is not determined by the data: it has no effect, or other free values can undo its effect");
            } else if (positive && *estimate.error > estimate.value) {
                result_.warnings.push_back(name +
                                           " is not determined by the data: its error bar is larger than its value");
            }
        }
    }

    void fill_curves(const Solution& solution, const Outcome& outcome) {
        double squares = 0, rows = 0;
        for (std::size_t c = 0; c < columns_.size(); ++c) {
            FittedCurve& curve = result_.curves[c];
            const FittedChannel& channel = solution.channels[c];
            curve.model = shifted(outcome.series[c], start_);
            curve.scale = channel.scale.value;
            curve.offset = channel.offset.value;
            for (double& value : curve.model.value) value = curve.scale * value + curve.offset;
            curve.residuals = {curve.data.time, channel.residuals};
            const double sum = inner(channel.residuals, channel.residuals),
                         count = static_cast<double>(curve.data.size());
            curve.rms = std::sqrt(sum / count);
            squares += sum;
            rows += count;
            judge(c);
            if (problem_.channels[c].free_scale) curve.unit.clear();  // the data are in a unit of their own
        }
        result_.rms = std::sqrt(squares / rows);
    }

    // Noise may be large without the model being wrong; a pattern in the residuals may not.
    void judge(std::size_t c) {
        FittedCurve& curve = result_.curves[c];
        const double share = curve.rms / std::max(spread_of(curve.data.value), 1e-12);
        curve.poor = share > 0.7 || share * patterned_share(curve.residuals.value) > 0.25;
        if (!curve.poor) return;
        const std::string advice = advice_on(curve, problem_.channels[c], sources_[c], result_.scene, paths_);
        result_.warnings.push_back(
            fmt::format("the fit of {} is poor: its residuals are {:.0f}% of the data's spread; {}", curve.quantity,
                        100 * share, advice));
    }

    const formats::Table& table_;
    Progress& progress_;
    FitResult result_;
    Problem problem_;
    std::vector<std::size_t> columns_;                        // one a channel
    std::vector<DataSource> sources_;                         // likewise
    std::vector<std::string> paths_;                          // one an unknown
    std::vector<Freed> freed_;                                // one a value
    double start_ = std::numeric_limits<double>::infinity();  // the data's time when the scene starts
};

}  // namespace

Task<Result<FitResult>> fit(scene::Scene scene, const formats::Table& table, FitRequest request, Progress& progress,
                            int threads) {
    if (request.matches.empty()) co_return Error{"match a column to a quantity, such as y=bob.y"};
    Fitter fitter(scene, table, progress);
    for (const std::string& match : request.matches)
        if (Status matched = fitter.match(match, request.rows); !matched) co_return matched.error();
    for (const std::string& name : request.free)
        if (Status freed = fitter.free(name); !freed) co_return freed.error();
    co_return co_await fitter.run(threads);
}

}  // namespace wobble::study
