#pragma once

#include <wobble/physics/solver/newton.hpp>

namespace wobble::physics {

// In a row's tolerances. An element holds no error of its own, so what it is left with does not build up.
inline constexpr double element_tolerance = 10;

// Solves rows to a tolerance: by a few Gauss-Seidel passes where those are enough, and directly where they are not.
class RowSolver {
public:
    struct Request {
        double mass = 1;       // kg: of the island
        double tolerance = 0;  // m/s
        // With a step, rows that measure a position hold  (C(q + step v) - goal) / step + α λ = 0,  as in SHAKE.
        double step = 0;
        bool directly = false;  // passes favour the rows that come last, which an impact would show
    };

    // Each row's `impulse` comes in as a guess that has not been applied. True if the tolerance was met.
    bool solve(Nodes& nodes, std::span<Row> rows, ElementRows& elements, const Request& request);

    // A count of all the work done so far, in units of about a nanosecond. It is the same on every machine.
    double effort() const { return effort_ + newton_.effort; }
    // Past this effort, solves among a crowd of contacts end with a few passes, and fail.
    double give_up_at = never;

private:
    void pass(Nodes& nodes, std::span<Row> rows);

    Newton newton_;
    int direct_solves_ahead_ = 0;
    double effort_ = 0;
};

}  // namespace wobble::physics
