#include <wobble/physics/contact/collider.hpp>

#include <utility>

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
    const std::uint32_t first = collider.first;
    const std::span<const Node> own(&node[first], collider.count);
    const Twist *const positions = nodes.position.data(), *const velocities = nodes.velocity.data();
    TwoDoubles centre{}, speed{};
    for (const Node one : own) {
        centre += two_from(positions[one].linear);
        speed += two_from(velocities[one].linear);
    }
    const double share = 1.0 / collider.count;
    centre *= share;
    speed *= share;
    const TwoDoubles shift = centre - two_from(collider.centre);
    TwoCorners box;
    TwoDoubles most{};  // the squares of how far any corner has bent, and of its speed
    TwoDoubles area{}, last = two_from(positions[own[std::max(collider.ring, 1U) - 1]].linear) - centre;
    Vec2d *const corners = &at[first], *const speeds = &velocity[first];
    for (std::size_t i = 0; i < own.size(); ++i) {
        const TwoDoubles now = two_from(positions[own[i]].linear), going = two_from(velocities[own[i]].linear);
        const TwoDoubles bent = now - two_from(corners[i]) - shift, relative = going - speed;
        const TwoDoubles squares = sums_of(bent * bent, relative * relative);
        most = squares > most ? squares : most;
        store(corners[i], now);
        store(speeds[i], going);
        box.include(now);
        if (i < collider.ring) area += std::exchange(last, now - centre) * swapped(now - centre);
    }
    store(collider.box, box.grown(collider.radius));
    store(collider.centre, centre);
    store(collider.velocity, speed);
    collider.bend += std::sqrt(most[0]);
    collider.spread = std::sqrt(most[1]);

    if (collider.strands.count == 0 && area[0] < area[1]) {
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
    // Two at a time. An odd one is done twice.
    for (std::uint32_t a = 0; a < ring; a += 2) {
        const std::uint32_t b = std::min(a + 1, ring - 1);
        const auto edge = [&](std::uint32_t i) {
            return two_from(corners[i + 1 < ring ? i + 1 : 0]) - two_from(corners[i]);
        };
        const TwoDoubles first = edge(a), second = edge(b), sizes = roots_of(sums_of(first * first, second * second));
        const TwoDoubles per_size = 1 / sizes, outward{1, -1}, up{0, 1};
        store(normals[a], sizes[0] > 0 ? swapped(first) * outward * per_size[0] : up);
        store(normals[b], sizes[1] > 0 ? swapped(second) * outward * per_size[1] : up);
    }
    bool convex = ring == collider.count && ring > 0;
    for (std::uint32_t i = 0, before = ring - 1; ring > 3 && i < ring; before = i++)
        convex &= cross(normals[before], normals[i]) > 0;
    collider.convex = convex;
}

}  // namespace wobble::physics
