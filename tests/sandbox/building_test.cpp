#include <gtest/gtest.h>
#include <sandbox/builder.hpp>

#include <numbers>

#include <wobble/formats/scene_file.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/recording/resimulate.hpp>
#include <wobble/sandbox/gauges.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/view/scene_view.hpp>

// The tools and the workspace, with no window. Places are metres.
namespace wobble::sandbox {
namespace {

using scene::Kind;

struct Building : testing::Test, Builder {};

double area_of(const scene::Item& body) { return scene::shape_of(body).area; }

TEST_F(Building, WhatIsDrawnHasTheBrushsMaterialAndLandsOnTheFloor) {
    toolbox.brush.materials["box"] = "jelly";
    use("Box", {{0, 1}, {2, 2}});
    EXPECT_EQ(item("box1")[scene::key::material].text(), "jelly");
    EXPECT_EQ(item("box1")[scene::key::size].vector(), (Vec2d{2, 1}));
    run(180);
    EXPECT_NEAR(centre("box1").y, 0.5, 0.1);
}

TEST_F(Building, SnappingRoundsToTheGrid) {
    toolbox.brush.snap = true;
    use("Blob", {{0.43, 1.17}, {1.02, 1.22}});
    EXPECT_EQ(item("blob1")[scene::key::at].vector(), (Vec2d{0.4, 1.2}));
    EXPECT_EQ(item("blob1")[scene::key::radius].number(), 0.6);
}

TEST_F(Building, MovingASquashedBodyKeepsItsRestShape) {
    toolbox.brush.materials["box"] = "jelly";
    use("Box", {{0, 2}, {1, 3}});
    run(40);
    const Vec2d from = centre("box1");
    use("Select", {from, from + Vec2d{2, 1}});
    EXPECT_LT(distance(centre("box1"), from + Vec2d{2, 1}), 0.02);
    EXPECT_EQ(item("box1")[scene::key::size].vector(), (Vec2d{1, 1}));
}

TEST_F(Building, RotatingTurnsAboutTheCentre) {
    use("Box", {{-1, 2}, {1, 3}});
    use("Rotate", {{0.8, 2.5}, {0, 3.3}});
    EXPECT_NEAR(item("box1")[scene::key::angle].number(), 90, 0.01);
    EXPECT_EQ(item("box1")[scene::key::at].vector(), (Vec2d{0, 2.5}));
}

TEST_F(Building, ACarBuiltWhileRunningRestartsAsItWasSeenAndDrives) {
    use("Blob", {{-1, 1.5}, {-0.6, 1.5}});
    use("Blob", {{1, 1.5}, {1.4, 1.5}});
    run(200);
    const Vec2d wheels[] = {centre("blob1"), centre("blob2")};
    use("Box", {{-1, 1}, {1, 1.4}});
    for (const Vec2d wheel : wheels) {
        for (const double x : {-0.97, 0.97}) use("Rod", {{x, 1.03}, wheel});
    }
    ASSERT_EQ(workspace.scene().all(Kind::joint).size(), 4U) << hint;
    ASSERT_TRUE(workspace.live.edit({scene::Edit{"blob1", scene::key::torque, -1}}));
    workspace.live.restart();
    EXPECT_LT(distance(centre("blob1"), wheels[0]), 0.01);
    run(180);
    EXPECT_GT(centre("box1").x, 1);
    EXPECT_GT(centre("box1").y, 0.8);
}

TEST_F(Building, APinHoldsAndASecondClickFrees) {
    use("Triangle", {{0, 3}, {0, 4}});
    use("Pin", {{0, 3.95}});
    run(60);
    EXPECT_NEAR(centre("triangle1").y, 3, 0.15);
    use("Pin", {{0, 3.95}});
    EXPECT_FALSE(item("triangle1").has(scene::key::pinned));
}

TEST_F(Building, TheKnifeKeepsArea) {
    use("Box", {{0, 1}, {2, 2}});
    use("Knife", {{0.5, 3}, {0.5, 0.5}});
    EXPECT_NEAR(area_of(item("box1")), 1.5, 1e-3);
    EXPECT_NEAR(area_of(item("piece1")), 0.5, 1e-3);
}

TEST_F(Building, UndoMendsWhatTheKnifeToreOneStrokeAtATime) {
    use("Rope", {{0, 4}, {0, 1}});
    use("Box", {{1, 0}, {2, 3}});
    run(20);
    const scene::SharedFrame whole = workspace.frame();
    const auto bodies = [&] { return workspace.frame()->bodies.size(); };
    use("Knife", {{-1, 2.07}, {3, 2.07}});  // and through the box
    run(5);
    use("Knife", {{-0.5, 3.33}, {0.5, 3.33}});
    run(5);
    ASSERT_EQ(bodies(), 5U);
    ASSERT_TRUE(workspace.live.undo());
    EXPECT_EQ(bodies(), 4U);
    ASSERT_TRUE(workspace.live.undo());
    EXPECT_EQ(bodies(), 2U);
    EXPECT_EQ(workspace.frame()->frame, whole->frame);
    workspace.live.redo();
    workspace.live.redo();
    EXPECT_EQ(bodies(), 5U);

    workspace.live.restart();  // which mends the rope, so that the next undo is of the box
    ASSERT_TRUE(workspace.live.undo());
    EXPECT_FALSE(workspace.scene().find("piece1"));
}

TEST_F(Building, TilesGrowInAnyDirectionAndAStrokeIsOneStep) {
    use("Tiles", {{0.25, 1.25}, {-0.75, 1.25}, {-0.75, 1.75}});
    EXPECT_EQ(item("tiles")[scene::key::rows].texts(), (std::vector<std::string>{"#..", "###"}));
    EXPECT_EQ(item("tiles")[scene::key::at].vector(), (Vec2d{-1, 1}));
    use("Erase", {{-0.25, 1.25}});
    EXPECT_EQ(item("tiles")[scene::key::rows].texts(), (std::vector<std::string>{"#..", "#.#"}));
    ASSERT_TRUE(workspace.live.undo());
    ASSERT_TRUE(workspace.live.undo());
    EXPECT_FALSE(workspace.scene().find("tiles"));
}

TEST_F(Building, ABoxSelectionIsPastedWithItsJoints) {
    use("Spring", {{0, 4}, {0, 3}});
    use("Select", {{-1, 5}, {1, 2}});
    ASSERT_EQ(workspace.selected().size(), 2U);
    Requests requests;
    paste(context(), copy_selection(context()), Vec2d{3, 3.5}, requests);
    serve(workspace, std::move(requests));
    EXPECT_EQ(workspace.scene().all(Kind::joint).size(), 2U);
    ASSERT_EQ(workspace.selected().size(), 2U);
    EXPECT_NEAR(centre(workspace.selected()[0]).x, 3, 1e-3);
}

TEST_F(Building, AnOvershootIsMendedAndAFigureOfEightRefused) {
    use("Freehand", {{0, 0.7}, {0, 3}, {2, 3}, {2, 1}, {-0.3, 1}});
    EXPECT_NEAR(area_of(item("shape1")), 4, 0.01);
    use("Freehand", {{3, 1}, {5, 3}, {5, 1}, {3, 3}, {3, 1.2}});
    EXPECT_EQ(workspace.scene().all(Kind::body).size(), 1U);
    EXPECT_NE(hint.find("cross itself"), std::string::npos);
}

TEST_F(Building, AnOpenStrokeIsATrack) {
    use("Freehand", {{-2, 3}, {-1, 2}, {0, 1.7}, {2, 2}});
    EXPECT_EQ(item("track1").variety(), "curve");
    EXPECT_TRUE(workspace.scene().all(Kind::body).empty());
}

TEST_F(Building, AGroupIsSelectedAndMovedAsOneAndItsCopyIsAnother) {
    use("Box", {{0, 1}, {1, 2}});
    use("Solid", {{2, 1}, {3, 2}});
    workspace.selection.set({"box1", "solid1"});
    ask([&](Requests& requests) { set_assembled(context(), true, requests); });
    workspace.selection.set({});
    use("Select", {{0.3, 1.3}, {0.3, 2.3}});
    EXPECT_EQ(item("solid1")[key::at].vector(), (Vec2d{2.5, 2.5}));
    ask([&](Requests& requests) { paste(context(), copy_selection(context()), Vec2d{-3, 3}, requests); });
    EXPECT_EQ(item("box2")[key::assembly], item("solid2")[key::assembly]);
    EXPECT_NE(item("box2")[key::assembly], item("box1")[key::assembly]);
    use("Select", {{0.3, 2.3}});
    use("Select", {{0.3, 2.3}});
    EXPECT_EQ(workspace.selected(), std::vector<std::string>{"box1"}) << "a second click goes inside";
}

TEST_F(Building, HandlesStretchAndTurn) {
    use("Box", {{0, 1}, {2, 2}});
    use("Select", {{2.07, 1.5}, {3.07, 1.5}});
    EXPECT_EQ(item("box1")[key::size].vector(), (Vec2d{3, 1}));
    EXPECT_EQ(item("box1")[key::at].vector(), (Vec2d{1.5, 1.5}));
    use("Select", {{1.5, 2.3}, {0, 1.5}});
    EXPECT_NEAR(item("box1")[key::angle].number(), 90, 1e-6);
}

TEST_F(Building, CornersAreDraggedAddedAndRemoved) {
    use("Box", {{0, 1}, {2, 2}});
    use("Corners", {{2, 2}, {2, 3}});
    EXPECT_NEAR(area_of(item("box1")), 3, 1e-6);
    use("Corners", {{1, 1}, {1, 0.5}});
    EXPECT_NEAR(area_of(item("box1")), 3.5, 1e-6);
    use("Corners", {{1, 0.5}});
    EXPECT_NEAR(area_of(item("box1")), 3, 1e-6);
    use("Corners", {{0, 2}, {3, 1.5}});
    EXPECT_NE(hint.find("crosses"), std::string::npos);
}

TEST(Undo, AnyEditsAllUndoneRestoreTheSceneAndAllRedoneRemakeIt) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Builder builder;
        workspace::Workspace& workspace = builder.workspace;
        for (int stroke = 0; stroke < 50; ++stroke) {
            std::vector<Vec2d> path(random.integer(1, 5));
            for (Vec2d& p : path) p = {random.range(-2, 2), random.range(0.2, 3)};
            builder.use(*all_tools()[random.integer(0, static_cast<int>(all_tools().size()) - 1)], path);
            builder.run(random.integer(0, 1));
        }
        const scene::Scene built = workspace.scene();
        EXPECT_GT(built.size(), 4U);
        EXPECT_TRUE(workspace.live.history().session().scene().is(built));
        const auto reread = formats::read_toml(formats::patched_toml(built), "built");
        EXPECT_TRUE(reread && *reread == built);
        while (workspace.live.document().can_undo()) ASSERT_TRUE(workspace.live.undo());
        EXPECT_TRUE(workspace.scene() == blank_scene());
        for (const scene::Item* body : built.all(scene::Kind::body))
            EXPECT_EQ(body_named(*workspace.frame(), body->name), nullptr);
        while (workspace.live.document().can_redo()) workspace.live.redo();
        EXPECT_TRUE(workspace.scene() == built);
    }
}

