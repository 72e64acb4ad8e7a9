#include <wobble/scene/transform.hpp>

#include <algorithm>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/shapes/shapes.hpp>
#include <wobble/scene/attachments.hpp>
#include <wobble/scene/body_shape.hpp>

namespace wobble::scene {
namespace {

bool has_size_vector(const Item& item) {
    const Parameter* const size = find_parameter(item, key::size);
    return size != nullptr && size->type == Type::vector;
}

Item transformed(Item item, const Affine& motion) {
    const double scale = length(motion.y), side = motion.mirrors() ? -1 : 1;
    if (is_trigger(item.kind)) {
        constexpr Key at = Key(key::at).added();
        return item.has(key::add_shape) ? item.set(at, neat(motion(item[at].vector()))) : item;
    }
    if (item.kind == Kind::joint || find_parameter(item, key::at) == nullptr) return item;
    if (item.has(key::follow)) return item.set(key::at, neat(item[key::at].vector() + motion.shift));
    const double turn = portable::atan2(-motion.y.x, motion.y.y) / degree;
    const Pose pose{motion(item[key::at].vector()), turn + side * item[key::angle].number()};
    item = posed(std::move(item), pose);
    if (std::abs(scale - 1) > 1e-9 || side < 0) item = stretched(std::move(item), {side * scale, scale});
    if (item.has(key::repeat_count) && (std::abs(scale - 1) > 1e-9 || side < 0))
        item.set(key::repeat_step, neat(motion.direction(given_or_default(item, key::repeat_step).vector())));
    if (side > 0) return item;
    if (item.has(key::velocity)) item.set(key::velocity, neat(motion.direction(item[key::velocity].vector()) / scale));
    for (const Key key : std::array<Key, 2>{key::spin, key::torque})
        if (item.has(key)) item.set(key, 0 - item[key].number());
    return item;
}

}  // namespace

void transform(Revision& revision, const ItemNames& items, const Affine& motion) {
    const Scene before = revision.scene();
    for (const std::string& name : items)
        if (const Item* item = before.find(name)) revision.put(transformed(*item, motion));
    keep_attachments(revision, before, {items, motion});
}

Pose pose_of(const Item& item) { return {item[key::at].vector(), item[key::angle].number()}; }

Item posed(Item item, Pose pose) {
    const Pose old = pose_of(item);
    if (distance(old.at, pose.at) > 1e-9) item.set(key::at, neat(pose.at));
    if (const double angle = neat(std::remainder(pose.angle, 360));
        std::abs(std::remainder(old.angle - pose.angle, 360)) > 1e-7 && find_parameter(item, key::angle) != nullptr)
        item.set(key::angle, angle == 0 ? Value() : angle);
    return item;
}

std::vector<Vec2d> vertices_of(const Item& item) {
    if (item.has(key::points)) return item[key::points].points();
    if (item.variety() == "triangle")
        return physics::shapes::triangle(given_or_default(item, key::size).number()).points;
    return item.variety() == "box" ? physics::shapes::box(given_or_default(item, key::size).vector()).points
                                   : std::vector<Vec2d>();
}

Item with_vertices(Item item, const std::vector<Vec2d>& vertices) {
    if (item.variety() == "box" || (item.variety() == "triangle" && vertices.size() != 3))
        item.set(key::shape, "polygon");
    Value::List points;
    for (const Vec2d vertex : vertices) points.emplace_back(neat(vertex));
    return item.set(key::size, {}).set(key::radius, {}).set(key::segments, {}).set(key::points, std::move(points));
}

Aabbd own_bounds(const Item& item) {
    if (const std::vector<Vec2d> vertices = vertices_of(item); !vertices.empty()) return bounds<double>(vertices);
    const auto get = [&](Key key) -> const Value& { return given_or_default(item, key); };
    if (has_size_vector(item)) return {get(key::size).vector() / -2.0, get(key::size).vector() / 2.0};
    if (find_parameter(item, key::radius) != nullptr) return Aabbd{{}, {}}.grown(get(key::radius).number());
    return item.kind == Kind::body ? bounds<double>(shape_of(item).points) : Aabbd{};
}

bool can_stretch(const Item& item) { return has_size_vector(item) || !vertices_of(item).empty(); }

Item stretched(Item item, Vec2d factors) {
    const Affine scaling = Affine::scaling(factors);
    const Vec2d sizes = max_each(factors, -factors);
    const double even = std::sqrt(sizes.x * sizes.y);
    const auto get = [&](Key key) -> const Value& { return given_or_default(item, key); };
    if (item.has(key::spacing)) item.set(key::spacing, neat(item[key::spacing].number() * even));
    if (item.has(key::teeth))
        item.set(key::teeth, std::clamp(std::round(item[key::teeth].number() * even), 6.0, 400.0));
    if (item.has(key::points) || (item.variety() == "triangle" && std::abs(sizes.x - sizes.y) > 1e-9)) {
        std::vector<Vec2d> vertices = vertices_of(item);
        for (Vec2d& vertex : vertices) vertex = scaling(vertex);
        return with_vertices(std::move(item), vertices);
    }
    if (item.variety() == "rope")
        return item.set(key::from, neat(scaling(get(key::from).vector())))
            .set(key::to, neat(scaling(get(key::to).vector())));
    if (std::abs(sizes.x - 1) + std::abs(sizes.y - 1) < 1e-9) return item;
    if (has_size_vector(item)) return item.set(key::size, neat(Affine::scaling(sizes)(get(key::size).vector())));
    for (const Key key : std::array<Key, 3>{key::size, key::radius, key::height})
        if (find_parameter(item, key) != nullptr) item.set(key, neat(get(key).number() * even));
    return item;
}

bool has_same_shape(const Item& a, const Item& b) {
    constexpr std::array<Key, 16> keys{
        key::shape,   key::size, key::radius, key::height, key::points, key::segments, key::hub,    key::spacing,
        key::inertia, key::from, key::to,     key::grid,   key::masses, key::outline,  key::joints, key::pinned_within};
    return std::ranges::all_of(keys, [&](Key key) { return a[key] == b[key]; });
}

Vec2d Reshaping::operator()(Vec2d place) const {
    for (const auto& [from, to] : vertices)
        if (distance(from, place) < same_place) return to;
    return whole(place);
}

Reshaping reshaping(const Item& from, const Item& to) {
    if (from.variety() == "rope" && to.variety() == "rope") {
        const auto end = [](const Item& rope, Key key) { return given_or_default(rope, key).vector(); };
        const Vec2d was = end(from, key::to) - end(from, key::from), is = end(to, key::to) - end(to, key::from);
        return {Affine::turning(Vec2d{dot(was, is), cross(was, is)} / length_squared(was))
                    .taking(end(from, key::from), end(to, key::from))};
    }
    const std::vector<Vec2d> old = vertices_of(from), now = vertices_of(to);
    if (old.size() != now.size()) return {};
    const Aabbd was = own_bounds(from), is = own_bounds(to);
    const auto ratio = [](double a, double b) { return b > 0 ? a / b : 1; };
    const Affine scaling = Affine::scaling({ratio(is.size().x, was.size().x), ratio(is.size().y, was.size().y)})
                               .taking(was.centre(), is.centre());
    if (std::ranges::equal(old, now, [&](Vec2d a, Vec2d b) { return distance(scaling(a), b) < same_place; }))
        return {scaling};
    Reshaping dragged;
    for (std::size_t i = 0; i < old.size(); ++i) dragged.vertices.push_back({old[i], now[i]});
    return dragged;
}

}  // namespace wobble::scene
