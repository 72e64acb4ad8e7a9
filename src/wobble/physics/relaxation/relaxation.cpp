#include <wobble/physics/relaxation/relaxation.hpp>

#include <mutex>
#include <utility>

#include <wobble/physics/relaxation/vectors.hpp>

namespace wobble::physics {
namespace {

constexpr double slop_share = 0.18;  // of the band
constexpr std::size_t nodes_per_task = 1024;

// How far nodes may go from where they were at a restart, in feature sizes, and for how many intervals.
constexpr double most_movement = 16;
constexpr int most_intervals = 1000;

Four as_four(Twist twist, double weight = 0) {
    return Four{static_cast<float>(twist.linear.x), static_cast<float>(twist.linear.y),
                static_cast<float>(twist.angular), static_cast<float>(weight)};
}

void add_to(Quad& quad, Four change) { write(static_cast<void*>(&quad), read<Four>(&quad) + change); }

Four magnitude(Four value) { return law::larger(value, -value); }

Four four_of(const Quad& quad) { return read<Four>(&quad); }

// Before it is stored.
inline void turn_node(Vec2d& turn, const Quad& moved, const Quad& stored) {
    if (moved.angle != stored.angle) turn = turned(turn, moved.angle - stored.angle);
}

// Each load counts as the depth that it would press its row in by.
struct SagSum {
    static constexpr float unit = 0x1p-32F, most = 1e3F;

    std::int64_t squares = 0;  // in whole units, so that the order of the blocks makes no difference
    Four count{}, worst{}, deepest{};

