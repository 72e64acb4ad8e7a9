#include <array>

#include <wobble/scene/parameters.hpp>

namespace wobble::scene {
namespace {

// A Parameter, written as a chain of calls.
struct Key : Parameter {
    Key(std::string_view name, Type of_type, std::string_view in_unit, std::string_view about)
        : Parameter{name, of_type, in_unit, about} {}

    Key& is(Value value) { return fallback = std::move(value), *this; }
    Key& otherwise(std::string_view meaning) { return unset = meaning, *this; }
    Key& in(double low, double high) { return range = {low, high}, *this; }
    Key& slide(double low, double high) { return slider = {low, high}, *this; }
    Key& slide_log(double low, double high) { return log = true, slide(low, high); }
    Key& start() { return starting = true, *this; }
    Key& rare() { return advanced = true, *this; }
    Key& of(std::string_view only) { return shapes = only, *this; }
    Key& idle(std::string_view those) { return idle_for = those, *this; }
    Key& word(std::string_view allowed) { return words = allowed, *this; }
    Key& names(Refers what) { return refers = what, *this; }
};

using Table = std::vector<Parameter>;
using enum Type;

constexpr double far = 1e7;    // m
constexpr double tiny = 1e-6;  // m
constexpr double fast = 1e6;   // m/s
constexpr double huge = 1e12;

Table operator+(Table a, const Table& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

Key place(std::string_view key, std::string_view help) {
    return Key(key, vector, "m", help).in(-far, far).slide(-10, 10);
}

Key extent(std::string_view key, Type type, std::string_view help) {
    return Key(key, type, "m", help).in(tiny, far).slide_log(0.02, 10).start();
}

// clang-format off

Table top_keys() {
    return {
        Key("name", text, "", "The scene's title").otherwise("the file's name"),
        Key("about", text, "", "A line or two about the scene, or the question that it asks"),
        Key("probes", texts, "", "Quantities to plot and write when no --probe is given").names(Refers::quantity),
        Key("sliders", texts, "", "Paths whose sliders the window shows first").names(Refers::path),
    };
}

Table surface_keys() {
    return {
        Key("friction", number, "", "Sliding friction. A contact uses the geometric mean of its two sides; one that states none takes the other's").is(0.5).in(0, 100).slide(0, 2).idle("joint"),
        Key("static_friction", number, "", "Friction before sliding starts").otherwise("as friction").in(0, 100).slide(0, 2).idle("joint").rare(),
        Key("bounce", number, "", "Restitution. A contact uses the larger of its two sides").is(0).in(0, 1).slide(0, 1).idle("joint"),
    };
}

Table world_keys() {
    const auto wall = [](std::string_view key, std::string_view help) {
        return Key(key, number, "m", help).otherwise("no wall").in(-far, far).slide(-20, 20);
    };
    return Table{
        Key("gravity", vector, "m/s²", "The acceleration of everything that falls").is(Vec2d{0, -9.81}).in(-fast, fast).slide(-25, 25),
        Key("drag", number, "1/s", "Air drag on every point, in proportion to its speed").is(0).in(0, 1e6).slide(0, 10),
        Key("quadratic_drag", number, "1/m", "Air drag in proportion to the square of the speed").is(0).in(0, 1e6).slide(0, 2).rare(),
        wall("walls.left", "All is solid to the left of this x"),
        wall("walls.right", "All is solid to the right of this x"),
        wall("walls.bottom", "All is solid below this y"),
        wall("walls.top", "All is solid above this y"),
    } + surface_keys() + Table{
        Key("central.strength", number, "", "Pulls every point toward a centre at strength / distance^exponent, in m/s²").is(0).in(-1e18, 1e18).slide(-100, 100).rare(),
        Key("central.exponent", number, "", "2 is gravity's inverse square, and -1 a spring").is(2).in(-10, 10).slide(-2, 4).rare(),
        Key("central.core", number, "m", "Nearer than this, the pull grows no more").is(0.01).in(tiny, far).slide_log(0.001, 10).rare(),
        place("central.at", "The centre").is(Vec2d{}).rare(),
        Key("central.body", text, "", "BODY or BODY:INDEX: a point that is the centre instead, and feels no pull").names(Refers::point).rare(),
        Key("rate", number, "Hz", "Frames in each simulated second").is(60).in(1, 1e5).slide_log(15, 1000).start().rare(),
        Key("substeps", integer, "", "Solver steps in each frame").otherwise("automatic").word("automatic auto").in(1, 10000).slide_log(1, 200).rare(),
        Key("sleep", flag, "", "Bodies that rest on something stop costing time").is(true).rare(),
        Key("area_guard", flag, "", "Keeps triangles and outlines from turning inside out").is(true).rare(),
        Key("length_guard", flag, "", "Keeps a body's joints above their minimum lengths").is(true).rare(),
    };
}

Table view_keys() {
    return {
        place("at", "The centre of the picture").otherwise("fits the scene"),
        Key("height", number, "m", "How much of the scene the picture shows, from bottom to top").otherwise("fits the scene").in(tiny, far).slide_log(0.1, 100),
        Key("follow", text, "", "A body for the camera to follow").names(Refers::body),
        Key("show", texts, "", "Overlays that start switched on").word("points joints strain velocities forces contacts guards grid sleep approximate trails energy"),
    };
}

Table game_keys() {
    return {
        Key("player", text, "", "The body that the keys push").is("player").names(Refers::body),
        Key("chasers", texts, "", "The bodies that chase it").is(Value::List{"chaser"}).names(Refers::bodies),
        Key("player_force", number, "N", "How hard the keys push the player").is(28).in(0, 1e9).slide(0, 200),
        Key("chaser_force", number, "N", "How hard a chaser pushes itself at the start of a run").is(17).in(0, 1e9).slide(0, 200),
        Key("growth_time", number, "s", "Chasers gain their starting force and quickness again in this time").is(100).in(0.01, 1e9).slide_log(10, 1000),
        Key("starts", points, "m", "Places where chasers start and arrive").otherwise("where each is written").in(-far, far).start(),
        Key("lunge_speed", number, "m/s", "The speed of a chaser's lunge; 0 for none").is(14).in(0, 1000).slide(0, 40),
        Key("lunge_range", number, "m", "A rested chaser crouches when it is this near").is(4).in(0, far).slide(0, 30),
        Key("crouch_time", number, "s", "The warning before a lunge, at the start of a run").is(0.55).in(0.1, 5).slide(0.1, 5),
        Key("rest_time", number, "s", "The mean time between lunges").is(2).in(0.1, 30).slide(0.1, 30),
        Key("daze_time", number, "s", "How long a chaser is out after lunging into a solid").is(0).in(0, 30).slide(0, 30),
        Key("swarm_interval", number, "s", "A copy of the first chaser arrives this often; 0 for none").is(0).in(0, 600).slide(0, 60),
        Key("swarm_size", integer, "", "The most chasers at once").is(8).in(1, 64).slide(1, 64),
    };
}

Table material_keys() {
    constexpr std::string_view jointless = "point solid", bodiless = "point joint solid";
    return Table{
        Key("stiffness", number, "N/m", "The spring constant of each joint").is("rigid").word("rigid").in(0, huge).slide_log(1, 1e5).idle(jointless),
        Key("damping", number, "N·s/m", "The damper along each joint").is(0).in(0, huge).slide(0, 20).idle(jointless),
        Key("settle", number, "1/s", "How fast a body's wobble dies away; its fall and spin are untouched").is(0).in(0, 1e6).slide(0, 30).idle(bodiless),
        Key("bulk", number, "N/m", "The pressure on an outline is bulk × (rest area - area) / rest area").is(0).in(0, huge).slide_log(1, 1e5).idle("point rope sheet ragdoll joint solid"),
        Key("shape_stiffness", number, "N/m", "Pulls the whole body toward its rest shape, wherever it has moved and turned").is(0).in(0, huge).slide(0, 1000).idle(bodiless),
        Key("firmness", number, "", "Multiplies stiffness, bulk and shape_stiffness together").is(1).in(1e-6, 1e6).slide_log(0.05, 50).idle(jointless),
    } + surface_keys() + Table{
        Key("density", number, "kg/m²", "Gives a body its mass where it states none").is(1).in(1e-9, 1e9).slide_log(0.05, 100).idle("point rope joint solid").rare(),
        Key("dry_friction", number, "N", "A steady force against each joint's change of length").is(0).in(0, huge).slide(0, 10).idle(jointless).rare(),
        Key("rest_length_ratio", number, "", "Scales the rest length of each joint").is(1).in(1e-3, 1e3).slide(0.3, 2).idle(jointless).rare(),
        Key("slack", flag, "", "Joints only pull, like string").is(false).idle(jointless).rare(),
        Key("min_length_ratio", number, "", "The shortest that a joint can be, as a fraction of its rest length").otherwise("0.25 in a body").in(0, 1e3).slide(0, 1).idle(jointless).rare(),
        Key("max_length_ratio", number, "", "The longest that a joint can be, as a fraction of its rest length").otherwise("no limit").in(1e-3, 1e6).slide(1, 4).idle(jointless).rare(),
        Key("yield_strain", number, "", "Past this strain a spring deforms for good").otherwise("never").word("never").in(0, 1e6).slide_log(0.005, 2).idle(jointless).rare(),
        Key("break_strain", number, "", "Past this strain a spring tears").otherwise("never").word("never").in(0, 1e6).slide_log(0.01, 5).idle(jointless).rare(),
    };
}

Table look_keys() {
    return {
        Key("material", text, "", "A predefined material or a [material.NAME], whose keys the item's own override").names(Refers::material),
        Key("color", color, "", "\"#rrggbb\", \"#rgb\" or a colour's name").otherwise("from the palette"),
    };
}

Table placing_keys() {
    return {
        place("at", "Where the shape's origin goes").is(Vec2d{}).start(),
        Key("angle", number, "deg", "Turns the shape about its origin").is(0).slide(-180, 180).start(),
        Key("repeat.count", counts, "", "Columns and rows of copies, named NAME_1, NAME_2 and so on, row by row").in(1, limits::points).slide(1, 20).start().rare(),
        place("repeat.step", "From one column, and one row, to the next").is(Vec2d{1, 1}).start().rare(),
    };
}

Table drive_keys() {
    return {
        Key("drive.frequency", number, "Hz", "Of the drive; a change keeps the phase continuous").is(0).in(0, 1e6).slide(0, 10).rare(),
        Key("drive.phase", number, "deg", "Of the drive, at time 0").is(0).slide(-180, 180).rare(),
    };
}

Table shape_keys() {
    return {
        extent("radius", number, "Of the circle that it collides as").is(0.05).of("point"),
        extent("radius", number, "Of the ring").is(0.5).of("blob"),
        extent("size", number, "The side of an equilateral triangle").is(1).of("triangle"),
        extent("size", vector, "Width and height").is(Vec2d{1, 1}).of("box sheet"),
        extent("height", number, "From head to foot").is(1.8).of("ragdoll"),
        Key("points", points, "m", "Its points; an outline may wind either way").in(-far, far).of("triangle polygon blob mesh").start(),
        Key("segments", integer, "", "Joints round the ring").is(16).in(3, limits::outline_points).slide(6, 64).of("blob").start(),
        Key("segments", integer, "", "Joints along it").is(16).in(1, limits::points).slide(1, 100).of("rope").start(),
        Key("hub", flag, "", "Adds a centre point, BODY:hub, with spokes").is(false).of("blob").start(),
        extent("spacing", number, "Meshes the inside with triangles of about this size, so that it bends").otherwise("no mesh").slide_log(0.05, 2).of("box polygon"),
        Key("inertia", keyword, "", "\"solid\" is a uniform plate, and \"corners\" gives every point the same mass. Writing \"solid\" on a triangle or box also adds a last point at its centre").is("solid").word("corners solid").of("triangle box polygon blob mesh").start().rare(),
        place("from", "Its first point").is(Vec2d{}).of("rope").start(),
        place("to", "Its last point").is(Vec2d{1, 0}).of("rope").start(),
        Key("tension", number, "N", "In a springy rope, as it is loaded").is(0).in(0, huge).slide(0, 100).of("rope"),
        Key("grid", counts, "", "Columns and rows of points").is(Vec2d{10, 10}).in(2, limits::points).slide(2, 50).of("sheet").start(),
        Key("shear", flag, "", "Adds both diagonals of each square").is(true).of("sheet").start(),
        Key("joints", pairs, "", "Pairs of point indices").of("mesh").start(),
        Key("masses", numbers, "kg", "One for each point; with `mass`, they are shares of it").otherwise("by area, or equal with no outline").in(1e-9, huge).of("mesh").start(),
        Key("outline", indices, "", "The points round its edge").otherwise("others meet its joints").of("mesh").start(),
    };
}

Table body_keys() {
    return Table{
        Key("shape", keyword, "", "Which builder makes its points and joints").word("point triangle box polygon blob rope sheet ragdoll mesh").start(),
        Key("mass", number, "kg", "The total, shared by its points").otherwise("from density").in(1e-9, huge).slide_log(0.01, 100),
    } + look_keys() + material_keys() + shape_keys() + placing_keys() + Table{
        Key("velocity", vector, "m/s", "At the start").is(Vec2d{}).in(-fast, fast).slide(-20, 20).start(),
        Key("spin", number, "deg/s", "At the start, about its centre of mass").is(0).in(-1e7, 1e7).slide(-720, 720).idle("point").start(),
        Key("pinned", indices, "", "true, or the indices of the points that are held still").is(false).word("true false"),
        Key("collides", keyword, "", "\"scenery\" meets only walls and solids").is(true).word("true false scenery").rare(),
        Key("group", any, "", "A name or a number; bodies that share one pass through each other").rare(),
        Key("glue", any, "", "A name or a number; bodies that share one are stuck together where they overlap at the start").start().rare(),
        Key("torque", number, "N·m", "Of a motor that turns it counter-clockwise").is(0).in(-huge, huge).slide(-20, 20).idle("point").rare(),
        Key("max_spin", number, "deg/s", "At which the motor stops pushing").otherwise("no limit").in(0, 1e7).slide(0, 3600).idle("point").rare(),
        Key("drive.amplitude", vector, "m", "Shakes the pinned points along a sine").is(Vec2d{}).in(-far, far).slide(-0.5, 0.5).rare(),
    } + drive_keys() + Table{
        Key("drive.points", indices, "", "The points to hold and shake").otherwise("the pinned ones").rare(),
    };
}

Table joint_keys() {
    return Table{
        Key("ends", texts, "", "Two of BODY (its point 0), BODY:INDEX or BODY:hub").names(Refers::point).start(),
        Key("length", number, "m", "At rest. A rigid joint of length 0 is a hinge").otherwise("the distance at load").in(0, far).slide(0, 5),
    } + material_keys() + look_keys() + Table{
        Key("angle", number, "deg", "From straight down: moves the second end's body at load, to `length` along this direction").otherwise("as placed").slide(-180, 180).start(),
        Key("over", points, "m", "Fixed, ideal pulleys that it runs over").in(-far, far).start().rare(),
        Key("collides", flag, "", "The two bodies still collide with each other").is(false).rare(),
        Key("drive.amplitude", number, "m", "Adds a sine to the rest length").is(0).in(-far, far).slide(0, 0.5).rare(),
    } + drive_keys();
}

Table solid_keys() {
    return Table{
        Key("shape", keyword, "", "Its outline").word("box polygon circle").start(),
        extent("size", vector, "Width and height").is(Vec2d{1, 1}).of("box"),
        extent("radius", number, "Of the circle").is(0.5).of("circle"),
        Key("points", points, "m", "A simple outline, of either winding").in(-far, far).of("polygon").start(),
    } + look_keys() + material_keys() + placing_keys() + Table{
        Key("spin", number, "deg/s", "Turns it about `at`").is(0).in(-1e7, 1e7).slide(-360, 360),
        Key("path", waypoints, "s, m", "[t, dx, dy] in order of time: moves it linearly between these offsets from `at`").in(-far, far).rare(),
        Key("loop", flag, "", "Repeats the path").is(false).rare(),
    };
}

Table tile_keys() {
    return Table{
        place("at", "The bottom left corner").is(Vec2d{}).start(),
        extent("size", number, "The side of a tile").is(1),
        Key("rows", texts, "", "From the top down, one character a tile").start(),
    } + look_keys() + surface_keys();
}

Table action_keys() {
    return {
        Key("set", text, "", "A path to give `value`").names(Refers::path),
        Key("value", any, "", "For `set`"),
        Key("grab", text, "", "A point to pull toward `to`, as the mouse does").names(Refers::point),
        place("to", "For `grab`"),
        Key("release", flag, "", "Lets go of the grabbed point"),
        Key("push", text, "", "A body to push with `force`, until the next push").names(Refers::bodies),
        Key("force", vector, "N", "For `push`").in(-huge, huge),
        Key("kick", text, "", "A body to add `velocity` to").names(Refers::bodies),
        Key("velocity", vector, "m/s", "For `kick`").in(-fast, fast),
        Key("remove", text, "", "A body, a joint or a solid to take away").names(Refers::part),
        Key("cut", text, "", "A joint to cut").names(Refers::joint),
        Key("split", text, "", "A blob to split in two; the new one is NAME_half or, while that is in use, NAME_half2 and so on").names(Refers::body),
        Key("merge", texts, "", "Two blobs to make one, which keeps the first's name").names(Refers::body),
        Key("rejoin", text, "", "A blob to merge with the nearest piece that was split from it").names(Refers::body),
    };
}

Table event_keys() {
    return Table{Key("time", number, "s", "It applies after the row for this time").in(0, 1e9).slide(0, 30).start()} + action_keys();
}

Table control_keys() {
    return Table{
        Key("key", keyword, "", "By its place on a US keyboard").word("left right up down space enter tab shift control alt backspace a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 - = [ ] \\ ; ' , . / `"),
        Key("grounded", flag, "", "Acts only while its body is supported").is(false),
    } + action_keys();
}

// clang-format on

}  // namespace

std::span<const Parameter> parameters(Kind kind) {
    static const std::array<Table, kind_count> tables{top_keys(),   world_keys(),    view_keys(),   game_keys(),
                                                      tile_keys(),  material_keys(), body_keys(),   joint_keys(),
                                                      solid_keys(), event_keys(),    control_keys()};
    return tables[static_cast<std::size_t>(kind)];
}

}  // namespace wobble::scene
