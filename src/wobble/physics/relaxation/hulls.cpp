#include <wobble/physics/relaxation/hulls.hpp>

#include <wobble/physics/relaxation/vectors.hpp>

namespace wobble::physics {
namespace {

using law::larger;
using law::smaller;

Four four_of(Vec2d first, Vec2d second) {
    using Doubles = double __attribute__((vector_size(32)));
    return __builtin_convertvector((Doubles{first.x, first.y, second.x, second.y}), Four);
}

void set(Quad& quad, Four value) { write(static_cast<void*>(&quad), value); }

void set_centre(Quad* record, Vec2d centre) {
    const Vec2d rounded = centre.as<float>().as<double>();
    set(record[hull_centre], four_of(centre, centre - rounded));
}

}  // namespace

Hulls::Hulls(std::vector<HullKind> kinds, const Colliders& colliders)
    : kinds_(std::move(kinds)), first_nodes_(kinds_.size()) {
    for (std::size_t member = 0; member < kinds_.size(); ++member) {
        if (kinds_[member] == HullKind::none) continue;
        const int corners = kinds_[member] == HullKind::large_plate ? 6 : static_cast<int>(colliders.all[member].count);
        corners_ = std::max(corners_, corners);
        if (kinds_[member] == HullKind::plate) plate_corners_ = std::max(plate_corners_, corners);
    }
    stride_ = hull_corners + static_cast<Node>(corners_);
    records_.resize(record_of(static_cast<std::uint32_t>(kinds_.size())));
    // A lane that has no pair reads the first record twice. Its spread is negative, so nothing is near it.
    records_[hull_motion].angle = -far_away;
}

void Hulls::describe(std::uint32_t member, const Side& hull, Node first, const Nodes& nodes,
                     const MixedSurface<double>& surface) {
    const Collider& shape = hull.shape;
    Quad* const record = &records_[record_of(member)];
    first_nodes_[member] = first;
    set(record[hull_surface],
        four_of({surface.sliding, surface.sticking}, {surface.bounce, static_cast<double>(shape.count)}));
    if (kinds_[member] == HullKind::round)
        set(record[hull_corners],
            four_of({shape.radius, nodes.inverse_mass[first].angular > 0 ? 0 : shape.radius}, {}));
    if (kinds_[member] != HullKind::springy) return;
    for (int i = 0; i < 3; ++i) set(record[hull_corners + i], four_of(hull.at[i] - shape.centre, {}));
}

void Hulls::pose(std::uint32_t member, Colliders& colliders, const Nodes& nodes) {
    Quad* const record = &records_[record_of(member)];
    Collider& shape = colliders.all[member];
    if (kinds_[member] == HullKind::springy) {
        pose_springy(record, first_nodes_[member], shape, colliders, nodes);
    } else {
        pose_rigid(record, shape, colliders, nodes);
    }
    set(record[hull_motion], four_of(shape.velocity, {shape.spread, shape.feature_size}));
}

inline void Hulls::pose_rigid(Quad* record, Collider& shape, const Colliders& colliders, const Nodes& nodes) const {
    const Node node = colliders.node[shape.first];
    const Vec2d centre = nodes.position[node].linear, turn = nodes.turn[node];
    set_centre(record, centre);
    shape.velocity = nodes.velocity[node].linear;
    if (shape.ring == 0) {
        shape.spread = 0;  // spinning brings a disc no nearer to anything
        shape.box = Aabbd{centre, centre}.grown(shape.radius);
        return;
    }
    shape.spread = std::abs(nodes.velocity[node].angular) * nodes.reach[node];
    const Four cosine = each<Four>(static_cast<float>(turn.x)), sine = Four{-1, 1, -1, 1} * static_cast<float>(turn.y);
    const Four before = read<Four>(record + hull_corners);
    Four low{}, high{};
    // One with fewer corners than others repeats its first, in edges of no length that are never chosen.
    for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(corners_); ++i) {
        const std::uint32_t corner = shape.first + (i < shape.ring ? i : 0);
        const Four rest = four_of(colliders.arm[corner], colliders.rest_normal[corner]);
        const Four now = rest * cosine + __builtin_shufflevector(rest, rest, 1, 0, 3, 2) * sine;
        set(record[hull_corners + i], now);
        low = smaller(low, now);
        high = larger(high, now);
    }
    shape.box = {centre + Vec2d{low[0], low[1]}, centre + Vec2d{high[0], high[1]}};
    // The change in an edge's normal bounds the angle that it has turned by.
    const Four change = read<Four>(record + hull_corners) - before;
    record[hull_order].weight = (std::abs(change[2]) + std::abs(change[3])) * static_cast<float>(nodes.reach[node]);
}

// Each Four holds the three corners, and then the first again.
inline void Hulls::pose_springy(Quad* record, Node first, Collider& shape, Colliders& colliders,
                                const Nodes& nodes) const {
    const Node* const node = &colliders.node[shape.first];
    const auto at = [&](int corner) { return nodes.position[node[corner]].linear; };
    const auto velocity = [&](int corner) { return nodes.velocity[node[corner]].linear; };
    // That reads it backwards.
    if (cross(at(1) - at(0), at(2) - at(0)) < 0) colliders.update(shape, nodes);
    const Vec2d centre = (at(0) + at(1) + at(2)) * (1.0 / 3);
    shape.velocity = (velocity(0) + velocity(1) + velocity(2)) * (1.0 / 3);
    const auto corner = [&](int i) { return four_of(at(i) - centre, velocity(i) - shape.velocity); };
    const auto last = [&](int i) { return read<Four>(record + hull_corners + i); };
    const Four a = corner(0), b = corner(1), c = corner(2);
    const Gathered<Four> now = transposed(a, b, c, a);
    const Vec2<Four> bent = now.linear - transposed(last(0), last(1), last(2), last(0)).linear;
    const Vec2<Four> edge = transposed(b, c, a, b).linear - now.linear;
    const Four size = root(dot(edge, edge)), per_size = 1 / (size + 1e-30F);
    const Gathered<Four> rows =
        transposed(now.linear.x, now.linear.y, edge.y * per_size, size > 0 ? -edge.x * per_size : each<Four>(1));
    set(record[hull_corners], rows.linear.x);
    set(record[hull_corners + 1], rows.linear.y);
    set(record[hull_corners + 2], rows.angle);
    set_centre(record, centre);
    const auto place = [&](int i) { return static_cast<float>(static_cast<int>(node[i] - first)); };

    const Gathered<Four> squares =
        transposed(dot(bent, bent), now.angle * now.angle + now.weight * now.weight, Four{}, Four{});
    const Four most = root(larger(squares.linear.x, larger(squares.linear.y, squares.angle)));
    const Four low = smaller(a, smaller(b, c)), high = larger(a, larger(b, c));
    record[hull_order] = {place(0), place(1), place(2), most[0]};
    shape.bend += most[0];
    shape.spread = most[1];
    shape.box = {centre + Vec2d{low[0], low[1]}, centre + Vec2d{high[0], high[1]}};
}

}  // namespace wobble::physics
