#pragma once

#include <bit>

#include <wobble/physics/relaxation/blocks.hpp>
#include <wobble/physics/solver/workers.hpp>

namespace wobble::physics {

// Blocks of one kind, sorted by greedy graph colouring: rows of one colour share no node that can move. So they can be
// solved in any order, on any number of lanes and threads, with the same result.
// `Source` says what a lane was made from.
template <class Block, class Source>
class Colours {
public:
    static constexpr std::size_t task_size = 64;  // blocks that go to a thread together

    struct Slot {
        Block& block;
        int lane;
        // Stands for the ground here. Each task has its own, so that no two threads write to one node.
        Node spare;

        void set(Lanes<Node>& field, Node node) const { field.lane[lane] = node == ground ? spare : node; }
        void set(Floats& field, double value) const { field.lane[lane] = static_cast<float>(value); }
    };

    // `blank`: a block whose lanes do nothing.
    void clear(Node nodes, const Block& blank) {
        for (Colour& colour : colours_) colour.used = 0, colour.sources.clear();
        taken_.clear();
        nodes_ = nodes;
        blank_ = &blank;
        count_ = 0;
    }

    // A node that cannot move is given as the ground.
    template <std::size_t Count>
    Slot add(const std::array<Node, Count>& nodes, Source source) {
        if (count_++ == 0) taken_.assign(nodes_, 0);
        std::uint32_t taken = 0;
        for (const Node node : nodes) taken |= taken_[node];
        const int index = std::countr_one(taken);
        for (const Node node : nodes) taken_[node] |= index < last ? 1U << index : 0;
        taken_[ground] = 0;

        if (std::ssize(colours_) <= index) colours_.resize(static_cast<std::size_t>(index) + 1);
        Colour& colour = colours_[index];
        const int lane = index == last ? 0 : static_cast<int>(colour.sources.size() % lanes);
        const Node spare = nodes_ + static_cast<Node>((colour.used - (lane > 0)) / task_size);
        if (lane == 0) open(colour, spare);
        colour.sources.push_back(source);
        return {colour.blocks[colour.used - 1], lane, spare};
    }

    std::size_t size() const { return count_; }
    Node spares() const { return static_cast<Node>(count_ / task_size + 1); }

    template <class Kernel>
    void run(Kernel kernel, const PassSettings& pass, const Workers& workers) {
        for (int index = 0; index < std::ssize(colours_); ++index) {
            Colour& colour = colours_[index];
            if (colour.used == 0) break;
            const std::size_t tasks =
                std::min<std::size_t>(colour.used / task_size, 2 * static_cast<std::size_t>(workers.threads()));
            const std::size_t run =
                index == last || tasks < 2 ? colour.used : (colour.used / task_size / tasks + 1) * task_size;
            workers.for_runs(colour.used, run, [&](std::size_t begin, std::size_t end) {
                kernel(&colour.blocks[begin], end - begin, pass);
            });
        }
    }

    // Calls visit(block, lane, source) for each row.
    template <class Visit>
    void for_each(Visit visit) {
        for (int index = 0; index < std::ssize(colours_); ++index) {
            Colour& colour = colours_[index];
            const std::size_t width = index == last ? 1 : lanes;
            for (std::size_t block = 0, i = 0; block < colour.used; ++block) {
                for (std::size_t lane = 0; lane < width && i < colour.sources.size(); ++lane, ++i)
                    visit(colour.blocks[block], static_cast<int>(lane), colour.sources[i]);
            }
        }
    }

    std::size_t bytes() const {
        std::size_t total = taken_.size() * sizeof(std::uint32_t);
        for (const Colour& colour : colours_) total += colour.blocks.size() * (sizeof(Block) + lanes * sizeof(Source));
        return total;
    }

private:
    // Rows at a node that has run out of colours take a block each, and go one after another.
    static constexpr int last = 32;

    struct Colour {
        std::vector<Block> blocks;
        std::vector<Source> sources;
        std::size_t used = 0;
    };

    void open(Colour& colour, Node spare) {
        if (colour.used++ == colour.blocks.size()) colour.blocks.emplace_back();
        Block& block = colour.blocks[colour.used - 1] = *blank_;
        const auto idle = [&](Lanes<Node>& field) { std::ranges::fill(field.lane, spare); };
        idle(block.a);
        idle(block.b);
        if constexpr (requires { block.c; }) idle(block.c);
        if constexpr (requires { block.vertex; }) idle(block.vertex);
    }

    std::vector<Colour> colours_;
    std::vector<std::uint32_t> taken_;  // by node: a bit for each colour
    const Block* blank_ = nullptr;
    Node nodes_ = 0;
    std::size_t count_ = 0;
};

}  // namespace wobble::physics
