// Jakobsen's edge correction. The vertex and both ends of the edge move, in the shares
//     w_vertex : (1 - t) w_a : t w_b,   over   w_vertex + (1 - t)^2 w_a + t^2 w_b,
// which closes the overlap exactly and keeps momentum. Friction takes back the slip since the contact last stuck,
// up to the coefficient times the push. `excuse` is the share of the overlap found at detection that may remain.
// The sliding coefficient takes over only past `creep` a substep, so that a load can shift between contacts.
template <class R>
void contacts(const NodeArrays& nodes, std::span<ContactBlock> blocks, float excuse, float creep) {
    Vec2f* const ahead = nodes.ahead;
    for (ContactBlock& block : blocks) {
        std::array<XY<R>, parts_of<R>> vertex, a, b, correction;
        for_parts<R>(block.count, [&](Lane<R> lane, int k) INLINED {
            vertex[k] = lane.read(ahead, block.vertex);
            a[k] = lane.read(ahead, block.a);
            b[k] = lane.read(ahead, block.b);
            const XY<R> normal{lane(block.normal_x), lane(block.normal_y)};
            const XY<R> away = (vertex[k] - a[k]) - (b[k] - a[k]) * lane(block.t);

            const R push = max(lane(block.excused) * -excuse - lane(block.gap) - dot(normal, away), R(0.0F));
            const R unslid = cross(away, normal), unslip = unslid - lane(block.slip);
            const R grip = lane(block.static_friction) * push;
            const R rub = clamp(unslip, choose(abs(unslip) > grip + creep, lane(block.friction) * push, grip));
            lane.set(block.slip, choose(abs(unslip) > grip, unslid - rub, lane(block.slip)));
            lane.set(block.pushed, lane(block.pushed) + push);
            lane.set(block.rubbed, lane(block.rubbed) + rub);
            correction[k] = rotated(XY<R>{push, rub}, normal);
        });
        for_parts<R>(block.count, [&](Lane<R> lane, int k) INLINED {
            lane.write(ahead, block.vertex, vertex[k] + correction[k] * lane(block.vertex_share));
            lane.write(ahead, block.a, a[k] - correction[k] * lane(block.a_share));
            lane.write(ahead, block.b, b[k] - correction[k] * lane(block.b_share));
        });
    }
}

// Where the vertex is, from its place on the edge.
template <class R>
HWY_INLINE XY<R> apart(const ContactBlock& block, Lane<R> lane, const Vec2f* array) {
    const XY<R> a = lane.read(array, block.a);
    return (lane.read(array, block.vertex) - a) - (lane.read(array, block.b) - a) * lane(block.t);
}

// Each contact takes the slip and depth of the grip on its vertex whose normal is most like its own.
template <class R>
unsigned inherit_grips(std::span<const GripLayer> layers, const ContactBlock& block, Opening& opening) {
    constexpr float nearly_touching = 1e-3F;  // m: further off, a contact has nothing to inherit
    unsigned orphans = 0;
    for (Lane<R> lane{0}; lane.i < lanes; lane.i += width_of<R>) {
        const XY<R> normal{lane(block.normal_x), lane(block.normal_y)};
        R likeness = choose(R(nearly_touching) > lane(opening.gap), R(least_likeness), R(huge));
        XY<R> hold{0.0F, 0.0F};
        for (std::size_t k = 0; k < layers.size(); ++k) {
            const XY<R> held = lane.read(layers[k].normal, block.vertex);
            if (k > 1 && !any(dot(held, held) > R(0.0F))) break;
            const R alike = dot(held, normal);
            hold = choose(alike > likeness, lane.read(layers[k].hold, block.vertex), hold);
            likeness = max(alike, likeness);
        }
        lane.set(opening.slip, hold.x);
        lane.set(opening.depth, hold.y);
        orphans |= (bits(R(0.0F) > lane(opening.gap)) & ~bits(likeness > R(least_likeness))) << lane.i;
    }
    return orphans;
}

// Works out the shares, and counts gap and slip from the anchors. Of an overlap that is already there, only the depth
// that its load had pressed it to pushes back at once, and up to `most_excused` more leaves slowly.
template <class R>
void open_contacts(const NodeArrays& nodes, ContactBlock& block, Opening& opening, float most_excused, float fast) {
    opening.fast = 0;
    opening.has_excess = false;
    for (Lane<R> lane{0}; lane.i < lanes; lane.i += width_of<R>) {
        const R t = lane(block.t);
        const R of_vertex = lane.read(nodes.mobility, block.vertex).x;
        const R of_a = lane.read(nodes.mobility, block.a).x * (R(1.0F) - t),
                of_b = lane.read(nodes.mobility, block.b).x * t;
        const R total = of_vertex + of_a * (R(1.0F) - t) + of_b * t, per_total = R(1.0F) / (total + tiny);
        lane.set(block.vertex_share, of_vertex * per_total);
        lane.set(block.a_share, of_a * per_total);
        lane.set(block.b_share, of_b * per_total);

        const XY<R> normal{lane(block.normal_x), lane(block.normal_y)}, moved = apart(block, lane, nodes.moved);
        const R gap = choose(total > R(0.0F), lane(opening.gap), R(huge));
        const R overlap = max(-gap - max(lane(opening.depth), R(0.0F)), R(0.0F)),
                excused = min(overlap, R(most_excused));
        lane.set(block.excused, excused);
        lane.set(block.gap, gap + (overlap - excused) - dot(normal, moved));
        lane.set(block.slip, lane(opening.slip) - cross(normal, moved));
        lane.set(block.pushed, 0.0F);
        lane.set(block.rubbed, 0.0F);
        lane.set(opening.excess, overlap - excused);
        opening.has_excess |= any(overlap > excused);
        const R approach = -dot(normal, apart(block, lane, nodes.last_step));
        lane.set(opening.approach, approach);
        opening.fast |= bits(approach > R(fast)) << lane.i;
    }
}

template <class R>
unsigned close_contacts(const Vec2f* moved, const ContactBlock& block, float excuse, Closing& closing) {
    unsigned loaded = 0;
    for (Lane<R> lane{0}; lane.i < block.count; lane.i += width_of<R>) {
        const XY<R> normal{lane(block.normal_x), lane(block.normal_y)}, shift = apart(block, lane, moved);
        lane.set(closing.slip, lane(block.slip) + cross(normal, shift));
        lane.set(closing.depth, -(lane(block.gap) + lane(block.excused) * excuse + dot(normal, shift)));
        loaded |= bits(lane(block.pushed) > R(0.0F)) << lane.i;
    }
    return loaded;
}
