// Kernels over blocks of joints and triangles. Every push is along the direction that the joint has at the start of
// the substep, as in SHAKE (Ryckaert, Ciccotti and Berendsen, 1977): that keeps angular momentum and energy.

template <class R>
struct Ends {
    XY<R> span;  // from a to b
    XY<R> step_a, step_b;
    R grown;   // |span|^2, less what it was between the anchors
    R excess;  // |span|^2 - rest^2

    Ends() = default;
    HWY_INLINE Ends(const NodeArrays& nodes, const JointBlock& block, Lane<R> lane) {
        const XY<R> first{lane(block.span_x), lane(block.span_y)};
        const XY<R> change =
            lane.read(nodes.moved, block.b, block.in_a_row) - lane.read(nodes.moved, block.a, block.in_a_row);
        span = first + change;
        step_a = lane.read(nodes.step, block.a, block.in_a_row);
        step_b = lane.read(nodes.step, block.b, block.in_a_row);
        grown = dot(first + span, change);
        excess = lane(block.excess) + grown;
    }

    // What the step would add to |span|^2.
    HWY_INLINE R growing() const { return dot(span + span + (step_b - step_a), step_b - step_a); }

    // Shortens the step's span by this share of the present one.
    HWY_INLINE void pull(const NodeArrays& nodes, const JointBlock& block, Lane<R> lane, R share) const {
        lane.write(nodes.step, block.a, step_a + span * (share * lane(block.wa)), block.in_a_row);
        lane.write(nodes.step, block.b, step_b - span * (share * lane(block.wb)), block.in_a_row);
    }

    // The pull that takes `change` off |span|^2. Dividing by the old and new squares, not twice their product,
    // differs only at second order, and keeps the pull below 1 however fast the joint turns.
    HWY_INLINE R pull_for(R change, R growth) const { return change / (dot(span, span) * 2.0F + growth + tiny); }
};

// Pulls each joint of a block by share_of(ends, lane).
template <class R, class ShareOf>
HWY_INLINE void pull_all(const NodeArrays& nodes, const JointBlock& block, ShareOf share_of) {
    std::array<Ends<R>, parts_of<R>> ends;
    std::array<R, parts_of<R>> shares;
    for_parts<R>(block.count, [&](Lane<R> lane, int k) INLINED {
        ends[k] = Ends<R>(nodes, block, lane);
        shares[k] = share_of(ends[k], lane);
    });
    for_parts<R>(block.count, [&](Lane<R> lane, int k) INLINED { ends[k].pull(nodes, block, lane, shares[k]); });
}

// Hooke: F = k (length - rest). Past its yield a spring's rest length follows it, and past its break it lets go.
template <class R, class Block>
void springs(const NodeArrays& arrays, std::span<Block> blocks, float kick) {
    const NodeArrays nodes = arrays;
    for (Block& block : blocks) {
        pull_all<R>(nodes, block, [&](const Ends<R>& ends, Lane<R> lane) INLINED {
            const R length = sqrt(dot(ends.span, ends.span)) + tiny;
            R stretch = ends.excess / (length + lane(block.rest)), stiffness = lane(block.stiffness);
            if constexpr (std::is_same_v<Block, PlasticBlock>) {
                const auto tears = stretch > lane(block.break_stretch);
                const R loaded = max(stretch - lane(block.dent), lane(block.least_stretch));
                stretch = clamp(loaded, lane(block.yield_stretch));
                const R lost = stretch * (loaded - stretch) + choose(tears, stretch * stretch * 0.5F, R(0.0F));
                lane.set(block.lost, lane(block.lost) + stiffness * lost);
                lane.set(block.dent, lane(block.dent) + (loaded - stretch));
                stiffness = choose(tears, R(0.0F), stiffness);
                lane.set(block.stiffness, stiffness);
            }
            return stiffness * kick * max(stretch, lane(block.least_stretch)) / length;
        });
    }
}

// A heavy damper undoes most of what its own spring does. Doing that for all of them first keeps each from answering
// to its neighbours' springs, which could wind it up without end.
template <class R>
void relieve_dampers(const NodeArrays& arrays, std::span<DamperBlock> blocks) {
    const NodeArrays nodes = arrays;
    for (DamperBlock& block : blocks) {
        pull_all<R>(nodes, block, [&](const Ends<R>& ends, Lane<R> lane) INLINED {
            const R squared = dot(ends.span, ends.span), length = sqrt(squared) + tiny;
            const R strain = max(ends.excess, lane(block.least_excess)) / ((length + lane(block.rest)) * length);
            const R share = clamp(lane(block.borne) * strain, R(0.5F));
            lane.set(block.relief, share * squared * 2.0F);
            return -share;
        });
    }
}

