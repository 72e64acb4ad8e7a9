#include <wobble/physics/contact/narrow_phase.hpp>

namespace wobble::physics {

bool NarrowPhase::are_hulls(const Side& a, const Side& b) const {
    if (!a.shape.is_hull() || !b.shape.is_hull()) return false;
    // SAT knows nothing of seams or arcs.
    return b.part == Side::no_part ||
           (scenery_.parts()[b.part].neighbours.empty() && !scenery_.parts()[b.part].has_arc);
}

double NarrowPhase::between(const Side& a, const Side& b, const Outlook& outlook) {
    if (are_hulls(a, b)) return between_hulls(a, b, outlook);
    const double thickness = a.shape.radius + b.shape.radius + outlook.skin;
    if (!b.is_circle()) corners_against_edges({a, b, outlook, thickness});
    if (!a.is_circle()) corners_against_edges({b, a, outlook, thickness});
    if (b.is_circle()) {
        circle_against(a, b, {b.at[0], thickness}, outlook);
    } else if (a.is_circle()) {
        circle_against(b, a, {a.at[0], thickness}, outlook);
    }
    if (b.part != Side::no_part && scenery_.parts()[b.part].has_arc) with_arc(a, b, outlook);
    if (b.part != Side::no_part && scenery_.parts()[b.part].track) with_track(a, b, outlook);
    return 0;
}

// Each corner of `other` against a circle, or an arc of one, that is fixed to `owner`.
void NarrowPhase::circle_against(const Side& other, const Side& owner, const Arc& circle, const Outlook& outlook) {
    const double side = circle.radius < 0 ? -1 : 1, size = std::abs(circle.radius);
    const bool whole = circle.from == Vec2d{};
    const Aabbd near = side < 0 ? other.shape.box : Aabbd{circle.centre, circle.centre}.grown(size + outlook.margin);
    other.each_corner_in(near, [&](std::uint32_t i) {
        const Vec2d offset = other.at[i] - circle.centre, outward = circle.toward(offset), normal = outward * side;
        const double gap = side * (dot(offset, outward) - size);
        if (gap > outlook.margin) return;
        // Past an arc's end there is other scenery, or none; and what is well behind a hollow one is beside its tile.
        const Vec2d later = offset + (other.velocity[i] - owner.shape.velocity) * outlook.horizon;
        if (!whole && !circle.spans(offset) && !circle.spans(later)) return;
        if (!whole && gap < -std::max(outlook.margin, 0.25 * other.shape.feature_size)) return;
        if (side < 0 &&
            std::max(dot(offset, circle.from), dot(offset, circle.to)) > size + other.shape.radius + outlook.sag)
            return;
        // A corner is met only in its own Voronoi region. Elsewhere one of its edges is nearer.
        const double beside = i < other.shape.ring && side > 0 ? std::min(cross(other.normal[other.before(i)], -offset),
                                                                          cross(-offset, other.normal[i]))
                                                               : 0;
        if (beside < -outlook.margin || (other.is_concave_at(i) && side > 0)) return;
        if (!other.is_circle() && !corner_is_exposed(other, other.at[i], -normal, outlook)) return;
        add(other, i, owner, 0, 0, 0, normal, gap + circle.radius, circle.radius).round =
            side < 0 || circle.spans(offset);
    });
}

void NarrowPhase::with_arc(const Side& body, const Side& tile, const Outlook& outlook) {
    const Node node = tile.node[0];
    const Arc own = scenery_.parts()[tile.part].arc.posed(nodes_.position[node].linear, nodes_.turn[node]);
    Arc arc = own;
    arc.radius += body.shape.radius;
    if ((arc.radius < 0) != (own.radius < 0)) return;  // too big to fit in the hollow, so it rests on the tips
    circle_against(body, tile, arc, outlook);
    if (arc.radius < 0) return;

    // An edge meets a bulge where it is nearest to the centre, which is the tile's first corner.
    gather_edges(body, Aabbd{arc.centre, arc.centre}.grown(arc.radius + outlook.margin));
    for (const Edge& edge : edges_) {
        const Vec2d offset = arc.centre - edge.start;
        const double t = dot(offset, edge.along) / edge.length, height = dot(offset, edge.normal);
        const bool behind = edge.two_sided && height < 0;
        const Vec2d normal = behind ? -edge.normal : edge.normal;
        const double gap = dot(offset, normal) - arc.radius;
        if (t < 0 || t > 1 || !arc.spans(-normal) || gap > outlook.margin || gap < -0.5 * arc.radius) continue;
        Contact& contact = add(tile, 0, body, behind ? edge.b : edge.a, behind ? edge.a : edge.b, behind ? 1 - t : t,
                               normal, gap + arc.radius, arc.radius);
        contact.at = arc.centre;
        contact.radius = static_cast<float>(own.radius);
    }
}

double NarrowPhase::with_wall(const Side& body, const Wall& wall, const Outlook& outlook) {
    double least = never;
    for (std::uint32_t i = 0; i < body.shape.count; ++i) {
        const double gap = wall.clearance(body.at[i]) - body.shape.radius;
        least = std::min(least, gap);
        if (gap > outlook.margin) continue;
        found_.push_back({.at = body.at[i],
                          .normal = wall.normal,
                          .gap = gap,
                          .thickness = body.shape.radius,
                          .radius = static_cast<float>(body.shape.radius),
                          .nodes = {body.node[i], ground, ground},
                          .corners = {i, 0, 0}});
    }
    return std::max(least, 0.0);
}

bool NarrowPhase::covered(const Side& side, Vec2d point) const {
    return scenery_.covered(side.part, nodes_.anchor_at(side.node[0], point).arm);
}

// A corner of the scenery can push only in directions in which no other scenery stands further out.
bool NarrowPhase::scenery_corner_is_exposed(const Side& side, Vec2d at, Vec2d normal, const Outlook& outlook) const {
    const Vec2d front = at + normal * (outlook.sag / 100), aside = perp(normal) * (4 * outlook.sag);
    if (covered(side, front + aside) || covered(side, front - aside)) return false;
    // A corner that stands alone may soon push this way, as the body turns. One at a seam never will.
    const Vec2d behind = at - normal * (4 * outlook.sag);
    const auto inside = [&](Vec2d point) {
        return scenery_.contains(side.part, nodes_.anchor_at(side.node[0], point).arm);
    };
    const bool at_seam = covered(side, behind + aside) || covered(side, behind - aside);
    return !at_seam || (!inside(front + aside) && !inside(front - aside));
}

bool NarrowPhase::scenery_face_is_exposed(const Side& side, const Edge& edge, double t, const Outlook& outlook) const {
    const double step = std::min(4 * outlook.sag, edge.length / 2);
    for (const double along : {t * edge.length - step, t * edge.length + step}) {
        const Vec2d on_face = edge.start + edge.along * std::clamp(along, step, edge.length - step);
        if (!covered(side, on_face + edge.normal * (outlook.sag / 100))) return true;
    }
    return false;
}

}  // namespace wobble::physics
