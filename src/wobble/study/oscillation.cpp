#include <wobble/study/oscillation.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include <wobble/study/matrix.hpp>
#include <wobble/study/spectrum.hpp>

// A decaying swing about any level obeys x(t + T) = a x(t) + b, so it correlates perfectly with itself one period T
// later, and a is what is left of it by then. The lag of that peak is found roughly, and then timed over as many
// periods as the series allows.
namespace wobble::study {
namespace {

constexpr double least_correlation = 0.6;
constexpr double least_remainder = 1e-4;  // of a swing: what is left below this is rounding
constexpr int reach = 4;                  // whole lags on each side of a peak that are interpolated

// Pearson's correlation of the values with themselves at each lag, for as long as there is something to compare.
Vector correlations(Vector x) {
    const double last = x.back();  // sums about it keep their digits where the swing has died
    for (double& v : x) v -= last;
    const std::size_t n = x.size();
    Vector sums(n + 1), squares(n + 1);  // of all from each place on
    for (std::size_t i = n; i-- > 0;) {
        sums[i] = sums[i + 1] + x[i];
        squares[i] = squares[i + 1] + x[i] * x[i];
    }
    const Vector products = lagged_products(x);
    Vector result;
    for (std::size_t lag = 0; lag < n * 2 / 3; ++lag) {
        const auto count = static_cast<double>(n - lag);
        const double head_sum = sums[0] - sums[n - lag], tail_sum = sums[lag];
        const double head = squares[0] - squares[n - lag] - head_sum * head_sum / count;
        const double tail = squares[lag] - tail_sum * tail_sum / count;
        // Two quiet stretches on either side of a lone event are no repeat.
        const double whole = squares[0] - sums[0] * sums[0] / static_cast<double>(n);
        if (head <= whole / 10 || tail <= head * least_remainder * least_remainder) break;
        result.push_back((products[lag] - head_sum * tail_sum / count) / std::sqrt(head * tail));
    }
    return result;
}

// The first lag, after the values have opposed themselves, at which they agree nearly as well as they ever do.
std::optional<std::size_t> rough_period(const Vector& x) {
    const Vector r = correlations(x);
    struct Peak {
        std::size_t lag = 0;
        double height = 0;
    };
    std::vector<Peak> peaks;  // the highest of each positive lobe
    for (std::size_t lag = 1; lag + 1 < r.size(); ++lag) {
        if (r[lag] <= 0) continue;
        if (r[lag - 1] <= 0) peaks.emplace_back();
        if (peaks.empty() || r[lag] <= r[lag - 1] || r[lag] < r[lag + 1]) continue;
        const double bend = 2 * r[lag] - r[lag - 1] - r[lag + 1], tilt = r[lag + 1] - r[lag - 1];
        const double height = std::min(r[lag] + tilt * tilt / (8 * bend), 1.0);
        if (height > peaks.back().height) peaks.back() = {lag, height};
    }
    if (peaks.empty()) return {};
    const double best = std::ranges::max(peaks, {}, &Peak::height).height;
    const Peak first = *std::ranges::find_if(peaks, [&](Peak peak) { return peak.height >= 0.8 * best; });
    if (first.height < least_correlation) return {};
    return first.lag;
}

// A moving sum: it quiets noise, and changes neither a swing's period nor its decay.
Vector smoothed(const Vector& x, std::size_t width) {
    Vector result;
    double sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        sum += x[i] - x.back();
        if (i + 1 < width) continue;
        result.push_back(sum);
        sum -= x[i + 1 - width] - x.back();
    }
    return result;
}

struct Echo {
    double lag = 0;  // in samples
    double correlation = 0;
    double remainder = 0;  // a, above
};

// Compares the values with themselves at any lag near a whole one, by interpolating the later copy.
class Comparison {
public:
    // None if too few values are left to compare.
    static std::optional<Comparison> about(const Vector& x, long lag) {
        // A short lag borrows a few samples from before the head, so that its stencil is whole.
        const long first = std::max(0L, reach - lag), count = std::ssize(x) - first - lag - reach;
        if (lag < 2 || count < 2 * reach) return {};
        const auto centred = [&](long start) {
            Vector part(x.begin() + start, x.begin() + start + count);
            const double mean = mean_of(part);
            for (double& v : part) v -= mean;
            return part;
        };
        const Vector head = centred(first);
        Matrix tails;
        for (long k = -reach; k <= reach; ++k) tails.push_back(centred(first + lag + k));
        Comparison made;
        made.lag_ = static_cast<double>(lag);
        made.head_ = inner(head, head);
        for (const Vector& tail : tails) {
            made.crossed_.push_back(inner(head, tail));
            Vector& row = made.tails_.emplace_back();
            for (const Vector& other : tails) row.push_back(inner(tail, other));
        }
        return made;
    }

