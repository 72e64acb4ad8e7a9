#include <fmt/format.h>

#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/check.hpp>

namespace wobble::scene {

Status check_tile_count(std::size_t count) {
    return count <= limits::tiles ? Status{} : Error{fmt::format("the tiles are past the limit of {}", limits::tiles)};
}

Status check_size(const Item& item) {
    if (item.kind != Kind::body && item.kind != Kind::solid) return {};
    const bool mesh = item[key::shape].text() == "mesh";
    const Key outline = mesh ? key::outline : key::points;
    if (const std::size_t count = item[outline].list().size(); count > limits::outline_points)
        return fault(item, outline,
                     fmt::format("an outline of {} points is past the limit of {}", count, limits::outline_points));
    if (mesh || item.kind == Kind::solid) return {};
    const double points = census(item).points;
    const int most = item.has(key::spacing) ? limits::meshed_points : limits::points;
    if (points <= most) return {};
    return fault(item, item.has(key::spacing) ? key::spacing : key::grid,
                 fmt::format("a body of {:.0f} points is past the limit of {}", points, most));
}

Census total_size(const Item& item) {
    if (item.kind == Kind::joint) return {0, 1};
    if (is_trigger(item.kind) && item.has(key::add_shape)) return total_size(added_body(item));
    Census each;
    if (item.kind == Kind::body) each = census(item);
    if (item.kind == Kind::solid) each.points = std::max(4.0, static_cast<double>(item[key::points].list().size()));
    const Vec2d copies = item[key::repeat_count].vector({1, 1});
    return {copies.x * copies.y * each.points, copies.x * copies.y * each.joints};
}

Status check_total(const Census& total) {
    if (total.points > limits::points)
        return Error{fmt::format("{:.0f} points are past the limit of {} in a scene", total.points, limits::points)};
    if (total.joints > limits::joints)
        return Error{fmt::format("{:.0f} joints are past the limit of {} in a scene", total.joints, limits::joints)};
    return {};
}

}  // namespace wobble::scene
