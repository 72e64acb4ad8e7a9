#include <wobble/study/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wobble::study {

double inner(const Vector& a, const Vector& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Matrix inverse_gram(const Matrix& columns) {
    // On columns of unit length, this much on the diagonal keeps every pivot positive.
    constexpr double ridge = 1e-12;
    const std::size_t n = columns.size();
    Vector lengths;
    for (const Vector& column : columns) lengths.push_back(std::max(std::sqrt(inner(column, column)), 1e-100));
    Matrix m(n, Vector(n));
    for (std::size_t i = 0; i < n; ++i)
        for (std::size_t k = 0; k <= i; ++k)
            m[i][k] = m[k][i] = i == k ? 1 + ridge : inner(columns[i], columns[k]) / (lengths[i] * lengths[k]);

    // Gauss-Jordan in place; a positive definite matrix needs no pivoting.
    for (std::size_t p = 0; p < n; ++p) {
        const double pivot = std::max(m[p][p], ridge);
        m[p][p] = 1;
        for (double& entry : m[p]) entry /= pivot;
        for (std::size_t i = 0; i < n; ++i) {
            if (i == p) continue;
            const double share = m[i][p];
            m[i][p] = 0;
            for (std::size_t k = 0; k < n; ++k) m[i][k] -= share * m[p][k];
        }
    }
    for (std::size_t i = 0; i < n; ++i)
        for (std::size_t k = 0; k < n; ++k) m[i][k] /= lengths[i] * lengths[k];
    return m;
}

Vector regress(const Matrix& columns, const Vector& target) {
    Vector projections;
    for (const Vector& column : columns) projections.push_back(inner(column, target));
    return combine(inverse_gram(columns), projections);
}

Vector combine(const Matrix& columns, const Vector& weights) {
    Vector sum(columns.empty() ? 0 : columns.front().size());
    for (std::size_t k = 0; k < columns.size(); ++k)
        for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += weights[k] * columns[k][i];
    return sum;
}

}  // namespace wobble::study
