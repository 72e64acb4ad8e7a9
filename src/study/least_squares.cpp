#include <wobble/study/least_squares.hpp>

#include <algorithm>
#include <cmath>

#include <cminpack.h>
#include <fmt/core.h>

#include <wobble/study/spectrum.hpp>
#include <wobble/study/uncertainty.hpp>

// Over many swings, a wrong frequency fits no better than a very wrong one, and a descent has no slope to follow.
// So the fit begins on less than one swing, from several starts, and doubles its span while the best of them go on.
namespace wobble::study {
namespace {

// The descent moves along a coordinate that has no bounds. That of a bounded unknown is its logarithm far from the
// lower bound and is linear near it, and it is reflected at both bounds.
class Coordinate {
public:
    explicit Coordinate(const Unknown& unknown) : unknown_(unknown) {
        const double distance = bounded() ? unknown.start - unknown.low : 0;
        unit_ = !bounded() ? std::max(std::abs(unknown.start), 1.0) : distance > 0 ? distance / 30 : 0.01;
    }

    bool bounded() const { return std::isfinite(unknown_.low); }
    double start() const { return bounded() ? std::asinh((unknown_.start - unknown_.low) / unit_) : 0; }
    double value(double place) const {
        if (!bounded()) return std::min(unknown_.start + unit_ * place, unknown_.high);
        const double rise = std::abs(unit_ * std::sinh(std::clamp(place, -30.0, 30.0)));
        const double span = unknown_.high - unknown_.low;
        return unknown_.low + (std::isfinite(span) ? std::abs(std::remainder(rise, 2 * span)) : rise);
    }

private:
    Unknown unknown_;
    double unit_ = 1;
};

struct Candidate {
    Vector place;  // on each coordinate
    Vector steps;  // of the finite differences
    double cost = std::numeric_limits<double>::infinity();
};

// The problem, cut down to the data of its first `seconds`.
class Stage {
public:
    Stage(const Problem& problem, double seconds, Progress& progress) : problem_(problem), progress_(progress) {
        for (const Unknown& unknown : problem.unknowns) coordinates_.emplace_back(unknown);
        for (const Channel& channel : problem.channels) {
            data_.push_back(channel.data.between(0, seconds));
            rows_ += data_.back().size();
            if (data_.back().size() > 0) seconds_ = std::max(seconds_, data_.back().time.back());
            // Residuals count in units of their channel's spread, so that metres and newtons weigh alike.
            const double spread = spread_of(channel.data.value);
            weights_.push_back(spread > 0 ? 1 / spread : 1);
        }
    }

    const std::vector<Coordinate>& coordinates() const { return coordinates_; }
    std::size_t rows() const { return rows_; }
    double weight(std::size_t channel) const { return weights_[channel]; }
    bool cancelled() const { return progress_.cancelled; }

    Vector values(const Vector& place) const {
        Vector result;
        for (std::size_t k = 0; k < place.size(); ++k) result.push_back(coordinates_[k].value(place[k]));
        return result;
    }

    // Each channel's output, at the times of its data.
    Result<Matrix> outputs(const Vector& values) const {
        const auto run = problem_.model(values, seconds_);
        if (!run) return run.error();
        Matrix result(data_.size());
        for (std::size_t c = 0; c < data_.size(); ++c) {
            for (const double time : data_[c].time) result[c].push_back((*run)[c].at(time));
            if (!std::isfinite(inner(result[c], result[c]))) return Error{"a matched quantity has no value"};
        }
        return result;
    }

    // Offset and scale enter linearly, so their best values need no search.
    FittedChannel calibrate(std::size_t c, const Vector& output) const {
        const Channel& channel = problem_.channels[c];
        const Vector& data = data_[c].value;
        FittedChannel fitted;
        if (channel.free_scale && channel.free_offset) {
            fitted.scale.value = line_through(output, data).slope;
        } else if (channel.free_scale) {
            fitted.scale.value = regress({output}, data).front();
        }
        if (channel.free_offset) fitted.offset.value = mean_of(data) - fitted.scale.value * mean_of(output);
        for (std::size_t i = 0; i < data.size(); ++i) {
            fitted.model.push_back(fitted.scale.value * output[i] + fitted.offset.value);
            fitted.residuals.push_back(data[i] - fitted.model.back());
        }
        return fitted;
    }

    // Weighted, one channel after another; none where the model fails.
    std::optional<Vector> residuals(const Vector& place) const {
        const auto all = outputs(values(place));
        if (!all) return {};
        Vector result;
        for (std::size_t c = 0; c < data_.size(); ++c)
            for (const double residual : calibrate(c, (*all)[c]).residuals) result.push_back(weights_[c] * residual);
        return result;
    }

private:
    const Problem& problem_;
    Progress& progress_;
    std::vector<Coordinate> coordinates_;
    std::vector<Series> data_;
    Vector weights_;
    std::size_t rows_ = 0;
    double seconds_ = 0;
};

// Levenberg-Marquardt from one candidate. MINPACK sees only the move from there.
class Descent {
public:
    Descent(const Stage& stage, Candidate& candidate, int threads)
        : stage_(stage), candidate_(candidate), threads_(threads) {}

