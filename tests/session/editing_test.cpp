#include <gmock/gmock.h>

#include <session/runs.hpp>
#include <wobble/base/files.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/scene/parameters.hpp>
#include <wobble/session/document.hpp>
#include <wobble/session/history.hpp>

namespace wobble::session {
namespace {

using namespace scene;

std::string sample() { return *read_file("tests/samples/scene-1.toml", 1 << 20); }

// Many of these are refused, which is part of the test.
Command random_edit(const Scene& scene, Random& random) {
    const auto pick = [&](const auto& list) { return list[random.integer(0, static_cast<int>(list.size()) - 1)]; };
    const Item item = pick(scene.items);
    const int choice = random.integer(0, 9);
    if (choice == 0 && item.kind != Kind::scene) return Erase{item.name};
    if (choice == 1) return Insert{Item{item.kind, "", item.fields}, random.integer(-1, 40)};
    if (choice == 2) return Edit{item.name, "name", "n" + std::to_string(random.integer(1, 5))};
    if (choice == 3 && !item.fields.empty()) return Edit{item.name, pick(item.fields).key, {}};
    const Parameter& p = *pick(parameters_of(item));
    const auto number = [&] { return p.slider.low + (p.slider.high - p.slider.low) * random.range(0.1, 0.3); };
    Value value = p.type == Type::integer ? std::round(number()) : number();
    if (p.type == Type::vector) value = Vec2d{number(), number()};
    if (p.type == Type::flag) value = random.integer(0, 1) == 1;
    if (p.type == Type::text) value = pick(scene.items).name;
    return Edit{item.name, std::string(p.key), value};
}

TEST(Document, AnyEditsAllUndoneRestoreTheScene) {
    const Scene original = scene_from(sample());
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Document document(original);
        Session session(original);
        const auto send = [&](const Commands& commands) {
            for (const Command& command : commands) must(session.apply(*decode_command(encode(command))));
            ASSERT_TRUE(session.scene() == document.scene());
        };
        for (int i = 0; i < 40; ++i) {
            if (const Result<Commands> sent = document.edit({random_edit(document.scene(), random)}, i % 3 == 0))
                send(*sent);
            if (i % 11 == 0) send(document.undo());
            must(check(document.scene()));
        }
        const Scene edited = document.scene();
        ASSERT_TRUE(scene_from(formats::write_toml(edited)) == edited);
        const std::string saved = formats::patched_toml(edited);
        ASSERT_TRUE(saved.find("must open this file.\nformat = 1") != std::string::npos);
        ASSERT_TRUE(hash_of(Session(scene_from(saved))) == hash_of(Session(edited)));

        int steps = 0;
        for (; document.can_undo(); ++steps) send(document.undo());
        ASSERT_TRUE(document.scene() == original && !document.modified());
        ASSERT_TRUE(formats::patched_toml(document.scene()) == sample());
        for (; steps > 0; --steps) send(document.redo());
        ASSERT_TRUE(document.scene() == edited);
    }
}

TEST(Document, ADragIsOneStep) {
    Document document(scene_from(oscillator));
    ASSERT_TRUE(document.set("bob.mass", 2));
    for (const int stiffness : {100, 110, 120, 130})
        ASSERT_TRUE(document.set("spring.stiffness", stiffness, stiffness > 100));
    document.mark_saved("a.toml");
    EXPECT_FALSE(document.modified());
    EXPECT_TRUE(document.undo() == (Commands{Edit{"spring", "stiffness", 100}}));
    EXPECT_TRUE(document.modified());
    document.redo();
    EXPECT_FALSE(document.modified());
    EXPECT_TRUE(changes_start(document.scene(), *document.set("bob.at.y", -2)));
    EXPECT_FALSE(changes_start(document.scene(), *document.set("bob.mass", 3)));
}

TEST(Document, ErasingTakesAlongWhatDependsOnIt) {
    Document document(scene_from(sample()));
    ASSERT_TRUE(document.edit({Erase{"bob"}, Erase{"spring"}, Erase{"soft"}, Erase{"ball"}}));
    const Scene& scene = document.scene();
    EXPECT_THAT(scene.probes(), testing::ElementsAre("rope:-1.x", "crate_2.angle", "world.energy"));
    EXPECT_TRUE(scene.sliders().empty());
    EXPECT_TRUE(scene.all(Kind::control).empty());
    EXPECT_EQ(scene.all(Kind::event).size(), 3U);
    EXPECT_FALSE(scene.find("body6")->has("material"));
}

const std::string bouncing = R"(world.walls.bottom = 0
    body = [{ name = "a", shape = "blob", at = [0, 1] }, { name = "b", shape = "triangle", at = [0.3, 2.5], material = "jelly" }])";

