// All the forces within a ring of equal masses on springs, such as a springy triangle or a blob, in one pass: Hooke's
// law along each edge, pressure on it, and `settle`. The equations are those of springs(), press() and Settle.
// N is the number of points, or 0 for any up to most_ring_points.
template <class R, int N>
struct Ring {
    static constexpr int capacity = N > 0 ? N : most_ring_points;

    // True if it has come near enough to a least length or area for its guards to be needed.
    static HWY_INLINE bool run(const NodeArrays& nodes, const RingBlock& block, Rows<R> body, const Lanes<float>* rests,
                               float kick) {
        const int points = N > 0 ? N : block.points;
        const auto for_points = [&](auto visit) INLINED {
            if constexpr (N > 0) return each<N>(visit);
            for (int k = 0; k < points; ++k) visit(k);
        };
        const auto after = [&](int k) INLINED { return k + 1 < points ? k + 1 : 0; };

        std::array<XY<R>, capacity> at, velocity;
        const XY<R> first_moved = body(nodes.moved, 0), first_step = body(nodes.last_step, 0);
        XY<R> centre{0.0F, 0.0F}, drift = centre;
        R moment = 0.0F, inertia = tiny;
        for_points([&](int k) INLINED {
            at[k] = body.arm(nodes, k, first_moved);
            velocity[k] = body(nodes.last_step, k) - first_step;
            centre = centre + at[k];
            drift = drift + velocity[k];
            moment = moment + cross(at[k], velocity[k]);
            inertia = inertia + dot(at[k], at[k]);
        });
        const XY<R> mean_at = centre * (1.0F / static_cast<float>(points));
        const R spin = (moment - cross(mean_at, drift)) / (inertia - dot(mean_at, centre));
        drift = drift * (1.0F / static_cast<float>(points)) - perp(mean_at) * spin;

        R twice_area = 0.0F, push = 0.0F;
        if constexpr (N != 3) {
            for_points([&](int k) INLINED { twice_area = twice_area + cross(at[k], at[after(k)]); });
            push = (body.lane(block.rest_area) - twice_area * 0.5F) * body.lane(block.bulk) * (kick / 2);
        }
        const R stiffness = body.lane(block.stiffness) * kick, settle = body.lane(block.settle);
        const auto pull_of = [&](int k) INLINED {
            const XY<R> edge = at[after(k)] - at[k];
            const R length = sqrt(dot(edge, edge)) + tiny;
            return edge * (stiffness * (length - body.lane(rests[k])) / length);
        };

        std::array<XY<R>, capacity> ahead;
        const XY<R> last_pull = pull_of(points - 1);
        XY<R> pull_before = last_pull;
        for_points([&](int k) INLINED {
            const XY<R> pull = k + 1 < points ? pull_of(k) : last_pull;
            XY<R> step = body(nodes.step, k) + (pull - pull_before);
            if constexpr (N != 3) step = step + perp(at[k > 0 ? k - 1 : points - 1] - at[after(k)]) * push;
            body.set(nodes.free_step, k, step);
            step = step - (velocity[k] - drift - perp(at[k]) * spin) * settle;
            body.set(nodes.step, k, step);
            ahead[k] = at[k] + step * (1 / recovery);
            pull_before = pull;
        });

        R edges = huge, across = huge;
        for_points([&](int k) INLINED {
            const XY<R> edge = ahead[after(k)] - ahead[k], chord = ahead[after(after(k))] - ahead[k];
            edges = min(edges, dot(edge, edge));
            if constexpr (N != 3) across = min(across, dot(chord, chord));
        });
        if constexpr (N == 3) across = cross(ahead[1] - ahead[0], ahead[2] - ahead[0]) * body.lane(block.rest_area);
        return any(either(body.lane(block.wary_edge) > edges, body.lane(block.wary_across) > across));
    }
};

template <class R>
void rings(const NodeArrays& arrays, std::span<const RingBlock> blocks, const Lanes<float>* rests, float kick,
           std::uint8_t* wary) {
    const NodeArrays nodes = arrays;
    for (const RingBlock& block : blocks) {
        bool squashed = false;
        for (int i = 0; i < lanes; i += width_of<R>) {
            const Rows<R> body{{i}, lanes, block.first};
            squashed |= block.points == 3 ? Ring<R, 3>::run(nodes, block, body, rests, kick)
                                          : Ring<R, 0>::run(nodes, block, body, rests, kick);
        }
        *wary++ = squashed;
        rests += block.points;
    }
}
