#include <gmock/gmock.h>

#include <session/runs.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::session {
namespace {

using namespace scene;
using testing::ElementsAre;
using testing::HasSubstr;

// 2 kg, adrift.
const std::string puck = "world.gravity = [0, 0]\n[[body]]\nname = 'puck'\nshape = 'point'\nmass = 2\n";

Scene sample() { return scene_from(*read_file("tests/samples/scene-1.toml", 1 << 20)); }

TEST(Session, ACopyAndALookChangeNothing) {
    Session plain(sample()), watched(sample());
    advance(watched, 15);
    Session copy = watched;
    for (int i = 0; i < 25; ++i) {
        watched.frame(true);
        advance(watched, 1);
    }
    advance(copy, 25);
    advance(plain, 40);
    EXPECT_EQ(hash_of(watched), hash_of(plain));
    EXPECT_EQ(hash_of(copy), hash_of(plain));
    EXPECT_EQ(plain.scene(), sample()) << "events must leave the scene as it was written";
}

TEST(Session, PlacesCopiesRowByRow) {
    const Session session(scene_from(puck + "at = [1, 1]\nrepeat = { count = [3, 2], step = [2, 5] }"));
    EXPECT_EQ(measure(session, "puck_3.x"), 5);
    EXPECT_EQ(measure(session, "puck_4.x"), 1);
    EXPECT_EQ(measure(session, "puck_4.y"), 6);
}

TEST(Session, AJointsAnglePlacesAChainInAnyOrder) {
    const Session session(scene_from(R"(
        body = [{ name = "a", shape = "point", at = [0, 5], pinned = true }, { name = "b", shape = "point" },
                { name = "c", shape = "point", at = [0, -3] }]
        joint = [{ name = "lower", ends = ["b", "c"], angle = -90 }, { ends = ["a", "b"], length = 2, angle = 30 }])"));
    EXPECT_NEAR(measure(session, "b.x"), 1, 1e-6);
    EXPECT_NEAR(measure(session, "c.x"), -2, 1e-6);
    EXPECT_NEAR(measure(session, "c.y"), 5 - std::sqrt(3), 1e-6);
    EXPECT_NEAR(measure(session, "lower.angle"), -90, 1e-4);
}

TEST(Quantities, MatchASpinningBox) {
    const Session session(scene_from(
        "[[body]]\nname = 'b'\nshape = 'box'\nsize = [4, 3]\nmass = 2\nangle = 30\nvelocity = [3, 4]\nspin = 180"));
    const double pi = std::numbers::pi, kinetic = 2 * (25 + (4 * 4 + 3 * 3) / 12.0 * pi * pi) / 2;
    for (const auto& [quantity, value] : {std::pair{"b.speed", 5.0},
                                          {"b.angle", 30},
                                          {"b.spin", 180},
                                          {"b.area", 12},
                                          {"b.kinetic", kinetic},
                                          {"world.kinetic", kinetic},
                                          {"world.momentum_y", 8}})
        EXPECT_NEAR(measure(session, quantity), value, 1e-4 * value) << quantity;
}

TEST(Quantities, AJointsAngleIsUnwrapped) {
    Session session(scene_from(puck + R"(at = [0, -1]
        velocity = [6.283185307, 0]
        [[body]]
        name = "hook"
        shape = "point"
        pinned = true
        [[joint]]
        name = "rod"
        ends = ["hook", "puck"])"));
    Probe angle = *Probe::parse(session.scene(), "rod.angle");
    for (int i = 0; i < 120; ++i) {
        angle(session.frame());
        advance(session, 1);
    }
    EXPECT_NEAR(angle(session.frame()), 720, 0.5);
}

TEST(Events, ApplyAfterTheRowForTheirTime) {
    Session session(scene_from(puck + R"(
        [[event]]
        time = 0.2
        push = "puck"
        force = [0, 0]
        [[event]]
        time = 0.1
        push = "puck"
        force = [0, 20]
        [[event]]
        time = 0.1
        kick = "puck"
        velocity = [1, 0])"));
    advance(session, 6);
    EXPECT_EQ(measure(session, "puck.vx"), 0);
    must(
        edit(session, Edit{"puck", key::bounce, 0.5}));  // must not lose the events that are due, nor repeat them below
    advance(session, 1);
    must(edit(session, Edit{"puck", key::bounce, 0.6}));
    advance(session, 20);
    EXPECT_FLOAT_EQ(measure(session, "puck.vx"), 1);
    EXPECT_NEAR(measure(session, "puck.vy"), 1, 1e-3);
}

TEST(Events, AddAndRemoveBodies) {
    Session session(scene_from(R"(event = [{ time = 0.1, add = { name = "late", shape = "box", at = [3, 0] } },
                                           { time = 0.2, remove = "late" },
                                           { time = 0.3, add = { name = "late", shape = "box", at = [4, 0] } }])"));
    EXPECT_TRUE(std::isnan(measure(session, "late.x")));
    advance(session, 7);
    EXPECT_NEAR(measure(session, "late.x"), 3, 1e-5);
    advance(session, 6);
    EXPECT_TRUE(std::isnan(measure(session, "late.x")));
    advance(session, 6);
    EXPECT_NEAR(measure(session, "late.x"), 4, 1e-5);
}

TEST(Events, OfOneFrameEachSeeWhatTheLastDid) {
    Session session(scene_from(puck + R"(repeat = { count = [3, 1], step = [1, 0] }
        [[event]]
        time = 0
        grab = "puck_1"
        to = [0, 5]
        [[event]]
        time = 0
        remove = "puck_2"
        [[event]]
        time = 0
        grab = "puck_2"
        to = [0, -5]
        [[event]]
        time = 0
        add = { name = "ball", shape = "point", at = [9, 0] }
        [[event]]
        time = 0
        remove = "ball"
        [[event]]
        time = 0
        add = { name = "ball", shape = "point", at = [7, 0] }
        [[event]]
        time = 0
        set = "ball.at.y"
        value = 4)"));
    advance(session, 1);
    EXPECT_EQ(session.frame().bodies.size(), 3U);
    EXPECT_GT(measure(session, "puck_1.vy"), 0);
    EXPECT_TRUE(std::isnan(measure(session, "puck_2.x")));
    EXPECT_EQ(measure(session, "ball.x"), 7);
    EXPECT_EQ(measure(session, "ball.y"), 4);
    EXPECT_THAT(session.take_warnings(), ElementsAre());
}

TEST(Events, AnAddedBodyTakesTheFirstFreeName) {
    Session session(scene_from(R"(body = [{ name = "added2", shape = "point" }]
        event = [{ time = 0, add = { shape = "point", at = [1, 0] } }, { time = 0, add = { shape = "point", at = [2, 0] } },
                 { time = 0, add = { shape = "point", at = [3, 0] } }, { time = 9, add = { name = "added3", shape = "box" } }])"));
    advance(session, 1);
    std::vector<std::string> names;
    for (const BodyLabel& label : session.labels().bodies) names.push_back(label.name);
    EXPECT_THAT(names, ElementsAre("added2", "added1", "added4", "added5"));
}

TEST(Events, AMaterialReachesWhatHasComeToUseItAndNotWhatHasLeft) {
    Session session(scene_from(R"(material = { a = { stiffness = 10 }, b = { stiffness = 20 } }
        body = [{ name = "first", shape = "triangle", material = "a" },
                { name = "second", shape = "triangle", material = "b", at = [3, 0] }]
        event = [{ time = 0, set = "first.material", value = "b" }, { time = 0, set = "second.material", value = "a" },
                 { time = 0, add = { shape = "triangle", material = "a", at = [6, 0] } },
                 { time = 0, set = "a.stiffness", value = 30 }])"));
    advance(session, 1);
    const Frame frame = session.frame();
    std::vector<float> stiffnesses;
    for (const physics::BodyInfo& body : frame.topology->bodies)
        stiffnesses.push_back(frame.topology->joints[body.joints.first].stiffness);
    EXPECT_THAT(stiffnesses, ElementsAre(20, 30, 30));
}

TEST(Events, RemovingEitherHalfOfABlobLeavesTheOther) {
    for (const auto& [gone, left] : {std::pair{"drop", "drop_half"}, {"drop_half", "drop"}}) {
        Session session(scene_from(R"(body = [{ name = "drop", shape = "blob" }]
            event = [{ time = 0, split = "drop" }])"));
        advance(session, 1);
        must(session.apply(Remove{gone}));
        advance(session, 1);
        EXPECT_EQ(session.frame().bodies.size(), 1U);
        EXPECT_GT(measure(session, std::string(left) + ".area"), 0);
    }
}

TEST(Events, ABlobMadeAnewFreesItsHalfsName) {
    Session session(scene_from(R"(body = [{ name = "drop", shape = "blob" }]
        event = [{ time = 0, split = "drop" }, { time = 0, set = "drop.at", value = [9, 0] }, { time = 0, split = "drop" }])"));
    advance(session, 1);
    EXPECT_EQ(session.frame().bodies.size(), 2U);
    EXPECT_NEAR(measure(session, "drop.x") + measure(session, "drop_half.x"), 18, 1e-3);
}

TEST(Events, SplitAndMergeAgainAndAgain) {
    Session session(scene_from(R"(world.gravity = [0, 0]
        body = [{ name = "drop", shape = "blob", mass = 2 }]
        control = [{ key = "s", split = "drop" }, { key = "m", merge = ["drop", "drop_half"] }])"));
    for (int round = 0; round < 2; ++round)
        for (const auto& [key, bodies] : {std::pair{"s", 2U}, {"m", 1U}}) {
            must(session.apply(Press{key, true}));
            must(session.apply(Press{key, false}));
            advance(session, 5);
            EXPECT_EQ(session.frame().bodies.size(), bodies);
            EXPECT_EQ(std::isnan(measure(session, "drop_half.x")), bodies == 1);
        }
}

TEST(Events, ASecondSplitsPieceCanBeNamed) {
    Session session(scene_from(R"(world.gravity = [0, 0]
        body = [{ name = "drop", shape = "blob" }]
        event = [{ time = 0, split = "drop" }, { time = 0.5, split = "drop" }])"));
    advance(session, 60);
    EXPECT_NEAR(measure(session, "drop_half2.area") / measure(session, "drop_half.area"), 0.5, 0.02);
}

TEST(Events, RejoiningTakesBackEveryPieceNearestFirst) {
    Session session(scene_from(R"(world.gravity = [0, 0]
        body = [{ name = "drop", shape = "blob", mass = 8 }]
        event = [{ time = 0, split = "drop" }, { time = 0, kick = "drop_half", velocity = [20, 0] }]
        control = [{ key = "s", split = "drop" }, { key = "m", rejoin = "drop" }])"));
    const auto mass_after = [&](const char* key) {
        advance(session, 10);
        must(session.apply(Press{key, true}));
        must(session.apply(Press{key, false}));
        advance(session, 1);
        const scene::Frame frame = session.frame();
        const physics::BodyInfo& drop = frame.topology->bodies[0];
        return frame.topology->masses[drop.points.first] * static_cast<double>(drop.points.count);
    };
    EXPECT_NEAR(mass_after("s"), 2, 1e-5);
    for (const double mass : {4, 8, 8}) EXPECT_NEAR(mass_after("m"), mass, 1e-5);
    EXPECT_EQ(session.frame().bodies.size(), 1U);
}

TEST(Controls, PushesAddUpWhileHeld) {
    Session session(scene_from(
        "control = [{ key = 'Right', push = 'puck', force = [4, 0] }, { key = 'a', push = 'puck', force = [2, 6] }]\n" +
        puck));
    for (const char* key : {"right", "a"}) must(session.apply(Press{key, true}));
    advance(session, 60);
    must(session.apply(Press{"a", false}));
    advance(session, 60);
    must(session.apply(Press{"right", false}));
    advance(session, 60);
    EXPECT_NEAR(measure(session, "puck.vx"), 5, 1e-3);
    EXPECT_NEAR(measure(session, "puck.vy"), 3, 1e-3);
}

TEST(Controls, ASetLastsOnlyWhileHeldAndYieldsToAnEdit) {
    Session session(scene_from("control = [{ key = 'g', set = 'world.gravity.x', value = 3 }]\n" + puck));
    const auto gravity = [&] {
        advance(session, 1);
        return session.world().settings().gravity;
    };
    must(session.apply(Press{"g", true}));
    EXPECT_EQ(gravity(), (Vec2d{3, 0}));
    must(edit(session, Edit{"world", key::gravity, Vec2d{1, 2}}));
    EXPECT_EQ(gravity(), (Vec2d{3, 2}));
    must(session.apply(Press{"g", false}));
    EXPECT_EQ(gravity(), (Vec2d{1, 2}));
}

TEST(Controls, AGroundedKickActsOnceAndNeverInTheAir) {
    Session session(scene_from(R"(world.walls.bottom = 0
        body = [{ name = "box", shape = "box", at = [0, 0.5] }]
        control = [{ key = "space", kick = "box", velocity = [0, 4], grounded = true }])"));
    advance(session, 120);
    double highest = 0;
    for (int frame = 0; frame < 120; ++frame) {
        if (frame <= 20) must(session.apply(Press{"space", frame % 10 == 0 && frame < 20}));
        advance(session, 1);
        highest = std::max(highest, measure(session, "box.y") - 0.5);
    }
    EXPECT_NEAR(highest, 16 / (2 * 9.81), 0.02);
}

TEST(Edits, AConstantKeepsTheMotionAndAStartingValueDoesNot) {
    Session session(scene_from(oscillator));
    advance(session, 7);
    const double y = measure(session, "bob.y"), vy = measure(session, "bob.vy");
    must(edit(session, Edit{"bob", key::mass, 4}));
    must(edit(session, Edit{"bob", key::name, "weight"}));
    must(edit(session, Edit{"spring", key::stiffness, 400}));
    EXPECT_EQ(measure(session, "weight.y"), y);
    EXPECT_NEAR(measure(session, "weight.vy"), vy, 1e-5);

    must(edit(session, Edit{"weight", key::at, Vec2d{0, -1.5}}));
    advance(session, 19);
    EXPECT_NEAR(measure(session, "weight.y"), -1 - 0.5 * std::cos(10 * 19 / 60.0), 1e-3);
    EXPECT_FALSE(edit(session, Edit{"weight", key::mass, -1}));
    EXPECT_EQ((*session.scene().find("weight"))[key::mass], Value(4));
}

TEST(Edits, ABodyMadeAnewHangsFromTheChainAboveIt) {
    Session session(scene_from(R"(
        body = [{ name = "a", shape = "point", at = [0, 5], pinned = true }, { name = "b", shape = "point" },
                { name = "c", shape = "point", at = [0, -3] }]
        joint = [{ name = "lower", ends = ["b", "c"], angle = -90 }, { ends = ["a", "b"], length = 2, angle = 30 }])"));
    must(edit(session, Edit{"lower", key::angle, 90}));
    EXPECT_NEAR(measure(session, "c.x"), 4, 1e-6);
    EXPECT_NEAR(measure(session, "c.y"), 5 - std::sqrt(3), 1e-6);
}

TEST(Edits, AMaterialReachesAllItsUsers) {
    Session session(
        scene_from("[[body]]\nshape = 'triangle'\nmaterial = 'jelly'\nrepeat = { count = [2, 1], step = [2, 0] }"));
    must(edit(session, Edit{"jelly", key::stiffness, 77}));
    const Frame frame = session.frame();
    ASSERT_EQ(frame.topology->joints.size(), 6U);
    for (const physics::JointInfo& joint : frame.topology->joints) EXPECT_EQ(joint.stiffness, 77);
}

TEST(Edits, LeaveWhatAnEventSetUnlessTheyAreOfTheSameKey) {
    Session session(scene_from("event = [{ time = 0, set = 'puck.mass', value = 5 }]\n" + puck));
    const auto mass = [&] { return session.frame().topology->masses.at(0); };
    advance(session, 1);
    must(edit(session, Edit{"puck", key::bounce, 0.5}));
    must(edit(session, Edit{"puck", key::name, "stone"}));
    must(edit(session, Edit{"stone", key::at, Vec2d{1, 1}}));
    EXPECT_EQ(mass(), 5);
    EXPECT_EQ((*session.scene().find("stone"))[key::mass], Value(2));
    must(edit(session, Edit{"stone", key::mass, 3}));
    EXPECT_EQ(mass(), 3);
}

TEST(Edits, TakeANameFromWhatAnEventAdded) {
    const std::string text = "event = [{ time = 0, add = { shape = 'box' } }]\n" + puck;
    for (const SceneEdit& what :
         Edits{Edit{"puck", key::name, "added1"}, Insert{Item{Kind::body, "added1"}.set(key::shape, "point")}}) {
        Session session(scene_from(text));
        advance(session, 1);
        must(edit(session, what));
        EXPECT_EQ(session.labels().body("added1")->shape, "point");
        EXPECT_EQ(session.frame().positions.size(), session.frame().bodies.size());
    }
}

TEST(Edits, WinWhereTheyCannotGoWithWhatAnEventSet) {
    Session session(scene_from("event = [{ time = 0, set = 'world.walls.left', value = 5 }]\nworld.walls.left = 0"));
    advance(session, 1);
    must(edit(session, Edit{"world", key::walls_right, 3}));
    EXPECT_EQ(session.world().settings().walls.left, 0);
    EXPECT_EQ(session.world().settings().walls.right, 3);
}

TEST(Edits, RenamingABlobTakesItsHalfAlong) {
    Session session(scene_from(R"(body = [{ name = "drop", shape = "blob" }]
event = [{ time = 0, split = "drop" }, { time = 0, remove = "drop_half" }])"));
    must(edit(session, Edit{"drop", key::name, "bead"}));
    advance(session, 1);
    EXPECT_EQ(session.frame().bodies.size(), 1U);
    EXPECT_LT(measure(session, "bead.area"), 0.5);
}

TEST(Warnings, AreGivenOnce) {
    Session session(scene_from(oscillator + "drive = { amplitude = 0.01, frequency = 31 }"));
    EXPECT_THAT(session.take_warnings(), ElementsAre(HasSubstr("'spring' is above half the rate")));
    must(edit(session, Edit{"spring", key::drive_frequency, 32}));
    advance(session, 2);
    EXPECT_THAT(session.take_warnings(), ElementsAre());
}

TEST(Warnings, SayThatSomethingRigidCannotBreak) {
    Session session(scene_from("[[body]]\nname = 'plank'\nshape = 'box'\nstiffness = 100\nbreak_strain = 0.1"));
    EXPECT_THAT(session.take_warnings(), ElementsAre());
    must(edit(session, Edit{"plank", key::stiffness, "rigid"}));
    EXPECT_THAT(session.take_warnings(), ElementsAre(HasSubstr("the break_strain of 'plank' does nothing")));
}

TEST(Session, NamesTheBodyThatStopsBeingFinite) {
    Session session(scene_from(puck));
    advance(session, 30);
    must(session.apply(Kick{session.labels().body("puck")->id, {1e300, 0}}));
    const Status stepped = session.step();
    ASSERT_FALSE(stepped);
    EXPECT_THAT(stepped.error().cause, HasSubstr("'puck' stopped being finite at 0.5"));
}

}  // namespace
}  // namespace wobble::session