TEST_F(Building, RestartingAfterAnEditLeavesTheOldRunAsAGhost) {
    use("Spring", {{0, 4}, {0, 3}});
    workspace.live.restart();
    run(30);
    const scene::SharedFrame old_end = workspace.frame();
    ASSERT_TRUE(workspace.live.tune({scene::Edit{"spring1", scene::key::stiffness, 10}}));
    workspace.live.restart();
    run(30);
    view::DrawList ghost;
    view::draw_ghost(ghost, workspace.live.history().ghost.frames.list(), workspace.frame()->time, workspace.camera);
    EXPECT_FALSE(ghost.items().empty());
    ASSERT_FALSE(workspace.live.history().ghost.frames.list().empty());
    EXPECT_EQ(workspace.live.history().ghost.frames.list().back()->positions, old_end->positions);
    EXPECT_NE(workspace.frame()->positions, old_end->positions);

    workspace.live.restart();  // with no edit since, so the comparison can be watched again
    ASSERT_FALSE(workspace.live.history().ghost.frames.list().empty());
    EXPECT_EQ(workspace.live.history().ghost.frames.list().back(), old_end);
}

TEST(SlowScene, TakesCommandsDuringAStepAndRepeatsToTheBit) {
    workspace::Workspace workspace(*formats::read_toml(R"(world = { walls.bottom = 0, substeps = 300 }
        body = [{ name = "net", shape = "sheet", size = [4, 4], grid = [100, 100], stiffness = 500, at = [0, 9] }])",
                                                       "slow"));
    int edits_during_steps = 0;
    while (workspace.frame()->frame < 6) {
        workspace.player.advance(1.0 / 60);
        if (!workspace.live.history().stepping()) continue;
        const scene::SharedFrame shown = workspace.frame();
        ASSERT_TRUE(
            workspace.live.tune({scene::Edit{"world", scene::key::gravity, Vec2d{0.1 * ++edits_during_steps, -9}}}));
        ASSERT_TRUE(workspace.live.history().stepping() && workspace.frame() == shown)
            << "the edit waited for the step";
    }
    workspace.player.set_paused(true);
    ASSERT_GT(edits_during_steps, 0);
    EXPECT_TRUE(workspace.live.history().session().scene() == workspace.scene());

    recording::Rerun rerun(workspace.live.history().first_scene(), workspace.live.history().commands());
    Progress progress;
    ASSERT_TRUE(rerun.reach(workspace.frame()->frame, progress).finish());
    EXPECT_EQ(scene::state_hash(rerun.session().frame()), scene::state_hash(*workspace.frame()));
}