    void run(double tolerance, int most_runs) {
        const std::size_t n = candidate_.place.size(), m = stage_.rows();
        Vector move(n), residuals(m), jacobian(m * n), scales(n, 1), qtf(n), work(3 * n + m);
        std::vector<int> pivots(n);
        int runs = 0, jacobians = 0;
        constexpr int given_scales = 2;
        constexpr double first_radius = 0.5;
        lmder(&Descent::call, this, static_cast<int>(m), static_cast<int>(n), move.data(), residuals.data(),
              jacobian.data(), static_cast<int>(m), tolerance, 1e-8, 0, most_runs, scales.data(), given_scales,
              first_radius, 0, &runs, &jacobians, pivots.data(), qtf.data(), work.data(), &work[n], &work[2 * n],
              &work[3 * n]);
        candidate_.place = moved(move.data());
        candidate_.cost = inner(residuals, residuals);
    }

private:
    static int call(void* self, int rows, int, const double* move, double* residuals, double* jacobian, int, int job) {
        auto& descent = *static_cast<Descent*>(self);
        const Vector place = descent.moved(move);
        if (job == 1) {
            // Where the model fails, a vast misfit turns the descent back.
            constexpr double vast = 1e12;
            std::ranges::copy(descent.stage_.residuals(place).value_or(Vector(rows, vast)), residuals);
        } else {
            for_each_index(place.size(), descent.threads_, [&](std::size_t k) {
                descent.differentiate(place, k, residuals, jacobian + k * static_cast<std::size_t>(rows));
            });
        }
        return descent.stage_.cancelled() ? -1 : 0;
    }

    Vector moved(const double* move) const {
        Vector place = candidate_.place;
        for (std::size_t k = 0; k < place.size(); ++k) place[k] += move[k];
        return place;
    }

    // The model is single precision, so a step is sized by its effect: well above rounding, yet still linear.
    void differentiate(Vector place, std::size_t k, const double* residuals, double* column) {
        constexpr double wanted_effect = 2e-3;
        double& step = candidate_.steps[k];
        const std::size_t rows = stage_.rows();
        place[k] += step;
        const auto shifted = stage_.residuals(place);
        double squares = 0;
        for (std::size_t i = 0; i < rows; ++i) {
            const double change = shifted ? (*shifted)[i] - residuals[i] : 0;
            column[i] = change / step;
            squares += change * change;
        }
        const double effect = std::sqrt(squares / static_cast<double>(rows));
        step = std::clamp(step * wanted_effect / std::max(effect, wanted_effect / 30), 1e-6, 0.1);
    }

