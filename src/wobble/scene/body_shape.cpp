#include <wobble/scene/body_shape.hpp>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>
#include <wobble/physics/shapes/shapes.hpp>
#include <wobble/scene/parameters.hpp>

namespace wobble::scene {
namespace {

namespace shapes = physics::shapes;

physics::Shape mesh_of(const Item& body) {
    const std::vector<Vec2d> points = body[key::points].points();
    const int count = static_cast<int>(points.size());
    std::vector<std::array<int, 2>> joints;
    for (const Value& pair : body[key::joints].list()) {
        const std::vector<int> ends = point_indices(pair, count);
        joints.push_back({ends[0], ends[1]});
    }
    std::vector<double> masses;
    for (const Value& mass : body[key::masses].list()) masses.push_back(mass.number());
    return shapes::mesh(points, joints, masses, point_indices(body[key::outline], count));
}

physics::Shape plain_shape(const Item& body) {
    const auto get = [&](Key key) -> const Value& { return given_or_default(body, key); };
    const std::string& shape = body[key::shape].text();
    if (shape == "point") return shapes::point(get(key::radius).number());
    if (shape == "disc") {
        const Value& inertia = get(key::inertia);
        return shapes::disc(get(key::radius).number(), inertia.number(inertia.text() == "hoop"     ? 1
                                                                      : inertia.text() == "sphere" ? 0.4
                                                                                                   : 0.5));
    }
    if (shape == "box") return shapes::box(get(key::size).vector(), body[key::spacing].number());
    if (shape == "rope")
        return shapes::rope(get(key::from).vector(), get(key::to).vector(), get(key::segments).integer());
    if (shape == "ragdoll") return shapes::ragdoll(get(key::height).number());
    if (shape == "mesh") return mesh_of(body);
    if (shape == "sheet") {
        const Vec2<int> grid = get(key::grid).vector().as<int>();
        return shapes::sheet(get(key::size).vector(), grid.x, grid.y, get(key::shear).flag());
    }
    if (shape == "blob")
        return body.has(key::points)
                   ? shapes::blob(body[key::points].points(), body[key::hub].flag())
                   : shapes::blob(get(key::radius).number(), get(key::segments).integer(), body[key::hub].flag());
    if (body.has(key::points)) return shapes::polygon(body[key::points].points(), body[key::spacing].number());
    const physics::Shape triangle = shapes::triangle(get(key::size).number());
    return body.has(key::spacing) ? shapes::polygon(triangle.points, body[key::spacing].number()) : triangle;
}

Census outline_census(const std::vector<Vec2d>& outline, double spacing) {
    const double area = std::abs(signed_area<double>(outline));
    auto points = static_cast<double>(outline.size());
    if (spacing > 0) {
        // A triangular lattice has 2 / sqrt(3) points to each square of the spacing.
        points += 1.155 * area / (spacing * spacing);
        for (std::size_t i = 0; i < outline.size(); ++i)
            points += distance(outline[i], outline[(i + 1) % outline.size()]) / spacing;
    }
    return {points, 3 * points, area};
}

Census plain_census(const Item& body) {
    const auto get = [&](Key key) -> const Value& { return given_or_default(body, key); };
    const std::string& shape = body[key::shape].text();
    if (shape == "point") return {1, 0, 0};
    if (shape == "disc") return {3, 0, std::numbers::pi * get(key::radius).number() * get(key::radius).number()};
    if (shape == "rope") return {get(key::segments).number() + 1, get(key::segments).number(), 0};
    if (shape == "ragdoll") return {11, 30, get(key::height).number() * get(key::height).number() / 4};
    if (shape == "mesh") {
        const Value::List& points = body[key::points].list();
        std::vector<Vec2d> outline;
        for (const int index : point_indices(body[key::outline], static_cast<int>(points.size())))
            outline.push_back(points[static_cast<std::size_t>(index)].vector());
        return {static_cast<double>(points.size()), static_cast<double>(body[key::joints].list().size()),
                std::abs(signed_area<double>(outline))};
    }
    if (body.has(key::points)) return outline_census(body[key::points].points(), body[key::spacing].number());
    if (shape == "triangle" && body.has(key::spacing))
        return outline_census(shapes::triangle(get(key::size).number()).points, body[key::spacing].number());
    if (shape == "triangle") return {3, 3, std::sqrt(3.0) / 4 * get(key::size).number() * get(key::size).number()};
    if (shape == "blob") {
        const double count = get(key::segments).number(), radius = get(key::radius).number();
        return {count, 3 * count, count / 2 * radius * radius * portable::sin(360 * degree / count)};
    }
    const Vec2d size = get(key::size).vector();
    if (shape == "box") return outline_census({{0, 0}, {size.x, 0}, size, {0, size.y}}, body[key::spacing].number());
    const double points = get(key::grid).vector().x * get(key::grid).vector().y;
    return {points, points * (get(key::shear).flag() ? 4 : 2), size.x * size.y};
}

// A triangle or box that is said to be solid has its centre as a point, which joints can end on.
bool has_centre_point(const Item& body) {
    const std::string& shape = body[key::shape].text();
    return body[key::inertia].text() == "solid" && (shape == "triangle" || shape == "box") && !body.has(key::spacing);
}

}  // namespace

const Value& given_or_default(const Item& item, Key key) {
    const Value& given = item[key];
    if (!given.empty()) return given;
    const Parameter* parameter = find_parameter(item, key);
    return parameter != nullptr ? parameter->fallback : given;
}

physics::Shape shape_of(const Item& body) {
    if (has_centre_point(body)) return shapes::with_solid_inertia(plain_shape(body));
    const bool at_corners = body[key::inertia].text() == "corners" && !body.has(key::masses);
    return at_corners ? shapes::with_corner_inertia(plain_shape(body)) : plain_shape(body);
}

int point_count(const Item& body) {
    return body.has(key::spacing) ? static_cast<int>(shape_of(body).points.size())
                                  : static_cast<int>(census(body).points);
}

bool can_be_plate(const Item& body) { return has_word("triangle box polygon blob", body[key::shape].text()); }

physics::Shape plate_of(const Item& body) {
    const physics::Shape plain = plain_shape(Item(body).set(key::spacing, {}).set(key::hub, {}));
    return shapes::elastic_plate(plain.points, body[key::spacing].number(), clamp_of(body));
}

Aabbd clamp_of(const Item& body) { return bounds<double>(body[key::pinned_within].points()); }

Vec2d centre_of(const physics::Shape& shape) {
    Vec2d moment;
    double mass = 0;
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
        const double share = shape.mass_shares.empty() ? 1 : shape.mass_shares[i];
        moment += shape.points[i] * share;
        mass += share;
    }
    return moment / mass;
}

std::vector<int> point_indices(const Value& list, int count) {
    std::vector<int> indices;
    for (const Value& index : list.list()) indices.push_back(index.integer() + (index.integer() < 0 ? count : 0));
    return indices;
}

Census census(const Item& body) {
    Census counted = plain_census(body);
    if (body[key::hub].flag() || has_centre_point(body)) ++counted.points;
    return counted;
}

Vec2d starting_place(const Item& body, Vec2d point) {
    return body[key::at].vector() + rotated(point, portable::direction(body[key::angle].number() * degree));
}

}  // namespace wobble::scene
