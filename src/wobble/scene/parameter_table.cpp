#include <array>

#include <wobble/scene/parameters.hpp>

namespace wobble::scene {
namespace {

// A Parameter, written as a chain of calls.
struct Row : Parameter {
    Row(Key name, Type of_type, std::string_view in_unit, std::string_view about)
        : Parameter{name, of_type, in_unit, about} {}

    Row& is(Value value) { return fallback = std::move(value), *this; }
    Row& otherwise(std::string_view meaning) { return unset = meaning, *this; }
    Row& in(double low, double high) { return range = {low, high}, *this; }
    Row& slide(double low, double high) { return slider = {low, high}, *this; }
    Row& slide_log(double low, double high) { return log = true, slide(low, high); }
    Row& start() { return starting = true, *this; }
    Row& rare() { return advanced = true, *this; }
    Row& of(std::string_view only) { return shapes = only, *this; }
    Row& idle(std::string_view those) { return idle_for = those, *this; }
    Row& word(std::string_view allowed) { return words = allowed, *this; }
    Row& names(Refers what) { return refers = what, *this; }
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

Row place(Key key, std::string_view help) { return Row(key, vector, "m", help).in(-far, far).slide(-10, 10); }

Row extent(Key key, Type type, std::string_view help) {
    return Row(key, type, "m", help).in(tiny, far).slide_log(0.02, 10).start();
}

// clang-format off

Table top_keys() {
    return {
        Row(key::name, text, "", "The scene's title").otherwise("the file's name"),
        Row(key::about, text, "", "A line or two about the scene, or the question that it asks"),
        Row(key::probes, texts, "", "Quantities or formulas to plot and write when no --probe is given").names(Refers::quantity),
        Row(key::sliders, texts, "", "Paths whose sliders the window shows first").names(Refers::path),
        Row(key::class_locked, texts, "", "Paths that a student cannot change").names(Refers::path).rare(),
        Row(key::class_hidden, texts, "", "Paths that a student can neither change nor see").names(Refers::path).rare(),
        Row(key::class_unknowns, texts, "", "Paths that are hidden, and whose values each student is dealt from their name").names(Refers::path).rare(),
        Row(key::class_spread, number, "", "How far an unknown may be dealt from its written value, as a share of that").is(0.3).in(0, 0.95).slide(0, 0.9).rare(),
        Row(key::class_noisy, texts, "", "Quantities that a student's readings of have noise").names(Refers::quantity).rare(),
        Row(key::class_noise, numbers, "", "The standard deviation for each of those, in its own unit").in(0, huge).rare(),
        Row(key::class_student, text, "", "Whose copy this is, once it has been dealt").rare(),
    };
}

Table surface_keys() {
    return {
        Row(key::friction, number, "", "Sliding friction. A contact uses the geometric mean of its two sides; one that states none takes the other's").is(0.5).in(0, 100).slide(0, 2).idle("joint"),
        Row(key::static_friction, number, "", "Friction before sliding starts").otherwise("as friction").in(0, 100).slide(0, 2).idle("joint").rare(),
        Row(key::bounce, number, "", "Restitution. A contact uses the larger of its two sides").is(0).in(0, 1).slide(0, 1).idle("joint"),
    };
}

Table world_keys() {
    const auto wall = [](Key key, std::string_view help) {
        return Row(key, number, "m", help).otherwise("no wall").in(-far, far).slide(-20, 20);
    };
    return Table{
        Row(key::gravity, vector, "m/s²", "The acceleration of everything that falls").is(Vec2d{0, -9.81}).in(-fast, fast).slide(-25, 25),
        Row(key::drag, number, "1/s", "Air drag on every point, in proportion to its speed").is(0).in(0, 1e6).slide(0, 10),
        Row(key::quadratic_drag, number, "1/m", "Air drag in proportion to the square of the speed").is(0).in(0, 1e6).slide(0, 2).rare(),
        wall(key::walls_left, "All is solid to the left of this x"),
        wall(key::walls_right, "All is solid to the right of this x"),
        wall(key::walls_bottom, "All is solid below this y"),
        wall(key::walls_top, "All is solid above this y"),
    } + surface_keys() + Table{
        Row(key::mean_bounce, flag, "", "Two bodies meet with the mean of their bounces, and not the larger").is(false).rare(),
        Row(key::central_strength, number, "", "Pulls every point toward a centre at strength / distance^exponent, in m/s²").is(0).in(-1e18, 1e18).slide(-100, 100).rare(),
        Row(key::central_exponent, number, "", "2 is gravity's inverse square, and -1 a spring").is(2).in(-10, 10).slide(-2, 4).rare(),
        Row(key::central_core, number, "m", "Nearer than this, the pull grows no more").is(0.01).in(tiny, far).slide_log(0.001, 10).rare(),
        place(key::central_at, "The centre").is(Vec2d{}).rare(),
        Row(key::central_body, text, "", "BODY or BODY:INDEX: a point that is the centre instead, and feels no pull").names(Refers::point).rare(),
        Row(key::rate, number, "Hz", "Frames in each simulated second").is(60).in(1, 1e5).slide_log(15, 1000).start().rare(),
        Row(key::substeps, integer, "", "Solver steps in each frame").otherwise("automatic").word("automatic auto").in(1, 10000).slide_log(1, 200).rare(),
        Row(key::sleep, flag, "", "Bodies that rest on something stop costing time").is(true).rare(),
        Row(key::area_guard, flag, "", "Keeps triangles and outlines from turning inside out").is(true).rare(),
        Row(key::length_guard, flag, "", "Keeps a body's joints above their minimum lengths").is(true).rare(),
    };
}

Table view_keys() {
    return {
        place(key::at, "The centre of the picture").otherwise("fits the scene"),
        Row(key::height, number, "m", "How much of the scene the picture shows, from bottom to top").otherwise("fits the scene").in(tiny, far).slide_log(0.1, 100),
        Row(key::follow, text, "", "A body for the camera to follow").names(Refers::body),
        Row(key::show, texts, "", "Overlays that start switched on").word("points joints strain stress velocities forces contacts guards grid sleep approximate trails energy"),
        Row(key::units, texts, "", "Shows lengths, speeds and masses in these on sliders and plots").otherwise("m and kg").word("cm mm g"),
    };
}

Table game_keys() {
    return {
        Row(key::player, text, "", "The body that the keys push").is("player").names(Refers::body),
        Row(key::chasers, texts, "", "The bodies that chase it. With none, and a `finish`, it is a time trial").is(Value::List{"chaser"}).names(Refers::bodies),
        Row(key::player_force, number, "N", "How hard the keys push the player").is(28).in(0, 1e9).slide(0, 200),
        Row(key::chaser_force, number, "N", "How hard a chaser pushes itself at the start of a run").is(17).in(0, 1e9).slide(0, 200),
        Row(key::growth_time, number, "s", "Chasers gain their starting force and quickness again in this time").is(100).in(0.01, 1e9).slide_log(10, 1000),
        Row(key::starts, points, "m", "Places where chasers start and arrive").otherwise("where each is written").in(-far, far).start(),
        Row(key::lunge_speed, number, "m/s", "The speed of a chaser's lunge; 0 for none").is(14).in(0, 1000).slide(0, 40),
        Row(key::lunge_range, number, "m", "A rested chaser crouches when it is this near").is(4).in(0, far).slide(0, 30),
        Row(key::crouch_time, number, "s", "The warning before a lunge, at the start of a run").is(0.55).in(0.1, 5).slide(0.1, 5),
        Row(key::rest_time, number, "s", "The mean time between lunges").is(2).in(0.1, 30).slide(0.1, 30),
        Row(key::daze_time, number, "s", "How long a chaser is out after lunging into a solid").is(0).in(0, 30).slide(0, 30),
        Row(key::swarm_interval, number, "s", "A copy of the first chaser arrives this often; 0 for none").is(0).in(0, 600).slide(0, 60),
        Row(key::swarm_size, integer, "", "The most chasers at once").is(8).in(1, 64).slide(1, 64),
        Row(key::hazards, texts, "", "Solids and bodies whose touch ends the run").names(Refers::toucher),
        Row(key::breeds, texts, "", "The chasers that a hunt brings in, in order").otherwise("all").word("brute bouncer splitter snake"),
        Row(key::medals, numbers, "s", "The times for bronze, silver, gold and diamond").otherwise("none").in(0, 1e9),
        Row(key::hunt_medals, numbers, "", "The points for each of those in a hunt").otherwise("none").in(0, 1e9),
        Row(key::floor, keyword, "", "The floor's pattern").is("dots").word("dots grid checks rings stripes waves planks rivets"),
        Row(key::color, color, "", "The floor's tint").otherwise("grey"),
    };
}

Table material_keys() {
    constexpr std::string_view jointless = "point disc solid", bodiless = "point disc joint solid", unmeshed = "point disc rope sheet ragdoll mesh joint solid";
    return Table{
        Row(key::stiffness, number, "N/m", "The spring constant of each joint").is("rigid").word("rigid").in(0, huge).slide_log(1, 1e5).idle(jointless),
        Row(key::damping, number, "N·s/m", "The damper along each joint").is(0).in(0, huge).slide(0, 20).idle(jointless),
        Row(key::settle, number, "1/s", "How fast a body's wobble dies away; its fall and spin are untouched").is(0).in(0, 1e6).slide(0, 30).idle(bodiless),
        Row(key::bulk, number, "N/m", "The pressure on an outline is bulk × (rest area - area) / rest area").is(0).in(0, huge).slide_log(1, 1e5).idle("point disc rope sheet ragdoll joint solid"),
        Row(key::shape_stiffness, number, "N/m", "Pulls the whole body toward its rest shape, wherever it has moved and turned").is(0).in(0, huge).slide(0, 1000).idle(bodiless),
        Row(key::firmness, number, "", "Multiplies stiffness, bulk, shape_stiffness and young together").is(1).in(1e-6, 1e6).slide_log(0.05, 50).idle(jointless),
        Row(key::young, number, "Pa", "Young's modulus, which makes a triangle, box, polygon or blob an elastic plate in place of its springs").otherwise("not a plate").in(1, 1e13).slide_log(1e3, 1e12).idle(unmeshed),
        Row(key::poisson, number, "", "Poisson's ratio of a plate").is(0.3).in(-0.99, 0.5).slide(0, 0.5).idle(unmeshed),
        Row(key::thickness, number, "m", "Of a plate, into the screen").is(0.01).in(tiny, far).slide_log(0.001, 1).idle("point rope joint solid"),
    } + surface_keys() + Table{
        Row(key::density, number, "kg/m²", "Gives a body its mass where it states none").is(1).in(1e-9, 1e9).slide_log(0.05, 100).idle("point rope joint solid").rare(),
        Row(key::volume_density, number, "kg/m³", "Times `thickness`, this is the `density`").otherwise("as density says").in(1e-6, 1e9).slide_log(1, 2e4).idle("point rope joint solid").rare(),
        Row(key::dry_friction, number, "N", "A steady force against each joint's change of length").is(0).in(0, huge).slide(0, 10).idle(jointless).rare(),
        Row(key::rest_length_ratio, number, "", "Scales the rest length of each joint").is(1).in(1e-3, 1e3).slide(0.3, 2).idle(jointless).rare(),
        Row(key::slack, flag, "", "Joints only pull, like string").is(false).idle(jointless).rare(),
        Row(key::min_length_ratio, number, "", "The shortest that a joint can be, as a fraction of its rest length").otherwise("0.25 in a body").in(0, 1e3).slide(0, 1).idle(jointless).rare(),
        Row(key::max_length_ratio, number, "", "The longest that a joint can be, as a fraction of its rest length").otherwise("no limit").in(1e-3, 1e6).slide(1, 4).idle(jointless).rare(),
        Row(key::yield_strain, number, "", "Past this strain a spring or a plate deforms for good").otherwise("never").word("never").in(0, 1e6).slide_log(0.005, 2).idle(jointless).rare(),
        Row(key::break_strain, number, "", "Past this strain a spring tears, and a plate breaks through").otherwise("never").word("never").in(0, 1e6).slide_log(0.01, 5).idle(jointless).rare(),
    };
}

Table look_keys() {
    return {
        Row(key::material, text, "", "A predefined material or a [material.NAME], whose keys the item's own override").names(Refers::material),
        Row(key::color, color, "", "\"#rrggbb\", \"#rgb\" or a colour's name").otherwise("from the palette"),
    };
}

Row assembly_key() { return Row(key::assembly, text, "", "In the window, things that share one are selected and moved together").rare(); }

Table placing_keys() {
    return {
        place(key::at, "Where the shape's origin goes").is(Vec2d{}).start(),
        Row(key::angle, number, "deg", "Turns the shape about its origin").is(0).slide(-180, 180).start(),
        Row(key::repeat_count, counts, "", "Columns and rows of copies, named NAME_1, NAME_2 and so on, row by row").in(1, limits::points).slide(1, 20).start().rare(),
        place(key::repeat_step, "From one column, and one row, to the next").is(Vec2d{1, 1}).start().rare(),
        assembly_key(),
    };
}

Table drive_keys() {
    return {
        Row(key::drive_frequency, number, "Hz", "Of the drive; a change keeps the phase continuous").is(0).in(0, 1e6).slide(0, 10).rare(),
        Row(key::drive_phase, number, "deg", "Of the drive, at time 0").is(0).slide(-180, 180).rare(),
    };
}

Table shape_keys() {
    return {
        extent(key::radius, number, "Of the circle that it collides as").is(0.05).of("point"),
        extent(key::radius, number, "Of the circle").is(0.5).of("disc"),
        Row(key::inertia, number, "", "I / mR² as a number").is("solid").word("solid hoop sphere").in(1e-3, 1e3).slide(0.05, 1).of("disc").start(),
        Row(key::teeth, integer, "", "Draws it as a gear wheel; it still meets others as a circle").otherwise("none").in(3, 400).slide(6, 60).of("disc").rare(),
        extent(key::radius, number, "Of the ring").is(0.5).of("blob"),
        extent(key::size, number, "The side of an equilateral triangle").is(1).of("triangle"),
        extent(key::size, vector, "Width and height").is(Vec2d{1, 1}).of("box sheet"),
        extent(key::height, number, "From head to foot").is(1.8).of("ragdoll"),
        Row(key::points, points, "m", "Its points; an outline may wind either way").in(-far, far).of("triangle polygon blob mesh").start(),
        Row(key::segments, integer, "", "Joints round the ring").is(16).in(3, limits::outline_points).slide(6, 64).of("blob").start(),
        Row(key::segments, integer, "", "Joints along it").is(16).in(1, limits::points).slide(1, 100).of("rope").start(),
        Row(key::hub, flag, "", "Adds a centre point, BODY:hub, with spokes").is(false).of("blob").start(),
        extent(key::spacing, number, "Meshes the inside with points about this far apart, so that it bends. For a plate it changes only the accuracy").otherwise("automatic").slide_log(0.05, 2).of("triangle box polygon"),
        Row(key::inertia, keyword, "", "\"solid\" is a uniform plate, and \"corners\" gives every point the same mass. Writing \"solid\" on a triangle or box also adds a last point at its centre").is("solid").word("corners solid").of("triangle box polygon blob mesh").start().rare(),
        place(key::from, "Its first point").is(Vec2d{}).of("rope").start(),
        place(key::to, "Its last point").is(Vec2d{1, 0}).of("rope").start(),
        Row(key::tension, number, "N", "In a springy rope, as it is loaded").is(0).in(0, huge).slide(0, 100).of("rope"),
        Row(key::grid, counts, "", "Columns and rows of points").is(Vec2d{10, 10}).in(2, limits::points).slide(2, 50).of("sheet").start(),
        Row(key::shear, flag, "", "Adds both diagonals of each square").is(true).of("sheet").start(),
        Row(key::joints, pairs, "", "Pairs of point indices").of("mesh").start(),
        Row(key::masses, numbers, "kg", "One for each point; with `mass`, they are shares of it").otherwise("by area, or equal with no outline").in(1e-9, huge).of("mesh").start(),
        Row(key::outline, indices, "", "The points round its edge").otherwise("others meet its joints").of("mesh").start(),
    };
}

Table body_keys() {
    return Table{
        Row(key::shape, keyword, "", "Which builder makes its points and joints").word("point disc triangle box polygon blob rope sheet ragdoll mesh").start(),
        Row(key::mass, number, "kg", "The total, shared by its points").otherwise("from density").in(1e-9, huge).slide_log(0.01, 100),
    } + look_keys() + material_keys() + shape_keys() + placing_keys() + Table{
        Row(key::velocity, vector, "m/s", "At the start").is(Vec2d{}).in(-fast, fast).slide(-20, 20).start(),
        Row(key::spin, number, "deg/s", "At the start, about its centre of mass").is(0).in(-1e7, 1e7).slide(-720, 720).idle("point").start(),
        Row(key::pinned, indices, "", "true, or the indices of the points that are held still").is(false).word("true false"),
        Row(key::pinned_within, points, "m", "Two corners of a box in the body's own coordinates: what lies in it is clamped").in(-far, far).start().rare(),
        Row(key::collides, keyword, "", "\"scenery\" meets only walls and solids").is(true).word("true false scenery").rare(),
        Row(key::group, any, "", "A name or a number; bodies that share one pass through each other").rare(),
        Row(key::glue, any, "", "A name or a number; bodies that share one are stuck together where they overlap at the start").start().rare(),
        Row(key::torque, number, "N·m", "Of a motor that turns it counter-clockwise").is(0).in(-huge, huge).slide(-20, 20).idle("point").rare(),
        Row(key::max_spin, number, "deg/s", "At which the motor stops pushing").otherwise("no limit").in(0, 1e7).slide(0, 3600).idle("point").rare(),
        Row(key::drive_amplitude, vector, "m", "Shakes the pinned points along a sine").is(Vec2d{}).in(-far, far).slide(-0.5, 0.5).rare(),
    } + drive_keys() + Table{
        Row(key::drive_points, indices, "", "The points to hold and shake").otherwise("the pinned ones").rare(),
    };
}

Table only_for(std::string_view kinds, Table table) {
    for (Parameter& parameter : table) parameter.shapes = kinds;
    return table;
}

Table link_keys() {
    return only_for("link", Table{
        Row(key::length, number, "m", "At rest. A rigid link of length 0 holds its ends together").otherwise("the distance at load").in(0, far).slide(0, 5),
        Row(key::law, text, "N", "Its tension in place of `stiffness`, as a formula in `x` (its stretch), `v` (the rate of that) and `t`").names(Refers::law).rare(),
    } + material_keys() + Table{
        look_keys().front(),
        Row(key::width, number, "m", "Makes it a beam that others meet, with its friction and bounce").otherwise("none").in(tiny, far).slide_log(0.005, 1).rare(),
        Row(key::group, any, "", "Bodies of this group pass through its beam").rare(),
        Row(key::angle, number, "deg", "From straight down: moves the second end's body at load, to `length` along this direction").otherwise("as placed").slide(-180, 180).start(),
        Row(key::over, points, "m", "Fixed, ideal pulleys that it runs over; or the names of discs that it runs round without slipping").in(-far, far).names(Refers::body).start().rare(),
        Row(key::drive_amplitude, number, "m", "Adds a sine to the rest length").is(0).in(-far, far).slide(0, 0.5).rare(),
    } + drive_keys());
}

Table joint_keys() {
    return Table{
        Row(key::kind, keyword, "", "What it holds").is("link").word("link hinge weld slider gear").start().rare(),
        Row(key::ends, texts, "", "Two of BODY (its point 0), BODY:INDEX, BODY:hub, BODY:centre or world").names(Refers::end).start(),
        place(key::at, "Where it is in the world at load; for a link, where its end on the world is").otherwise("at the second end").of("link hinge weld slider").start(),
        Row(key::anchors, points, "m", "Where each end is instead, in its body's own coordinates or in the world").in(-far, far).of("link hinge weld slider").start().rare(),
    } + link_keys() + only_for("hinge", {
        Row(key::limits, vector, "deg", "The least and the most angle").otherwise("none").slide(-180, 180),
        Row(key::angular_stiffness, number, "N·m/rad", "Of a torsion spring").is(0).in(0, huge).slide(0, 50),
        Row(key::rest, number, "deg", "The angle at which the spring rests").is(0).in(-1e7, 1e7).slide(-180, 180),
        Row(key::angular_damping, number, "N·m·s/rad", "Of a damper on its turning").is(0).in(0, huge).slide(0, 1),
        Row(key::motor_speed, number, "deg/s", "That a motor turns the second body at, from the first. At 0 it is a brake").otherwise("no motor").in(-1e7, 1e7).slide(-720, 720),
        Row(key::motor_torque, number, "N·m", "The most that the motor gives").otherwise("no limit").in(0, huge).slide(0, 20),
    }) + only_for("slider", {
        Row(key::axis, vector, "", "The direction that it slides in, at load").is(Vec2d{1, 0}).slide(-1, 1).start(),
        Row(key::limits, vector, "m", "The least and the most travel").otherwise("none").in(-far, far).slide(-2, 2),
        Row(key::stiffness, number, "N/m", "Of a spring along it").is(0).in(0, huge).slide(0, 1000),
        Row(key::rest, number, "m", "The travel at which the spring rests").is(0).in(-far, far).slide(-2, 2),
        Row(key::damping, number, "N·s/m", "Of a damper along it").is(0).in(0, huge).slide(0, 20),
        Row(key::motor_speed, number, "m/s", "That a motor slides the second body at. At 0 it is a brake").otherwise("no motor").in(-fast, fast).slide(-5, 5),
        Row(key::motor_force, number, "N", "The most that the motor gives").otherwise("no limit").in(0, huge).slide(0, 200),
    }) + Table{
        Row(key::ratio, number, "", "The second body's spin over the first's; negative for teeth, and positive for a belt").is(-1).in(-1e6, 1e6).slide(-5, 5).of("gear"),
        Row(key::break_force, number, "N", "It parts at this force").otherwise("never").word("never").in(1e-9, huge).slide_log(1, 1e5).rare(),
        Row(key::break_torque, number, "N·m", "It parts at this torque").otherwise("never").word("never").in(1e-9, huge).slide_log(0.1, 1e4).of("hinge weld slider gear").rare(),
        Row(key::collides, flag, "", "The two bodies still collide with each other").is(false).rare(),
        look_keys().back(),
    };
}

Table solid_keys() {
    return Table{
        Row(key::shape, keyword, "", "Its outline").word("box polygon circle curve").start(),
        extent(key::size, vector, "Width and height").is(Vec2d{1, 1}).of("box"),
        extent(key::radius, number, "Of the circle").is(0.5).of("circle"),
        Row(key::points, points, "m", "A simple outline, of either winding").in(-far, far).of("polygon").start(),
        Row(key::points, points, "m", "An open, smooth track runs through these").in(-far, far).of("curve").start(),
        extent(key::width, number, "Of the track").is(0.02).slide_log(0.005, 1).of("curve"),
    } + look_keys() + material_keys() + placing_keys() + Table{
        Row(key::spin, number, "deg/s", "Turns it about `at`").is(0).in(-1e7, 1e7).slide(-360, 360),
        Row(key::path, waypoints, "s, m", "[t, dx, dy] in order of time: moves it linearly between these offsets from `at`").in(-far, far).rare(),
        Row(key::loop, flag, "", "Repeats the path").is(false).rare(),
    };
}

Table tile_keys() {
    return Table{
        place(key::at, "The bottom left corner").is(Vec2d{}).start(),
        extent(key::size, number, "The side of a tile").is(1),
        Row(key::rows, texts, "", "From the top down, one character a tile").start(),
    } + look_keys() + surface_keys();
}

Table box_keys() {
    return {
        place(key::at, "Its centre").is(Vec2d{}),
        Row(key::size, vector, "m", "Width and height").is(Vec2d{1, 1}).in(tiny, far).slide_log(0.02, 10),
        look_keys().back(),
        assembly_key(),
    };
}

Table fluid_keys() {
    return Table{
        Row(key::density, number, "kg/m²", "A body of less density floats in it. Water behind a plate 1 cm thick has 10").is(10).in(0, 1e9).slide(0, 30),
        Row(key::drag, number, "1/s", "How fast the part of a body that is in it loses its velocity").is(1).in(0, 1e6).slide(0, 10),
    } + box_keys();
}

Table sensor_keys() { return box_keys() + Table{Row(key::flag, flag, "", "Draws it as a finish flag").is(false)}; }

Table force_keys() {
    return {
        Row(key::on, texts, "", "Bodies that each feel it").names(Refers::bodies),
        Row(key::between, texts, "", "Bodies of which each pair attracts").names(Refers::bodies),
        Row(key::law, texts, "N", "With `on`, two formulas for x and y, in `x`, `y`, `vx`, `vy`, `speed`, `m` and `t`. With `between`, one for the attraction, in `r`, `m1`, `m2` and `t`").names(Refers::law),
    };
}

Table label_keys() {
    return {
        Row(key::text, text, "", "What it says"),
        place(key::at, "Its centre").is(Vec2d{}),
        Row(key::follow, text, "", "A body whose centre `at` counts from").names(Refers::body),
        look_keys().back(),
        assembly_key(),
    };
}

Table action_keys() {
    return {
        Row(key::set, text, "", "A path to give `value`").names(Refers::path),
        Row(key::value, any, "", "For `set`"),
        Row(key::grab, text, "", "A point to pull toward `to`, as the mouse does").names(Refers::point),
        place(key::to, "For `grab`"),
        Row(key::release, flag, "", "Lets go of the grabbed point"),
        Row(key::push, text, "", "A body to push with `force`, until the next push").names(Refers::bodies),
        Row(key::force, vector, "N", "For `push`").in(-huge, huge).slide(-100, 100),
        Row(key::kick, text, "", "A body to add `velocity` to").names(Refers::bodies),
        Row(key::velocity, vector, "m/s", "For `kick`").in(-fast, fast).slide(-20, 20),
        Row(key::remove, text, "", "A body, joint, solid, fluid, sensor, force or label to take away").names(Refers::part),
        Row(key::cut, text, "", "A joint to cut").names(Refers::joint),
        Row(key::split, text, "", "A blob to split in two; the new one is NAME_half or, while that is in use, NAME_half2 and so on").names(Refers::body),
        Row(key::merge, texts, "", "Two blobs to make one, which keeps the first's name").names(Refers::body),
        Row(key::rejoin, text, "", "A blob to merge with the nearest piece that was split from it").names(Refers::body),
        Row(key::finish, text, "", "Ends the run, and shows this text and the time"),
    };
}

Table event_keys() {
    return Table{
        Row(key::time, number, "s", "It applies after the row for this time; with `every`, for the first time").in(0, 1e9).slide(0, 30).start(),
        Row(key::every, number, "s", "It applies this often, but once a frame at most").in(1e-6, 1e9).slide_log(0.05, 30),
        Row(key::when, text, "", "It applies each time that this formula becomes true").names(Refers::quantity),
        Row(key::touch, texts, "", "It applies each time that these two meet: a body, and a body, solid, beam, sensor or world (the walls)").names(Refers::toucher),
        Row(key::once, flag, "", "It applies only the first time").is(false),
    } + action_keys();
}

Table control_keys() {
    return Table{
        Row(key::key, keyword, "", "By its place on a US keyboard").word("left right up down space enter tab shift control alt backspace a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 - = [ ] \\ ; ' , . / `"),
        Row(key::grounded, flag, "", "Acts only while its body is supported").is(false),
    } + action_keys();
}

// clang-format on

}  // namespace

std::span<const Parameter> parameters(Kind kind) {
    static const std::array<Table, kind_count> tables{top_keys(),   world_keys(), view_keys(),     game_keys(),
                                                      tile_keys(),  Table(),      material_keys(), body_keys(),
                                                      joint_keys(), solid_keys(), fluid_keys(),    sensor_keys(),
                                                      force_keys(), label_keys(), event_keys(),    control_keys()};
    return tables[static_cast<std::size_t>(kind)];
}

}  // namespace wobble::scene
