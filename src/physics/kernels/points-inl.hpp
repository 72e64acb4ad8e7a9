// Kernels over a range of nodes. Where x and y are treated alike, the arrays are read as plain runs of floats.

HWY_INLINE float* flat(Vec2f* array) { return &array->x; }
HWY_INLINE const float* flat(const Vec2f* array) { return &array->x; }

// Calls visit(i, part) for each R in the nodes' floats. `part` counts the Rs in each run of `lanes`.
template <class R, class Visit>
HWY_INLINE void for_floats(Node first, Node end, Visit visit) {
    for (std::size_t run = 2 * std::size_t{first}; run < 2 * std::size_t{end}; run += lanes)
        each<parts_of<R>>([&](int part) INLINED { visit(run + static_cast<std::size_t>(part * width_of<R>), part); });
}

// Calls visit(node, part) for each R of nodes, to be read as a row.
template <class R, class Visit>
HWY_INLINE void for_rows(Node first, Node end, Visit visit) {
    for (Node row = first; row < end; row += lanes)
        each<parts_of<R>>([&](int part) INLINED { visit(row + place_in_row(part * width_of<R>), part); });
}

// A sum that is kept by lane, so that every width adds in the same order.
template <class R>
struct LaneSum {
    std::array<R, parts_of<R>> parts;

    HWY_INLINE LaneSum() { parts.fill(0.0F); }
    HWY_INLINE void add(int part, R value) { parts[part] = parts[part] + value; }
    HWY_INLINE float total() const {
        Lanes<float> sums;
        for (int part = 0; part < parts_of<R>; ++part) Memory<R>::store(parts[part], &sums[part * width_of<R>]);
        for (int half = lanes / 2; half > 0; half /= 2) {
            for (int i = 0; i < half; ++i) sums[i] += sums[i + half];
        }
        return sums[0];
    }
};

// The step with what the contacts did to it.
template <class R>
HWY_INLINE R solved_step(const NodeArrays& nodes, std::size_t i) {
    using M = Memory<R>;
    const R planned = M::load(flat(nodes.step) + i);
    return planned +
           (M::load(flat(nodes.ahead) + i) - (M::load(flat(nodes.moved) + i) + planned * (1 / recovery))) * recovery;
}

// Verlet: takes what the contacts did into the step, takes the step, and begins the next with gravity.
// The energy lost is each impulse after `free_step`, times the mean of the velocities before and after it.
template <class R>
Advanced advance(const NodeArrays& arrays, Node first, Node end) {
    using M = Memory<R>;
    const NodeArrays nodes = arrays;
    LaneSum<R> lost;
    R fastest = 0.0F;
    for_floats<R>(first, end, [&](std::size_t i, int part) INLINED {
        const R step = solved_step<R>(nodes, i);
        const R impulse = (M::load(flat(nodes.free_step) + i) - step) * M::load(flat(nodes.free_mass) + i);
        lost.add(part, impulse * (M::load(flat(nodes.last_step) + i) + step));
        fastest = max(fastest, abs(step));
        M::store(M::load(flat(nodes.moved) + i) + step, flat(nodes.moved) + i);
        M::store(step, flat(nodes.last_step) + i);
        M::store(step + M::load(flat(nodes.fall) + i), flat(nodes.step) + i);
    });
    return {lost.total(), largest(fastest)};
}

// dv/dt = -(linear + quadratic |v|) v, by the trapezoid rule; leaning to the implicit one as the drag gets heavy.
template <class R>
void drag(const NodeArrays& nodes, Node first, Node end, float linear, float quadratic) {
    using M = Memory<R>;
    for_rows<R>(first, end, [&](Node i, int) INLINED {
        const XY<R> step = M::load(nodes.step + i), last = M::load(nodes.last_step + i);
        const R last_rate = min(sqrt(dot(last, last)) * quadratic + linear, R(1.0F));
        const XY<R> mean = (step + last - last * last_rate) * 0.5F;
        const R rate = sqrt(dot(mean, mean)) * quadratic + linear;
        const R old_share = R(0.5F) / (rate + 1.0F);
        const XY<R> felt = step + (last - step) * old_share;
        M::store(step - felt * (rate / (rate * (R(1.0F) - old_share) + 1.0F)), nodes.step + i);
    });
}

// What joints and contacts have added to the square of the step just taken.
template <class R>
HWY_INLINE R gain_of(const NodeArrays& nodes, Node i, XY<R> step) {
    const XY<R> free_step = Memory<R>::load(nodes.free_step + i);
    return max(dot(step, step) - dot(free_step, free_step), R(0.0F));
}

template <class R>
Gains sum_gains(const NodeArrays& arrays, Node first, Node end) {
    const NodeArrays nodes = arrays;
    LaneSum<R> kinetic, gained;
    for_rows<R>(first, end, [&](Node i, int part) INLINED {
        const XY<R> step = Memory<R>::load(nodes.last_step + i);
        const R mass = Memory<R>::load(nodes.free_mass + i).x;
        kinetic.add(part, mass * dot(step, step));
        gained.add(part, mass * gain_of(nodes, i, step));
    });
    return {kinetic.total(), gained.total()};
}

// Slows each free node, so that it loses this share of its gain.
template <class R>
void take_gains(const NodeArrays& arrays, Node first, Node end, float share) {
    using M = Memory<R>;
    const NodeArrays nodes = arrays;
    for_rows<R>(first, end, [&](Node i, int) INLINED {
        const XY<R> step = M::load(nodes.last_step + i);
        const R loss = gain_of(nodes, i, step) * M::load(nodes.mobility + i).y * share;
        const XY<R> slowed = step * sqrt(max(R(1.0F) - loss / (dot(step, step) + tiny), R(0.0F)));
        M::store(slowed, nodes.last_step + i);
        M::store(slowed + M::load(nodes.fall + i), nodes.step + i);
    });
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
