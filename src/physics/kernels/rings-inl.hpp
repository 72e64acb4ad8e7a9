// All the forces within a ring of equal masses on springs, in one pass: Hooke's law along each edge, pressure on it,
// and `settle`. The equations are those of springs(), press() and Settle. Pushing a ring returns true if it has come
// near enough to a least length or area for its guards to be needed.

// What a spring adds to the step of the end that `edge` starts from.
template <class R>
HWY_INLINE XY<R> pull_along(XY<R> edge, R rest, R stiffness) {
    const R length = sqrt(dot(edge, edge)) + tiny;
    return edge * (stiffness * (length - rest) / length);
}

// Sets a point's step, and returns it.
template <class R>
HWY_INLINE XY<R> push_point(const NodeArrays& nodes, Rows<R> body, int point, XY<R> push, XY<R> settling) {
    const XY<R> free_step = body(nodes.step, point) + push, step = free_step - settling;
    body.set(nodes.free_step, point, free_step);
    body.set(nodes.step, point, step);
    return step;
}

// A triangle has no pressure, and its sums have closed forms. With velocities taken from corner a's,
//     spin = ((ab - bc) x v_b + (ac + bc) x v_c) / (ab^2 + bc^2 + ac^2).
template <class R>
struct Triangle {
    XY<R> ab, ac, pull_ab, pull_bc, pull_ac, settling_a, settling_b;

    HWY_INLINE void weigh(const NodeArrays& nodes, const RingBlock& block, Rows<R> body, const Lanes<float>* rests,
                          float kick) {
        const auto from_a = [&](const Vec2f* array, int k) INLINED { return body(array, k) - body(array, 0); };
        ab = from_a(nodes.arm, 1) + from_a(nodes.moved, 1);
        ac = from_a(nodes.arm, 2) + from_a(nodes.moved, 2);
        const XY<R> bc = ac - ab;
        const R stiffness = body.lane(block.stiffness) * kick, settle = body.lane(block.settle);
        pull_ab = pull_along(ab, body.lane(rests[0]), stiffness);
        pull_bc = pull_along(bc, body.lane(rests[1]), stiffness);
        pull_ac = pull_along(ac, body.lane(rests[2]), stiffness);

        const XY<R> v_b = from_a(nodes.last_step, 1), v_c = from_a(nodes.last_step, 2);
        const R spin = (cross(ab - bc, v_b) + cross(ac + bc, v_c)) / (dot(ab, ab) + dot(bc, bc) + dot(ac, ac) + tiny);
        settling_a = (perp(ab + ac) * spin - (v_b + v_c)) * (settle * (1.0F / 3));
        settling_b = settling_a + (v_b - perp(ab) * spin) * settle;
    }

    HWY_INLINE bool push(const NodeArrays& nodes, const RingBlock& block, Rows<R> body) const {
        const XY<R> step_a = push_point(nodes, body, 0, pull_ab + pull_ac, settling_a),
                    step_b = push_point(nodes, body, 1, pull_bc - pull_ab, settling_b),
                    step_c = push_point(nodes, body, 2, -(pull_bc + pull_ac), -(settling_a + settling_b));

        const XY<R> next_ab = ab + (step_b - step_a) * (1 / recovery),
                    next_ac = ac + (step_c - step_a) * (1 / recovery), next_bc = next_ac - next_ab;
        const R shortest = min(min(dot(next_ab, next_ab), dot(next_ac, next_ac)), dot(next_bc, next_bc));
        const R area = cross(next_ab, next_ac) * body.lane(block.rest_area);
        return any(either(body.lane(block.wary_edge) > shortest, body.lane(block.wary_across) > area));
    }
};

template <class R>
HWY_INLINE bool push_blob(const NodeArrays& nodes, const RingBlock& block, Rows<R> body, const Lanes<float>* rests,
                          float kick) {
    const int points = block.points;
    const auto after = [&](int k) INLINED { return k + 1 < points ? k + 1 : 0; };

    std::array<XY<R>, most_ring_points> at, velocity;
    const XY<R> first_moved = body(nodes.moved, 0), first_step = body(nodes.last_step, 0);
    XY<R> centre{0.0F, 0.0F}, drift = centre;
    R moment = 0.0F, inertia = tiny;
    for (int k = 0; k < points; ++k) {
        at[k] = body.arm(nodes, k, first_moved);
        velocity[k] = body(nodes.last_step, k) - first_step;
        centre = centre + at[k];
        drift = drift + velocity[k];
        moment = moment + cross(at[k], velocity[k]);
        inertia = inertia + dot(at[k], at[k]);
    }
    const XY<R> mean_at = centre * (1.0F / static_cast<float>(points));
    const R spin = (moment - cross(mean_at, drift)) / (inertia - dot(mean_at, centre));
    drift = drift * (1.0F / static_cast<float>(points)) - perp(mean_at) * spin;

    R twice_area = 0.0F;
    for (int k = 0; k < points; ++k) twice_area = twice_area + cross(at[k], at[after(k)]);
    const R pressure = (body.lane(block.rest_area) - twice_area * 0.5F) * body.lane(block.bulk) * (kick / 2);
    const R stiffness = body.lane(block.stiffness) * kick, settle = body.lane(block.settle);
    const auto pull_of = [&](int k)
                             INLINED { return pull_along(at[after(k)] - at[k], body.lane(rests[k]), stiffness); };

    std::array<XY<R>, most_ring_points> ahead;
    const XY<R> last_pull = pull_of(points - 1);
    XY<R> pull_before = last_pull;
    for (int k = 0; k < points; ++k) {
        const XY<R> pull = k + 1 < points ? pull_of(k) : last_pull;
        const XY<R> push = pull - pull_before + perp(at[k > 0 ? k - 1 : points - 1] - at[after(k)]) * pressure;
        const XY<R> step = push_point(nodes, body, k, push, (velocity[k] - drift - perp(at[k]) * spin) * settle);
        ahead[k] = at[k] + step * (1 / recovery);
        pull_before = pull;
    }

    R edges = huge, across = huge;
    for (int k = 0; k < points; ++k) {
        const XY<R> edge = ahead[after(k)] - ahead[k], chord = ahead[after(after(k))] - ahead[k];
        edges = min(edges, dot(edge, edge));
        across = min(across, dot(chord, chord));
    }
    return any(either(body.lane(block.wary_edge) > edges, body.lane(block.wary_across) > across));
}

template <class R>
void rings(const NodeArrays& arrays, std::span<const RingBlock> blocks, const Lanes<float>* rests, float kick,
           std::uint8_t* wary) {
    const NodeArrays nodes = arrays;
    for (const RingBlock& block : blocks) {
        bool squashed = false;
        const auto rows = [&](Lane<R> lane) INLINED { return Rows<R>{lane, lanes, block.first}; };
        if (block.points == 3) {
            std::array<Triangle<R>, parts_of<R>> triangles;
            for_parts<R>(
                lanes, [&](Lane<R> lane, int k) INLINED { triangles[k].weigh(nodes, block, rows(lane), rests, kick); });
            for_parts<R>(lanes,
                         [&](Lane<R> lane, int k) INLINED { squashed |= triangles[k].push(nodes, block, rows(lane)); });
        } else {
            for_parts<R>(lanes, [&](Lane<R> lane, int)
                                    INLINED { squashed |= push_blob(nodes, block, rows(lane), rests, kick); });
        }
        *wary++ = squashed;
        rests += block.points;
    }
}
