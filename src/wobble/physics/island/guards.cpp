#include <wobble/physics/island/guards.hpp>

#include <wobble/physics/model/guards.hpp>

namespace wobble::physics {

Guards::Guards(const Model& model, const Members& members, std::span<const GuardLoad> loads) {
    for (std::uint32_t index = 0; index < members.size(); ++index) {
        const Member& member = members[index];
        if (member.count == 1) continue;
        const Body& body = model.bodies[member.body];
        const auto first_limit = static_cast<std::uint32_t>(limits.size()),
                   first_cell = static_cast<std::uint32_t>(cells.size());
        for (const Joint& joint : body.joints) {
            if (body.points[joint.a].held && body.points[joint.b].held) continue;
            const auto [shortest, longest] = length_range(body, joint, model.settings);
            const double plain = body.rest_length(joint) - joint.plastic_offset;
            const Node a = member.first + joint.a, b = member.first + joint.b;
            if (plain > 0 && shortest > 0) limits.push_back({.a = a, .b = b, .length = shortest * plain, .way = 1});
            if (plain > 0 && longest != never) limits.push_back({.a = a, .b = b, .length = longest * plain, .way = -1});
        }
        for (std::size_t i = 0; model.settings.area_guard && i < body.triangles.size(); ++i) {
            const auto [a, b, c] = body.triangles[i];
            const Vec2d p = body.points[a].arm, q = body.points[b].arm, r = body.points[c].arm;
            const double twice_area = side_of_edge(p, q, r),
                         longest = std::max({distance(p, q), distance(q, r), distance(r, p)});
            if (twice_area <= 0) continue;
            cells.push_back({.corners = {member.first + a, member.first + b, member.first + c},
                             .least = least_area_ratio * twice_area,
                             .scale = 1 / longest});
        }
        const Guarded guarded{index,
                              {first_limit, static_cast<std::uint32_t>(limits.size()) - first_limit},
                              {first_cell, static_cast<std::uint32_t>(cells.size()) - first_cell}};
        if (guarded.limits.count + guarded.cells.count > 0) bodies_.push_back(guarded);
        for (const GuardLoad& load : std::ranges::equal_range(loads, body.id, {}, &GuardLoad::body)) {
            const auto restore = [&](auto& guard) { guard.force = load.force, guard.slow = load.slow; };
            if (load.index < guarded.limits.count) {
                restore(limits[first_limit + load.index]);
            } else if (load.index - guarded.limits.count < guarded.cells.count) {
                restore(cells[first_cell + load.index - guarded.limits.count]);
            }
        }
    }
}

void Guards::add_loads(const Members& members, std::vector<GuardLoad>& loads) const {
    for (const Guarded& body : bodies_) {
        std::uint32_t index = 0;
        const auto add = [&](const auto& guard) {
            if (guard.force > 0) loads.push_back({members[body.member].id, index, guard.force, guard.slow});
            ++index;
        };
        std::ranges::for_each(std::span(limits).subspan(body.limits.first, body.limits.count), add);
        std::ranges::for_each(std::span(cells).subspan(body.cells.first, body.cells.count), add);
    }
}

}  // namespace wobble::physics
