#include <wobble/physics/batch/governor.hpp>

namespace wobble::physics {
namespace {

// The overdraft: this many J/kg, which lets an overlap leave, and this share of the kinetic energy.
constexpr double least_overdraft = 0.05, overdraft_share = 0.05;
// How long a credit and a debt are remembered, in s.
constexpr double credit_seconds = 0.01, debt_seconds = 1;

}  // namespace

double Governor::govern(const Stage& stage, Range range, double dissipated) {
    Nodes& nodes = stage.nodes;
    const double h = stage.h;
    balance_ = balance_ * (1 - std::min(h / (balance_ > 0 ? credit_seconds : debt_seconds), 1.0)) + dissipated;
    if (balance_ >= -least_overdraft * mass_) return 0;

    const auto gain_of = [&](Node node) {
        return std::max(length_squared(nodes.last_step[node]) - length_squared(nodes.free_step[node]), 0.0F);
    };
    double kinetic = 0, gained = 0;
    for (Node node = range.first; node < range.end(); ++node) {
        const double per_squared_step = nodes.free_mass[node].x / (2 * h * h);
        kinetic += per_squared_step * length_squared(nodes.last_step[node]);
        gained += per_squared_step * gain_of(node);
    }
    const double taken = std::min(-balance_ - least_overdraft * mass_ - overdraft_share * kinetic, gained);
    if (!(taken > 0)) return 0;
    for (Node node = range.first; node < range.end(); ++node) {
        if (nodes.inverse_mass[node] == 0 || gain_of(node) == 0) continue;
        Vec2f& step = nodes.last_step[node];
        step = step *
               static_cast<float>(std::sqrt(std::max(1 - taken / gained * gain_of(node) / length_squared(step), 0.0)));
        nodes.step[node] = step + nodes.fall[node];
    }
    balance_ += taken;
    return taken;
}

}  // namespace wobble::physics
