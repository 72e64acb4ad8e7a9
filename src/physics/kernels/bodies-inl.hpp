// Kernels over whole bodies, one to a lane. Sums are of differences from the first point, so that a body in straight
// flight gets exactly no correction, and no rounding error builds up into a force.

// The points of bodies that lie side by side.
template <class R>
struct Rows {
    Lane<R> lane;
    int width;
    std::size_t first;

    HWY_INLINE std::size_t node(int point) const {
        return first + static_cast<std::size_t>(point * width) + place_in_row(lane.i);
    }
    HWY_INLINE XY<R> operator()(const Vec2f* array, int point) const { return Memory<R>::load(array + node(point)); }
    HWY_INLINE void set(Vec2f* array, int point, XY<R> value) const { Memory<R>::store(value, array + node(point)); }
    // Where a point is, from its body's pivot at the last rebase, less `origin`.
    HWY_INLINE XY<R> arm(const NodeArrays& nodes, int point, XY<R> origin) const {
        return (*this)(nodes.arm, point) + ((*this)(nodes.moved, point) - origin);
    }
};

template <class R>
struct Packed : Rows<R> {
    const Pack& pack;
};

// Runs Stage<R> on each full pack, and Stage<float> on each body that is alone.
template <template <class> class Stage, class R, class... Arguments>
HWY_INLINE void for_packs(const NodeArrays& arrays, std::span<const Pack> packs, Arguments... arguments) {
    const NodeArrays nodes = arrays;
    for (const Pack& pack : packs) {
        if (pack.width == 1) {
            Stage<float>::run(nodes, {{{0}, 1, pack.first}, pack}, arguments...);
        } else {
            for (int i = 0; i < lanes; i += width_of<R>)
                Stage<R>::run(nodes, {{{i}, lanes, pack.first}, pack}, arguments...);
        }
    }
}

// How far the pivot is from the first point, in `array`.
template <class R>
HWY_INLINE XY<R> pivot_offset(const NodeArrays& nodes, Packed<R> body, const Vec2f* array, int points) {
    const XY<R> first = body(array, 0);
    XY<R> sum{0.0F, 0.0F};
    for (int k = 1; k < points; ++k) sum = sum + (body(array, k) - first) * body(nodes.weights, k).x;
    return sum;
}

template <class R>
struct BodyForces {
    static HWY_INLINE void run(const NodeArrays& nodes, Packed<R> body, const int* outlines, float kick) {
        if (body.pack.pressurised) press(nodes, body, outlines + body.pack.outline_first, kick);
        if (body.pack.keeps_shape) match_shape(nodes, body, kick);
    }

    // F = p * gradient of the area, with p = bulk * (rest area - area) / rest area.
    static HWY_INLINE void press(const NodeArrays& nodes, Packed<R> body, const int* outline, float kick) {
        const int size = static_cast<int>(body.pack.outline_size);
        const XY<R> origin = body(nodes.moved, 0);
        XY<R> before = body.arm(nodes, outline[size - 1], origin);
        R twice_area = 0.0F;
        for (int k = 0; k < size; ++k) {
            const XY<R> here = body.arm(nodes, outline[k], origin);
            twice_area = twice_area + cross(before, here);
            before = here;
        }
        const R push = (body.lane(body.pack.rest_area) - twice_area * 0.5F) * body.lane(body.pack.bulk) * (kick / 2);
        XY<R> here = body.arm(nodes, outline[0], origin);
        for (int k = 0; k < size; ++k) {
            const XY<R> after = body.arm(nodes, outline[k + 1 < size ? k + 1 : 0], origin);
            const XY<R> change = perp(before - after) * (push * body(nodes.mobility, outline[k]).x);
            body.set(nodes.step, outline[k], body(nodes.step, outline[k]) + change);
            before = here;
            here = after;
        }
    }

    // a = k / M * (goal - place), toward the rest shape's best fit (Mueller and others, 2005).
    static HWY_INLINE void match_shape(const NodeArrays& nodes, Packed<R> body, float kick) {
        const int points = body.pack.points;
        const XY<R> pivot = body(nodes.moved, 0) + pivot_offset(nodes, body, nodes.moved, points);
        XY<R> fit{1e-18F, 0.0F}, bias{0.0F, 0.0F};
        for (int k = 0; k < points; ++k) {
            const XY<R> rest = body(nodes.rest_arm, k), now = body.arm(nodes, k, pivot);
            fit = fit + XY<R>{dot(rest, now), cross(rest, now)} * body(nodes.weights, k).y;
        }
        const XY<R> turn = fit * (R(1.0F) / sqrt(dot(fit, fit)));
        for (int k = 0; k < points; ++k) {
            bias =
                bias + (rotated(body(nodes.rest_arm, k), turn) - body.arm(nodes, k, pivot)) * body(nodes.weights, k).x;
        }
        const R gain = body.lane(body.pack.shape) * kick;
        for (int k = 0; k < points; ++k) {
            const XY<R> to_goal = rotated(body(nodes.rest_arm, k), turn) - body.arm(nodes, k, pivot) - bias;
            const R share = body(nodes.mobility, k).y * gain;
            body.set(nodes.step, k, body(nodes.step, k) + to_goal * share);
        }
    }
};