TEST_F(Building, TheMotionIsTheSameAtAnyDisplayRate) {
    use("Blob", {{0, 100}, {0.5, 100}});
    const auto height_after_a_second = [&](int display_rate) {
        workspace.live.restart();
        workspace.player.speed = 0.25;  // so that no tick has more than one frame to make, however busy the machine is
        for (int i = 0; i < 4 * display_rate; ++i) workspace.player.advance(1.0 / display_rate);
        return scene::mass_mean(workspace.player.shown(), workspace.player.shown().topology->bodies[0],
                                workspace.player.shown().positions)
            .y;
    };
    for (const int rate : {31, 60, 144}) EXPECT_NEAR(height_after_a_second(rate), 100 - 9.81 / 2, 0.01) << rate;
}

TEST_F(Building, PredictedAndMeasuredSwingsMatchTheTextbook) {
    use("Spring", {{0, 4}, {0, 3}});
    ASSERT_TRUE(workspace.live.edit({scene::Edit{"spring1", scene::key::stiffness, 50},
                                     scene::Edit{"spring1", scene::key::damping, 0.4},
                                     scene::Edit{"bob1", scene::key::mass, 2}}));
    run(400);
    const scene::Frame& frame = *workspace.frame();
    const auto predicted = predicted_swing(workspace.scene(), frame, frame.topology->links.first);
    const auto measured =
        measured_swing(workspace.live.history().frames().list(), frame.topology->joints.back().id, 0, frame.frame);
    for (const auto& swing : {predicted, measured}) {
        ASSERT_TRUE(swing);
        EXPECT_NEAR(swing->period, 2 * std::numbers::pi / 5, 0.003);
        EXPECT_NEAR(swing->damping_ratio, 0.02, 0.001);
    }
    use("Spring", {centre("bob1"), {2, 3}});
    EXPECT_FALSE(predicted_swing(workspace.scene(), *workspace.frame(), workspace.frame()->topology->links.first));
}

// Three masses m on springs k, squeezed one way and stretched the other, ring at sqrt(3 k / 2 m).
TEST(Poke, FindsATrianglesOwnFrequencyAndSettlingTime) {
    scene::Item triangle{Kind::body, "t"};
    triangle.set(scene::key::shape, "triangle")
        .set(scene::key::mass, 3)
        .set(scene::key::stiffness, 600)
        .set(scene::key::settle, 4);
    const auto result = poke({}, triangle).finish();
    ASSERT_TRUE(result && result->frequency && result->settle_time);
    EXPECT_NEAR(*result->frequency, 30 / (2 * std::numbers::pi), 0.1);
    EXPECT_NEAR(*result->settle_time, std::log(20) / 2, 0.15);  // the swing dies at half the rate `settle`
    EXPECT_FALSE(poke({}, triangle.set(scene::key::stiffness, "rigid")).finish());
}

}  // namespace
}  // namespace wobble::sandbox
