#pragma once

#include <algorithm>
#include <cmath>

#include <wobble/study/least_squares.hpp>

// The inside of solve().
namespace wobble::study {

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

// The problem, cut down to the data of its first `seconds`.
class Excerpt {
public:
    Excerpt(const Problem& problem, double seconds) : problem_(problem) {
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

    Vector values(const Vector& place) const {
        Vector result;
        for (std::size_t k = 0; k < place.size(); ++k) result.push_back(coordinates_[k].value(place[k]));
        return result;
    }

    // Each channel's output, at the times of its data.
    Task<Result<Matrix>> outputs(const Vector& values) const {
        const auto run = co_await problem_.model(values, seconds_);
        if (!run) co_return run.error();
        Matrix result(data_.size());
        for (std::size_t c = 0; c < data_.size(); ++c) {
            for (const double time : data_[c].time) result[c].push_back((*run)[c].at(time));
            if (!std::isfinite(inner(result[c], result[c]))) co_return Error{"a matched quantity has no value"};
        }
        co_return result;
    }

    // Offset and scale enter linearly, so their best values need no search.
    FittedChannel calibrate(std::size_t c, const Vector& output) const {
        const Channel& channel = problem_.channels[c];
        const Vector& data = data_[c].value;
        FittedChannel fitted;
        if (channel.free_scale && channel.free_offset) {
            fitted.scale.value = slope_through(output, data);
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
    Task<std::optional<Vector>> residuals(const Vector& place) const {
        const Vector tried = values(place);
        const auto all = co_await outputs(tried);
        if (!all) co_return std::nullopt;
        Vector result;
        for (std::size_t c = 0; c < data_.size(); ++c)
            for (const double residual : calibrate(c, (*all)[c]).residuals) result.push_back(weights_[c] * residual);
        co_return result;
    }

private:
    const Problem& problem_;

    std::vector<Coordinate> coordinates_;
    std::vector<Series> data_;
    Vector weights_;
    std::size_t rows_ = 0;
    double seconds_ = 0;
};

struct Candidate {
    Vector place;  // on each coordinate
    Vector steps;  // of the finite differences
    double cost = std::numeric_limits<double>::infinity();
};

// Levenberg-Marquardt from the candidate, until its cost falls by less than `tolerance` of itself.
Task<> descend(const Excerpt& excerpt, Candidate& candidate, double tolerance, int most_runs, int threads);

}  // namespace wobble::study
