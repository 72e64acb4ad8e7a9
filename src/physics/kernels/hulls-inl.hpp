// SAT for pairs of hulls with N corners, one pair to a lane. Indices are kept as reals, so that they can be chosen.

template <class R, int N>
using Corners = std::array<XY<R>, N>;

template <class R, int N>
struct Outline {
    Corners<R, N> at, normal;  // outward, of the edge to the next corner; nothing if that has no length

    HWY_INLINE void find_normals() {
        each<N>([&](int k) INLINED {
            const XY<R> edge = at[(k + 1) % N] - at[k];
            normal[k] = perp(edge) * (R(-1.0F) / (sqrt(dot(edge, edge)) + tiny));
        });
    }

    HWY_INLINE R least_along(XY<R> direction) const {
        R least = dot(at[0], direction);
        each<N - 1>([&](int k) INLINED { least = min(least, dot(at[k + 1], direction)); });
        return least;
    }
};

// The edge of an outline that has scored highest so far; the first, in a tie.
template <class R>
struct BestEdge {
    R score, index;
    XY<R> start, end, normal;

    template <int N>
    HWY_INLINE void consider(const Outline<R, N>& outline, int k, R its_score) {
        if (k == 0) {
            *this = {its_score, 0.0F, outline.at[0], outline.at[1], outline.normal[0]};
            return;
        }
        const auto better = its_score > score;
        score = max(score, its_score);
        index = choose(better, R(static_cast<float>(k)), index);
        start = choose(better, outline.at[k], start);
        end = choose(better, outline.at[(k + 1) % N], end);
        normal = choose(better, outline.normal[k], normal);
    }
};

// The edge of `own` that puts all of `other` furthest out. Its score is that distance.
template <class R, int N>
HWY_INLINE BestEdge<R> most_separating(const Outline<R, N>& own, const Outline<R, N>& other) {
    BestEdge<R> best;
    each<N>([&](int k) INLINED {
        const R gap = other.least_along(own.normal[k]) - dot(own.at[k], own.normal[k]);
        best.consider(own, k, choose(dot(own.normal[k], own.normal[k]) > R(0.5F), gap, R(-huge)));
    });
    return best;
}

template <class R>
struct Meeting {
    R distance;    // along the separating axis
    XY<R> normal;  // from a toward b
    std::array<R, 2> features, t, gap;
};

// Clips the facing edge to the reference edge's extent. The two run opposite ways. An end that is cut off leaves a
// corner of the reference edge against the facing one. If nothing is left, they meet corner to corner.
template <class R>
HWY_INLINE Meeting<R> clip(const BestEdge<R>& reference, const BestEdge<R>& facing) {
    const XY<R> tangent = perp(reference.normal), first = facing.start - reference.start,
                last = facing.end - reference.start, span = reference.end - reference.start;
    const R extent = dot(span, tangent), from = dot(first, tangent), to = dot(last, tangent);
    const R first_height = dot(first, reference.normal), last_height = dot(last, reference.normal);
    const R per_extent = R(1.0F) / (extent + tiny), per_facing = R(1.0F) / max(from - to, R(tiny));
    const auto features = [](R vertex, R edge) INLINED { return vertex * MeetingBlock::corner_codes + edge; };

    Meeting<R> met{reference.score, reference.normal};
    const auto place = [&](int i, auto cut, R corner, R along, R height, R own_corner, R cut_at) INLINED {
        met.features[i] = choose(cut, features(own_corner, facing.index), features(corner, reference.index));
        met.t[i] = choose(cut, cut_at, along * per_extent);
        met.gap[i] = choose(cut, first_height + (last_height - first_height) * cut_at, height);
    };
    place(0, from > extent, facing.index, from, first_height, reference.index + 1.0F, (from - extent) * per_facing);
    place(1, R(0.0F) > to, facing.index + 1.0F, to, last_height, reference.index, from * per_facing);

    const auto past_end = to > extent, by_corners = either(either(R(0.0F) > from, past_end), tiny > from - to);
    const XY<R> across = choose(past_end, last - span, first);
    const R size = sqrt(dot(across, across)), end = choose(past_end, R(1.0F), R(0.0F));
    const auto clear = both(by_corners, min(reference.score, size) > R(0.0F));
    met.normal = choose(clear, across * (R(1.0F) / (size + tiny)), met.normal);
    met.features[0] = choose(by_corners, features(facing.index + end, reference.index), met.features[0]);
    met.t[0] = choose(by_corners, end, met.t[0]);
    met.gap = {choose(by_corners, dot(across, met.normal), met.gap[0]), choose(by_corners, R(huge), met.gap[1])};
    return met;
}

