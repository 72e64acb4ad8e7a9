#include <wobble/study/matrix.hpp>

#include <numeric>

#include <Eigen/Cholesky>

namespace wobble::study {
namespace {

auto as_eigen(const Vector& vector) { return Eigen::VectorXd::Map(vector.data(), std::ssize(vector)); }

Eigen::MatrixXd as_eigen(const Matrix& columns) {
    Eigen::MatrixXd matrix(columns.empty() ? 0 : columns.front().size(), columns.size());
    for (Eigen::Index k = 0; k < matrix.cols(); ++k) matrix.col(k) = as_eigen(columns[k]);
    return matrix;
}

// Solves (Aᵀ A) x = b. On columns of unit length, a little more on the diagonal keeps every pivot positive.
Eigen::MatrixXd solve_normal(const Eigen::MatrixXd& a, const Eigen::MatrixXd& b) {
    constexpr double ridge = 1e-12;
    const Eigen::VectorXd scales = a.colwise().norm().cwiseMax(1e-100).cwiseInverse();
    Eigen::MatrixXd gram = scales.asDiagonal() * a.transpose().lazyProduct(a) * scales.asDiagonal();
    gram.diagonal().setConstant(1 + ridge);
    return scales.asDiagonal() * gram.ldlt().solve(Eigen::MatrixXd(scales.asDiagonal() * b));
}

Vector from_eigen(const Eigen::VectorXd& vector) { return {vector.begin(), vector.end()}; }

}  // namespace

double inner(const Vector& a, const Vector& b) { return std::inner_product(a.begin(), a.end(), b.begin(), 0.0); }

Matrix inverse_gram(const Matrix& columns) {
    if (columns.empty()) return {};
    const Eigen::MatrixXd inverse =
        solve_normal(as_eigen(columns), Eigen::MatrixXd::Identity(std::ssize(columns), std::ssize(columns)));
    Matrix result;
    for (const auto& column : inverse.colwise()) result.push_back(from_eigen(column));
    return result;
}

Vector regress(const Matrix& columns, const Vector& target) {
    if (columns.empty()) return {};
    const Eigen::MatrixXd a = as_eigen(columns);
    return from_eigen(solve_normal(a, a.transpose() * as_eigen(target)));
}

Vector combine(const Matrix& columns, const Vector& weights) {
    return from_eigen(as_eigen(columns) * as_eigen(weights));
}

}  // namespace wobble::study
