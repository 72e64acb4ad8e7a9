#pragma once

#include <array>
#include <bit>
#include <utility>
#include <vector>

#include <wobble/physics/batch/nodes.hpp>

namespace wobble::physics {

// Sorts constraints into blocks in which no two move the same node. Each takes the lowest colour that none of its
// nodes has yet; within a colour they keep their order, so runs of neighbours stay runs.
class Colouring {
public:
    static constexpr std::uint32_t empty = ~0U;

    // Appends `lanes` slots for each block: the index of an item in [first, end), or `empty` after the block's last.
    // nodes_of(index) gives its three nodes, with scenery_node for any that it lacks.
    template <class NodesOf>
    void arrange(const Nodes& nodes, std::uint32_t first, std::uint32_t end, NodesOf nodes_of,
                 std::vector<std::uint32_t>& slots) {
        if (first == end) return;
        taken_.resize(std::max(taken_.size(), nodes.anchor.size()));
        std::uint64_t* const taken = taken_.data();
        const float* const inverse_mass = nodes.inverse_mass.data();
        const auto or_ground = [](Node node) { return node == scenery_node ? 0 : node; };
        items_.resize(end - first);
        std::array<std::uint32_t, overflow + 1> counts{};
        for (std::uint32_t i = first; i < end; ++i) {
            Item& item = items_[i - first];
            const std::array<Node, 3> own = nodes_of(i);
            // Node 0 is a ground. Like every node that cannot move, it is never marked.
            const auto [a, b, c] = item.nodes = {or_ground(own[0]), or_ground(own[1]), or_ground(own[2])};
            const std::uint64_t of_a = taken[a], of_b = taken[b], of_c = taken[c], used = of_a | of_b | of_c;
            const std::uint64_t mark = ~used & (used + 1);
            item.colour = std::countr_one(used);
            ++counts[item.colour];
            if (inverse_mass[a] > 0) taken[a] = of_a | mark;
            if (inverse_mass[b] > 0) taken[b] = of_b | mark;
            if (inverse_mass[c] > 0) taken[c] = of_c | mark;
        }
        // Those with no colour left get a block each.
        counts[overflow] *= lanes;
        auto next = static_cast<std::uint32_t>(slots.size());
        for (std::uint32_t& count : counts) next += (std::exchange(count, next) + lanes - 1) / lanes * lanes;
        slots.resize(next, empty);
        for (std::uint32_t i = first; i < end; ++i) {
            const Item& item = items_[i - first];
            slots[counts[item.colour]] = i;
            counts[item.colour] += item.colour < overflow ? 1 : lanes;
            taken[item.nodes[0]] = taken[item.nodes[1]] = taken[item.nodes[2]] = 0;
        }
    }

    // Working memory for the calling thread. It keeps nothing from one call to the next.
    static Colouring& shared() {
        thread_local Colouring colouring;
        return colouring;
    }

private:
    static constexpr int overflow = 64;
    struct Item {
        std::array<Node, 3> nodes;
        int colour;
    };

    std::vector<std::uint64_t> taken_;
    std::vector<Item> items_;
};

}  // namespace wobble::physics
