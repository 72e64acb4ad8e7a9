#include <gtest/gtest.h>
#include <sandbox/builder.hpp>

#include <numbers>

// Things that are built with the tools and their defaults, and that must then work.
namespace wobble::sandbox {
namespace {

struct Machine : testing::Test, Builder {
    void TearDown() override {
        EXPECT_EQ(hint, "");
        if (HasFailure()) std::puts(formats::write_toml(workspace.scene()).c_str());
    }
    void give_keys(const std::string& name, const std::vector<std::string>& keys) {
        for (const std::string& key : keys)
            revise([&](scene::Revision& revision) { set_driving_key(revision, name, key, true); });
    }
    void switch_on(const std::string& name) {
        revise([&](scene::Revision& revision) { set_always(revision, name, true); });
    }
    void draw_a_car() {
        use("Box", {{-1, 0.5}, {1, 1.1}});
        for (const double x : {-0.6, 0.6}) use(wheel, {{x, 0.45}, {x + 0.4, 0.45}});
        for (const double x : {-0.6, 0.6}) use("Axle", {{x, 0.25}});
        give_keys("axle1", {"left", "right"});
    }

    std::string wheel = "Disc";
};

TEST_F(Machine, ACarDrivesBothWaysAndStopsAndSoDoesItsMirrorImage) {
    draw_a_car();
    for (int side = 0; side < 2; ++side) {
        press("right");
        run(180);
        EXPECT_GT(centre("box1").x, 4);
        press("right", false);
        run(180);
        EXPECT_LT(measure("box1.speed"), 0.05);
        press("left");
        run(120);
        EXPECT_LT(measure("box1.vx"), -2);
        EXPECT_LT(std::abs(measure("box1.angle")), 15);
        workspace.live.restart();
        workspace.selection.set({"box1"});
        ask([&](Requests& requests) { mirror(context(), {-1, 1}, requests); });
    }
}

TEST_F(Machine, JellyWheelsCarryACar) {
    wheel = "Blob";
    draw_a_car();
    const double area = measure("blob1.area");
    press("right");
    run(240);
    EXPECT_GT(centre("box1").x, 4);
    EXPECT_GT(measure("blob1.area"), 0.85 * area);
    EXPECT_GT(centre("blob1").y, 0.3);
}

TEST_F(Machine, ACatapultThrowsWhenItsLatchIsCut) {
    use("Box", {{-2, 0.6}, {0.6, 0.72}});
    use("Hinge", {{0, 0.66}});
    use("Box", {{-2, 0.66}, {-1.88, 1}});
    use("Weld", {{-1.94, 0.69}});
    use("Disc", {{-1.7, 0.88}, {-1.55, 0.88}});
    use("Box", {{0.3, 0.55}, {0.7, 0.95}});
    use("Weld", {{0.45, 0.66}});
    tune("box3", key::mass, 12);
    use("String", {{-1.2, 0.66}, {-1.2, 0}});
    revise([](scene::Revision& revision) { set_releasing_key(revision, "string1", "enter", true); });
    run(60);
    EXPECT_LT(measure("disc1.speed"), 0.05);
    press("enter");
    double highest = 0;
    for (int i = 0; i < 120; ++i) run(1), highest = std::max(highest, centre("disc1").y);
    EXPECT_GT(highest, 2.5);
    EXPECT_GT(centre("disc1").x, 1);
}

TEST_F(Machine, MarblesRunDownTracksToADrainAndAGoal) {
    use("Track", {{-3, 4}, {-2, 3.4}, {-1, 3.1}, {0.5, 2.9}});
    use("Freehand", {{3.4, 3.4}, {2.8, 2.2}, {1.5, 1.6}, {-1, 1.2}});
    use("Spawner", {{-2.7, 4.4}});
    use("Drain", {{-5, 0}, {-1.2, 1}});
    run(900);
    EXPECT_LT(workspace.frame()->bodies.size(), 8U) << "of 15";
    EXPECT_TRUE(workspace.frame()->sensors[0].entered);
    workspace.live.restart();
    use("Goal", {{-1, 1.2}, {-0.5, 2}});
    run(600);
    EXPECT_TRUE(workspace.frame()->labels->ending);
}

TEST_F(Machine, NewtonsCradlePassesTheBlowAlong) {
    toolbox.brush.materials["disc"] = "steel";
    toolbox.brush.snap = true;
    for (const double x : {0.0, 0.4, 0.8, 1.2}) {
        use("Disc", {{x, 2}, {x + 0.2, 2}});
        use("String", {{x, 4}, {x, 2}});
    }
    use("Disc", {{-1.6, 2.4}, {-1.4, 2.4}});
    use("String", {{-0.4, 4}, {-1.6, 2.4}});
    run(50);
    const double blow = std::sqrt(2 * 9.81 * 0.4);
    EXPECT_GT(measure("disc4.vx"), 0.7 * blow);
    for (const char* still : {"disc5", "disc1", "disc2", "disc3"})
        EXPECT_LT(measure(still + std::string(".speed")), 0.05 * blow);
}

TEST_F(Machine, ACreatureWalksOnLegsThatMeetItsBodyAtTheCorners) {
    use("Box", {{-1, 0.9}, {1, 1.3}});
    use("Box", {{-1.2, 0.2}, {-1.02, 0.89}});
    use("Box", {{1.01, 0.2}, {1.2, 0.88}});
    use("Hinge", {{-1, 0.9}});
    use("Rod", {{1, 0.9}});
    for (const char* hip : {"hinge1", "hinge2"}) {
        EXPECT_EQ(body_at(workspace.scene(), item(hip), 0)->name, "box1");
        switch_on(hip);
    }
    run(600);
    EXPECT_GT(centre("box1").x, 3);
}

TEST_F(Machine, ACreatureOfBeamsAndMusclesCrawls) {
    const Vec2d back{-1, 0.05}, front{1, 0.05}, hip{-0.5, 0.8}, shoulder{0.5, 0.8}, belly{0, 0.35};
    for (const auto& [a, b] :
         {std::pair{back, hip}, {hip, shoulder}, {shoulder, front}, {hip, belly}, {shoulder, belly}})
        use("Beam", {a + Vec2d{0, 0.1}, b + Vec2d{0, 0.1}});
    use("Muscle", {back + Vec2d{0, 0.1}, belly + Vec2d{0, 0.1}});
    use("Muscle", {front + Vec2d{0, 0.1}, belly + Vec2d{0, 0.1}});
    EXPECT_EQ(workspace.scene().all(scene::Kind::body).size(), 5U);
    run(900);
    EXPECT_GT(std::abs(centre("node5").x), 1);
}

TEST_F(Machine, TwoLightGatesTimeACartOnARamp) {
    toolbox.brush.solid = "ramp";
    toolbox.brush.materials["box"] = "ice";
    use("Solid", {{-4, 2}, {2, 0}});
    use("Box", {{-3.7, 1.95}, {-3.3, 2.15}});
    use("Light gate", {{-2, 1}, {-2, 2.2}});
    use("Light gate", {{0, 0.3}, {0, 1.5}});
    EXPECT_EQ(workspace.scene().probes(), (std::vector<std::string>{"gate1.inside", "gate2.inside"}));
    run(150);
    // Each gate is cut for the cart's width over its speed, and the square of that speed grows by 2 g h.
    const double slope = std::atan2(2, 6), width = 0.4 * std::cos(slope) + 0.2 * std::sin(slope);
    const auto speed = [&](const std::string& gate) {
        return width / std::cos(slope) / measure(gate + ".left - " + gate + ".entered");
    };
    EXPECT_NEAR(std::pow(speed("gate2"), 2) - std::pow(speed("gate1"), 2), 2 * 9.81 * 2 / 3, 0.4);
}

TEST_F(Machine, ARocketRisesOnlyWhileItsKeyIsDown) {
    use("Triangle", {{0, 0.3}, {0, 0.8}});
    use("Force", {{0, 0.3}, {0, 1.7}});
    give_keys("force1", {"up"});
    run(60);
    EXPECT_LT(centre("triangle1").y, 0.3);
    press("up");
    run(60);
    EXPECT_NEAR(measure("triangle1.vy"), 9.81, 0.7) << "the arrow was twice its weight";
    press("up", false);
    run(60);
    EXPECT_NEAR(measure("triangle1.vy"), 0, 0.7);
}

TEST_F(Machine, WoodFloatsAndClaySinks) {
    use("Water", {{-3, 0}, {3, 2}});
    use("Box", {{-2, 2}, {-1, 2.4}});
    toolbox.brush.materials["disc"] = "clay";
    use("Disc", {{1, 2}, {1.3, 2}});
    run(600);
    EXPECT_NEAR(centre("box1").y, 2.2 - 0.4 * 1.5 / 1.8, 0.02);
    EXPECT_NEAR(centre("disc1").y, 0.3, 0.02);
}

TEST_F(Machine, ALiftOnASliderRaisesItsLoadAndHoldsIt) {
    use("Box", {{0, 0.2}, {2, 0.4}});
    use("Slider", {{1, 0.3}, {1.05, 2}});
    use("Disc", {{1.5, 0.62}, {1.7, 0.62}});
    give_keys("slider1", {"up", "down"});
    press("up");
    run(120);
    press("up", false);
    run(120);
    EXPECT_NEAR(centre("disc1").y, 2.6, 0.05);
}

TEST_F(Machine, ABeltTurnsASmallWheelFaster) {
    use("Disc", {{0, 2}, {0.8, 2}});
    use("Disc", {{3, 2}, {3.4, 2}});
    use("Gear", {{0.2, 2.2}, {3.1, 2.1}});
    switch_on("axle1");
    run(60);
    EXPECT_NEAR(measure("disc2.spin"), -240, 1);
    tune("disc2", key::radius, 0.2);
    run(60);
    EXPECT_NEAR(measure("disc2.spin"), -480, 2);
}

TEST_F(Machine, ABeamThatEndsOnAnotherPartsIt) {
    use("Solid", {{-3, 0}, {-2, 2}});
    use("Solid", {{2, 0}, {3, 2}});
    use("Beam", {{-2, 2}, {0, 1}});
    use("Beam", {{0, 1}, {2, 2}});
    use("Beam", {{-2, 2}, {2, 2}});
    use("Beam", {{0, 1}, {0, 2}});
    EXPECT_EQ(workspace.scene().all(scene::Kind::joint).size(), 5U);
    use("Disc", {{0.5, 2.4}, {0.8, 2.4}});
    run(120);
    EXPECT_NEAR(centre("disc1").y, 2.35, 0.03);
}

TEST_F(Machine, AStringThatIsDraggedOverAWheelMakesAnAtwoodMachine) {
    use("Disc", {{0, 4}, {0.5, 4}});
    use("Axle", {{0, 4}});
    use("Box", {{-0.7, 1.8}, {-0.3, 2.2}});
    use("Box", {{0.3, 1.8}, {0.7, 2.2}});
    for (const auto& [name, mass] : {std::pair{"box1", 2}, {"box2", 1}, {"disc1", 2}}) tune(name, key::mass, mass);
    use("String", {{-0.5, 2}, {-0.5, 4}, {0, 4.5}, {0.5, 4}, {0.5, 2}});
    run(30);
    EXPECT_NEAR(measure("box2.ay"), 9.81 * (2 - 1) / (2 + 1 + 1), 0.03);
}

TEST_F(Machine, ABobThatIsDraggedAsideKeepsItsLength) {
    use("Disc", {{0, 2}, {0.2, 2}});
    use("String", {{0, 4}, {0, 2}});
    use("Select", {{0.1, 1.9}, {-0.5, 2}, {-1, 2.1}});
    EXPECT_LT(centre("disc1").x, -0.9);
    EXPECT_NEAR(item("string1")[key::length].number(), 2, 0.01);
    EXPECT_NEAR(distance(centre("disc1"), {0, 4}), 2, 0.01);
}

// Each is dropped 1 m.
TEST_F(Machine, MaterialsReboundInTheOrderOfTheirNames) {
    for (const char* tool : {"Blob", "Box"}) {
        std::map<std::string, double> rebound;
        for (const char* material : {"rubber", "jelly", "cloth", "clay"}) {
            workspace.open(blank_scene());
            toolbox.brush.materials["blob"] = toolbox.brush.materials["box"] = material;
            use(tool, {tool == std::string("Box") ? Vec2d{-0.4, 1} : Vec2d{0, 1.4},
                       tool == std::string("Box") ? Vec2d{0.4, 1.8} : Vec2d{0.4, 1.4}});
            const std::string name = workspace.selected().at(0);
            for (int i = 0; i < 90; ++i) run(1), rebound[material] = std::max(rebound[material], measure(name + ".vy"));
        }
        EXPECT_GT(rebound["rubber"], rebound["jelly"]) << tool;
        EXPECT_GT(rebound["jelly"], 2 * rebound["cloth"]) << tool;
        EXPECT_GT(rebound["jelly"], 2 * rebound["clay"]) << tool;
    }
}

}  // namespace
}  // namespace wobble::sandbox
