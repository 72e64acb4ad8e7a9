#include "parts.hpp"

// Discs, tracks, and every kind of joint.
namespace wobble::session {
namespace {

TEST(Discs, ASkiddingBallEndsAtFiveSeventhsOfItsSpeed) {
    for (const double radius : {0.008, 0.11, 3.0}) {
        Trial trial(
            on_floor +
            fmt::format(
                R"(body = [{{name="b", shape="disc", radius={0}, at=[0,{0}], inertia="sphere", velocity=[3,0]}}])",
                radius));
        EXPECT_THAT(trial.run(3)["b.vx"], Within(1e-4, 3 * 5.0 / 7));
        EXPECT_THAT(trial["-b.spin * deg"] * radius, Within(1e-4, 3 * 5.0 / 7));
    }
}

TEST(Discs, ASteepSlopeMakesAHoopSlip) {
    Trial trial(R"(world = { gravity = [8, -4], walls = { bottom = 0 }, friction = 0.25 }
body = [{name="h", shape="disc", at=[0,0.5], inertia="hoop"}])");
    EXPECT_THAT(trial.run(1)["h.vx"], Within(1e-4, 8 - 0.25 * 4));
    EXPECT_THAT(trial["-h.spin * deg * 0.5"], Within(1e-4, 0.25 * 4));
}

TEST(Discs, APlankMovesTwiceAsFarAsItsRollers) {
    Trial trial(on_floor + R"(body = [{name="a", shape="disc", radius=0.2, at=[-0.5,0.2], mass=1},
{name="b", shape="disc", radius=0.2, at=[0.5,0.2], mass=1}, {name="plank", shape="box", size=[4,0.1], at=[0,0.45], mass=3}]
event = [{time=0, push="plank", force=[2,0]}])");
    EXPECT_THAT(trial.run(1)["plank.vx"], Within(1e-3, 2 / (3 + 2 * 3.0 / 8)));
    EXPECT_THAT(trial["plank.vx / a.vx"], Within(1e-3, 2.0));
}

TEST(Discs, ASoftBodyBearsTheirWeight) {
    for (const char* bed : {"spacing=0.25, stiffness=3000", "young=2e5, spacing=0.125"}) {
        Trial trial(
            on_floor +
            fmt::format(R"(body = [{{name="bed", shape="box", size=[2,0.5], at=[0,0.25], mass=2, settle=10, {}}},
{{name="d", shape="disc", radius=0.3, at=[0,0.9], mass=1.5}}])",
                        bed));
        trial.set("world.drag", 5);
        EXPECT_THAT(trial.run(3)["d.normal_force"], Within(0.02, 1.5 * g)) << bed;
        EXPECT_GT(trial["d.y"], 0.75) << bed;
    }
}

TEST(Discs, AYoYoFallsAtTwoThirdsOfG) {
    Trial trial(R"(body = [{name="y", shape="disc", radius=0.1, mass=0.3}]
joint = [{name="s", ends=["world","y"], anchors=[[0.1,1],[0.1,0]], over=["y"]}])");
    EXPECT_THAT(trial.run(0.5)["y.vy"], Within(1e-3, -2 * g / 3 * 0.5));
    EXPECT_THAT(trial["s.force"], Within(1e-3, 0.3 * g / 3));
}

std::string bowl(double radius) {
    std::string points;
    for (int angle = -80; angle <= 80; angle += 10)
        points += fmt::format("[{}, {}],", radius * std::sin(angle * degree), -radius * std::cos(angle * degree));
    return fmt::format("solid = [{{shape=\"curve\", width=0.02, points=[{}]}}]\n", points);
}

TEST(Tracks, ADiscRocksInABowl) {
    Trial trial(bowl(1.01) +
                R"(body = [{name="d", shape="disc", radius=0.2, at=[0,-0.8], velocity=[0.03,0], spin=-8.594}])");
    EXPECT_THAT(trial.period("d.x", 12), Within(3e-3, 2 * pi * std::sqrt(1.5 * 0.8 / g)));
}

