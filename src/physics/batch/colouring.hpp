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
        // The last entry stands for every node that cannot move, and is never marked.
        const auto fixed = static_cast<Node>(nodes.anchor.size());
        taken_.resize(std::max<std::size_t>(taken_.size(), fixed + 1));
        items_.resize(end - first);
        std::array<std::uint32_t, overflow + 1> counts{};
        for (std::uint32_t i = first; i < end; ++i) {
            Item& item = items_[i - first];
            item.nodes = nodes_of(i);
            for (Node& node : item.nodes) node = node == scenery_node || nodes.inverse_mass[node] == 0 ? fixed : node;
            item.colour = std::countr_one(taken_[item.nodes[0]] | taken_[item.nodes[1]] | taken_[item.nodes[2]]);
            ++counts[item.colour];
            const std::uint64_t mark = item.colour < overflow ? std::uint64_t{1} << item.colour : 0;
            for (const Node node : item.nodes) taken_[node] |= mark;
            taken_[fixed] = 0;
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
            for (const Node node : item.nodes) taken_[node] = 0;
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