    Echo at(double offset) const {
        Vector weights;  // Lagrange's
        for (int i = -reach; i <= reach; ++i) {
            double& weight = weights.emplace_back(1);
            for (int k = -reach; k <= reach; ++k)
                if (k != i) weight *= (offset - k) / (i - k);
        }
        const double crossed = inner(crossed_, weights), squares = head_ * inner(combine(tails_, weights), weights);
        return squares > 0 ? Echo{lag_ + offset, crossed / std::sqrt(squares), crossed / head_} : Echo{};
    }

    // The best within one sample.
    Echo summit() const {
        double low = -1, high = 1;
        while (high - low > 1e-6) {
            const double third = (high - low) / 3;
            if (at(low + third).correlation < at(high - third).correlation)
                low += third;
            else
                high -= third;
        }
        return at((low + high) / 2);
    }

private:
    double lag_ = 0, head_ = 0;  // the rest are sums of products
    Vector crossed_;
    Matrix tails_;
};

// The peak of the correlation that lies uphill from `guess`.
std::optional<Echo> echo_near(const Vector& x, double guess) {
    for (long lag = std::lround(guess), heading = 0;; lag += heading) {
        const std::optional<Comparison> here = Comparison::about(x, lag);
        if (!here) return {};
        const long uphill = here->at(1).correlation > here->at(-1).correlation ? 1 : -1;
        if (uphill == -heading || here->at(static_cast<double>(uphill)).correlation <= here->at(0).correlation)
            return here->summit();
        heading = uphill;
    }
}

std::optional<Oscillation> repeat_of(const Samples& samples) {
    const auto rough = rough_period(samples.value);
    if (!rough) return {};
    const Vector x = smoothed(samples.value, std::max<std::size_t>(*rough / 12, 1));
    std::optional<Echo> echo = echo_near(x, static_cast<double>(*rough));
    if (!echo || echo->remainder <= 0) return {};

    const double clear = 0.9 * echo->correlation;
    double periods = 1;
    for (;;) {
        const double period = echo->lag / periods;
        const double more = std::min(3 * periods, std::floor(0.6 * static_cast<double>(x.size()) / period));
        if (more <= periods) break;
        const auto later = echo_near(x, more * period);
        if (!later || later->correlation < clear || later->remainder < 0.05) break;
        if (std::abs(later->lag - more * period) > period / 4) break;
        echo = later;
        periods = more;
    }
    const double decrement = -std::log(echo->remainder) / periods;
    return Oscillation{echo->lag / periods * samples.step, decrement / std::hypot(decrement, 2 * std::numbers::pi)};
}

}  // namespace

std::optional<Oscillation> oscillation_of(const Series& series) {
    Samples samples = evenly(series);
    Vector& x = samples.value;
    // Positions are single precision, so a ripple in their last places is no swing.
    const double resolution = 2e-7 * std::abs(mean_of(x));
    if (x.size() < 4 * reach || spread_of(x) <= resolution) return {};
    if (const auto found = repeat_of(samples)) return found;

    // A swing on a steady drift never opposes itself until the drift is taken out.
    Vector places(x.size());
    std::iota(places.begin(), places.end(), 0.0);
    const double whole = spread_of(x), drift = slope_through(places, x);
    for (std::size_t i = 0; i < x.size(); ++i) x[i] -= drift * places[i];
    if (spread_of(x) <= std::max(resolution, least_remainder * whole)) return {};
    // That also tilts any level stretches, which then resemble each other faintly.
    const auto found = repeat_of(samples);
    return found && found->damping_ratio < 0.2 ? found : std::nullopt;
}

// Prony's method: x(t + 2h) = p x(t + h) + q x(t) + c, where the roots of z^2 = p z + q are exp(s h) for the two
// rates s of the motion.
std::optional<double> damping_ratio_of_decay(const Series& series) {
    const Vector x = evenly(series).value;
    const double spread = spread_of(x);
    if (spread <= 0) return {};
    const auto [lowest, highest] = std::ranges::minmax(x);
    const double stir = (highest - lowest) / 50;
    const auto h = std::ranges::find_if(x, [&](double v) { return std::abs(v - x.front()) > stir; }) - x.begin();
    if (2 * h + 8 > std::ssize(x)) return {};

    const auto from = [&](long first) {
        Vector part(x.begin() + first, x.end() - 2 * h + first);
        for (double& v : part) v -= x.back();
        return part;
    };
    Vector target = from(2 * h);
    const Matrix columns{from(h), from(0), Vector(target.size(), 1)};
    const Vector weights = regress(columns, target), predicted = combine(columns, weights);
    for (std::size_t i = 0; i < target.size(); ++i) target[i] -= predicted[i];
    if (spread_of(target) > 1e-4 * spread) return {};

    const std::complex<double> root = std::sqrt(std::complex(weights[0] * weights[0] + 4 * weights[1]));
    const std::complex<double> slow = (weights[0] + root) / 2.0, fast = (weights[0] - root) / 2.0;
    if (std::abs(slow) > 0.9999 || std::abs(fast) < 1e-3 || weights[1] >= 0) return {};
    return -(std::log(slow) + std::log(fast)).real() / (2 * std::sqrt((std::log(slow) * std::log(fast)).real()));
}

}  // namespace wobble::study