// F = c * rate of stretching, and dry friction. Stretching is measured from where the damper last left its ends, so
// what later constraints add is resisted too, and a heavy damper does not creep.
template <class R>
void dampers(const NodeArrays& arrays, std::span<DamperBlock> blocks, bool backward) {
    const NodeArrays nodes = arrays;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        DamperBlock& block = blocks[backward ? blocks.size() - 1 - i : i];
        pull_all<R>(nodes, block, [&](const Ends<R>& ends, Lane<R> lane) INLINED {
            const R growth = ends.growing(), rest = lane(block.rest), relief = lane(block.relief);
            const R lag = clamp(ends.grown - lane(block.reached), max(rest * rest, dot(ends.span, ends.span)) * 0.04F);
            const R stretching = growth - relief + lag * gentle_recovery;
            R held = stretching * lane(block.gain) + lane(block.last_stretching) * lane(block.last_gain);
            held = held + clamp(stretching - held, lane(block.dry) * sqrt(dot(ends.span, ends.span)));
            held = choose(lane(block.least_excess) > ends.excess, R(0.0F), held);
            lane.set(block.reached, ends.grown - lag + (stretching - held));
            lane.set(block.last_stretching, stretching - held);
            return clamp(ends.pull_for(held + relief, growth), R(1.0F));
        });
    }
}

// |span|^2 = rest^2. This `share` of an old error leaves, but no more than `most_recovery`, so a new length throws
// nothing.
template <class R>
void rods(const NodeArrays& arrays, std::span<RodBlock> blocks, float share, float most_recovery, bool backward) {
    const NodeArrays nodes = arrays;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        RodBlock& block = blocks[backward ? blocks.size() - 1 - i : i];
        pull_all<R>(nodes, block, [&](const Ends<R>& ends, Lane<R> lane) INLINED {
            const R growth = ends.growing();
            const R old = clamp(ends.excess * share, lane(block.rest) * (2 * most_recovery));
            const R pull = ends.pull_for(growth + old, growth) * lane(block.firmness);
            lane.set(block.pull, pull);
            return pull;
        });
    }
}

// least <= |span|^2 - rest^2 <= most
template <class R>
void limits(const NodeArrays& arrays, std::span<LimitBlock> blocks, float most_recovery) {
    const NodeArrays nodes = arrays;
    for (LimitBlock& block : blocks) {
        for (Lane<R> lane{0}; lane.i < block.count; lane.i += width_of<R>) {
            const Ends<R> ends(nodes, block, lane);
            const R growth = ends.growing(), cap = lane(block.rest) * (2 * most_recovery);
            const R over = growth + min((ends.excess - lane(block.most_excess)) * recovery, cap);
            const R under = growth + max((ends.excess - lane(block.least_excess)) * recovery, -cap);
            if (!any(max(over, -under) > R(0.0F))) continue;
            const R pull = ends.pull_for(max(over, R(0.0F)) + min(under, R(0.0F)), growth);
            ends.pull(nodes, block, lane, clamp(pull, R(1.0F)));
        }
    }
}

// The inside-out guard: signed area >= least. Each corner moves along the area's gradient, the opposite edge's normal.
template <class R>
void cells(const NodeArrays& arrays, std::span<CellBlock> blocks, float most_recovery) {
    const NodeArrays nodes = arrays;
    for (CellBlock& block : blocks) {
        const bool row = block.in_a_row;
        for (Lane<R> lane{0}; lane.i < block.count; lane.i += width_of<R>) {
            const XY<R> moved_a = lane.read(nodes.moved, block.a, row);
            const XY<R> ab =
                XY<R>{lane(block.ab_x), lane(block.ab_y)} + (lane.read(nodes.moved, block.b, row) - moved_a);
            const XY<R> ac =
                XY<R>{lane(block.ac_x), lane(block.ac_y)} + (lane.read(nodes.moved, block.c, row) - moved_a);
            const XY<R> step_a = lane.read(nodes.step, block.a, row), step_b = lane.read(nodes.step, block.b, row);
            const XY<R> step_c = lane.read(nodes.step, block.c, row);
            const R growth = cross(step_b - step_a, ac + (step_c - step_a)) + cross(ab, step_c - step_a);
            const R short_by = (lane(block.least) - cross(ab, ac)) * recovery;
            if (!any(short_by > growth)) continue;

            const R lacking = max(min(short_by, sqrt(dot(ab, ab) + dot(ac, ac)) * most_recovery) - growth, R(0.0F));
            const XY<R> by_a = perp(ac - ab), by_b = perp(ac) * -1.0F, by_c = perp(ab);
            const R wa = lane(block.wa), wb = lane(block.wb), wc = lane(block.wc);
            const R push = lacking / (wa * dot(by_a, by_a) + wb * dot(by_b, by_b) + wc * dot(by_c, by_c) + tiny);
            lane.write(nodes.step, block.a, step_a + by_a * (push * wa), row);
            lane.write(nodes.step, block.b, step_b + by_b * (push * wb), row);
            lane.write(nodes.step, block.c, step_c + by_c * (push * wc), row);
        }
    }
}
