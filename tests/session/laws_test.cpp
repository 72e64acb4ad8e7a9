#include "parts.hpp"

// Forces by formula, and fluids.
namespace wobble::session {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string spring(std::string_view law, double stretch = 0.1) {
    return weightless + fmt::format(R"(constants = {{ stiff = 100 }}
body = [{{name="bob", shape="point", at=[{},0], mass=1}}]
joint = [{{name="s", ends=["world","bob"], at=[-1,0], length=1, law="{}"}}])",
                                    stretch, law);
}

TEST(Laws, AConstantCanBeTunedWhileItRuns) {
    Trial trial(spring("stiff * x"));
    EXPECT_THAT(trial.period("bob.x", 5), Within(1e-3, 2 * pi / 10));
    trial.set("constants.stiff", 25);
    EXPECT_THAT(trial.period("bob.x", 8), Within(1e-3, 2 * pi / 5));
    EXPECT_THAT(trial["world.kinetic"] + 1, Within(1e-3, trial["world.work - world.elastic"] + 1));
}

TEST(Laws, TheStepAdaptsToTheirStiffnessAndDamping) {
    Trial stiff(spring("1e6 * x", 0.001));
    EXPECT_THAT(stiff.run(2)["1e6 * bob.x^2 + bob.vx^2"], Within(0.05, 1.0));
    Trial stiffening(spring("1e9 * x^7", 0.2));
    EXPECT_THAT(stiffening.run(2)["1e9 * bob.x^8 / 8 + bob.vx^2 / 2"], Within(0.05, 1e9 * std::pow(0.2, 8) / 8));
    Trial damped(spring("5000 * x + 5000 * v"));
    EXPECT_THAT(damped.run(1)["bob.x"], Within(0.01, 0.1 / std::numbers::e));
}

TEST(Laws, AChargeCirclesInAMagneticField) {
    Trial trial(weightless + R"(body = [{name="q", shape="point", mass=0.5, velocity=[3,0]}]
force = [{on=["q"], law=["2 * vy", "-2 * vx"]}])");
    EXPECT_THAT(trial.period("q.x", 20), Within(1e-3, 2 * pi * 0.5 / 2));
    EXPECT_THAT(trial["q.speed"], Within(1e-3, 3.0));
}

TEST(Laws, OneMayReadAnotherBodyAndTheTime) {
    Trial trial(
        weightless +
        R"toml(body = [{name="a", shape="point", velocity=[1,0], collides=false}, {name="b", shape="point", mass=2}]
force = [{on=["b"], law=["m * a.x", "b.mass * cos(t)"]}])toml");
    EXPECT_THAT(trial.run(2)["b.x"], Within(1e-3, 8.0 / 6));
    EXPECT_THAT(trial["b.vy"], Within(1e-3, std::sin(2.0)));
    EXPECT_THAT(trial["world.work"], Within(1e-3, trial["b.kinetic"]));
}

TEST(Laws, OneWithNoValueStopsTheRunAndIsNamed) {
    Session session(scene_from(spring("stiff * sqrt(x)")));
    Status status;
    for (int frame = 0; frame < 200 && status; ++frame) status = session.step();
    ASSERT_FALSE(status);
    EXPECT_THAT(status.error().message(), AllOf(HasSubstr("test.toml:4"), HasSubstr("the law of 's'")));
}

TEST(Laws, AMistakeHasItsPlaceAndTheNearestName) {
    EXPECT_THAT(error_in(spring("2 * stif * x")), AllOf(HasSubstr("test.toml:4:73"), HasSubstr("stiff")));
    EXPECT_THAT(error_in(spring("sqr(x)")), AllOf(HasSubstr("test.toml:4:69"), HasSubstr("sqrt")));
    EXPECT_THAT(error_in(spring("bob.mas * x")), HasSubstr("mass"));
}

TEST(Laws, AConstantMayNotHideBehindAVariable) {
    EXPECT_THAT(error_in(R"(constants = {m=5}
body = [{name="b", shape="point"}]
force = [{on=["b"], law=["m", "0"]}])"),
                HasSubstr("both a constant and a variable"));
}

TEST(Laws, FollowARenamedBody) {
    Trial trial(spring("100 * bob.mass * x"));
    must(edit(trial.session, scene::Edit{"bob", scene::key::name, "the bob"}));
    EXPECT_EQ((*trial.session.scene().find("s"))[scene::key::law].text(), "100 * `the bob.mass` * x");
    EXPECT_THAT(trial.period("the bob.x", 5), Within(1e-3, 2 * pi / 10));
}

std::string afloat(std::string_view body, double drag = 5) {
    return fmt::format("fluid = [{{at=[0,-10], size=[40,20], density=10, drag={}}}]\nbody = [{{name=\"b\", {}}}]\n",
                       drag, body);
}

TEST(Fluids, WhatIsHalfAsDenseFloatsHalfUnder) {
    for (const char* shape :
         {R"(shape="disc")", R"(shape="box", size=[2,0.3], angle=20)", R"(shape="blob", stiffness=1e4, bulk=1e5)",
          R"(shape="box", size=[2,0.3], young=1e6, spacing=0.15)"}) {
        EXPECT_NEAR(Trial(afloat(fmt::format("{}, density=5, at=[0,1]", shape))).run(10)["b.y"], 0, 4e-3) << shape;
    }
}

TEST(Fluids, ARaftBobsAtItsTextbookPeriod) {
    Trial trial(afloat(R"(shape="box", size=[4,0.5], density=4, at=[0,0.1])", 0));
    EXPECT_THAT(trial.period("b.vy", 10), Within(2e-3, 2 * pi * std::sqrt(0.2 / g)));
}

TEST(Fluids, ASquareLogFloatsOnItsCornerOnlyAtMiddlingDensities) {
    const auto tilt = [](double density) {
        return std::abs(std::remainder(
            Trial(afloat(fmt::format(R"(shape="box", angle=10, density={})", density))).run(60)["b.angle"], 90));
    };
    EXPECT_NEAR(tilt(1), 0, 0.1);
    EXPECT_NEAR(tilt(5), 45, 0.1);
}

TEST(Fluids, AStoneSinksAtItsTerminalSpeed) {
    Trial trial(afloat(R"(shape="disc", density=25, at=[0,-1])"));
    EXPECT_THAT(trial.run(3)["-b.vy"], Within(1e-3, g * (1 - 10.0 / 25) / 5));
    EXPECT_LT(std::abs(trial["world.drift"]), 1e-3 * trial["world.dissipated"]);
}

}  // namespace
}  // namespace wobble::session
