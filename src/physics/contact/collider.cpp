#include <wobble/physics/contact/collider.hpp>

#include <wobble/geometry/polygon.hpp>

namespace wobble::physics {

Collider& Colliders::add(std::size_t ring, double radius, double grain) {
    return all.emplace_back(Collider{.first = static_cast<std::uint32_t>(node.size()),
                                     .ring = static_cast<std::uint32_t>(ring),
                                     .strands = {static_cast<std::uint32_t>(strands.size()), 0},
                                     .radius = radius,
                                     .grain = grain});
}

void Colliders::add_corner(Node corner) {
    node.push_back(corner);
    at.emplace_back();
    velocity.emplace_back();
    normal.emplace_back();
    ++all.back().count;
}

void Colliders::measure(Collider& collider) {
    Vec2d *const corners = &at[collider.first], *const velocities = &velocity[collider.first];
    Vec2d* const normals = &normal[collider.first];
    const std::uint32_t ring = collider.ring;
    if (collider.strands.count == 0 && signed_area<double>({corners, ring}) < 0) {
        std::reverse(corners, corners + ring);
        std::reverse(velocities, velocities + ring);
        std::reverse(&node[collider.first], &node[collider.first] + ring);
    }
    Aabbd box;
    Vec2d sum;
    for (std::uint32_t i = 0; i < collider.count; ++i) {
        box.include(corners[i]);
        sum += velocities[i];
    }
    collider.box = box.grown(collider.radius);
    collider.velocity = sum * (1.0 / collider.count);
    double fastest = 0;
    for (std::uint32_t i = 0; i < collider.count; ++i) {
        fastest = std::max(fastest, length_squared(velocities[i] - collider.velocity));
    }
    collider.spread = std::sqrt(fastest);

    for (std::uint32_t i = 0; i < ring; ++i) {
        const Vec2d edge = corners[i + 1 < ring ? i + 1 : 0] - corners[i];
        const double size = length(edge);
        normals[i] = size > 0 ? perp(edge) * (-1 / size) : Vec2d{0, 1};
    }
    collider.convex = ring == collider.count && ring > 0;
    for (std::uint32_t i = 0; ring > 3 && i < ring; ++i) {
        collider.convex &= cross(normals[i], normals[i + 1 < ring ? i + 1 : 0]) > 0;
    }
}

}  // namespace wobble::physics
