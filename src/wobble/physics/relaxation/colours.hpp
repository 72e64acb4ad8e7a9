#pragma once

#include <bit>
#include <utility>
#include <variant>

#include <wobble/physics/relaxation/blocks.hpp>
#include <wobble/physics/solver/workers.hpp>

namespace wobble::physics {

// Blocks of one kind, sorted by greedy graph colouring: rows of one colour share no node that can move. So they can be
// solved in any order, on any number of lanes and threads, with the same result. A row keeps its lane until it is
// removed, and the next row of that colour then takes it.
// Each block has its `Notes` beside it, which the passes do not read.
template <class Block, class Notes = std::monostate>
class Colours {
public:
    // In blocks: those that always go to a thread together, and the fewest that are worth a task.
    static constexpr std::size_t grain = 4, least_task = 16;

    template <class B>
    struct Slot {
        B& block;
        int lane;

        void set(Floats& field, double value) const { field.lane[lane] = static_cast<float>(value); }
        float operator()(const Floats& field) const { return field.lane[lane]; }
    };

    void clear(Node nodes) {
        for (Colour& colour : colours_) colour.used = colour.vacated = 0, colour.holes.clear();
        taken_.clear();
        nodes_ = nodes;
        count_ = holes_ = 0;
    }

    // Finds a lane for a row, and gives it its nodes. One that cannot move is given as the ground.
    LaneId add(const std::array<Node, Block::node_count>& nodes) {
        if (count_++ == 0) taken_.assign(nodes_, 0);
        std::uint32_t taken = 0;
        for (const Node node : nodes) taken |= taken_[node];
        const auto index = static_cast<std::uint32_t>(std::countr_one(taken));
        for (const Node node : nodes) taken_[node] |= index < last ? 1U << index : 0;
        taken_[ground] = 0;

        if (colours_.size() <= index) colours_.resize(index + 1);
        const LaneId id =
            index << place_bits | (index < last ? take_place(colours_[index]) : share_block(colours_[index], nodes));
        const auto [block, lane] = (*this)[id];
        for (std::size_t i = 0; i < nodes.size(); ++i)
            block.nodes[i].lane[lane] = nodes[i] == ground ? spare_for(id) : nodes[i];
        return id;
    }

    // The lane goes on being solved, between nodes that nothing reads.
    void remove(LaneId id) {
        const std::uint32_t index = id >> place_bits;
        const auto [block, lane] = (*this)[id];
        for (Lanes<NodeIndex>& field : block.nodes) {
            if (field.lane[lane] < nodes_ && index < last) taken_[field.lane[lane]] &= ~(1U << index);
            field.lane[lane] = spare_for(id);
        }
        if constexpr (requires { block.ends; }) {
            for (Lanes<NodeIndex>& field : block.ends) field.lane[lane] = spare_for(id);
        }
        colours_[index].holes.push_back(id & place_mask);
        ++colours_[index].vacated;
        --count_;
        ++holes_;
    }

    Slot<Block> operator[](LaneId id) {
        return {colours_[id >> place_bits].blocks[(id & place_mask) / lanes], static_cast<int>(id % lanes)};
    }
    Slot<const Block> operator[](LaneId id) const {
        return {colours_[id >> place_bits].blocks[(id & place_mask) / lanes], static_cast<int>(id % lanes)};
    }

    Notes& notes(LaneId id) { return colours_[id >> place_bits].notes[(id & place_mask) / lanes]; }
    const Notes& notes(LaneId id) const { return colours_[id >> place_bits].notes[(id & place_mask) / lanes]; }

    std::size_t size() const { return count_; }
    std::size_t holes() const { return holes_; }
    // Nodes after the island's own that stand for the ground. Each task has one, so that no two threads write to it.
    Node spares() const {
        std::size_t most = 0;
        for (const Colour& colour : colours_) most = std::max(most, colour.block_count());
        return static_cast<Node>(most / grain + 1);
    }

