#pragma once

#include <vector>

// Linear least squares. Eigen does the work, and its headers, which are slow to compile, stay behind this one.
namespace wobble::study {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;  // a list of columns

double inner(const Vector& a, const Vector& b);

// The inverse of (transposed A) A. Columns that depend on each other give huge entries, never a failure.
Matrix inverse_gram(const Matrix& columns);

// The weights of the columns whose sum comes nearest to the target.
Vector regress(const Matrix& columns, const Vector& target);

// The sum of the columns, each times its weight.
Vector combine(const Matrix& columns, const Vector& weights);

}  // namespace wobble::study
