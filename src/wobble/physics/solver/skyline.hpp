#pragma once

#include <span>
#include <vector>

namespace wobble::physics {

// The Cholesky factor of a sparse matrix diag(M) + S, where M is positive and S is semidefinite and may be 10^13 times
// larger. Each row is stored from its first entry to the diagonal. All sums are in a fixed order.
class Skyline {
public:
    // Empties S, and gives the column at which each row starts.
    void shape(std::span<const int> first_columns);
    void clear() { std::fill(values_.begin(), values_.end(), 0.0); }
    // For column <= row.
    double& at(int row, int column) { return values_[static_cast<std::size_t>(offsets_[row] + column)]; }

    void factorise(std::span<const double> diagonal);
    void solve(std::span<double> right_side) const;

    double factorising_cost() const { return cost_; }  // in multiplications
    std::size_t entries() const { return values_.size(); }

private:
    std::vector<int> first_;
    std::vector<std::ptrdiff_t> offsets_;
    std::vector<double> values_;  // once factorised, the diagonal holds its inverse
    double cost_ = 0;
};

// A graph as lists of neighbours, end to end: those of vertex i run from starts[i] to starts[i + 1].
struct Graph {
    std::vector<int> starts, neighbours;

    void drop_repeats();
    int size() const { return static_cast<int>(starts.size()) - 1; }
    std::span<const int> next_to(int vertex) const {
        return {neighbours.data() + starts[vertex], neighbours.data() + starts[vertex + 1]};
    }
};

// The reverse Cuthill-McKee order of the vertices, which keeps a skyline low. Hubs come last.
void order_for_skyline(const Graph& graph, std::vector<int>& order);

}  // namespace wobble::physics
