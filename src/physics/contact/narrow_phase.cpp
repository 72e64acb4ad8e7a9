#include <wobble/physics/contact/narrow_phase.hpp>

namespace wobble::physics {

void NarrowPhase::between_outlines(const Side& a, Party of_a, const Side& b, Party of_b, const Outlook& outlook) {
    const double thickness = a.shape.radius + b.shape.radius + outlook.skin;
    if (!b.is_circle()) corners_against_edges({a, b, of_a, of_b, outlook, thickness});
    if (!a.is_circle()) corners_against_edges({b, a, of_b, of_a, outlook, thickness});
    if (b.is_circle()) {
        circle_against(a, of_a, {b.at[0], thickness}, b.node[0], of_b, outlook);
    } else if (a.is_circle()) {
        circle_against(b, of_b, {a.at[0], thickness}, a.node[0], of_a, outlook);
    }
}

// Each corner of `other` against a circle. The solver turns these normals as the corners move, so they are exact.
void NarrowPhase::circle_against(const Side& other, Party of_other, const Arc& circle, Node centre, Party of_circle,
                                 const Outlook& outlook) {
    const double side = circle.radius < 0 ? -1 : 1, size = std::abs(circle.radius);
    const bool whole = circle.from == Vec2d{};
    for (std::uint32_t i = 0; i < other.shape.count; ++i) {
        const Vec2d offset = other.at[i] - circle.centre, outward = circle.toward(offset);
        const double gap = side * (dot(offset, outward) - size);
        if (gap > outlook.margin) continue;
        // Past an arc's end there is other scenery, or none; and what is well behind a hollow one is beside its tile.
        const Vec2d later = offset + other.velocity[i] * outlook.horizon;
        if (!whole && !circle.spans(offset) && !circle.spans(later)) continue;
        if (!whole && gap < -std::max(outlook.margin, 0.25 * other.shape.grain)) continue;
        if (side < 0 &&
            std::max(dot(offset, circle.from), dot(offset, circle.to)) > size + other.shape.radius + outlook.sag)
            continue;
        const Vec2d normal = outward * side;
        if (!other.is_circle() && !corner_is_exposed(of_other, other.at[i], -normal, outlook)) continue;

        Contact contact{other.node[i],
                        centre,
                        scenery_node,
                        0,
                        normal.as<float>(),
                        static_cast<float>(gap),
                        of_other,
                        of_circle,
                        static_cast<int>(findings_.arcs.size())};
        findings_.arcs.push_back(circle);
        if (contact.vertex == scenery_node) {
            contact = {centre,      scenery_node, scenery_node, 0,          -contact.normal,
                       contact.gap, of_circle,    of_other,     contact.arc};
            findings_.arcs.back().centre = other.at[i];
        }
        findings_.contacts.push_back(contact);
    }
}

void NarrowPhase::with_part(const Side& body, Party of_body, std::uint32_t index, const Outlook& outlook) {
    const Party party = Party::of_part(index);
    between_outlines(body, of_body, Side(scenery_.colliders(), index), party, outlook);
    const Scenery::Part& part = scenery_.parts()[index];
    if (!part.has_arc) return;
    Arc arc = part.arc;
    arc.radius += body.shape.radius;
    if ((arc.radius < 0) != (part.arc.radius < 0)) return;  // too big to fit in the hollow, so it rests on the tips
    circle_against(body, of_body, arc, scenery_node, party, outlook);
    if (arc.radius < 0) return;

    // An edge meets a bulge where it is nearest to the centre.
    gather_edges(body, part.box.grown(outlook.margin + body.shape.radius));
    for (const Edge& edge : edges_) {
        const Vec2d offset = arc.centre - edge.start;
        const double t = dot(offset, edge.along) / edge.length, height = dot(offset, edge.normal);
        const Vec2d normal = edge.two_sided && height < 0 ? -edge.normal : edge.normal;
        const double gap = dot(offset, normal) - arc.radius;
        if (t < 0 || t > 1 || !arc.spans(-normal) || gap > outlook.margin || gap < -0.5 * arc.radius) continue;
        findings_.contacts.push_back({scenery_node, body.node[edge.a], body.node[edge.b], static_cast<float>(t),
                                      normal.as<float>(), static_cast<float>(gap), party, of_body});
    }
}

void NarrowPhase::with_wall(const Side& body, Party of_body, std::uint32_t index, const Outlook& outlook) {
    const Wall& wall = scenery_.walls()[index];
    for (std::uint32_t i = 0; i < body.shape.count; ++i) {
        const double gap = wall.clearance(body.at[i]) - body.shape.radius;
        if (gap > outlook.margin) continue;
        findings_.contacts.push_back({body.node[i], scenery_node, scenery_node, 0, wall.normal.as<float>(),
                                      static_cast<float>(gap), of_body, Party::of_wall(index)});
    }
}

// A corner of the scenery can push only in directions in which no other scenery stands further out.
bool NarrowPhase::corner_is_exposed(Party party, Vec2d at, Vec2d normal, const Outlook& outlook) const {
    if (!party.is_part()) return true;
    const Vec2d front = at + normal * (outlook.sag / 100), aside = perp(normal) * (4 * outlook.sag);
    const std::uint32_t part = party.part();
    if (scenery_.covered(part, front + aside) || scenery_.covered(part, front - aside)) return false;
    // A corner that stands alone may soon push this way, as the body turns. One at a seam never will.
    const Vec2d behind = at - normal * (4 * outlook.sag);
    const bool at_seam = scenery_.covered(part, behind + aside) || scenery_.covered(part, behind - aside);
    return !at_seam || (!scenery_.contains(part, front + aside) && !scenery_.contains(part, front - aside));
}

bool NarrowPhase::face_is_exposed(Party party, const Edge& edge, double t, const Outlook& outlook) const {
    if (!party.is_part()) return true;
    const double step = std::min(4 * outlook.sag, edge.length / 2);
    for (const double along : {t * edge.length - step, t * edge.length + step}) {
        const Vec2d on_face = edge.start + edge.along * std::clamp(along, step, edge.length - step);
        if (!scenery_.covered(party.part(), on_face + edge.normal * (outlook.sag / 100))) return true;
    }
    return false;
}

}  // namespace wobble::physics
