#include <gtest/gtest.h>

#include <session/runs.hpp>
#include <wobble/session/live_run.hpp>

namespace wobble::session {
namespace {

using namespace scene;

const std::string bouncing = R"(world.walls.bottom = 0
    body = [{ name = "a", shape = "blob", at = [0, 1] }, { name = "b", shape = "triangle", at = [0.3, 2.5], material = "jelly" }])";

// Of the newest version of the scene, as a Document would make it.
Status edit(History& history, const SceneEdit& what) {
    Scene newest = history.first_scene();
    for (const TimedCommand& logged : history.commands())
        if (const SceneEdit* earlier = edit_in(logged.command)) newest = apply_edit(newest, *earlier)->scene;
    return history.apply(std::make_shared<const Change>(*apply_edit(newest, what)));
}

// Two seconds, with a drag from frame 40 to 70 and an edit at frame 90.
struct Played : History {
    Played();
};
Played::Played() : History(Session(scene_from(bouncing))) {
    History& history = *this;
    for (int frame = 0; frame < 120; ++frame) {
        if (frame >= 40 && frame < 70)
            must(history.apply(Grab{history.session().labels().body("a")->first_point, {frame / 20.0, 2}}));
        if (frame == 70) must(history.apply(Release{}));
        if (frame == 90) must(edit(history, Edit{"b", key::friction, 0.1}));
        advance(history, 1);
    }
}

TEST(History, RewindingWithNoChangeGivesTheSameBits) {
    Played history;
    const std::uint64_t end = state_hash(*history.frame());
    for (const int frame : {55, 0, 90, 60, 119}) {
        history.seek(frame / 60.0);
        EXPECT_TRUE(history.rewound());
        const std::uint64_t shown = state_hash(*history.frame());
        EXPECT_EQ(hash_of(history.session()), shown);
        advance(history, 120 - frame);
        EXPECT_EQ(state_hash(*history.frame()), end) << frame;
    }
    EXPECT_TRUE(history.ghost.frames.list().empty());
}

TEST(History, AChangeRepeatsTheDragsAndLeavesAGhost) {
    Played history;
    const std::uint64_t old_end = state_hash(*history.frame());
    history.seek(20 / 60.0);
    must(edit(history, Edit{"a", key::bulk, 100}));
    EXPECT_TRUE(history.session().scene().find("b")->has(key::friction)) << "the later edit is brought forward";
    advance(history, 30);
    EXPECT_EQ(history.frame()->hand.target.x, 2.5F);
    advance(history, 70);
    EXPECT_NE(state_hash(*history.frame()), old_end);
    EXPECT_EQ(state_hash(*history.ghost.frames.list().at(120)), old_end);

    Session again(history.first_scene());
    for (const TimedCommand& logged : history.commands()) {
        advance(again, static_cast<int>(logged.frame - again.frame_number()));
        must(again.apply(logged.command));
    }
    advance(again, static_cast<int>(120 - again.frame_number()));
    EXPECT_EQ(hash_of(again), state_hash(*history.frame()));
}

TEST(History, TheHandTakesOverFromLaterDrags) {
    Played history;
    history.seek(50 / 60.0);
    must(history.apply(Kick{history.session().labels().body("b")->id, {1, 0}}));
    advance(history, 10);
    EXPECT_EQ(history.frame()->hand.point, physics::PointId::none);
    advance(history, 40);
    EXPECT_TRUE(history.session().scene().find("b")->has(key::friction));
}

TEST(History, KeepsThirtySecondsWithinItsCap) {
    constexpr std::size_t cap = 400'000;
    History history(Session(scene_from(oscillator)), cap);
    for (int second = 0; second < 100; ++second) {
        advance(history, 60);
        history.ghost = {history.frames(), true};
        ASSERT_LE(history.bytes(), cap);
    }
    EXPECT_GT(history.frames().list().front()->time, 0);
    EXPECT_LE(history.frames().list().front()->time, 70);
    const std::uint64_t end = state_hash(*history.frame());
    history.seek(0);
    advance(history, static_cast<int>(6000 - history.frame()->frame));
    EXPECT_EQ(state_hash(*history.frame()), end);
}

TEST(LiveRun, TenMinutesOfDraggingASliderCanStillBeRecorded) {
    LiveRun run(scene_from(oscillator));
    for (int frame = 0; frame < 36'000; ++frame) {
        must(run.tune({Edit{"spring", key::stiffness, 100 + frame % 50}}, frame > 0));
        must(run.history().step());
    }
    EXPECT_TRUE(run.history().whole());
}

TEST(LiveRun, RepeatsItsEditsAfterAReloadThatMovesTables) {
    const std::string a = "[[body]]\nname = 'a'\nshape = 'point'\n",
                      b = "[[body]]\nname = 'b'\nshape = 'point'\nat = [1, 0]\n";
    std::string joints;
    for (const char* name : {"j1", "j2", "j3"})
        joints += "[[joint]]\nends = ['a', 'b']\nstiffness = 9\nname = '" + std::string(name) + "'\n";
    LiveRun run(scene_from(a + joints + b));
    advance(run.history(), 5);
    run.reload(scene_from(a + b + joints));
    must(run.edit({Erase{"j1"}}));
    must(run.undo());
    EXPECT_EQ(run.present()->frame, 5);
    Session again(run.history().first_scene());
    again.repeat(run.commands());
    EXPECT_TRUE(again.scene() == run.scene());
}

TEST(Session, AnEditThatAnEventsChangeRulesOutStillTakesEffect) {
    Session session(scene_from(R"(body = [{ name = "rope", shape = "rope", segments = 12 }]
        event = [{ time = 0, set = "rope.segments", value = 4 }])"));
    advance(session, 2);
    ASSERT_EQ(session.frame().positions.size(), 5U);
    must(edit(session, Edit{"rope", key::pinned, Value::List{10}}));
    ASSERT_EQ(session.frame().positions.size(), 13U);
    EXPECT_TRUE(session.frame().topology->pinned[10]);
}

TEST(LiveRun, APinnedGhostOutlivesRestarts) {
    LiveRun run(scene_from(oscillator));
    advance(run.history(), 120);
    run.history().ghost = {run.history().frames(), true};
    auto ghost_after_a_restart = [&, mass = 1]() mutable {
        must(run.edit({Edit{"bob", key::mass, ++mass}}));
        run.restart();
        advance(run.history(), 30);
        return run.history().ghost.frames.list().back()->frame;
    };

    EXPECT_EQ(ghost_after_a_restart(), 120);
    EXPECT_EQ(ghost_after_a_restart(), 120);
    run.history().ghost = {};
    EXPECT_EQ(ghost_after_a_restart(), 30);
}

TEST(History, ItsCommandsCountTowardTheCap) {
    constexpr std::size_t cap = 2'000'000;
    History history(Session(scene_from(oscillator)), cap);
    const physics::PointId bob = history.session().labels().body("bob")->first_point;
    for (int frame = 0; frame < 1500; ++frame) {
        for (int i = 0; i < 20; ++i) must(history.apply(Grab{bob, {frame / 1000.0, i / 100.0}}));
        advance(history, 1);
        ASSERT_TRUE(frame > 5 || history.whole());
        ASSERT_LE(history.bytes(), cap);
        ASSERT_LE(history.commands().size_bytes(), cap / 10);
    }
    EXPECT_FALSE(history.whole());
    const std::uint64_t end = state_hash(*history.frame());
    history.seek(0);
    ASSERT_TRUE(history.rewound());
    advance(history, static_cast<int>(1500 - history.frame()->frame));
    EXPECT_EQ(state_hash(*history.frame()), end);
}

TEST(History, UncuttingGivesTheRunThatWasNeverCut) {
    const Scene rope =
        scene_from("body = [{ name = 'rope', shape = 'rope', from = [0, 2], to = [2, 2], pinned = [0] }]");
    History cut{Session(rope)}, never{Session(rope)};
    for (History* history : {&cut, &never}) advance(*history, 40);
    const physics::JointId joint = cut.frame()->topology->joints[3].id;
    must(cut.apply(Cut{joint}));
    advance(cut, 40);
    must(edit(cut, Edit{"rope", key::mass, 3}));
    ASSERT_EQ(cut.frame()->bodies.size(), 2U);

    must(cut.uncut({&joint, 1}));
    EXPECT_EQ(cut.frame()->frame, 40);
    EXPECT_TRUE(cut.ghost.frames.list().empty());
    must(edit(never, Edit{"rope", key::mass, 3}));
    for (History* history : {&cut, &never}) advance(*history, 60);
    EXPECT_EQ(state_hash(*cut.frame()), state_hash(*never.frame()));
    const auto written = [](const TimedCommand& each) { return std::pair(each.frame, encode(each.command)); };
    EXPECT_TRUE(std::ranges::equal(cut.commands(), never.commands(), {}, written, written));
}

TEST(History, AStepOnAnotherThreadGivesTheSameBitsWhetherKeptOrThrownAway) {
    Played plain, aside;
    for (History* history : std::array<History*, 2>{&plain, &aside}) history->seek(45 / 60.0);
    for (int frame = 45; frame < 150; ++frame) {
        aside.begin_step();
        ASSERT_EQ(aside.frame()->frame, frame);
        if (frame % 20 == 10) {
            for (History* history : {&plain, &aside}) must(edit(*history, Edit{"a", key::bulk, frame}));
            ASSERT_FALSE(aside.stepping());
        }
        for (History* history : {&plain, &aside}) advance(*history, 1);
        ASSERT_EQ(state_hash(*aside.frame()), state_hash(*plain.frame())) << frame;
    }
    aside.begin_step();  // and it is destroyed in the middle of that
}

}  // namespace
}  // namespace wobble::session
