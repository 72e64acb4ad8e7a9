#include <fmt/format.h>

#include <wobble/scene/check.hpp>

namespace wobble::scene {

Status check_tile_count(std::size_t count) {
    return count <= limits::tiles ? Status{} : Error{fmt::format("the tiles are past the limit of {}", limits::tiles)};
}

Status check_key_count(std::size_t count) {
    if (count <= limits::keys) return {};
    return Error{fmt::format("the keys of this table are past the limit of {}", limits::keys)};
}

Status check_size(const Item& item) {
    if (item.kind != Kind::body && item.kind != Kind::solid) return {};
    const bool mesh = item["shape"].text() == "mesh";
    const char* outline = mesh ? "outline" : "points";
    if (const std::size_t count = item[outline].list().size(); count > limits::outline_points)
        return fault(item, outline,
                     fmt::format("an outline of {} points is past the limit of {}", count, limits::outline_points));
    if (mesh || item.kind == Kind::solid) return {};
    const double points = census(item).points;
    const int most = item.has("spacing") ? limits::meshed_points : limits::points;
    if (points <= most) return {};
    return fault(item, item.has("spacing") ? "spacing" : "grid",
                 fmt::format("a body of {:.0f} points is past the limit of {}", points, most));
}

Census total_size(const Item& item) {
    if (item.kind == Kind::joint) return {0, 1};
    if (item.kind >= Kind::event && item.has("add.shape")) return total_size(added_body(item));
    Census each;
    if (item.kind == Kind::body) each = census(item);
    if (item.kind == Kind::solid) each.points = std::max(4.0, static_cast<double>(item["points"].list().size()));
    const Vec2d copies = item["repeat.count"].vector({1, 1});
    return {copies.x * copies.y * each.points, copies.x * copies.y * each.joints};
}

Status SizeTotal::add(Census size) {
    points_ += size.points;
    joints_ += size.joints;
    if (points_ > limits::points)
        return Error{fmt::format("{:.0f} points are past the limit of {} in a scene", points_, limits::points)};
    if (joints_ > limits::joints)
        return Error{fmt::format("{:.0f} joints are past the limit of {} in a scene", joints_, limits::joints)};
    return {};
}

Status check_limits(const Scene& scene) {
    SizeTotal total;
    for (const Item& item : scene.items)
        if (Status added = total.add(total_size(item)); !added) return Error{added.error().cause, {}, item.line};
    return {};
}

}  // namespace wobble::scene