TEST(Tracks, ABeadKeepsItsEnergyAndPressesAsNewtonSays) {
    Trial trial(bowl(1.06) + R"(body = [{name="b", shape="point", at=[0,-1], velocity=[3,0], friction=0}])");
    EXPECT_THAT(trial.run(10).most("b.normal_force", 3), Within(0.01, g + 9));
    EXPECT_THAT(trial["world.energy"] + g, Within(1e-3, 4.5));
}

TEST(Hinges, AMotorGivesNoMoreThanItsTorque) {
    Trial trial(weightless + R"(body = [{name="w", shape="disc", radius=0.5, mass=8}]
joint = [{name="m", kind="hinge", ends=["world","w"], motor={speed=180, torque=2}}])");
    EXPECT_THAT(trial.run(1)["w.spin * deg"], Within(1e-4, 2.0));
    EXPECT_THAT(trial["m.torque"], Within(1e-4, 2.0));
    EXPECT_THAT(trial.run(2)["w.spin"], Within(1e-4, 180.0));
    EXPECT_THAT(trial["world.work"], Within(1e-3, pi * pi / 2));
    trial.set("m.motor.speed", 0);
    EXPECT_THAT(trial.run(1)["w.spin * deg"], Within(1e-3, pi - 2));
}

TEST(Hinges, ALimitHoldsADrawbridge) {
    Trial trial(R"(body = [{name="b", shape="box", size=[2,0.1], at=[1,0], mass=5}]
joint = [{name="h", kind="hinge", ends=["world","b"], at=[0,0], limits=[-30,10]}])");
    EXPECT_THAT(trial.most("-h.angle", 3), Within(1e-3, 30.0));
    EXPECT_THAT(trial["h.torque"], Within(1e-3, 5 * g * std::cos(30 * degree)));
    EXPECT_THAT(trial["h.force"], Within(1e-3, 5 * g));
}

TEST(Hinges, ATorsionSpringBetweenFreeBodiesHasTheirReducedInertia) {
    Trial trial(
        weightless +
        R"(body = [{name="a", shape="disc", radius=1, mass=2, spin=2000}, {name="b", shape="disc", radius=1, mass=6}]
joint = [{name="h", kind="hinge", ends=["a","b"], angular_stiffness=12}])");
    EXPECT_THAT(trial.period("h.angle", 10), Within(1e-3, 2 * pi * std::sqrt(0.75 / 12)));
    EXPECT_THAT(trial["world.angular_momentum"], Within(1e-5, 2000 * degree));
}

TEST(Hinges, OneOnASoftBodyMovesWithItsMaterial) {
    for (const char* body :
         {R"(shape="blob")", R"(shape="box", stiffness=400, spacing=0.3)", R"(shape="box", young=5e4, spacing=0.2)"}) {
        Trial trial(fmt::format(R"(world = {{ drag = 4 }}
body = [{{name="b", mass=1, {}}}]
joint = [{{name="h", kind="hinge", ends=["world","b"], at=[0.21,0.13]}}])",
                                body));
        EXPECT_NEAR(trial.run(8)["b.x"], 0.21, 1e-3) << body;
        EXPECT_THAT(trial["h.force_y"], Within(2e-3, g)) << body;
    }
}

TEST(Welds, BearAShelfUntilTheyBreak) {
    Trial trial(R"(body = [{name="s", shape="box", size=[1,0.05], at=[0.5,0], mass=4}]
joint = [{name="w", kind="weld", ends=["world","s"], at=[0,0], break_force=50}])");
    EXPECT_THAT(trial.run(1)["w.torque"], Within(1e-4, 2 * g));
    trial.set("s.mass", 5);
    EXPECT_THAT(trial.run(1)["w.force"], Within(1e-4, 5 * g));
    trial.set("s.mass", 5.2);
    EXPECT_TRUE(std::isnan(trial.run(1)["w.force"]));
    EXPECT_THAT(trial["s.vy"], Within(0.02, -g));
}