    // Calls task(blocks, notes, lanes in use) on runs of blocks that share no node, one colour after another.
    template <class Task>
    void each_run(const Workers& workers, Task task) {
        for (std::size_t index = 0; index < colours_.size() && count_ > 0; ++index) {
            Colour& colour = colours_[index];
            const std::size_t count = colour.block_count();
            const auto run_of = [&](std::size_t begin, std::size_t end) {
                task(colour.blocks.data() + begin, colour.notes.data() + begin,
                     std::min<std::size_t>(end * lanes, colour.used) - begin * lanes);
            };
            if (index == last) {
                for (std::size_t block = 0; block < count; ++block) run_of(block, block + 1);
                continue;
            }
            const std::size_t tasks =
                std::min<std::size_t>(count / least_task, workers.threads() > 1 ? 4 * workers.threads() : 1);
            workers.for_runs(count, tasks < 2 ? count : ((count - 1) / (tasks * grain) + 1) * grain, run_of);
        }
    }

    template <class Kernel>
    void run(Kernel kernel, const PassSettings& pass, const Workers& workers) {
        each_run(workers, [&](Block* blocks, Notes*, std::size_t count) { kernel(blocks, count, pass); });
    }

    // Calls visit(blocks) on each of those runs.
    template <class Visit>
    void each_span(const Workers& workers, Visit visit) {
        each_run(workers, [&](Block* blocks, Notes*, std::size_t count) {
            visit(std::span(blocks, (count + lanes - 1) / lanes));
        });
    }

    std::size_t bytes() const {
        std::size_t total = taken_.size() * sizeof(std::uint32_t);
        for (const Colour& colour : colours_) total += colour.blocks.size() * (sizeof(Block) + sizeof(Notes));
        return total;
    }

private:
    // Rows at a node that has run out of colours differ only from the rest of their block. Those blocks go one after
    // another.
    static constexpr std::uint32_t last = 32;
    static constexpr std::uint32_t place_bits = 24, place_mask = (1U << place_bits) - 1;

    struct Colour {
        std::vector<Block> blocks;
        std::vector<Notes> notes;
        std::vector<std::uint32_t> holes;
        std::uint32_t used = 0;     // lanes
        std::uint32_t vacated = 0;  // of the holes, those that a row has left; the last colour has others too

        std::size_t block_count() const { return (used + lanes - 1) / lanes; }
    };

    Node spare_for(LaneId id) const { return nodes_ + static_cast<Node>((id & place_mask) / lanes / grain); }

    std::uint32_t take_place(Colour& colour) {
        if (!colour.holes.empty()) return take_hole(colour, colour.holes.size() - 1);
        if (colour.used % lanes == 0) open_block(colour);
        return colour.used++;
    }

    // Tries a few of the free lanes, well spread, for one whose block has none of these nodes.
    std::uint32_t share_block(Colour& colour, const std::array<Node, Block::node_count>& nodes) {
        constexpr std::uint32_t tries = 8;
        for (std::uint32_t i = 0; i < tries && !colour.holes.empty(); ++i) {
            const std::uint32_t fraction = (static_cast<std::uint32_t>(count_) * tries + i) * 0x9e3779b9;
            const auto hole = static_cast<std::size_t>(std::uint64_t{fraction} * colour.holes.size() >> 32);
            std::uint32_t shared = 0;
            for (const Lanes<NodeIndex>& field : colour.blocks[colour.holes[hole] / lanes].nodes) {
                for (const Node node : nodes)
                    for (const NodeIndex other : field.lane) shared += other.eights == NodeIndex(node).eights;
            }
            if (shared == 0) return take_hole(colour, hole);
        }
        open_block(colour);
        for (std::uint32_t lane = 1; lane < lanes; ++lane) colour.holes.push_back(colour.used + lane);
        return std::exchange(colour.used, colour.used + lanes);
    }

    std::uint32_t take_hole(Colour& colour, std::size_t hole) {
        const std::uint32_t place = std::exchange(colour.holes[hole], colour.holes.back());
        colour.holes.pop_back();
        if (colour.vacated > 0) --colour.vacated, --holes_;
        return place;
    }

    void open_block(Colour& colour) const {
        const std::size_t index = colour.used / lanes;
        if (index == colour.blocks.size()) colour.blocks.emplace_back(), colour.notes.emplace_back();
        colour.notes[index] = {};
        Block& block = colour.blocks[index] = idle_block<Block>();
        for (Lanes<NodeIndex>& field : block.nodes) std::ranges::fill(field.lane, spare_for(colour.used));
    }

    std::vector<Colour> colours_;
    std::vector<std::uint32_t> taken_;  // by node: a bit for each colour
    Node nodes_ = 0;
    std::size_t count_ = 0, holes_ = 0;
};

}  // namespace wobble::physics
