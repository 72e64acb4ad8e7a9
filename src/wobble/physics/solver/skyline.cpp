#include <wobble/physics/solver/skyline.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <wobble/physics/solver/two_doubles.hpp>

namespace wobble::physics {
namespace {

// Four running sums, so that the processor need not wait for each addition.
[[gnu::always_inline]] inline double inner_product(const double* a, const double* b, int count) {
    TwoDoubles sums{}, others{};
    int i = 0;
    for (; i + 3 < count; i += 4) {
        sums += two_from(a + i) * two_from(b + i);
        others += two_from(a + i + 2) * two_from(b + i + 2);
    }
    if (i + 1 < count) sums += two_from(a + i) * two_from(b + i);
    sums += others;
    return sums[0] + sums[1] + (count % 2 == 1 ? a[count - 1] * b[count - 1] : 0);
}

}  // namespace

void Skyline::shape(std::span<const int> first_columns) {
    first_.assign(first_columns.begin(), first_columns.end());
    offsets_.resize(first_.size());
    std::ptrdiff_t size = 0;
    cost_ = 0;
    for (int row = 0; row < std::ssize(first_); ++row) {
        offsets_[row] = size - first_[row];
        size += row - first_[row] + 1;
        for (int column = first_[row]; column <= row; ++column)
            cost_ += column - std::max(first_[row], first_[column]) + 4;
    }
    values_.resize(static_cast<std::size_t>(size));
}

void Skyline::factorise(std::span<const double> diagonal) {
    for (int row = 0; row < std::ssize(first_); ++row) {
        const int first = first_[row];
        double* const own = &at(row, first);
        for (int column = first; column < row; ++column) {
            const int from = std::max(first, first_[column]), count = column - from;
            const double* const above = &at(column, from);
            own[column - first] =
                (own[column - first] - inner_product(own + (from - first), above, count)) * above[count];
        }
        // M joins only after the cancellation, which would round it away.
        const double left = own[row - first] - inner_product(own, own, row - first);
        own[row - first] = 1 / std::sqrt(std::max(left, 0.0) + diagonal[row]);
    }
}

void Skyline::solve(std::span<double> x) const {
    const int size = static_cast<int>(first_.size());
    for (int row = 0; row < size; ++row) {
        const int from = first_[row];
        const double* const entries = &values_[static_cast<std::size_t>(offsets_[row] + from)];
        x[row] = (x[row] - inner_product(entries, &x[from], row - from)) * entries[row - from];
    }
    for (int row = size - 1; row >= 0; --row) {
        const int from = first_[row];
        const double* const entries = &values_[static_cast<std::size_t>(offsets_[row] + from)];
        const double value = x[row] *= entries[row - from];
        for (int column = from; column < row; ++column) x[column] -= entries[column - from] * value;
    }
}

void Graph::drop_repeats() {
    std::vector<int> listed_by(starts.size(), -1);
    int kept = 0;
    for (int vertex = 0; vertex < size(); ++vertex) {
        for (int i = std::exchange(starts[vertex], kept); i < starts[vertex + 1]; ++i)
            if (std::exchange(listed_by[neighbours[i]], vertex) != vertex) neighbours[kept++] = neighbours[i];
    }
    starts.back() = kept;
}

void order_for_skyline(const Graph& graph, std::vector<int>& order) {
    constexpr std::size_t hub_degree = 24;
    thread_local std::vector<char> seen;
    seen.assign(static_cast<std::size_t>(graph.size()), 0);
    order.clear();
    const auto visit = [&](int vertex) {
        if (seen[vertex] == 0) order.push_back(vertex);
        seen[vertex] = 1;
    };
    const auto spread_from = [&](int start) {
        std::size_t next = order.size();
        for (visit(start); next < order.size(); ++next) std::ranges::for_each(graph.next_to(order[next]), visit);
    };
    for (int vertex = 0; vertex < graph.size(); ++vertex) {
        if (graph.next_to(vertex).size() > hub_degree) visit(vertex);
    }
    for (int vertex = 0; vertex < graph.size(); ++vertex) {
        if (seen[vertex] != 0) continue;
        // The first search finds a far end, from which the second's fronts are narrowest.
        const std::size_t before = order.size();
        spread_from(vertex);
        if (order.size() - before < 3) continue;
        const int far_end = order.back();
        for (; order.size() > before; order.pop_back()) seen[order.back()] = 0;
        spread_from(far_end);
    }
    std::ranges::reverse(order);
}

}  // namespace wobble::physics