// An edge of b must beat a's by `bias` to be the reference, so that a tie does not flip from one frame to the next.
template <class R, int N>
HWY_INLINE Meeting<R> meet(const Outline<R, N>& a, const Outline<R, N>& b, R bias) {
    const BestEdge<R> of_a = most_separating(a, b), of_b = most_separating(b, a);
    const auto by_b = of_b.score > of_a.score + bias;
    const R corners_of_b = MeetingBlock::corners_of_b;
    const BestEdge<R> reference{
        choose(by_b, of_b.score, of_a.score), choose(by_b, of_b.index + corners_of_b, of_a.index),
        choose(by_b, of_b.start, of_a.start), choose(by_b, of_b.end, of_a.end), choose(by_b, of_b.normal, of_a.normal)};
    Outline<R, N> other;
    each<N>([&](int k) INLINED {
        other.at[k] = choose(by_b, a.at[k], b.at[k]);
        other.normal[k] = choose(by_b, a.normal[k], b.normal[k]);
    });
    BestEdge<R> facing;
    each<N>([&](int k) INLINED { facing.consider(other, k, -dot(other.normal[k], reference.normal)); });
    facing.index = choose(by_b, facing.index, facing.index + corners_of_b);

    Meeting<R> met = clip(reference, facing);
    met.normal = met.normal * choose(by_b, R(-1.0F), R(1.0F));
    return met;
}

// Finds the contacts that may press within `horizon` seconds. The margins are those of an Outlook.
template <class R, int N>
void meet_hulls(const Hull* hulls, MeetingBlock& block, float horizon) {
    unsigned found = 0;
    for (Lane<R> lane{0}; lane.i < block.count; lane.i += width_of<R>) {
        const auto of_a = [&](const Vec2f& field) INLINED { return lane.read(&field, block.a); };
        const auto of_b = [&](const Vec2f& field) INLINED { return lane.read(&field, block.b); };
        Outline<R, N> a, b;
        const XY<R> offset = of_b(hulls->origin) - of_a(hulls->origin);
        each<N>([&](int k) INLINED {
            a.at[k] = of_a(hulls->corners[k]);
            b.at[k] = of_b(hulls->corners[k]) + offset;
        });
        a.find_normals();
        b.find_normals();

        const XY<R> travel = (of_b(hulls->velocity) - of_a(hulls->velocity)) * horizon;
        const XY<R> unsure_a = of_a(hulls->unsure), unsure_b = of_b(hulls->unsure);
        const XY<R> allowed_a = of_a(hulls->allowances), allowed_b = of_b(hulls->allowances);
        const R passing = sqrt(dot(travel, travel)), unsure = (unsure_a.x + unsure_b.x) * horizon;
        const R risk = max(unsure_a.y, unsure_b.y) * horizon;
        const R rest = min(allowed_a.x, allowed_b.x), bias = min(allowed_a.y, allowed_b.y);
        const R margin = rest + max(passing + unsure, risk), slack = rest + max(unsure, risk - passing * 1.5F);

        Meeting<R> met = meet(a, b, bias);
        auto near = margin > met.distance;
        const auto fast = both(near, both(met.distance > R(0.0F), passing > slack * 2.0F));
        if (any(fast)) {
            // They miss if they are clear of each other at right angles to the way that b moves past a.
            const XY<R> left = perp(travel), right = left * -1.0F;
            const R clearance =
                max(b.least_along(left) + a.least_along(right), a.least_along(left) + b.least_along(right));
            near = both(near, slack * passing > choose(fast, clearance, R(-huge)));
            // They meet by the features that face each other on arrival, which may not be those that do now.
            const R closing = -dot(travel, met.normal);
            const XY<R> shift =
                travel * choose(both(fast, closing > met.distance), met.distance * 0.9F / closing, 0.0F);
            each<N>([&](int k) INLINED { b.at[k] = b.at[k] + shift; });
            met = meet(a, b, bias);
            for (R& gap : met.gap) gap = gap - dot(met.normal, shift);
        }
        lane.set(block.normal_x, met.normal.x);
        lane.set(block.normal_y, met.normal.y);
        each<2>([&](int i) INLINED {
            lane.set(block.points[i].features, met.features[i]);
            lane.set(block.points[i].t, met.t[i]);
            lane.set(block.points[i].gap, met.gap[i]);
            found |= bits(both(near, margin > met.gap[i])) << (lane.i + lanes * i);
        });
    }
    block.found = found & ((1U << block.count) - 1) * ((1U << lanes) + 1);
}