TEST(Sliders, ASlopeASpringAndALimit) {
    const std::string scene = R"(body = [{{name="b", shape="box", mass=2}}]
joint = [{{name="s", kind="slider", ends=["world","b:centre"], axis=[4,-3], {}}}])";
    Trial free(fmt::format(fmt::runtime(scene), "limits=[-1,4]"));
    EXPECT_THAT(free.run(1)["s.travel"], Within(1e-4, 0.3 * g));
    EXPECT_THAT(free["s.force"], Within(1e-4, 1.6 * g));
    EXPECT_THAT(free.run(1)["s.travel"], Within(1e-4, 4.0));
    Trial sprung(fmt::format(fmt::runtime(scene), "stiffness=50"));
    EXPECT_THAT(sprung.period("b.vx", 10), Within(1e-3, 2 * pi / 5));
}

TEST(Gears, ATrainHasItsReflectedInertia) {
    Trial trial(
        weightless +
        R"(body = [{name="a", shape="disc", radius=1, mass=2, torque=1}, {name="b", shape="disc", radius=2, at=[3,0], mass=4}]
joint = [{kind="hinge", ends=["world","a"]}, {kind="hinge", ends=["world","b"]}, {name="g", kind="gear", ends=["a","b"], ratio=-0.5}])");
    EXPECT_THAT(trial.run(30)["a.spin * deg"], Within(1e-4, 30 / (1 + 8 * 0.25)));
    EXPECT_THAT(trial["b.angle / a.angle"], Within(1e-5, -0.5));
    EXPECT_THAT(trial["g.torque"], Within(1e-3, -8 * 0.5 / 3));
}

TEST(Gears, AnEpicyclicTrainKeepsWillissRatio) {
    Trial trial(
        weightless +
        R"(body = [{name="sun", shape="disc", radius=0.2, group=1}, {name="arm", shape="box", size=[0.6,0.04], group=1},
{name="planet", shape="disc", radius=0.1, at=[0.3,0], group=1}, {name="ring", shape="disc", radius=0.4, group=1}]
joint = [{kind="hinge", ends=["world","sun"], motor={speed=90}}, {kind="hinge", ends=["world","arm:centre"]}, {kind="hinge", ends=["arm","planet"]},
{kind="hinge", ends=["world","ring"], motor={speed=0}}, {kind="gear", ends=["sun","planet"], ratio=-2}, {kind="gear", ends=["planet","ring"], ratio=0.25}])");
    EXPECT_THAT(trial.run(2)["arm.spin"], Within(1e-4, 90 * 0.2 / (0.2 + 0.4)));
}

TEST(Gears, ALinkOverAPinionDrivesARack) {
    const std::string scene =
        R"(body = [{name="p", shape="disc", radius=0.1}, {name="r", shape="box", size=[2,0.05], at=[0,0.125]}]
joint = [{kind="hinge", ends=["world","p"], motor={speed=90}}, {kind="slider", ends=["world","r"]}, )";
    EXPECT_THAT(Trial(scene + R"({ends=["r","p"], anchors=[[-1,-0.025],[0,0.1]], over=["p"]}])").run(1)["r.vx"],
                Within(1e-3, -0.1 * pi / 2));
    EXPECT_THAT(error_in(scene + R"({kind="gear", ends=["p","r"]}])"), testing::HasSubstr("rack"));
}

TEST(Beams, ShareALoadBetweenTheirEnds) {
    Trial trial(R"(body = [{name="a", shape="point", pinned=true}, {name="b", shape="point", at=[4,0], pinned=true},
{name="crate", shape="box", size=[0.4,0.4], at=[1,0.3], mass=8}]
joint = [{ends=["a","b"], width=0.1}])");
    EXPECT_NEAR(trial.run(1)["crate.y"], 0.25, 1e-3);
    EXPECT_THAT(trial["a.pin_force_y"], Within(2e-3, (1 + 6) * g));
    EXPECT_THAT(trial["b.pin_force_y"], Within(2e-3, (1 + 2) * g));
}

}  // namespace
}  // namespace wobble::session
