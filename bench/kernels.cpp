// Cycles for each row in the inner loops of relaxation, at each vector width, on a lattice that fits in the cache.
// The kernels have no branches, so idle rows take as long as any.

#include <chrono>
#include <cstdio>

#include <wobble/physics/relaxation/colours.hpp>

using namespace wobble;
using namespace wobble::physics;

namespace {

constexpr Node side = 40, node_count = side * side + 1, record_size = hull_corners + 3;

template <class Work>
double least_seconds(Work work) {
    double least = 1e9;
    for (int round = 0; round < 2000; ++round) {
        const auto start = std::chrono::steady_clock::now();
        work();
        least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return least;
}

// From a chain of multiplications, which take three cycles each on x86-64.
double cycles_per_second() {
    constexpr int count = 20000;
    return 3 * count / least_seconds([] {
               std::uint64_t value = 3;
#pragma GCC unroll 8
               for (int i = 0; i < count; ++i) {
                   value *= value;
                   asm volatile("" : "+r"(value));
               }
           });
}

template <class Block>
Colours<Block, Manifolds> lattice() {
    Colours<Block, Manifolds> colours;
    colours.clear(node_count);
    for (Node a = 1; a + side < node_count; ++a) {
        for (const Node b : {a + 1, a + side}) {
            const LaneId lane = colours.add({a, b});
            colours.notes(lane).records[0].lane[lane % lanes] = a * record_size;
            colours.notes(lane).records[1].lane[lane % lanes] = b * record_size;
        }
    }
    return colours;
}

}  // namespace

int main() {
    const Workers alone(1);
    auto faces = lattice<PairBlock>();
    auto rods = lattice<RodBlock>();
    std::vector<NodeMotion> motion(node_count + faces.spares());
    std::vector<Quad> records(std::size_t{node_count} * record_size);
    const PassSettings pass{.nodes = &motion[0].velocity, .per_step = 480, .gain = 14, .leak = 0.03F};
    const HullPass hulls{
        .pack = {motion.data(), 0.01F}, .finds_all = true, .records = records.data(), .corners = {3, 3}};
    const double hertz = cycles_per_second(), per_row = hertz / static_cast<double>(faces.size());

    std::printf("%.2f GHz\n\n| width | a face | a rod | SAT for two triangles |\n|---|--:|--:|--:|\n", hertz / 1e9);
    for (const Kernels* kernels : available_kernels()) {
        faces = lattice<PairBlock>();
        const double face = least_seconds([&] { faces.run(kernels->pairs, pass, alone); });
        const double rod = least_seconds([&] { rods.run(kernels->rods, pass, alone); });
        const double meeting = least_seconds([&] {
            faces.each_run(alone, [&](PairBlock* blocks, Manifolds* found, std::size_t count) {
                kernels->rigid_hulls(blocks, found, count, hulls);
            });
        });
        std::printf("| %s | %.1f | %.1f | %.1f |\n", kernels->name, face * per_row, rod * per_row, meeting * per_row);
    }
}
