#include <wobble/physics/relaxation/relaxation.hpp>

#include <utility>

namespace wobble::physics {
namespace {

constexpr double follow_rate = 2;  // 1/s, of the slow impulses
constexpr std::size_t nodes_per_task = 8192;

Quad as_quad(Twist twist, float weight) {
    return {static_cast<float>(twist.linear.x), static_cast<float>(twist.linear.y), static_cast<float>(twist.angular),
            weight};
}

Twist as_twist(Quad quad) { return {{quad.x, quad.y}, quad.angle}; }

// The weight is the first's.
Quad sum(Quad a, Quad b) { return {a.x + b.x, a.y + b.y, a.angle + b.angle, a.weight}; }
Quad difference(Quad a, Quad b) { return {a.x - b.x, a.y - b.y, a.angle - b.angle, a.weight}; }

template <class Visit>
void each_node(const Nodes& nodes, const Workers& workers, Visit visit) {
    workers.for_runs(nodes.size(), nodes_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t node = begin; node < end; ++node) visit(node);
    });
}

}  // namespace

void Relaxation::run(Pass kind, const Kernels& kernels, const Workers& workers) {
    const double gain = kind == Pass::position ? mended_share / h_ : 0, band = relaxed_band(feature_size_);
    const PassSettings pass{.kind = kind,
                            .velocity = velocity_.data(),
                            .moved = moved_.data(),
                            .per_step = static_cast<float>(1 / h_),
                            .gain = static_cast<float>(gain),
                            .leak = static_cast<float>(kind == Pass::position ? leaked_share : 0),
                            .band = static_cast<float>(band * (1 / h_ - gain)),
                            .fastest = static_cast<float>(std::min(2.0, 10 * feature_size_)),
                            .slop = static_cast<float>(band / 2),
                            .follow = static_cast<float>(std::min(follow_rate * interval_, 1.0))};
    struts_.run(kernels.struts, pass, workers);
    cells_.run(kernels.cells, pass, workers);
    edges_.run(kernels.edges, pass, workers);
    pairs_.run(kernels.pairs, pass, workers);
}

// Warm starting takes no pass over the rows: a node's share of all their impulses is what they last changed it by.
void Relaxation::kick(Nodes& nodes, const Kernels& kernels, const Workers& workers) {
    each_node(nodes, workers, [&, h = h_](std::size_t node) {
        const Twist free = nodes.velocity[node] += nodes.inverse_mass[node] * nodes.force[node] * h;
        velocity_[node] = sum(as_quad(free, velocity_[node].weight), reaction_[node]);
    });
    run(Pass::position, kernels, workers);
    each_node(nodes, workers, [&](std::size_t node) {
        reaction_[node] = difference(velocity_[node], as_quad(nodes.velocity[node], 0));
        nodes.velocity[node] += as_twist(reaction_[node]);
    });
}

void Relaxation::drift(Nodes& nodes, const Workers& workers) {
    each_node(nodes, workers, [&, h = h_](std::size_t node) {
        const Twist step = nodes.velocity[node] * h;
        nodes.position[node] += step;
        moved_[node] = sum(moved_[node], as_quad(step, 0));
    });
}

void Relaxation::settle(Nodes& nodes, const Kernels& kernels, const Workers& workers) {
    for (const Pass kind : {Pass::velocity, Pass::rebound}) {
        if (empty() || (kind == Pass::rebound && !std::exchange(rebounds_, false))) return;
        each_node(nodes, workers,
                  [&](std::size_t node) { velocity_[node] = as_quad(nodes.velocity[node], velocity_[node].weight); });
        run(kind, kernels, workers);
        each_node(nodes, workers, [&](std::size_t node) {
            const Quad change = difference(velocity_[node], as_quad(nodes.velocity[node], 0));
            nodes.velocity[node] += as_twist(change);
            if (kind == Pass::velocity) reaction_[node] = sum(reaction_[node], change);
        });
    }
}

double Relaxation::travel(const Nodes& nodes, double seconds) const {
    double furthest = 0;
    for (Node node = 1; node < nodes.size(); ++node) {
        const Twist moved = as_twist(moved_[node]), speed = nodes.velocity[node];
        const auto along = [&](double gone, double going) { return std::abs(gone) + std::abs(going) * seconds; };
        furthest = std::max(furthest, along(moved.linear.x, speed.linear.x) + along(moved.linear.y, speed.linear.y) +
                                          along(moved.angular, speed.angular) * nodes.reach[node]);
    }
    return furthest;
}

std::size_t Relaxation::bytes() const {
    return 3 * velocity_.size() * sizeof(Quad) + pairs_.bytes() + edges_.bytes() + struts_.bytes() + cells_.bytes();
}

}  // namespace wobble::physics