// Two seconds, with a drag from frame 40 to 70 and an edit at frame 90.
History played(std::size_t cap = History::default_cap) {
    History history(Session(scene_from(bouncing)), cap);
    for (int frame = 0; frame < 120; ++frame) {
        if (frame >= 40 && frame < 70)
            must(history.apply(Grab{history.session().labels().body("a")->first_point, {frame / 20.0, 2}}));
        if (frame == 70) must(history.apply(Release{}));
        if (frame == 90) must(history.apply(Edit{"b", "friction", 0.1}));
        advance(history, 1);
    }
    return history;
}

TEST(History, RewindingWithNoChangeGivesTheSameBits) {
    History history = played();
    const std::uint64_t end = state_hash(*history.frame());
    for (const int frame : {55, 0, 90, 60, 119}) {
        history.seek(frame);
        EXPECT_TRUE(history.rewound());
        const std::uint64_t shown = state_hash(*history.frame());
        EXPECT_EQ(hash_of(history.session()), shown);
        advance(history, 120 - frame);
        EXPECT_EQ(state_hash(*history.frame()), end) << frame;
    }
    EXPECT_TRUE(history.ghost().empty());
}

TEST(History, AChangeRepeatsTheDragsAndLeavesAGhost) {
    History history = played();
    const std::uint64_t old_end = state_hash(*history.frame());
    history.seek(20);
    must(history.apply(Edit{"a", "bulk", 100}));
    EXPECT_TRUE(history.session().scene().find("b")->has("friction")) << "the later edit is brought forward";
    advance(history, 30);
    EXPECT_EQ(history.frame()->hand.target.x, 2.5F);
    advance(history, 70);
    EXPECT_NE(state_hash(*history.frame()), old_end);
    EXPECT_EQ(state_hash(*frame_at(history.ghost(), 2)), old_end);

    Session again(history.first_scene());
    for (const TimedCommand& logged : history.commands()) {
        advance(again, static_cast<int>(logged.frame - again.frame_number()));
        must(again.apply(logged.command));
    }
    advance(again, static_cast<int>(120 - again.frame_number()));
    EXPECT_EQ(hash_of(again), state_hash(*history.frame()));
}

TEST(History, TheHandTakesOverFromLaterDrags) {
    History history = played();
    history.seek(50);
    must(history.apply(Kick{history.session().labels().body("b")->id, {1, 0}}));
    advance(history, 10);
    EXPECT_EQ(history.frame()->hand.point, physics::PointId::none);
    advance(history, 40);
    EXPECT_TRUE(history.session().scene().find("b")->has("friction"));
}

TEST(History, KeepsThirtySecondsWithinItsCap) {
    constexpr std::size_t cap = 400'000;
    History history(Session(scene_from(oscillator)), cap);
    for (int second = 0; second < 100; ++second) {
        advance(history, 60);
        history.pin_ghost();
        ASSERT_LE(history.bytes(), cap);
    }
    EXPECT_GT(history.frames().front()->time, 0);
    EXPECT_LE(history.frames().front()->time, 70);
    const std::uint64_t end = state_hash(*history.frame());
    history.seek(0);
    advance(history, static_cast<int>(6000 - history.frame()->frame));
    EXPECT_EQ(state_hash(*history.frame()), end);
}

TEST(History, APinnedGhostOutlivesRestarts) {
    History history = played();
    history.pin_ghost();
    for (int run = 0; run < 2; ++run) {
        history.restart(Session(scene_from(oscillator)), true);
        advance(history, 30);
    }
    EXPECT_EQ(history.ghost().back()->frame, 120);
    history.clear_ghost();
    history.restart(Session(scene_from(oscillator)), true);
    EXPECT_EQ(history.ghost().back()->frame, 30);
}

}  // namespace
}  // namespace wobble::session
