// Kernels that work out what the model is told at the end of a frame.

// Velocities are the mean of the steps on either side. An impact comes later than this instant, so it is left out.
// Returns twice the energy that the substep under way has lost by this instant.
template <class R>
float point_rates(const NodeArrays& arrays, Node first, Node end, float per_h, float kick, Rates rates) {
    using M = Memory<R>;
    const NodeArrays nodes = arrays;
    LaneSum<R> lost;
    for_floats<R>(first, end, [&](std::size_t i, int part) INLINED {
        const std::size_t own = i - 2 * std::size_t{first};
        const R last = M::load(flat(nodes.last_step) + i),
                step = solved_step<R>(nodes, i) - M::load(flat(nodes.jolt) + i);
        // Adding zero turns -0 into 0, the one thing in which vector widths can differ.
        const R velocity = (last + step) * (per_h / 2) + 0.0F,
                lag = (step - M::load(flat(nodes.free_step) + i)) * (per_h / 2);
        M::store(velocity, flat(rates.velocity) + own);
        M::store((step - last) * (per_h * per_h / kick) + 0.0F, flat(rates.acceleration) + own);
        M::store(lag, flat(rates.lag) + own);
        lost.add(part, -(M::load(flat(nodes.free_mass) + i) * lag * (last * per_h + velocity)));
    });
    return lost.total();
}

// The sums of update_motion(), for the bodies of one pack.
template <class R>
HWY_INLINE void sum_motion(const NodeArrays& nodes, Rows<R> body, Rows<R> own, int points, const Vec2f* velocities,
                           MotionBlock& sums) {
    const XY<R> origin = body(nodes.arm, 0) + body(nodes.moved, 0), zero{0.0F, 0.0F};
    XY<R> low = zero, high = zero, pivot = zero, velocity = zero, fit = zero;
    for (int k = 0; k < points; ++k) {
        const XY<R> at = body.arm(nodes, k, origin);
        const R share = body(nodes.weights, k).x;
        low = {min(low.x, at.x), min(low.y, at.y)};
        high = {max(high.x, at.x), max(high.y, at.y)};
        pivot = pivot + at * share;
        velocity = velocity + own(velocities, k) * share;
    }
    R fastest = 0.0F, moment = 0.0F, inertia = 0.0F;
    for (int k = 0; k < points; ++k) {
        const XY<R> arm = body.arm(nodes, k, origin) - pivot, rest = body(nodes.rest_arm, k),
                    relative = own(velocities, k) - velocity;
        const R mass = body(nodes.weights, k).y;
        fit = fit + XY<R>{dot(rest, arm), cross(rest, arm)} * mass;
        fastest = max(fastest, dot(relative, relative));
        moment = moment + mass * cross(arm, relative);
        inertia = inertia + mass * dot(arm, arm);
    }
    const auto set = [&](Lanes<Vec2f>& field, XY<R> value)
                         INLINED { Memory<R>::store(value, &field[place_in_row(body.lane.i)]); };
    const R size = sqrt(dot(fit, fit));
    set(sums.low, low);
    set(sums.high, high);
    set(sums.pivot, pivot);
    set(sums.velocity, velocity);
    set(sums.turn, choose(size > R(1e-18F), XY<R>{fit.x / size, fit.y / size}, zero));
    set(sums.spread_and_spin, {sqrt(fastest), moment / (inertia + tiny)});
}

template <class R>
void body_motion(const NodeArrays& nodes, Node first, int width, int points, const Vec2f* velocities,
                 MotionBlock& sums) {
    if (width == 1) return sum_motion<float>(nodes, {{0}, 1, first}, {{0}, 1, 0}, points, velocities, sums);
    for (int i = 0; i < lanes; i += width_of<R>)
        sum_motion<R>(nodes, {{i}, lanes, first}, {{i}, lanes, 0}, points, velocities, sums);
}
