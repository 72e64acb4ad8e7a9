// Jakobsen's edge correction. The vertex and both ends of the edge move, in the shares
//     w_vertex : (1 - t) w_a : t w_b,   over   w_vertex + (1 - t)^2 w_a + t^2 w_b,
// which closes the overlap exactly and keeps momentum. Friction takes back the slip since the contact last stuck,
// up to the coefficient times the push. `excuse` is the share of the overlap found at detection that may remain.
// The sliding coefficient takes over only past `creep` a substep, so that a load can shift between contacts.
template <class R>
void contacts(const NodeArrays& nodes, std::span<ContactBlock> blocks, float excuse, float creep) {
    Vec2f* const ahead = nodes.ahead;
    for (ContactBlock& block : blocks) {
        for (Lane<R> lane{0}; lane.i < block.count; lane.i += width_of<R>) {
            const XY<R> vertex = lane.read(ahead, block.vertex), a = lane.read(ahead, block.a),
                        b = lane.read(ahead, block.b);
            const XY<R> normal{lane(block.normal_x), lane(block.normal_y)};
            const XY<R> apart = (vertex - a) - (b - a) * lane(block.t);

            const R gap = lane(block.gap) + lane(block.excused) * excuse + dot(normal, apart);
            const R push = max(-gap, R(0.0F));
            const R slid = cross(normal, apart), slip = lane(block.slip) + slid;
            const R grip = lane(block.static_friction) * push;
            const R rub = clamp(-slip, choose(abs(slip) > grip + creep, lane(block.friction) * push, grip));
            lane.set(block.slip, choose(abs(slip) > grip, -(slid + rub), lane(block.slip)));
            if (!any(push > R(0.0F))) continue;

            lane.set(block.pushed, lane(block.pushed) + push);
            lane.set(block.rubbed, lane(block.rubbed) + rub);
            const XY<R> correction = rotated(XY<R>{push, rub}, normal);
            lane.write(ahead, block.vertex, vertex + correction * lane(block.vertex_share));
            lane.write(ahead, block.a, a - correction * lane(block.a_share));
            lane.write(ahead, block.b, b - correction * lane(block.b_share));
        }
    }
}
