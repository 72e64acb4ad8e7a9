#include <wobble/scene/build.hpp>

#include <xxhash.h>

#include <wobble/geometry/portable_math.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/joints.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::scene {
namespace {

std::optional<double> optional_number(const Value& value) {
    return value.is_number() ? std::optional(value.number()) : std::nullopt;
}

physics::Surface surface_of(const Settings& settings) {
    return {optional_number(settings.stated(key::friction)), optional_number(settings.stated(key::static_friction)),
            settings.stated(key::bounce).number()};
}

physics::Elasticity elasticity_of(const Settings& settings) {
    return {.stiffness = settings[key::stiffness].number(physics::rigid) * settings[key::firmness].number(),
            .damping = settings[key::damping].number(),
            .dry_friction = settings[key::dry_friction].number(),
            .rest_length_ratio = settings[key::rest_length_ratio].number(),
            .slack = settings[key::slack].flag(),
            .min_length_ratio = optional_number(settings.stated(key::min_length_ratio)),
            .max_length_ratio = optional_number(settings.stated(key::max_length_ratio)),
            .yield_strain = settings.stated(key::yield_strain).number(physics::never),
            .break_strain = settings.stated(key::break_strain).number(physics::never)};
}

template <class Amplitude>
physics::Drive<Amplitude> drive_of(const Item& item, Amplitude amplitude) {
    return {amplitude, item[key::drive_frequency].number(), item[key::drive_phase].number() * degree};
}

physics::Freedom freedom_of(const Item& joint) {
    const bool turns = joint.variety() == "hinge";
    const double unit = turns ? degree : 1;
    const Vec2d limits = joint[key::limits].vector({-physics::never, physics::never}) * unit;
    physics::Freedom freedom{limits.x, limits.y, joint[turns ? key::angular_stiffness : key::stiffness].number(),
                             joint[turns ? key::angular_damping : key::damping].number()};
    freedom.rest = joint[key::rest].number() * unit;
    const Value& strength = joint[turns ? key::motor_torque : key::motor_force];
    if (joint.has(key::motor_speed) || !strength.empty())
        freedom.motor = {joint[key::motor_speed].number() * unit, strength.number(physics::never)};
    return freedom;
}

// Never 0, which is no group.
int group_number(const Value& group) {
    const std::string text = to_text(group);
    return static_cast<int>(XXH32(text.data(), text.size(), 0) >> 2) + 1;
}

std::vector<physics::SolidPart> tile_parts(const Item& tiles) {
    const Value::List& rows = tiles[key::rows].list();
    std::size_t columns = 0;
    for (const Value& row : rows) columns = std::max(columns, row.text().size());
    if (columns == 0) return {};
    std::vector<physics::shapes::Tile> grid(rows.size() * columns);
    for (std::size_t row = 0; row < rows.size(); ++row)
        for (std::size_t column = 0; column < rows[row].text().size(); ++column)
            grid[row * columns + column] = tile_of(rows[row].text()[column]).value();
    return physics::shapes::tiles(grid, static_cast<int>(columns), given_or_default(tiles, key::size).number());
}

physics::SolidPart solid_part(const Item& solid) {
    using Part = physics::SolidPart;
    const std::string& shape = solid[key::shape].text();
    if (shape == "circle") return {Part::Kind::circle, {Vec2d{}}, given_or_default(solid, key::radius).number()};
    if (shape == "polygon") return {Part::Kind::polygon, solid[key::points].points()};
    if (shape == "curve")
        return {Part::Kind::curve, solid[key::points].points(), given_or_default(solid, key::width).number() / 2};
    const Vec2d half = given_or_default(solid, key::size).vector() / 2.0;
    return {Part::Kind::polygon, {-half, {half.x, -half.y}, half, {-half.x, half.y}}};
}

}  // namespace

physics::WorldSettings world_settings(const Names& names) {
    const Item& world = names.single(Kind::world);
    const Settings settings(names, world);
    return {.gravity = settings[key::gravity].vector(),
            .drag = settings[key::drag].number(),
            .quadratic_drag = settings[key::quadratic_drag].number(),
            .central = {settings[key::central_strength].number(), settings[key::central_exponent].number(),
                        settings[key::central_core].number(), settings[key::central_at].vector()},
            .walls = {optional_number(world[key::walls_left]), optional_number(world[key::walls_right]),
                      optional_number(world[key::walls_bottom]), optional_number(world[key::walls_top]),
                      surface_of(settings)},
            .rate = settings[key::rate].number(),
            .substeps = settings[key::substeps].integer(),
            .sleep = settings[key::sleep].flag(),
            .area_guard = settings[key::area_guard].flag(),
            .length_guard = settings[key::length_guard].flag(),
            .mean_bounce = settings[key::mean_bounce].flag()};
}

