#include <wobble/study/uncertainty.hpp>

#include <algorithm>
#include <cmath>

#include <wobble/study/spectrum.hpp>

// The textbook error bar takes every row as fresh evidence. Real residuals are correlated, and then it is far too
// small. Other estimates allow for that, and the largest is given.
namespace wobble::study {
namespace {

// The variance of inner(influence, noise), for noise with the autocovariance of the residuals up to a quarter of
// their length (Newey and West's taper keeps it positive).
double correlated_variance(const Vector& influence, const Vector& residuals) {
    const Vector a = lagged_products(influence), b = lagged_products(residuals);
    const std::size_t reach = residuals.size() / 4;
    double sum = a[0] * b[0];
    for (std::size_t lag = 1; lag < reach; ++lag)
        sum += 2 * (1 - static_cast<double>(lag) / static_cast<double>(reach)) * a[lag] * b[lag];
    return sum / static_cast<double>(residuals.size());
}

// The block jackknife: how far the estimates move when each stretch of the data is left out in turn. It also sees
// a model that is slightly wrong. The stretches carry equal leverage, so that none holds all of the evidence.
Vector jackknife_variances(const Matrix& jacobian, const Matrix& influences, const Vector& residuals) {
    constexpr int blocks = 6;
    Vector leverage(residuals.size() + 1);  // of all rows before each
    for (std::size_t i = 0; i < residuals.size(); ++i) {
        leverage[i + 1] = leverage[i];
        for (std::size_t k = 0; k < jacobian.size(); ++k) leverage[i + 1] += jacobian[k][i] * influences[k][i];
    }
    Matrix shifts(jacobian.size());
    for (int block = 0; block < blocks; ++block) {
        Matrix rest = jacobian;
        for (std::size_t i = 0; i < residuals.size(); ++i) {
            if (static_cast<int>(blocks * leverage[i] / leverage.back()) != block) continue;
            for (Vector& column : rest) column[i] = 0;
        }
        const Vector shift = regress(rest, residuals);
        for (std::size_t k = 0; k < shift.size(); ++k) shifts[k].push_back(shift[k]);
    }
    Vector variances;
    for (const Vector& shift : shifts) variances.push_back((blocks - 1) * std::pow(spread_of(shift), 2));
    return variances;
}

Vector joined(const Matrix& channels) {
    Vector all;
    for (const Vector& channel : channels) all.insert(all.end(), channel.begin(), channel.end());
    return all;
}

Vector noise_variances(const Matrix& columns, const Matrix& residuals) {
    const Vector all = joined(residuals);
    const double freedom = static_cast<double>(all.size()) / static_cast<double>(all.size() - columns.size());
    Matrix influences;  // how each estimate follows each row
    for (const Vector& weights : inverse_gram(columns)) influences.push_back(combine(columns, weights));
    Vector variances(columns.size());
    auto first = 0L;
    for (const Vector& channel : residuals) {
        const bool pattern = follows_a_pattern(channel);
        const double noise = inner(channel, channel) / static_cast<double>(channel.size());
        for (std::size_t k = 0; k < columns.size(); ++k) {
            const Vector part(influences[k].begin() + first, influences[k].begin() + first + std::ssize(channel));
            variances[k] +=
                freedom * std::max(noise * inner(part, part), pattern ? correlated_variance(part, channel) : 0);
        }
        first += std::ssize(channel);
    }
    if (!columns.empty() && std::ranges::any_of(residuals, follows_a_pattern)) {
        const Vector others = jackknife_variances(columns, influences, all);
        for (std::size_t k = 0; k < columns.size(); ++k) variances[k] = std::max(variances[k], others[k]);
    }
    return variances;
}

// A constant that drifts during the measurement is no better known than its two halves agree. Each half is fitted on
// its own, to first order, and a difference that their own errors cannot explain widens the error bar.
void allow_for_drift(const Matrix& columns, const Matrix& residuals, Vector& variances) {
    const auto too_short = [&](const Vector& channel) { return channel.size() < 8 * columns.size(); };
    if (columns.empty() || std::ranges::any_of(residuals, too_short)) return;
    Matrix shifts, own_variances;
    for (const long half : {0, 1}) {
        Matrix part(columns.size()), left;
        auto first = 0L;
        for (const Vector& channel : residuals) {
            const long from = std::ssize(channel) * half / 2, to = std::ssize(channel) * (half + 1) / 2;
            left.emplace_back(channel.begin() + from, channel.begin() + to);
            for (std::size_t k = 0; k < columns.size(); ++k)
                part[k].insert(part[k].end(), columns[k].begin() + first + from, columns[k].begin() + first + to);
            first += std::ssize(channel);
        }
        shifts.push_back(regress(part, joined(left)));
        const Vector explained = combine(part, shifts.back());
        std::size_t row = 0;
        for (Vector& channel : left)
            for (double& residual : channel) residual -= explained[row++];
        own_variances.push_back(noise_variances(part, left));
    }
    for (std::size_t k = 0; k < columns.size(); ++k) {
        const double squared = std::pow(shifts[0][k] - shifts[1][k], 2),
                     own = own_variances[0][k] + own_variances[1][k];
        if (squared > 9 * own) variances[k] = std::max(variances[k], (squared - own) / 4);
    }
}

// The columns that remain once each that those before it can mimic is dropped.
Matrix independent(const Matrix& jacobian, double most_inflation, std::vector<std::size_t>& places) {
    Matrix kept;
    for (const Vector& column : jacobian) {
        places.push_back(kept.size());
        kept.push_back(column);
        const double squares = inner(column, column);
        if (squares <= 0 || inverse_gram(kept).back().back() * squares > most_inflation) kept.pop_back();
    }
    return kept;
}

}  // namespace

double patterned_share(const Vector& residuals) {
    if (!follows_a_pattern(residuals)) return 0;
    const Vector products = lagged_products(residuals);
    double strongest = 0;
    for (std::size_t lag = 1; lag <= std::min<std::size_t>(residuals.size() / 4, 10); ++lag)
        strongest = std::max(strongest, std::abs(products[lag]));
    return std::sqrt(strongest / products[0]);
}

// The Ljung-Box test.
bool follows_a_pattern(const Vector& residuals) {
    const auto n = static_cast<double>(residuals.size());
    const std::size_t lags = std::min<std::size_t>(residuals.size() / 4, 10);
    if (lags == 0) return false;
    const Vector products = lagged_products(residuals);
    if (products[0] <= 0) return false;
    double statistic = 0;
    for (std::size_t lag = 1; lag <= lags; ++lag)
        statistic += n * (n + 2) * std::pow(products[lag] / products[0], 2) / (n - static_cast<double>(lag));
    // Wilson and Hilferty's form of the chi-squared quantile, 3.09 standard deviations out.
    const double v = 2 / (9 * static_cast<double>(lags));
    return statistic > static_cast<double>(lags) * std::pow(1 - v + 3.09 * std::sqrt(v), 3);
}

std::vector<std::optional<double>> standard_errors(const Matrix& jacobian, const Matrix& residuals) {
    // Finite differences cannot tell a column that others mimic this closely from one that they mimic exactly.
    constexpr double most_inflation = 1e5;
    std::vector<std::size_t> places;
    const Matrix columns = independent(jacobian, most_inflation, places);
    Vector variances = noise_variances(columns, residuals);
    if (std::ranges::any_of(residuals, follows_a_pattern)) allow_for_drift(columns, residuals, variances);

    const Matrix inverse = inverse_gram(jacobian);
    std::vector<std::optional<double>> errors(jacobian.size());
    for (std::size_t k = 0; k < jacobian.size(); ++k) {
        const double squares = inner(jacobian[k], jacobian[k]);
        if (squares > 0 && inverse[k][k] * squares <= most_inflation) errors[k] = std::sqrt(variances[places[k]]);
    }
    return errors;
}

}  // namespace wobble::study
