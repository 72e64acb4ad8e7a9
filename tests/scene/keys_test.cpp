#include <gmock/gmock.h>

#include <scene/scenes.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/command.hpp>
#include <wobble/scene/compile.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/quantities.hpp>

namespace wobble::scene {
namespace {

using testing::HasSubstr;

const std::string point = "[[body]]\nname = \"a\"\nshape = \"point\"\n";

double number_at(const Scene& scene, std::string_view path) { return value_at(scene, path)->number(-1); }

TEST(Check, NamesTheLineAndTheCause) {
    struct Case {
        std::string text;
        int line;
        std::string cause;
    };
    const std::string event = point + "[[event]]\ntime = 1\n", joint = point + "[[joint]]\n";
    const Case cases[] = {
        {point + "stifness = 5", 4, "did you mean 'stiffness'"},
        {point + "mass = 0", 4, "mass must be at least"},
        {point + "mass = nan", 4, "mass must be a number"},
        {point + "mass = inf", 4, "limit"},
        {point + "mass = \"heavy\"", 4, "mass must be a number"},
        {point + "mass = 2020-01-01", 4, "date"},
        {point + "at = [1, 2, 3]", 4, "[x, y]"},
        {point + "at = { x = 1 }", 4, "not a table"},
        {point + "drive = 3", 4, "amplitude"},
        {point + "driv = {}", 4, "unknown"},
        {point + "size = 3", 4, "does not apply to a point"},
        {point + "bounce = 1.5", 4, "limit of 1"},
        {point + "color = \"#12\"", 4, "colour"},
        {point + "pinned = [1]", 4, "points are 0 to 0"},
        {point + "material = \"jely\"", 4, "did you mean 'jelly'"},
        {point + "repeat = { count = [100000, 100000] }", 1, "limit"},
        {point + point, 4, "taken by the body on line 1"},
        {point + "repeat.count = [2, 1]\n[[body]]\nname = \"a_2\"\nshape = \"point\"", 5, "taken"},
        {"[[body]]\nname = \"a.b\"\nshape = \"point\"", 1, "'.'"},
        {"[[body]]\nname = \"world\"\nshape = \"point\"", 1, "reserved"},
        {"[[body]]\nradius = 1", 1, "needs a shape"},
        {"[[body]]\nshpe = \"box\"", 2, "did you mean 'shape'"},
        {"[[body]]\nshape = \"blub\"", 2, "did you mean 'blob'"},
        {"[body]\nshape = \"box\"", 1, "[[body]]"},
        {"[[bodies]]\nshape = \"box\"", 1, "did you mean 'body'"},
        {"gravity = [0, 1]", 1, "under [world]"},
        {"format = 99", 1, "99"},
        {"[[body]]\nshape = \"polygon\"\npoints = [[0,0],[1,1],[1,0],[0,1]]", 3, "crosses"},
        {"[[body]]\nshape = \"sheet\"\ngrid = [2000, 2000]", 3, "limit"},
        {"[[body]]\nshape = \"box\"\nspacing = 1e-5", 3, "limit"},
        {"[[body]]\nshape = \"mesh\"\npoints = [[0,0],[1,0]]\njoints = [[0,2]]", 4, "point 2"},
        {"[[solid]]\nshape = \"box\"\npath = [[1,0,0],[1,1,1]]", 3, "must rise"},
        {"[tiles]\nrows = [\"#x\"]", 2, "row 1, column 2"},
        {"[world]\nwalls = { left = 1, right = 0 }", 2, "greater"},
        {"probes = [\"a.vz\"]\n" + point, 1, "did you mean"},
        {"sliders = [\"b.mass\"]\n" + point, 1, "'b'"},
        {joint + "ends = [\"a\", \"nobody\"]", 5, "nobody"},
        {joint + "ends = [\"a\", \"a:-1\"]", 5, "same point"},
        {joint + "ends = [\"a\", \"a:hub\"]", 5, "no hub"},
        {joint + "ends = [\"a\"]", 5, "two ends"},
        {event, 4, "needs one of"},
        {event + "kick = \"a\"", 4, "velocity"},
        {event + "remove = \"a\"\nrelease = true", 6, "both"},
        {event + "set = \"a.mass\"\nvalue = -1", 6, "at least"},
        {event + "set = \"a.material\"\nvalue = \"mud\"", 6, "mud"},
        {event + "split = \"a\"", 6, "only a blob"},
        {event + "add = { shape = \"box\", radius = 1 }", 6, "does not apply"},
        {point + "[[control]]\nkey = \"lfet\"\nremove = \"a\"", 5, "did you mean 'left'"},
        {"\na" + std::string(40000, '.') + "b = 1", 2, "limit"},
        {"a = " + std::string(40000, '['), 1, "limit"},
    };
    for (const Case& each : cases) {
        const Result<Scene> scene = formats::read_toml(each.text, "s.toml");
        ASSERT_FALSE(scene) << each.cause;
        EXPECT_EQ(scene.error().file, "s.toml");
        EXPECT_EQ(scene.error().line, each.line) << scene.error().message();
        EXPECT_THAT(scene.error().cause, HasSubstr(each.cause));
    }
}

TEST(Check, StopsAtAFloodOfKeys) {
    std::string text = "[world]\n";
    for (int i = 0; i < 1000; ++i) text += "k" + std::to_string(i) + " = 1\n";
    EXPECT_THAT(formats::read_toml(text, "s.toml").error().message(), HasSubstr("s.toml:202: the keys of this table"));
}

TEST(Check, CountsListsBeforeParsingThem) {
    std::string text = "\nnot even TOML ";
    for (int i = 0; i <= limits::points; ++i) text += "[]";
    EXPECT_THAT(formats::read_toml(text, "s.toml").error().message(),
                HasSubstr("s.toml:2: the points and other lists"));
}

TEST(Parameters, EveryDefaultAndSliderIsInRange) {
    for (int kind = 0; kind < kind_count; ++kind)
        for (const Parameter& p : parameters(static_cast<Kind>(kind))) {
            EXPECT_TRUE(p.fallback.empty() || conformed(p, p.fallback)) << p.key.text();
            if (p.slider.low == p.slider.high) continue;
            EXPECT_GE(p.slider.low, p.range.low) << p.key.text();
            EXPECT_LE(p.slider.high, p.range.high) << p.key.text();
            EXPECT_TRUE(!p.log || p.slider.low > 0) << p.key.text();
        }
}

TEST(Census, AgreesWithTheBuilders) {
    for (const char* keys :
         {"shape='point'", "shape='triangle'", "shape='triangle'\ninertia='solid'", "shape='box'\nsize=[2,3]",
          "shape='blob'\nhub=true", "shape='rope'", "shape='sheet'\ngrid=[3,4]", "shape='ragdoll'",
          "shape='polygon'\npoints=[[0,0],[0,2],[1,1],[2,2],[2,0]]"}) {
        const Item body = *scene_from(std::string("[[body]]\n") + keys).find("body1");
        EXPECT_EQ(point_count(body), std::ssize(shape_of(body).points)) << keys;
    }
}

TEST(Paths, ReachInsideVectorsAndTables) {
    Scene scene = scene_from(oscillator);
    for (const char* assignment :
         {"bob.at.x=3", "bob.velocity.magnitude=2", "bob.velocity.angle=30", "spring.drive.frequency=1.5",
          "world.walls.bottom=-9", "view.at=1,2", "jelly.friction=0.2", "hook.color=#f00", "hook.collides=Scenery"})
        ASSERT_TRUE(assign(scene, assignment)) << assignment;
    EXPECT_EQ(value_at(scene, "bob.at")->vector(), (Vec2d{3, -1.2}));
    EXPECT_NEAR(number_at(scene, "bob.velocity.y"), 1, 1e-12);
    EXPECT_NEAR(number_at(scene, "bob.velocity.angle"), 30, 1e-9);
    EXPECT_EQ(number_at(scene, "spring.drive.frequency"), 1.5);
    EXPECT_EQ(number_at(scene, "view.at.y"), 2);
    EXPECT_EQ(number_at(scene, "jelly.friction"), 0.2);
    EXPECT_EQ(value_at(scene, "hook.collides")->text(), "scenery");

    ASSERT_TRUE(assign(scene, "spring.length=none"));
    EXPECT_DOUBLE_EQ(number_at(scene, "spring.length"), std::hypot(3, 1.2));
}

TEST(Paths, ARefusalChangesNothing) {
    Scene scene = scene_from(oscillator);
    for (const char* assignment :
         {"bob.mass=-1", "bob.mass", "bob.at.z=1", "bobb.mass=1", "bob.at.x=far", "bob.material=mud",
          "spring.ends=hook,nobody", "view.follow=nobody", "bob.at=[1,2"}) {
        EXPECT_FALSE(assign(scene, assignment)) << assignment;
        EXPECT_EQ(scene, scene_from(oscillator));
    }
}

TEST(Materials, OwnKeysComeFirstThenTheTableThenThePredefined) {
    const Scene scene = scene_from(R"(material.jelly = { friction = 0.1, bounce = 0.3 }
        body = [{ name = "a", shape = "box", material = "jelly", bounce = 0.9 },
                { name = "b", shape = "box", material = "jelly", mass = 50 },
                { name = "ice", shape = "blob", mass = 2 }])");
    EXPECT_EQ(number_at(scene, "a.bounce"), 0.9);
    EXPECT_EQ(number_at(scene, "b.bounce"), 0.3);
    EXPECT_EQ(number_at(scene, "b.stiffness"), 50 * number_at(scene, "a.stiffness"));
    EXPECT_EQ(number_at(scene, "ice.stiffness"), 1000);
    EXPECT_EQ(number_at(scene, "ice.bulk"), 1000);
    EXPECT_EQ(number_at(scene, "ice.settle"), 5);
}

TEST(Build, AFrictionThatIsNotStatedStaysOpen) {
    const Scene scene = scene_from("[[body]]\nshape = 'box'\nsize = [2, 3]\ndensity = 5\nspin = 180\npinned = [1]");
    const physics::BodyDef def = std::get<CompiledBody>(compile(scene).parts.at(0).part).def;
    EXPECT_FALSE(def.properties.material.surface.friction);
    EXPECT_EQ(def.properties.mass, 30);
    EXPECT_DOUBLE_EQ(def.spin, std::numbers::pi);
    EXPECT_EQ(def.properties.pinned, std::vector{1});
}

TEST(Commands, ReadBackExactly) {
    using namespace physics;
    const Item body = Item{Kind::body, "a \"b\"\n\\\t,]"}.set(key::shape, "none").set(key::at, Vec2d{0.1 + 0.2, -0.0});
    Scene scene = scene_from(oscillator);
    for (const SceneEdit& edit : Edits{Edit{"bob", key::mass, 1e-7}, Edit{"bob", key::mass, {}},
                                       Insert{Item(body).set(key::shape, "box"), 3}, Erase{body.name}}) {
        const Change made = *apply_edit(scene, edit);
        EXPECT_TRUE(std::get<SceneEdit>(*decode_command(encode(std::make_shared<const Change>(made)))) == edit);
        scene = made.scene;
    }
    const Command commands[] = {Set{*Path::parse("a.slack"), true},
                                Add{body},
                                Remove{"true"},
                                Grab{PointId{7}, {1, 2}},
                                Release{},
                                Push{BodyId{2}, {1, 2}},
                                PushPoint{PointId{2}, {3, 4}},
                                Kick{BodyId{2}, {1e30, 0}},
                                Place{BodyId{1}, {{1, 2}}, {{3, 4}}},
                                Cut{JointId{9}},
                                Split{BodyId{1}},
                                Merge{BodyId{1}, BodyId{2}},
                                Press{",", false}};
    for (const Command& command : commands) EXPECT_EQ(encode(*decode_command(encode(command))), encode(command));
    EXPECT_EQ(encode(Grab{PointId{12}, {1.5, 2}}), R"(["grab", 12, [1.5, 2]])");
    for (const char* text :
         {"", "[]", "[\"fly\"]", "[\"grab\", 1]", "[\"cut\", -1]", "[\"kick\", 1, [inf, 0]]", "[\"release\", 1]"})
        EXPECT_FALSE(decode_command(text)) << text;
}

// Recordings hold these texts, so none may ever change its meaning.
TEST(Commands, KeepTheirStoredFormsAndTheManualGivesEach) {
    using namespace physics;
    const Item box = Item{Kind::body, "crate"}.set(key::shape, "box").set(key::at, Vec2d{1, 2});
    const std::string manual = *read_file("docs/recordings.md", 1 << 20);
    const std::pair<std::string, SceneEdit> edits[] = {
        {R"(["edit", "bob", "mass", 2])", Edit{"bob", key::mass, 2}},
        {R"(["insert", ["body", "crate", "shape", "box", "at", [1, 2]], -1])", Insert{box, -1}},
        {R"(["erase", "crate"])", Erase{"crate"}}};
    for (const auto& [text, edit] : edits) {
        const Command command = *decode_command(text);
        EXPECT_TRUE(*edit_in(command) == edit) << text;
        EXPECT_EQ(encode(command), text);
        EXPECT_NE(manual.find(text), std::string::npos) << text;
    }
    const std::pair<std::string, Command> stored[] = {
        {R"(["set", "world.gravity.y", -1.62])", Set{{"world", key::gravity, Path::y}, -1.62}},
        {R"(["add", ["body", "crate", "shape", "box", "at", [1, 2]]])", Add{box}},
        {R"(["remove", "crate"])", Remove{"crate"}},
        {R"(["grab", 3, [0.1, 2.5]])", Grab{PointId{3}, {0.1, 2.5}}},
        {R"(["release"])", Release{}},
        {R"(["push", 2, [5, 0]])", Push{BodyId{2}, {5, 0}}},
        {R"(["push_point", 3, [5, 0]])", PushPoint{PointId{3}, {5, 0}}},
        {R"(["kick", 2, [0, 4]])", Kick{BodyId{2}, {0, 4}}},
        {R"(["place", 2, [[1, 2]], [[0, 4]]])", Place{BodyId{2}, {{1, 2}}, {{0, 4}}}},
        {R"(["cut", 7])", Cut{JointId{7}}},
        {R"(["split", 2])", Split{BodyId{2}}},
        {R"(["merge", 2, 5])", Merge{BodyId{2}, BodyId{5}}},
        {R"(["key", "space", true])", Press{"space", true}}};
    static_assert(std::extent_v<decltype(stored)> + 4 == std::variant_size_v<Command>,
                  "all but edits, Rejoin and Finish");
    for (const auto& [text, command] : stored) {
        EXPECT_EQ(encode(*decode_command(text)), text);
        EXPECT_EQ(encode(command), text);
        EXPECT_NE(manual.find(text), std::string::npos) << text;
    }
    EXPECT_TRUE(*edit_in(*decode_command(R"(["edit", "bob", "mass", none])")) == SceneEdit(Edit{"bob", key::mass, {}}));
}

}  // namespace
}  // namespace wobble::scene
