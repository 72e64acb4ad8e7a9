#include <wobble/physics/batch/governor.hpp>

namespace wobble::physics {
namespace {

// The overdraft: this many J/kg, which lets an overlap leave, and this share of the kinetic energy.
constexpr double least_overdraft = 0.05, overdraft_share = 0.05;
// How long a credit and a debt are remembered, in s.
constexpr double credit_seconds = 0.01, debt_seconds = 1;

}  // namespace

double Governor::govern(const Stage& stage, Range range, double dissipated) {
    const double h = stage.h;
    balance_ = balance_ * (1 - std::min(h / (balance_ > 0 ? credit_seconds : debt_seconds), 1.0)) + dissipated;
    if (balance_ >= -least_overdraft * mass_) return 0;

    const Gains sums = stage.kernels.sum_gains(stage.arrays, range.first, range.end());
    const double kinetic = sums.kinetic / (2 * h * h), gained = sums.gained / (2 * h * h);
    const double taken = std::min(-balance_ - least_overdraft * mass_ - overdraft_share * kinetic, gained);
    if (!(taken > 0)) return 0;
    stage.kernels.take_gains(stage.arrays, range.first, range.end(), static_cast<float>(taken / gained));
    balance_ += taken;
    return taken;
}

}  // namespace wobble::physics
