#include <session/parts.hpp>

// Each bundled machine does what it is for.
namespace wobble::session {
namespace {

Trial machine(const std::string& name) { return Trial(formats::write_toml(formats::load_scene(name)->scene)); }

TEST(Machines, TheGearTrainLiftsWhatItsTorqueAllows) {
    Trial trial = machine("gear-train");
    EXPECT_THAT(trial.run(3)["crate.vy"], Within(1e-3, 2 * pi / 12 * 0.25));
    EXPECT_THAT(trial["motor.torque"], Within(1e-3, 20 * g * 0.25 / 12));
    trial.set("crate.mass", 1.5 * 12 * 6 / (g * 0.25));
    EXPECT_LT(trial.run(2)["crate.vy"], 0);
}

TEST(Machines, TheEngineSpendsItsSteamOnItsBearing) {
    Trial trial = machine("engine");
    const double before = trial.run(30)["flywheel.angle * deg"];
    // Each turn gives 40 N over two strokes of 0.6 m, and takes 2 pi c omega.
    EXPECT_THAT((trial.run(20)["flywheel.angle * deg"] - before) / 20, Within(0.01, 40 * 1.2 / (2 * pi * 0.9)));
}

TEST(Machines, TheMarbleRunTurnsItsWheelAndNeverJams) {
    Trial trial = machine("marble-run");
    EXPECT_GT(trial.run(90)["abs(paddles.angle)"], 3600);
    EXPECT_LT(trial.session.frame().bodies.size(), 20);
}

TEST(Machines, TheBoatRightsItself) { EXPECT_NEAR(machine("boat").run(15)["hull.angle"], 0, 5); }

TEST(Machines, TheStrandbeestWalks) {
    Trial trial = machine("strandbeest");
    EXPECT_GT(trial.run(6)["abs(frame.x)"], 3);
    EXPECT_NEAR(trial["frame.angle"], 0, 10);
}

TEST(Machines, TheEscapementLetsOneToothGoInEachSwing) {
    Trial trial = machine("escapement");
    const double period = trial.run(5).period("pivot.angle", 10), before = trial["arbor.angle"];
    EXPECT_THAT(period, Within(0.07, 2 * pi * std::sqrt(1 / g)));  // the recoil of an anchor hurries it
    EXPECT_NEAR(std::abs(trial.run(8 * period)["arbor.angle"] - before), 180, 6);
}

TEST(Machines, TheJellyCarCanReachItsFinish) {
    Trial trial = machine("jelly-car");
    must(trial.session.apply(scene::Press{"right"}));
    EXPECT_TRUE(trial.run(60).session.has_ended());
}

}  // namespace
}  // namespace wobble::session
