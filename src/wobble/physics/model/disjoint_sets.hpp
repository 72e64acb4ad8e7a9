#pragma once

#include <numeric>
#include <vector>

namespace wobble::physics {

// Groups of indices. Each is named by its lowest, so the names do not depend on the order of joining.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) { reset(count); }

    void reset(std::size_t count) {
        parent_.resize(count);
        std::iota(parent_.begin(), parent_.end(), 0);
    }

    int find(int i) {
        while (parent_[i] != i) i = parent_[i] = parent_[parent_[i]];
        return i;
    }

    void join(int a, int b) {
        a = find(a);
        b = find(b);
        parent_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<int> parent_;
};

}  // namespace wobble::physics