    const Stage& stage_;
    Candidate& candidate_;
    int threads_;
};

// The given start, and each bounded unknown in turn up to 20 times smaller and larger.
std::vector<Candidate> starts(const std::vector<Coordinate>& coordinates) {
    Candidate given{{}, Vector(coordinates.size(), 1e-3)};
    for (const Coordinate& coordinate : coordinates) given.place.push_back(coordinate.start());
    std::vector<Candidate> all{given};
    for (std::size_t k = 0; k < coordinates.size(); ++k) {
        if (!coordinates[k].bounded()) continue;
        for (const double shift : {-1.5, 1.5, -3.0, 3.0}) {
            if (given.place[k] + shift < 0) continue;
            all.push_back(given);
            all.back().place[k] += shift;
        }
    }
    return all;
}

// The seconds of data that each stage takes.
Vector spans(const Problem& problem, std::size_t least_rows) {
    double whole = 0, first = std::numeric_limits<double>::infinity(), least = 0;
    for (const Channel& channel : problem.channels) {
        const Series& data = channel.data;
        whole = std::max(whole, data.time.back());
        least = std::max(least, data.time[std::min(least_rows, data.size() - 1)]);
        const double frequency = spectrum_of(data).strongest();
        if (frequency > 0) first = std::min(first, 0.75 / frequency);
    }
    Vector result;
    for (double span = std::max({std::min(first, whole / 2), least, whole / 4096}); span < 0.7 * whole; span *= 2)
        result.push_back(span);
    result.push_back(whole);
    return result;
}

// Best first. Of those that fit alike the earlier stays, so that the given start wins a tie.
void keep_best(std::vector<Candidate>& candidates, std::size_t count) {
    std::vector<Candidate> distinct;
    for (const Candidate& candidate : candidates) {
        const auto alike = [&](const Candidate& kept) {
            return std::abs(kept.cost - candidate.cost) <= 1e-3 * kept.cost + 1e-9;
        };
        if (std::ranges::none_of(distinct, alike)) distinct.push_back(candidate);
    }
    std::ranges::stable_sort(distinct, {}, &Candidate::cost);
    distinct.resize(std::min(count, distinct.size()));
    candidates = std::move(distinct);
}

// How the weighted model changes with one unknown, by a central difference where the bounds allow one.
Vector sensitivity(const Stage& stage, const Unknown& unknown, const Candidate& best, std::size_t k,
                   const std::vector<FittedChannel>& channels) {
    Vector above = stage.values(best.place), below = above, column(stage.rows());
    const Coordinate& coordinate = stage.coordinates()[k];
    const double step = 3 * std::abs(coordinate.value(best.place[k] + best.steps[k]) - above[k]);
    above[k] = std::min(above[k] + step, unknown.high);
    if (below[k] - step > unknown.low) below[k] -= step;
    const auto high = stage.outputs(above), low = stage.outputs(below);
    if (!high || !low) return column;
    std::size_t row = 0;
    for (std::size_t c = 0; c < channels.size(); ++c)
        for (std::size_t i = 0; i < (*high)[c].size(); ++i)
            column[row++] = stage.weight(c) * channels[c].scale.value * ((*high)[c][i] - (*low)[c][i]);
    // The largest step has moved the model by no more than its rounding.
    if (std::sqrt(inner(column, column) / static_cast<double>(row)) < 1e-5) return Vector(row);
    for (double& entry : column) entry /= above[k] - below[k];
    return column;
}

Result<Solution> conclude(const Problem& problem, const Stage& stage, const Candidate& best, int threads) {
    const Vector values = stage.values(best.place);
    const auto outputs = stage.outputs(values);
    if (!outputs) return outputs.error();
    Solution solution;
    for (const double value : values) solution.unknowns.push_back({value});
    for (std::size_t c = 0; c < outputs->size(); ++c) solution.channels.push_back(stage.calibrate(c, (*outputs)[c]));

    Matrix jacobian(values.size()), residuals;
    for_each_index(values.size(), threads, [&](std::size_t k) {
        jacobian[k] = sensitivity(stage, problem.unknowns[k], best, k, solution.channels);
    });
    std::vector<Estimate*> estimates;
    for (Estimate& unknown : solution.unknowns) estimates.push_back(&unknown);
    std::size_t first_row = 0;
    for (std::size_t c = 0; c < outputs->size(); ++c) {
        FittedChannel& channel = solution.channels[c];
        const auto add_column = [&](Estimate& estimate, const Vector& part) {
            estimates.push_back(&estimate);
            Vector& column = jacobian.emplace_back(stage.rows());
            for (std::size_t i = 0; i < part.size(); ++i) column[first_row + i] = stage.weight(c) * part[i];
        };
        if (problem.channels[c].free_offset) add_column(channel.offset, Vector(channel.model.size(), 1));
        if (problem.channels[c].free_scale) add_column(channel.scale, (*outputs)[c]);
        residuals.push_back(combine({channel.residuals}, {stage.weight(c)}));
        first_row += channel.model.size();
    }
    const auto errors = standard_errors(jacobian, residuals);
    for (std::size_t k = 0; k < errors.size(); ++k) estimates[k]->error = errors[k];
    return solution;
}

}  // namespace

Result<Solution> solve(const Problem& problem, Progress& progress, int threads) {
    const Stage whole(problem, std::numeric_limits<double>::infinity(), progress);
    std::size_t free = problem.unknowns.size();
    for (const Channel& channel : problem.channels) free += channel.free_offset + channel.free_scale;
    if (whole.rows() <= free)
        return Error{fmt::format("{} rows of data are too few to fit {} values", whole.rows(), free)};

    std::vector<Candidate> candidates = starts(whole.coordinates());
    const Vector all_spans = problem.unknowns.empty() ? Vector{} : spans(problem, 2 * free + 4);
    for (std::size_t s = 0; s < all_spans.size(); ++s) {
        const Stage stage(problem, all_spans[s], progress);
        const bool last = s + 1 == all_spans.size();
        const int spare = std::max(threads / static_cast<int>(candidates.size()), 1);
        for_each_index(candidates.size(), threads, [&](std::size_t i) {
            Descent(stage, candidates[i], spare).run(last ? 1e-7 : 1e-3, last ? 60 : 25);
        });
        if (progress.cancelled) return cancellation();
        keep_best(candidates, s == 0 ? 6 : s == 1 ? 3 : s == 2 ? 2 : 1);
        progress.done = static_cast<double>(s + 1) / static_cast<double>(all_spans.size() + 1);
    }
    auto solution = conclude(problem, whole, candidates.front(), threads);
    if (progress.cancelled) return cancellation();
    return solution;
}

}  // namespace wobble::study