physics::BodyProperties body_properties(const Names& names, const Item& body) {
    const Settings settings(names, body);
    const double firmness = settings[key::firmness].number();
    physics::BodyProperties properties;
    properties.mass = settings.mass();
    properties.material = {elasticity_of(settings), surface_of(settings), settings[key::settle].number(),
                           settings[key::bulk].number() * firmness, settings[key::shape_stiffness].number() * firmness};
    if (settings.is_plate())
        properties.material.elastic = {settings[key::young].number() * firmness, settings[key::poisson].number(),
                                       settings[key::thickness].number()};
    properties.pinned = point_indices(body[key::pinned], 0);
    if (body[key::collides].is_text()) properties.collides = physics::Collides::scenery;
    if (!body[key::collides].flag(true)) properties.collides = physics::Collides::nothing;
    if (body.has(key::glue)) properties.group = group_number("glue " + to_text(body[key::glue]));
    if (body.has(key::group)) properties.group = group_number(body[key::group]);
    properties.torque = body[key::torque].number();
    properties.max_spin = body[key::max_spin].number(physics::never) * degree;
    properties.tension = body[key::tension].number();
    properties.drive = drive_of(body, body[key::drive_amplitude].vector());
    properties.driven = point_indices(body[key::drive_points], 0);
    return properties;
}

physics::JointProperties joint_properties(const Names& names, const Item& joint) {
    physics::JointProperties properties{.collides = joint[key::collides].flag(),
                                        .ratio = joint[key::ratio].number(-1),
                                        .break_force = joint[key::break_force].number(physics::never),
                                        .break_torque = joint[key::break_torque].number(physics::never)};
    if (joint.variety() != "link") {
        properties.freedom = freedom_of(joint);
        return properties;
    }
    const Settings settings(names, joint);
    properties.length = optional_number(joint[key::length]);
    properties.elasticity = elasticity_of(settings);
    properties.drive = drive_of(joint, joint[key::drive_amplitude].number());
    properties.over = pulleys_of(joint);
    if (joint.has(key::width))
        properties.beam = {joint[key::width].number(), surface_of(settings),
                           joint.has(key::group) ? group_number(joint[key::group]) : 0};
    return properties;
}

Aabbd box_of(const Item& region) {
    const Vec2d at = region[key::at].vector(), half = given_or_default(region, key::size).vector() / 2.0;
    return {at - half, at + half};
}

physics::FluidDef fluid_def(const Item& fluid) {
    return {box_of(fluid), given_or_default(fluid, key::density).number(), given_or_default(fluid, key::drag).number()};
}

physics::SolidDef solid_def(const Names& names, const Item& solid) {
    physics::SolidDef def;
    def.parts = solid.kind == Kind::tiles ? tile_parts(solid) : std::vector{solid_part(solid)};
    def.at = solid[key::at].vector();
    def.angle = solid[key::angle].number() * degree;
    def.surface = surface_of(Settings(names, solid));
    for (const Value& waypoint : solid[key::path].list()) {
        const Value::List& numbers = waypoint.list();
        def.path.push_back({numbers[0].number(), {numbers[1].number(), numbers[2].number()}});
    }
    def.loop = solid[key::loop].flag();
    def.spin = solid[key::spin].number() * degree;
    return def;
}

std::optional<physics::shapes::Tile> tile_of(char symbol) {
    using Tile = physics::shapes::Tile;
    if (symbol == '.' || symbol == ' ') return Tile{};
    if (symbol == '#') return Tile{TileKind::full};
    for (const auto& [first, kind] :
         {std::pair{'1', TileKind::triangle}, {'A', TileKind::convex}, {'a', TileKind::concave}})
        if (symbol >= first && symbol < first + 4) return Tile{kind, static_cast<Tile::Corner>(symbol - first)};
    return std::nullopt;
}

}  // namespace wobble::scene
