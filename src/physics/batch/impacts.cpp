#include <wobble/physics/batch/contact_set.hpp>

// One pass of the edge correction stops only the points that touch. The rest of a rigid body would run on and spring
// back, and nothing would bounce by the right amount. So contacts that close fast are first solved together, as
// impulses on whole bodies.
namespace wobble::physics {

class ContactSet::Impacts {
public:
    Impacts(ContactSet& set, const Stage& stage, std::vector<Node>& jolted)
        : set_(set), stage_(stage), nodes_(stage.nodes), jolted_(jolted) {}

    // True if something bounced, and so may have struck something else.
    bool solve_round() {
        blows_.clear();
        for (const Watched& watched : set_.watched_) consider(watched);
        if (blows_.empty()) return false;

        // Poisson's rule: what it took to stop them, times `bounce` again. Friction comes after, so it can only lose.
        const bool bounces =
            std::any_of(blows_.begin(), blows_.end(), [](const Blow& blow) { return blow.bounce > 0; });
        if (bounces) {
            relax(false);
            for (Blow& blow : blows_) {
                strike(blow, {blow.bounce * blow.impulse.x, 0});
                blow.least = blow.impulse.x;
            }
        }
        relax(true);
        for (const Blow& blow : blows_) {
            const float to_correction = inverse_mass_of(*blow.contact, nodes_) / recovery;
            blow.block->pushed[blow.lane] += blow.impulse.x * to_correction;
            blow.block->rubbed[blow.lane] += blow.impulse.y * to_correction;
        }
        return bounces;
    }

private:
    static constexpr int most_passes = 16;

    // One side of a blow: a rigid body struck at `arm`, or else one or two points.
    struct Target {
        const Member* rigid = nullptr;
        Vec2f pivot_moved, arm;
        std::array<Node, 2> nodes;
        std::array<float, 2> shares;
    };
    struct Blow {
        const Contact* contact;
        ContactBlock* block;
        int lane;
        Vec2f normal, solid_step;
        std::array<Target, 2> targets;  // the vertex, and the edge
        Vec2f mass;                     // along the normal, and across it
        Vec2f impulse;                  // so far, likewise
        float bounce, approach;
        float wait;       // the share of the substep that passes before they touch
        float least = 0;  // the normal impulse cannot fall below this
    };

    Vec2f arm_of(Node node, const Target& target) const {
        return nodes_.arm[node] + (nodes_.moved[node] - target.pivot_moved);
    }

    Target target_of(Party party, std::array<Node, 2> nodes, std::array<float, 2> shares) const {
        Target target{.nodes = nodes, .shares = shares};
        if (!party.is_member() || !stage_.members[party.code].rigid) return target;
        target.rigid = &stage_.members[party.code];
        for (int k = 0; k < target.rigid->count; ++k) {
            target.pivot_moved += nodes_.moved[target.rigid->node(k)] * nodes_.weights[target.rigid->node(k)].x;
        }
        target.arm = arm_of(nodes[0], target) * shares[0] + arm_of(nodes[1], target) * shares[1];
        return target;
    }

    float inverse_mass(const Target& target, Vec2f direction) const {
        if (target.rigid != nullptr) {
            const float lever = cross(target.arm, direction);
            return target.rigid->inverse_mass + lever * lever * target.rigid->inverse_inertia;
        }
        return target.shares[0] * target.shares[0] * nodes_.inverse_mass[target.nodes[0]] +
               target.shares[1] * target.shares[1] * nodes_.inverse_mass[target.nodes[1]];
    }

    void consider(const Watched& watched) {
        ContactBlock& block = set_.blocks_[watched.slot / lanes];
        const int lane = static_cast<int>(watched.slot % lanes);
        const Vec2f normal = normal_of(block, lane);
        const float gap_ahead =
            block.gap[lane] + block.excused[lane] * set_.excuse_ + dot(normal, apart(block, lane, nodes_.ahead));
        if (gap_ahead >= 0) return;

        // A load presses on at every substep without moving, so it is the last step that shows a real approach.
        const Tracked* tracked = watched.tracked < 0 ? nullptr : &set_.tracked_[watched.tracked];
        const Vec2f solid_step = tracked == nullptr ? Vec2f{} : (tracked->step * tracked->side).as<float>();
        const Vec2f besides = apart(block, lane, nodes_.jolt) - solid_step;
        const float approach = -dot(normal, apart(block, lane, nodes_.step) + besides);
        if (std::min(approach, -dot(normal, apart(block, lane, nodes_.last_step) + besides)) < watched.least_approach)
            return;

        const Contact& contact = set_.findings_.contacts[set_.slots_[watched.slot]];
        const Target vertex = target_of(contact.of_vertex, {block.vertex[lane], set_.ground_}, {1, 0});
        const Target edge = target_of(contact.of_edge, {block.a[lane], block.b[lane]}, {1 - contact.t, contact.t});
        const float along = inverse_mass(vertex, normal) + inverse_mass(edge, normal);
        const float across = inverse_mass(vertex, perp(normal)) + inverse_mass(edge, perp(normal));
        if (!(along > 1e-4F * inverse_mass_of(contact, nodes_))) return;  // aimed straight at a pin
        const Vec2f mass{1 / along, across > 1e-4F * along ? 1 / across : 0};
        const float wait = std::clamp(
            (gap_ahead - dot(normal, apart(block, lane, nodes_.delay))) / approach + 1 / recovery, 0.0F, 1 / recovery);
        blows_.push_back(
            {&contact, &block, lane, normal, solid_step, {vertex, edge}, mass, {}, watched.bounce, approach, wait});
    }