// Takes a share off each point's velocity, as seen from the rigid motion with the same momentum and angular momentum.
// It goes by the last step: the next still lacks the contacts' part, so a body at rest would seem to be moving.
template <class R>
struct Settle {
    static HWY_INLINE void run(const NodeArrays& nodes, Packed<R> body) {
        if (!body.pack.settles) return;
        body.pack.points == 3 ? solve(nodes, body, 3) : solve(nodes, body, body.pack.points);
    }

    static HWY_INLINE void solve(const NodeArrays& nodes, Packed<R> body, int points) {
        const XY<R> pivot = body(nodes.moved, 0) + pivot_offset(nodes, body, nodes.moved, points);
        const XY<R> first_step = body(nodes.last_step, 0), drift = pivot_offset(nodes, body, nodes.last_step, points);
        R moment = 0.0F, inertia = tiny;
        for (int k = 0; k < points; ++k) {
            const XY<R> arm = body.arm(nodes, k, pivot);
            const R mass = body(nodes.weights, k).y;
            moment = moment + mass * cross(arm, body(nodes.last_step, k) - first_step - drift);
            inertia = inertia + mass * dot(arm, arm);
        }
        const R spin = choose(body.lane(body.pack.inverse_inertia) > R(0.0F), moment / inertia, R(0.0F));
        for (int k = 0; k < points; ++k) {
            const XY<R> wobble = body(nodes.last_step, k) - first_step - drift - perp(body.arm(nodes, k, pivot)) * spin;
            const R share = body(nodes.mobility, k).y * body.lane(body.pack.settle);
            body.set(nodes.step, k, body(nodes.step, k) - wobble * share);
        }
    }
};

// SHAKE for all of a braced body's joints at once. Their pulls can change neither momentum nor angular momentum, so
// the body takes the one rigid step that keeps both:  sin(turn) = sum of m arm x step / I.
// A rigid body's anchors are its rest shape. Turns are complex numbers less 1, which keeps small ones exact.
template <class R>
struct Rigid {
    static HWY_INLINE void run(const NodeArrays& nodes, Packed<R> body) {
        if (!body.pack.rigid) return;
        body.pack.points == 3 ? solve(nodes, body, 3) : solve(nodes, body, body.pack.points);
    }

    static HWY_INLINE void solve(const NodeArrays& nodes, Packed<R> body, int points) {
        const XY<R> first_moved = body(nodes.moved, 0), first_step = body(nodes.step, 0), zero{0.0F, 0.0F};
        XY<R> pivot = zero, drift = zero, fit = zero, swing = zero;
        for (int k = 1; k < points; ++k) {
            const XY<R> weights = body(nodes.weights, k), lever = body(nodes.arm, k) * weights.y;
            const XY<R> moved = body(nodes.moved, k) - first_moved, step = body(nodes.step, k) - first_step;
            pivot = pivot + moved * weights.x;
            drift = drift + step * weights.x;
            fit = fit + XY<R>{dot(lever, moved), cross(lever, moved)};
            swing = swing + XY<R>{dot(lever, step), cross(lever, step)};
        }
        // About a pin, the levers do not add up to nothing.
        const XY<R> lean{body.lane(body.pack.lean_x), body.lane(body.pack.lean_y)};
        const R inverse_inertia = body.lane(body.pack.inverse_inertia);
        fit = (fit - XY<R>{dot(lean, pivot), cross(lean, pivot)}) * inverse_inertia;
        swing = (swing - XY<R>{dot(lean, drift), cross(lean, drift)}) * inverse_inertia;

        // Series stand in for 1 / sqrt and the cosine. What they miss is an old error in the next substep.
        const R oversize = min(fit.x * 2.0F + dot(fit, fit), R(0.6F));
        const XY<R> turned = fit + XY<R>{fit.x + 1.0F, fit.y} * (oversize * (oversize * 0.375F - 0.5F));
        const XY<R> facing{turned.x + 1.0F, turned.y};
        const R sine = clamp(cross(facing, swing), R(0.7F)), square = sine * sine;
        const R versine = square * ((square * 0.0625F + 0.125F) * square + 0.5F);
        const XY<R> turning = rotated(facing, XY<R>{-versine, sine});

        // Each point takes the rigid step, and makes up a share of its distance from the rigid shape.
        const XY<R> common = drift + pivot * recovery, by_arm = turning + turned * recovery;
        for (int k = 0; k < points; ++k) {
            const XY<R> moved = body(nodes.moved, k) - first_moved;
            body.set(nodes.step, k, first_step + (common + rotated(body(nodes.arm, k), by_arm) - moved * recovery));
        }
    }
};

template <class R>
void body_forces(const NodeArrays& nodes, std::span<const Pack> packs, const int* outlines, float kick) {
    for_packs<BodyForces, R>(nodes, packs, outlines, kick);
}

template <class R>
void settle(const NodeArrays& nodes, std::span<const Pack> packs) {
    for_packs<Settle, R>(nodes, packs);
}

template <class R>
void rigid_bodies(const NodeArrays& nodes, std::span<const Pack> packs) {
    for_packs<Rigid, R>(nodes, packs);
}
