#include <wobble/study/least_squares.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <wobble/study/excerpt.hpp>
#include <wobble/study/spectrum.hpp>
#include <wobble/study/uncertainty.hpp>

// Over many swings, a wrong frequency fits no better than a very wrong one, and a descent has no slope to follow.
// So the fit begins on less than one swing, from several starts, and doubles its span while the best of them go on.
namespace wobble::study {
namespace {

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

// The seconds of data that each excerpt takes.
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
Task<> find_sensitivity(const Excerpt& excerpt, const Unknown& unknown, const Candidate& best, std::size_t k,
                        const std::vector<FittedChannel>& channels, Vector& column) {
    Vector above = excerpt.values(best.place), below = above;
    const Coordinate& coordinate = excerpt.coordinates()[k];
    const double step = 3 * std::abs(coordinate.value(best.place[k] + best.steps[k]) - above[k]);
    above[k] = std::min(above[k] + step, unknown.high);
    if (below[k] - step > unknown.low) below[k] -= step;
    const auto high = co_await excerpt.outputs(above);
    const auto low = co_await excerpt.outputs(below);
    if (!high || !low) co_return {};
    std::size_t row = 0;
    for (std::size_t c = 0; c < channels.size(); ++c)
        for (std::size_t i = 0; i < (*high)[c].size(); ++i)
            column[row++] = excerpt.weight(c) * channels[c].scale.value * ((*high)[c][i] - (*low)[c][i]);
    // The largest step has moved the model by no more than its rounding.
    const bool has_effect = std::sqrt(inner(column, column) / static_cast<double>(row)) >= 1e-5;
    for (double& entry : column) entry = has_effect ? entry / (above[k] - below[k]) : 0;
    co_return {};
}

Task<Result<Solution>> conclude(const Problem& problem, const Excerpt& excerpt, const Candidate& best, int threads) {
    const Vector values = excerpt.values(best.place);
    const auto outputs = co_await excerpt.outputs(values);
    if (!outputs) co_return outputs.error();
    Solution solution;
    for (const double value : values) solution.unknowns.push_back({value});
    for (std::size_t c = 0; c < outputs->size(); ++c) solution.channels.push_back(excerpt.calibrate(c, (*outputs)[c]));

    Matrix jacobian(values.size(), Vector(excerpt.rows())), residuals;
    const auto sensitivity = [&](std::size_t k) {
        return find_sensitivity(excerpt, problem.unknowns[k], best, k, solution.channels, jacobian[k]);
    };
    co_await for_each_index(values.size(), threads, sensitivity);

    std::vector<Estimate*> estimates;
    for (Estimate& unknown : solution.unknowns) estimates.push_back(&unknown);
    std::size_t first_row = 0;
    for (std::size_t c = 0; c < outputs->size(); ++c) {
        FittedChannel& channel = solution.channels[c];
        const auto add_column = [&](Estimate& estimate, const Vector& part) {
            estimates.push_back(&estimate);
            Vector& column = jacobian.emplace_back(excerpt.rows());
            for (std::size_t i = 0; i < part.size(); ++i) column[first_row + i] = excerpt.weight(c) * part[i];
        };
        if (problem.channels[c].free_offset) add_column(channel.offset, Vector(channel.model.size(), 1));
        if (problem.channels[c].free_scale) add_column(channel.scale, (*outputs)[c]);
        residuals.push_back(combine({channel.residuals}, {excerpt.weight(c)}));
        first_row += channel.model.size();
    }
    const auto errors = standard_errors(jacobian, residuals);
    for (std::size_t k = 0; k < errors.size(); ++k) estimates[k]->error = errors[k];
    co_return solution;
}

}  // namespace

Task<Result<Solution>> solve(const Problem& problem, Progress& progress, int threads) {
    const Excerpt whole(problem, std::numeric_limits<double>::infinity());
    std::size_t free = problem.unknowns.size();
    for (const Channel& channel : problem.channels) free += channel.free_offset + channel.free_scale;
    if (whole.rows() <= free)
        co_return Error{fmt::format("{} rows of data are too few to fit {} values", whole.rows(), free)};

    std::vector<Candidate> candidates = starts(whole.coordinates());
    const Vector all_spans = problem.unknowns.empty() ? Vector{} : spans(problem, 2 * free + 4);
    for (std::size_t s = 0; s < all_spans.size(); ++s) {
        const Excerpt excerpt(problem, all_spans[s]);
        const bool last = s + 1 == all_spans.size();
        const int spare = std::max(threads / static_cast<int>(candidates.size()), 1);
        const auto descent = [&](std::size_t i) {
            return descend(excerpt, candidates[i], last ? 1e-7 : 1e-3, last ? 60 : 25, spare);
        };
        co_await for_each_index(candidates.size(), threads, descent);
        keep_best(candidates, s == 0 ? 6 : s == 1 ? 3 : s == 2 ? 2 : 1);
        progress = static_cast<double>(s + 1) / static_cast<double>(all_spans.size() + 1);
    }
    co_return co_await conclude(problem, whole, candidates.front(), threads);
}

}  // namespace wobble::study
