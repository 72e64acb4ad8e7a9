#pragma once

#include <optional>
#include <vector>

#include <wobble/study/matrix.hpp>

namespace wobble::study {

// Whether neighbouring residuals agree more than independent noise does once in a thousand times.
bool follows_a_pattern(const Vector& residuals);

// The part of their root mean square that is pattern and not noise, from 0 to 1.
double patterned_share(const Vector& residuals);

// One standard error for each column of a least-squares fit's Jacobian; none for one that has no effect, or whose
// effect the others can mimic. `residuals` has one vector a channel, in the order of the Jacobian's rows.
std::vector<std::optional<double>> standard_errors(const Matrix& jacobian, const Matrix& residuals);

}  // namespace wobble::study