    void relax(bool with_friction) {
        for (int pass = 0; pass < most_passes; ++pass) {
            float unsettled = 0;
            for (Blow& blow : blows_) {
                const auto velocity = [&] {
                    return apart(*blow.block, blow.lane, nodes_.step) + apart(*blow.block, blow.lane, nodes_.jolt) -
                           blow.solid_step;
                };
                const float push = std::max(-dot(blow.normal, velocity()) * blow.mass.x, blow.least - blow.impulse.x);
                strike(blow, {push, 0});
                unsettled = std::max(unsettled, std::abs(push) / (blow.mass.x * blow.approach));
                const float most = with_friction ? blow.block->friction[blow.lane] * std::max(blow.impulse.x, 0.0F) : 0;
                if (most == 0 && blow.impulse.y == 0) continue;
                const float rub =
                    std::clamp(blow.impulse.y - cross(blow.normal, velocity()) * blow.mass.y, -most, most) -
                    blow.impulse.y;
                strike(blow, {0, rub});
                unsettled = std::max(unsettled, std::abs(rub) / (blow.mass.x * blow.approach));
            }
            if (unsettled < 1e-3F) return;
        }
    }

    void strike(Blow& blow, Vec2f impulse) {
        blow.impulse += impulse;
        const Vec2f on_vertex = rotated(impulse, blow.normal);
        strike(blow.targets[0], on_vertex, blow.wait);
        strike(blow.targets[1], -on_vertex, blow.wait);
    }

    void strike(const Target& target, Vec2f impulse, float wait) {
        if (target.rigid == nullptr) {
            for (int i = 0; i < 2; ++i)
                jolt(target.nodes[i], impulse * (target.shares[i] * nodes_.inverse_mass[target.nodes[i]]), wait);
            return;
        }
        const Vec2f shift = impulse * target.rigid->inverse_mass;
        const float turn = cross(target.arm, impulse) * target.rigid->inverse_inertia;
        for (int k = 0; k < target.rigid->count; ++k) {
            jolt(target.rigid->node(k), shift + perp(arm_of(target.rigid->node(k), target)) * turn, wait);
        }
    }

    void jolt(Node node, Vec2f change, float wait) {
        if (nodes_.inverse_mass[node] == 0) return;
        if (nodes_.jolt[node] == Vec2f{}) jolted_.push_back(node);
        nodes_.jolt[node] += change;
        nodes_.delay[node] += change * wait;
        nodes_.ahead[node] += change * (1 / recovery);
    }

    ContactSet& set_;
    const Stage& stage_;
    Nodes& nodes_;
    std::vector<Node>& jolted_;
    static inline thread_local std::vector<Blow> blows_;
};

void ContactSet::solve_impacts(const Stage& stage, std::vector<Node>& jolted) {
    // A row of touching balls passes a blow along, one round for each.
    constexpr int most_rounds = 24;
    Impacts impacts(*this, stage, jolted);
    for (int round = 0; round < most_rounds && impacts.solve_round();) ++round;
}

void delay_impacts(std::vector<Node>& jolted, Nodes& nodes, double h, Tally& tally) {
    for (const Node node : jolted) {
        // The work of gravity and springs over that distance went into the impact.
        const Vec2f force = (nodes.free_step[node] - nodes.last_step[node]) * nodes.free_mass[node].x;
        tally.dissipated -= dot(force, nodes.delay[node]) / (h * h);
        nodes.moved[node] -= nodes.delay[node];
        nodes.ahead[node] -= nodes.delay[node];
        nodes.jolt[node] = nodes.delay[node] = {};
    }
    jolted.clear();
}

}  // namespace wobble::physics