    template <class Block>
    void add(const Block& block, float h, float per_size) {
        Four sum{};
        const auto add_share = [&](Four share) {
            sum += share * share;
            worst = law::larger(worst, magnitude(share));
            count += share != 0 ? each<Four>(1) : Four{};
        };
        for (Part<Four> part{0}; part.first < lanes; part.first += 4) {
            if constexpr (std::derived_from<Block, RodBlock>) {
                Four scale = part(block.mass) * part(block.length);
                if constexpr (std::is_same_v<Block, StrutBlock>) scale = part(block.gain) > 0 ? scale : Four{};
                add_share(scale > 0 ? part(block.impulse) * h / scale : Four{});
            } else {
                for (const PressedRow& row : pressed_rows(block)) {
                    add_share(part(row.impulse) / (part(row.mass) + 1e-30F) * (h * per_size));
                    deepest = law::larger(deepest, -part(row.now));
                }
            }
        }
        squares += static_cast<std::int64_t>(law::smaller(sum[0] + sum[1] + sum[2] + sum[3], most) / unit);
    }
    void include(const SagSum& other) {
        *this = {squares + other.squares, count + other.count, law::larger(worst, other.worst),
                 law::larger(deepest, other.deepest)};
    }
    double typical() const {
        const double rows = double{count[0]} + count[1] + count[2] + count[3];
        return std::sqrt(static_cast<double>(squares) * unit / std::max(rows, 1.0));
    }
};

}  // namespace

void Relaxation::restart(const Nodes& nodes, const Settings& settings) {
    settings_ = settings;
    per_step_ = static_cast<float>(1 / settings.h);
    const Node known = std::exchange(node_count_, nodes.size());
    const auto fit = [&](auto& list) {
        list.resize(known);
        list.resize(nodes.size());
    };
    fit(motion_), fit(push_), fit(stored_);
    held_.clear();
    has_turning_nodes_ = false;
    for (Node node = 0; node < nodes.size(); ++node) {
        const Inertia weight = nodes.inverse_mass[node];
        has_turning_nodes_ |= nodes.reach[node] > 0 || weight.angular > 0;
        if (weight.linear == 0) held_.emplace_back(node, Quad{});
        if (node >= known && nodes.site(node) == nullptr)
            write(static_cast<void*>(&motion_[node].velocity), as_four(nodes.velocity[node], weight.linear));
        motion_[node].moved = {.weight = static_cast<float>(weight.angular)};
        stored_[node] = {.weight = static_cast<float>(nodes.reach[node])};
        write(static_cast<void*>(&push_[node].kick),
              as_four({weight.linear > 0 ? settings.gravity * settings.h : Vec2d{}}, weight.angular));
    }
    for (SoftGroup& group : soft_groups) group.rebase(nodes);
    hulls.restart(nodes, settings.h);
    pairs_.clear(node_count_);
    edges_.clear(node_count_);
    rods_.clear(node_count_);
    struts_.clear(node_count_);
    strut_lanes_.clear();
    clear_guards();
    furthest_ = 0;
    intervals_ = 0;
}

bool Relaxation::is_worn() const {
    const std::size_t holes = pairs_.holes() + edges_.holes();
    return furthest_ > most_movement * settings_.feature_size || intervals_ > most_intervals ||
           holes > (pairs_.size() + edges_.size() + hulls.size()) / 3 + 64;
}

bool Relaxation::run(Pass kind, const Kernels& kernels, const Workers& workers, double interval, float lively_bounce) {
    const double h = settings_.h, gain = kind == Pass::position ? settings_.gains.mended / h : 0;
    const double band = relaxed_band(settings_.feature_size);
    const double fastest = std::min({0.6, 5 * settings_.feature_size, settings_.strength * settings_.gains.leaked * h});
    std::atomic<bool> lively = false;
    const PassSettings pass{.kind = kind,
                            .nodes = kind == Pass::warm ? &push_.data()->reaction : &motion_.data()->velocity,
                            .per_step = per_step_,
                            .gain = static_cast<float>(gain),
                            .leak = static_cast<float>(kind == Pass::position ? settings_.gains.leaked : 0),
                            .band = static_cast<float>(band * (1 / h - gain)),
                            .fastest = static_cast<float>(fastest),
                            .stuck = static_cast<float>(std::max(fastest * h / settings_.gains.mended, 2 * band)),
                            .slop = static_cast<float>(band * slop_share),
                            .slowest_rebound = slowest_rebound(),
                            .lively = &lively,
                            .lively_bounce = lively_bounce,
                            .near = static_cast<float>(band + 2 * length(settings_.gravity) * h * h),
                            .follow = static_cast<float>(std::min(settings_.gains.following * interval, 1.0))};
    rods_.run(kernels.rods, pass, workers);
    struts_.run(kernels.struts, pass, workers);
    limits_.run(kernels.struts, pass, workers);
    cells_.run(kernels.cells, pass, workers);
    edges_.run(kernels.edges, pass, workers);
    hulls.run(kernels, pass, workers);
    pairs_.run(kernels.pairs, pass, workers);
    return lively;
}

void Relaxation::add_spares() {
    const std::size_t size = node_count_ + std::max({pairs_.spares(), edges_.spares(), rods_.spares(), struts_.spares(),
                                                     limits_.spares(), cells_.spares(), hulls.spares()});
    motion_.resize(size);
    push_.resize(size);
}

void Relaxation::warm_start(const Kernels& kernels, const Workers& workers) {
    add_spares();
    workers.for_runs(node_count_, nodes_per_task, [&](std::size_t begin, std::size_t end) {
        NodePush* const push = push_.data();
        const NodeMotion* const motion = motion_.data();
        for (std::size_t node = begin; node < end; ++node)
            write(&push[node].reaction, Four{0, 0, 0, motion[node].velocity.weight});
    });
    run(Pass::warm, kernels, workers);
}

void Relaxation::leap(decltype(Kernels::kick) kernel, const Workers& workers) {
    const Leapfrog leap{motion_.data(), push_.data(), static_cast<float>(settings_.h),
                        static_cast<float>(settings_.drag * settings_.h), holds_free_};
    workers.for_runs(node_count_, nodes_per_task,
                     [&](std::size_t begin, std::size_t end) { kernel(leap, begin, end); });
}

void Relaxation::kick(const Kernels& kernels, const Workers& workers) {
    leap(std::exchange(owes_drift_, false) ? kernels.drift_and_kick : kernels.kick, workers);
    holds_free_ = true;
}

void Relaxation::drift(const Kernels& kernels, const Workers& workers, Next next) {
    owes_drift_ = next == Next::kick && !rebounds_;
    if (!owes_drift_) leap(kernels.drift, workers);
    if (next == Next::anything || rebounds_) exchange_reaction(workers);
}

void Relaxation::exchange_reaction(const Workers& workers) {
    holds_free_ = !holds_free_;
    workers.for_runs(node_count_, nodes_per_task, [&](std::size_t begin, std::size_t end) {
        NodePush* const push = push_.data();
        const NodeMotion* const motion = motion_.data();
        for (std::size_t node = begin; node < end; ++node)
            write(&push[node].reaction, four_of(motion[node].velocity) - four_of(push[node].reaction));
    });
}

// One impact can lead to another within the substep, which would otherwise be a dead one. That matters less, the more
// that those before it have lost anyway.
void Relaxation::rebound(const Kernels& kernels, const Workers& workers) {
    constexpr int most_rounds = 12;
    if (!rebounds_) return;
    // The velocities lack half of gravity's kick. Between two that fall that cancels, and the rest are made to match.
    const Four lack = as_four({settings_.gravity * (-settings_.h / 2)});
    const std::span spares = std::span(motion_).subspan(node_count_);
    for (NodeMotion& spare : spares) add_to(spare.velocity, lack);
    for (auto& [node, own] : held_) {
        own = motion_[node].velocity;
        add_to(motion_[node].velocity, lack);
    }
    bool goes_on = true;
    for (int round = 1; goes_on && round <= most_rounds; ++round)
        goes_on = run(Pass::rebound, kernels, workers, 0, 1 - 0.4F / static_cast<float>(round * round));
    for (NodeMotion& spare : spares) spare.velocity = {};
    for (const auto& [node, own] : held_) motion_[node].velocity = own;
}

void Relaxation::settle(double interval, const Kernels& kernels, const Workers& workers) {
    ++intervals_;
    // This pass too would stop dead what is about to meet.
    rebound(kernels, workers);
    if (!empty()) {
        // The reaction takes in what this pass changes.
        if (!holds_free_) exchange_reaction(workers);
        run(Pass::velocity, kernels, workers, interval);
    }
    if (holds_free_) exchange_reaction(workers);
}

void Relaxation::apply_soft_forces(const Kernels& kernels, const Workers& workers) {
    const SoftPass pass{motion_.data(), push_.data(), settings_.gravity.as<float>(), static_cast<float>(settings_.h),
                        owes_drift_ ? static_cast<float>(settings_.h) : 0};
    for (SoftGroup& group : soft_groups) group.run(kernels, pass, workers);
}

void Relaxation::deflect(Node node, Twist change) {
    add_to(motion_[node].velocity, as_four(change));
    add_to(push_[node].reaction, as_four(change));
}

void Relaxation::add_velocity(Node node, Twist change) { add_to(motion_[node].velocity, as_four(change)); }

void Relaxation::store(Nodes& nodes, std::span<const Node> some) {
    float most = 0;
    for (const Node node : some) {
        const Quad moved = motion_[node].moved;
        Quad& stored = stored_[node];
        const Four step = four_of(moved) - four_of(stored), size = magnitude(step);
        most = std::max(most, size[0] + size[1] + size[2] * stored.weight);
        turn_node(nodes.turn[node], moved, stored);
        nodes.position[node] += {{step[0], step[1]}, step[2]};
        nodes.velocity[node] = velocity(node);
        stored = {moved.x, moved.y, moved.angle, stored.weight};
    }
    travel_ += most;
}

void Relaxation::store(Nodes& nodes, const Kernels& kernels, const Workers& workers, std::span<Twist> accelerations) {
    const Storing storing{motion_.data(),
                          push_.data(),
                          stored_.data(),
                          nodes.position.data(),
                          nodes.velocity.data(),
                          accelerations.data(),
                          static_cast<float>(settings_.drag * settings_.h),
                          per_step_};
    std::vector<Movement> parts((node_count_ + nodes_per_task - 1) / nodes_per_task);
    workers.for_each(parts.size(), [&](std::size_t task) {
        const std::size_t begin = task * nodes_per_task,
                          end = std::min<std::size_t>(begin + nodes_per_task, node_count_);
        Vec2d* const turns = nodes.turn.data();
        for (std::size_t node = begin; has_turning_nodes_ && node < end; ++node)
            turn_node(turns[node], storing.motion[node].moved, storing.stored[node]);
        parts[task] = kernels.store(storing, begin, end);
    });
    float travel = 0;
    fastest_ = furthest_ = 0;
    for (const Movement& part : parts) {
        travel = std::max(travel, part.travel);
        fastest_ = std::max<double>(fastest_, part.fastest);
        furthest_ = std::max<double>(furthest_, part.furthest);
    }
    travel_ += travel;
}

Relaxation::Sag Relaxation::sag(const Workers& workers) {
    SagSum all;
    std::mutex mutex;
    const auto h = static_cast<float>(settings_.h), per_size = static_cast<float>(1 / settings_.feature_size);
    const auto add_span = [&](auto blocks) {
        SagSum own;
        for (const auto& block : blocks) own.add(block, h, per_size);
        const std::lock_guard lock(mutex);
        all.include(own);
    };
    each_contact_span(workers, add_span);
    rods_.each_span(workers, add_span);
    struts_.each_span(workers, add_span);
    return {all.typical(), most_of(all.worst), most_of(all.deepest)};
}

std::size_t Relaxation::bytes() const {
    std::size_t total = 5 * motion_.size() * sizeof(Quad) + pairs_.bytes() + edges_.bytes() + rods_.bytes() +
                        struts_.bytes() + limits_.bytes() + hulls.bytes() + cells_.bytes() +
                        strut_lanes_.size() * sizeof(LaneId);
    for (const SoftGroup& group : soft_groups) total += group.bytes();
    return total;
}

}  // namespace wobble::physics
