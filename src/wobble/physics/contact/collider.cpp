#include <wobble/physics/contact/collider.hpp>

#include <utility>

#include <wobble/geometry/polygon.hpp>

namespace wobble::physics {

Collider& Colliders::add(std::size_t ring, double radius, double feature_size, bool is_rigid) {
    const auto corners = static_cast<std::uint32_t>(ring);
    const std::uint32_t run_count = corners > 2 * Collider::run_size ? (corners - 1) / Collider::run_size + 1 : 0;
    runs.resize(runs.size() + run_count);
    return all.emplace_back(Collider{.radius = radius,
                                     .feature_size = feature_size,
                                     .first = static_cast<std::uint32_t>(node.size()),
                                     .ring = corners,
                                     .strands = {static_cast<std::uint32_t>(strands.size()), 0},
                                     .runs = {static_cast<std::uint32_t>(runs.size()) - run_count, run_count},
                                     .rigid = is_rigid});
}

void Colliders::add_corner(const Anchor& anchor, int of_point) {
    node.push_back(anchor.node);
    arm.push_back(anchor.arm);
    point.push_back(of_point);
    at.push_back(anchor.arm);
    for (std::vector<Vec2d>* list : {&velocity, &normal, &rest_normal}) list->emplace_back();
    ++all.back().count;
}

void Colliders::finish(const Nodes& nodes) {
    Collider& collider = all.back();
    collider.strands.count = static_cast<std::uint32_t>(strands.size()) - collider.strands.first;
    if (collider.rigid) {
        find_normals(collider);
        std::copy_n(&normal[collider.first], collider.ring, &rest_normal[collider.first]);
    }
    update(collider, nodes);
    collider.bend = 0;
}

void Colliders::add_still(const Colliders& others, const Collider& collider) {
    Collider& own = all.emplace_back(collider);
    own.first = static_cast<std::uint32_t>(at.size());
    own.runs.first = static_cast<std::uint32_t>(runs.size());
    const auto append = [](auto& list, const auto& from, Range range) {
        list.insert(list.end(), from.begin() + range.first, from.begin() + range.end());
    };
    append(at, others.at, {collider.first, collider.count});
    append(normal, others.normal, {collider.first, collider.count});
    append(runs, others.runs, collider.runs);
    // All are at rest on the ground, so they share those lists.
    velocity.resize(std::max<std::size_t>(velocity.size(), collider.count));
    node.resize(velocity.size(), ground);
    are_still = true;
}

void Colliders::keep_first(std::size_t count) {
    if (count >= all.size()) return;
    const Collider& first_gone = all[count];
    for (std::vector<Vec2d>* list : {&at, &velocity, &normal, &arm, &rest_normal}) list->resize(first_gone.first);
    node.resize(first_gone.first);
    point.resize(first_gone.first);
    strands.resize(first_gone.strands.first);
    runs.resize(first_gone.runs.first);
    all.resize(count);
}

void Colliders::update(Collider& collider, const Nodes& nodes) {
    if (collider.count == 0) return;
    if (collider.rigid) {
        const Node own = node[collider.first];
        const Vec2d centre = nodes.position[own].linear, turn = nodes.turn[own];
        const Twist speed = nodes.velocity[own];
        Aabbd box;
        double bent = 0;
        for (std::uint32_t i = collider.first; i < collider.first + collider.count; ++i) {
            const Vec2d offset = rotated(arm[i], turn);
            bent = std::max(bent, length_squared(offset - (at[i] - collider.centre)));
            at[i] = centre + offset;
            velocity[i] = speed.linear + perp(offset) * speed.angular;
            normal[i] = rotated(rest_normal[i], turn);
            box.include(centre + offset);
        }
        collider.box = box.grown(collider.radius);
        collider.centre = centre;
        collider.bend += std::sqrt(bent);
        collider.velocity = speed.linear;
        collider.spread = std::abs(speed.angular) * nodes.reach[own];
    } else {
        update_soft(collider, nodes);
    }
    for (std::uint32_t run = 0; run < collider.runs.count; ++run) {
        Aabbd& box = runs[collider.runs.first + run] = {};
        const std::uint32_t last = std::min((run + 1) * Collider::run_size, collider.ring);
        for (std::uint32_t i = run * Collider::run_size; i <= last; ++i)
            box.include(at[collider.first + i % collider.ring]);
    }
}

void Colliders::update_soft(Collider& collider, const Nodes& nodes) {
    const std::uint32_t first = collider.first, end = first + collider.count;
    Vec2d centre, speed;
    for (std::uint32_t i = first; i < end; ++i) {
        centre += nodes.position[node[i]].linear;
        speed += nodes.velocity[node[i]].linear;
    }
    const double share = 1.0 / collider.count;
    centre *= share;
    speed *= share;
    const Vec2d shift = centre - std::exchange(collider.centre, centre);
    Aabbd box;
    double fastest = 0, bent = 0;
    for (std::uint32_t i = first; i < end; ++i) {
        const Vec2d now = nodes.position[node[i]].linear;
        bent = std::max(bent, length_squared(now - std::exchange(at[i], now) - shift));
        velocity[i] = nodes.velocity[node[i]].linear;
        fastest = std::max(fastest, length_squared(velocity[i] - speed));
        box.include(now);
    }
    collider.box = box.grown(collider.radius);
    collider.velocity = speed;
    collider.bend += std::sqrt(bent);
    collider.spread = std::sqrt(fastest);

    if (collider.strands.count == 0 && signed_area<double>({&at[first], collider.ring}) < 0) {
        const auto reverse = [&](auto& list) { std::reverse(&list[first], &list[first] + collider.ring); };
        reverse(at);
        reverse(velocity);
        reverse(node);
        reverse(point);
    }
    find_normals(collider);
}

void Colliders::find_normals(Collider& collider) {
    const Vec2d* const corners = &at[collider.first];
    Vec2d* const normals = &normal[collider.first];
    const std::uint32_t ring = collider.ring;
    for (std::uint32_t i = 0; i < ring; ++i) {
        const Vec2d edge = corners[i + 1 < ring ? i + 1 : 0] - corners[i];
        const double size = length(edge);
        normals[i] = size > 0 ? perp(edge) * (-1 / size) : Vec2d{0, 1};
    }
    bool convex = ring == collider.count && ring > 0;
    for (std::uint32_t i = 0, before = ring - 1; ring > 3 && i < ring; before = i++)
        convex &= cross(normals[before], normals[i]) > 0;
    collider.convex = convex;
}

}  // namespace wobble::physics
