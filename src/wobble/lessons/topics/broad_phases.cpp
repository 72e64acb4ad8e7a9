#include <wobble/geometry/broad_phase/brute_force.hpp>
#include <wobble/geometry/broad_phase/bvh.hpp>
#include <wobble/geometry/broad_phase/grid.hpp>
#include <wobble/geometry/broad_phase/quadtree.hpp>
#include <wobble/geometry/broad_phase/sweep_and_prune.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {
namespace {

Aabbd widened(const Aabbf& box) { return {box.low.as<double>(), box.high.as<double>()}; }

void draw(Figure& figure) {
    const int method = figure.choice({"All pairs", "Grid", "Quadtree", "Sweep", "Tree"}, 2);
    const int count = static_cast<int>(figure.slider("Boxes", 120, 20, 400, 20));
    const Box<double> large = figure.box("large", {{-3, -1}, {0.7, 0.5}}, amber);
    const Vec2d crowd = figure.handle("crowd", {2.5, 1}, sky);

    Random random;
    std::vector<Aabbf> boxes{{(large.centre - large.half).as<float>(), (large.centre + large.half).as<float>()}};
    for (int i = 1; i < count; ++i) {
        const Vec2d at = i % 3 == 0 ? crowd + Vec2d{random.normal(0, 0.7), random.normal(0, 0.7)}
                                    : Vec2d{random.range(-5.5, 5.5), random.range(-3.6, 2.9)};
        boxes.push_back(Aabbf{at.as<float>(), at.as<float>()}.grown(static_cast<float>(random.range(0.09, 0.16))));
    }

    BruteForce brute_force;
    SparseGrid cells;
    Quadtree quadtree(4);
    SweepAndPrune sweep;
    Bvh tree(3);
    const std::pair<const char*, BroadPhase*> methods[] = {{"All pairs", &brute_force},
                                                           {"Grid", &cells},
                                                           {"Quadtree", &quadtree},
                                                           {"Sweep and prune", &sweep},
                                                           {"Tree of boxes", &tree}};
    std::vector<IndexPair> pairs;
    for (const auto& [name, phase] : methods) {
        phase->find_pairs(boxes, pairs);
        figure.show(name, std::to_string(phase->pairs_tested()) + " tests",
                    phase == methods[method].second ? violet : text);
    }
    figure.show("Pairs that overlap", std::to_string(pairs.size()), coral);
    figure.verdict(std::to_string(methods[method].second->pairs_tested()) + " tests find " +
                       std::to_string(pairs.size()) + " pairs",
                   violet);

    const Color structure = violet.faded(0.4f);
    if (method == 0) {
        for (const Aabbf& box : boxes) figure.line(large.centre, widened(box).centre(), violet.faded(0.2f), 1);
    } else if (method == 1) {
        for (int i = -40; i <= 40; ++i) {
            for (const Vec2d along : {Vec2d{1, 0}, Vec2d{0, 1}})
                figure.axis(perp(along) * (i * cells.cell_size()), along, violet.faded(0.18f));
        }
    } else if (method == 2) {
        for (const Aabbf& cell : quadtree.cells()) {
            const Aabbd box = widened(cell);
            figure.line({box.low.x, box.centre().y}, {box.high.x, box.centre().y}, structure, 1);
            figure.line({box.centre().x, box.low.y}, {box.centre().x, box.high.y}, structure, 1);
        }
    } else if (method == 3) {
        figure.tint(outline_of(Box<double>{large.centre, {large.half.x, 20}}), violet.faded(0.12f));
        for (const Aabbf& box : boxes) figure.shadow({box.low.x, box.high.x}, {1, 0}, {0, -3.9}, structure, 5);
    } else {
        for (const Bvh::Node& node : tree.nodes()) figure.ghost(outline_of(widened(node.bounds)), structure);
    }

    std::vector<Color> colors(boxes.size(), sky);
    for (const IndexPair pair : pairs) colors[pair.a] = colors[pair.b] = coral;
    colors[0] = amber;
    for (std::size_t i = 0; i < boxes.size(); ++i) figure.shape(outline_of(widened(boxes[i])), colors[i]);
}

}  // namespace

Lesson broad_phases() {
    return {"broad-phases", "Broad phases",
            "Testing every pair takes four times as long for twice the objects. A broad phase rules most pairs "
            "out unseen.\n\n"
            "A grid looks only in nearby cells. A quadtree divides where it is crowded. Sweep and prune sorts "
            "along one axis. A tree of boxes skips whole groups. All find the same pairs.",
            "Add boxes and watch the counts. Then stretch the large box across the page: which method suffers?", draw};
}

}  // namespace wobble::lessons
