#include "parts.hpp"

namespace wobble::session {
namespace {

std::string gate(std::string_view body) {
    return weightless +
           fmt::format("sensor = [{{name=\"gate\", at=[2,0], size=[0.002,3]}}]\nbody = [{{name=\"b\", {}}}]\n", body);
}

TEST(Sensors, TimeEvenWhatPassesWithinAFrame) {
    for (const double speed : {0.7, 13.0, 400.0, 3000.0}) {
        for (const char* shape :
             {R"(shape="disc", radius=0.05)", R"(shape="box", size=[0.1,0.3])", R"(shape="point")"}) {
            Trial trial(gate(fmt::format("{}, velocity=[{},0]", shape, speed)));
            EXPECT_TRUE(std::isnan(trial["gate.entered"]));
            EXPECT_THAT(trial.run(4)["gate.entered"], Within(1e-4, 1.949 / speed)) << shape;
            EXPECT_THAT(trial["gate.left - gate.entered"], Within(1e-3, 0.102 / speed)) << shape;
            EXPECT_EQ(trial["b.vx"], static_cast<float>(speed));
        }
    }
}

TEST(Triggers, WhatStartsInASensorTouchesItOnce) {
    Trial trial(gate(R"(shape="point", at=[2,0])") + R"(event = [{touch=["b","gate"], kick="b", velocity=[0,1]}])");
    EXPECT_EQ(trial.run(1)["b.vy"], 1);
}

TEST(Triggers, ATornPieceTouchesUnderItsBodysName) {
    Trial trial(R"(body = [{name="r", shape="rope", to=[0,-1], segments=4, pinned=[0], stiffness=100}]
sensor = [{name="s", at=[0,-9]}]
event = [{touch=["r","s"], finish="Fell"}])");
    must(trial.session.apply(scene::Cut{trial.session.frame().topology->joints[3].id}));
    EXPECT_TRUE(trial.run(3).session.has_ended());
}

TEST(Triggers, WhatHasBeenDrainedNoLongerCountsTowardTheLimits) {
    Trial trial(R"(sensor = [{name="s"}]
event = [{every=0.01, add={name="r", shape="rope", segments=50000, stiffness=1, collides=false}}, {touch=["r","s"], remove="r"}])");
    EXPECT_EQ(trial.run(0.8).session.take_warnings(), std::vector<std::string>{});
}

TEST(Triggers, WhatTheyAddIsHeldToTheLimitsOnPlates) {
    EXPECT_THAT(error_in(R"(event = [{time=1, add={shape="box", material="steel", spacing=0.008}}])"),
                testing::HasSubstr("limit of 6000"));
    EXPECT_THAT(error_in(R"(body = [{shape="box", material="steel", repeat={count=[500,500]}}])"),
                testing::HasSubstr("limit of 500000"));
}

TEST(Triggers, AFinishGivesTheTimeOfTheTouch) {
    Trial trial(gate(R"(shape="point", velocity=[7,0])") + R"(event = [{touch=["b","gate"], finish="Home"}])");
    ASSERT_TRUE(trial.run(5).session.has_ended());
    EXPECT_EQ(trial.session.labels().ending->text, "Home");
    EXPECT_THAT(trial.session.labels().ending->time, Within(1e-4, 1.949 / 7));
    EXPECT_LT(trial.session.time(), 0.32);
}

std::size_t added_by(std::string_view trigger, const std::string& scene, double seconds) {
    Trial trial(fmt::format("event = [{{{}, add={{shape=\"point\", at=[9,9], collides=false}}}}]\n", trigger) + scene);
    const std::size_t before = trial.session.frame().bodies.size();
    return trial.run(seconds).session.frame().bodies.size() - before;
}

TEST(Triggers, ActEachTimeOrOnce) {
    EXPECT_EQ(added_by(R"(when="bob.y > -1")", oscillator, 2), 3);
    EXPECT_EQ(added_by(R"(when="bob.y > -1", once=true)", oscillator, 2), 1);
    EXPECT_EQ(added_by("every=0.13", oscillator, 10), 76);
    const std::string bouncing = on_floor + R"(body = [{name="b", shape="disc", at=[0,1.72625], bounce=1}])";
    EXPECT_EQ(added_by(R"(touch=["b","world"])", bouncing, 4), 4);  // at 0.5 s, and then once a second
    EXPECT_EQ(added_by(R"(touch=["b","world"])", on_floor + R"(body = [{name="b", shape="box", at=[0,0.6]}])", 9), 1);
}

const std::string factory = R"(sensor = [{name="drain", at=[0,-3], size=[9,1]}]
event = [{every=0.25, add={name="drop", shape="disc", radius=0.1}}, {touch=["drop","drain"], remove="drop"}]
)";

TEST(Triggers, ADrainTakesOnlyWhatTouchesIt) {
    // Each falls for 0.7 s.
    EXPECT_EQ(Trial(factory).run(10.1).session.frame().bodies.size(), 3);
}

TEST(Triggers, ACopyOfARunStepsToTheSameBits) {
    Trial trial(factory);
    Session copy = trial.run(1.1).session;
    advance(copy, 120);
    EXPECT_EQ(hash_of(trial.run(2).session), hash_of(copy));
}

TEST(Names, ThoseOfRelease1MayBeTheNewWords) {
    Trial trial(R"([material.steel]
stiffness = 100
[[body]]
name = "constants"
shape = "point"
pinned = true
[[body]]
name = "sensor"
shape = "point"
at = [0, -1]
[[body]]
name = "oak"
shape = "box"
at = [5, 0]
material = "steel"
[[body]]
name = "a-b"
shape = "point"
at = [9, 0]
[[joint]]
name = "force"
ends = ["constants", "sensor"]
material = "steel"
)");
    trial.set("constants.mass", 3);
    trial.set("oak.mass", 2);
    EXPECT_THAT(trial.most("force.force", 1), Within(0.01, 2 * g));
    EXPECT_EQ(trial["constants.y"], 0);
    EXPECT_EQ(trial["a-b.x"], 9);
    EXPECT_TRUE(trial.session.frame().topology->cells.empty());
}

}  // namespace
}  // namespace wobble::session
