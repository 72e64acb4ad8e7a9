#include <wobble/physics/solver/row_solver.hpp>

#include <utility>

#include <wobble/physics/solver/laws.hpp>

namespace wobble::physics {
namespace {

constexpr int most_passes = 4, most_updates = 24;

// Friction's bounds follow the normal impulses for this many updates. Then they freeze, and the problem is convex.
// With plates, whose updates are costly and whose substeps are short, the next substep carries on from there.
constexpr int coulomb_updates = 10, plate_coulomb_updates = 1;

// Once passes have failed they are not tried for this many solves. Taking turns would make resting forces noisy.
constexpr int direct_spell = 8;

constexpr std::ptrdiff_t crowd_of_contacts = 100;

// Coulomb:  |λt| <= μ Σ λn,  over the whole substep.
void bound_friction(Row& row) {
    if (row.role != Role::friction) return;
    double pressed = 0;
    for (const Row& normal : std::span(&row - row.normals, &row))
        pressed += std::max(normal.impulse + normal.spent, 0.0);
    const double most = row.mobility > 0 ? row.friction * pressed : 0;
    row.low = -most - row.spent;
    row.high = most - row.spent;
}

double correction(const Row& row, const Nodes& nodes) {
    if (row.low == row.high) return row.low - row.impulse;
    const double mass = 1 / (row.mobility + row.compliance);
    return law::relaxed(row.impulse, row.residual(nodes), mass, row.low, row.high) - row.impulse;
}

}  // namespace

void RowSolver::pass(Nodes& nodes, std::span<Row> rows) {
    for (Row& row : rows) {
        bound_friction(row);
        if (const double change = correction(row, nodes); change != 0) row.push(nodes, change);
    }
    effort_ += 12.0 * static_cast<double>(rows.size());
}

bool RowSolver::solve(Nodes& nodes, std::span<Row> rows, ElementRows& elements, const Request& request) {
    for (Row& row : rows) {
        bound_friction(row);
        const double guess = std::clamp(std::exchange(row.impulse, 0), row.low, row.high);
        if (guess != 0) row.push(nodes, guess);
    }
    elements.push(nodes, 1);
    int passes = request.directly || !elements.empty() || direct_solves_ahead_ > 0 ? 0 : most_passes, updates = 0;
    direct_solves_ahead_ -= direct_solves_ahead_ > 0;
    double last = never, least = never;
    for (int round = 0;; ++round) {
        // A plate's light nodes may be thrown far by guesses that do not balance, so its first update is linear.
        const double step = round == 0 && !elements.empty() ? 0 : request.step;
        double worst = elements.empty() ? 0 : elements.measure(nodes, step) / element_tolerance;
        for (Row& row : rows) {
            if (request.step > 0 && row.measures_position() && row.low != row.high)
                row.bias = step > 0 ? (error_after(row, nodes, step) - row.goal) / step - row.rate(nodes)
                                    : (row.error - row.goal) / request.step;
            if (updates <= (elements.empty() ? coulomb_updates : plate_coulomb_updates)) bound_friction(row);
            worst = std::max(worst, std::abs(correction(row, nodes)) * (row.mobility + row.compliance));
        }
        effort_ += (request.step > 0 ? 25.0 : 10.0) * static_cast<double>(rows.size());
        // An error that is left alone because it is small would build up from step to step.
        if (worst < request.tolerance && (round > 0 || worst == 0)) return true;
        if (updates == most_updates || !(worst < 1e3 * least + 1)) return false;
        if (effort() > give_up_at && std::ranges::count(rows, Role::contact, &Row::role) >= crowd_of_contacts) {
            for (int i = 0; i < most_passes; ++i) pass(nodes, rows);
            return false;
        }
        least = std::min(least, updates > 0 ? worst : never);

        if (round > 0 && worst > 0.2 * last) passes = 0;
        last = worst;
        if (passes > 0) {
            pass(nodes, rows);
            --passes;
            if (round == 0 && worst < request.tolerance) return true;
            continue;
        }
        if (updates == 0 && round > 0) direct_solves_ahead_ = direct_spell;
        ++updates;
        if (newton_.update(nodes, rows, elements, request.mass, request.tolerance)) continue;
        if (!elements.empty()) return false;
        for (int i = 0; i < most_passes; ++i) pass(nodes, rows);
        updates = std::min(updates + most_updates / 3, most_updates);
    }
}

}  // namespace wobble::physics
