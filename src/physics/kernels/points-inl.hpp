// Kernels over a range of nodes. Where x and y are treated alike, the arrays are read as plain runs of floats.

HWY_INLINE float* flat(Vec2f* array) { return &array->x; }
HWY_INLINE const float* flat(const Vec2f* array) { return &array->x; }

// Verlet: takes what the contacts did into the step, takes the step, and begins the next with gravity.
// The energy lost is each impulse after `free_step`, times the mean of the velocities before and after it.
template <class R>
Advanced advance(const NodeArrays& arrays, Node first, Node end) {
    using M = Memory<R>;
    constexpr int parts = lanes / width_of<R>;
    const NodeArrays nodes = arrays;
    R lost[parts], fastest = 0.0F;
    for (R& sum : lost) sum = 0.0F;
    for (std::size_t group = 2 * std::size_t{first}; group < 2 * std::size_t{end}; group += lanes) {
        for (int part = 0; part < parts; ++part) {
            const std::size_t i = group + static_cast<std::size_t>(part * width_of<R>);
            const R moved = M::load(flat(nodes.moved) + i), planned = M::load(flat(nodes.step) + i);
            const R step = planned + (M::load(flat(nodes.ahead) + i) - (moved + planned * (1 / recovery))) * recovery;
            const R impulse = (M::load(flat(nodes.free_step) + i) - step) * M::load(flat(nodes.free_mass) + i);
            lost[part] = lost[part] + impulse * (M::load(flat(nodes.last_step) + i) + step);
            fastest = max(fastest, abs(step));
            M::store(moved + step, flat(nodes.moved) + i);
            M::store(step, flat(nodes.last_step) + i);
            M::store(step + M::load(flat(nodes.fall) + i), flat(nodes.step) + i);
        }
    }
    Lanes<float> sums, speeds{};
    for (int part = 0; part < parts; ++part) M::store(lost[part], &sums[part * width_of<R>]);
    M::store(fastest, speeds.data());
    Advanced result{0, 0};
    for (int i = 0; i < lanes; ++i) result = {result.lost + sums[i], max(result.fastest, speeds[i])};
    return result;
}

// dv/dt = -(linear + quadratic |v|) v, by the trapezoid rule; leaning to the implicit one as the drag gets heavy.
template <class R>
void drag(const NodeArrays& nodes, Node first, Node end, float linear, float quadratic) {
    using M = Memory<R>;
    for (Node lane = first; lane < end; lane += width_of<R>) {
        const Node i = lane / lanes * lanes + place_in_row(static_cast<int>(lane % lanes));
        const XY<R> step = M::load(nodes.step + i), last = M::load(nodes.last_step + i);
        const R last_rate = min(sqrt(dot(last, last)) * quadratic + linear, R(1.0F));
        const XY<R> mean = (step + last - last * last_rate) * 0.5F;
        const R rate = sqrt(dot(mean, mean)) * quadratic + linear;
        const R old_share = R(0.5F) / (rate + 1.0F);
        const XY<R> felt = step + (last - step) * old_share;
        M::store(step - felt * (rate / (rate * (R(1.0F) - old_share) + 1.0F)), nodes.step + i);
    }
}

// A contact is linear in its points, so closing its gap here leaves (1 - recovery) of the gap at the substep's start.
template <class R>
void look_ahead(const NodeArrays& arrays, Node first, Node end) {
    using M = Memory<R>;
    const NodeArrays nodes = arrays;
    for (std::size_t i = 2 * std::size_t{first}; i < 2 * std::size_t{end}; i += width_of<R>) {
        M::store(M::load(flat(nodes.moved) + i) + M::load(flat(nodes.step) + i) * (1 / recovery),
                 flat(nodes.ahead) + i);
    }
}
