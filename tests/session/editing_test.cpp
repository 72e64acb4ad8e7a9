#include <gmock/gmock.h>

#include <session/runs.hpp>
#include <wobble/base/files.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/scene/parameters.hpp>
#include <wobble/session/document.hpp>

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
    ASSERT_TRUE(document.edit({Edit{"bob", "mass", 2}}));
    for (const int stiffness : {100, 110, 120, 130})
        ASSERT_TRUE(document.edit({Edit{"spring", "stiffness", stiffness}}, stiffness > 100));
    document.mark_saved("a.toml");
    EXPECT_FALSE(document.modified());
    EXPECT_TRUE(document.undo() == (Commands{Edit{"spring", "stiffness", 100}}));
    EXPECT_TRUE(document.modified());
    document.redo();
    EXPECT_FALSE(document.modified());
    EXPECT_TRUE(changes_start(document.scene(), {Edit{"bob", "at", Vec2d{0, -2}}}));
    EXPECT_FALSE(changes_start(document.scene(), {Edit{"bob", "mass", 3}}));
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

TEST(Document, ACutIsAStepThatLeavesTheSceneUnmodified) {
    Document document(scene_from(oscillator));
    const Commands cut{Cut{physics::JointId{1}}};
    ASSERT_TRUE(*document.edit(cut) == cut);
    EXPECT_FALSE(document.modified());
    EXPECT_TRUE(document.undo() == cut);
    EXPECT_TRUE(document.redo() == cut);
    document.forget_cuts();
    EXPECT_FALSE(document.can_undo());
}

// A row of boxes and repeated points, with joints between some, and a solid under each.
Scene row_of(int count, Random& random) {
    Scene scene = scene_from(
        "probes = ['b0.x', 'b3.y']\nworld.central = { body = 'b1', strength = 0.1 }\n"
        "body = [{ name = 'b0', shape = 'point' }, { name = 'b1', shape = 'point', at = [1, 0] },"
        "{ name = 'b2', shape = 'point', at = [2, 0] }, { name = 'b3', shape = 'point', at = [3, 0] }]");
    for (int i = 4; i < count; ++i) {
        const std::string number = std::to_string(i);
        scene.add({Kind::body, "b" + number})
            .set("shape", "box")
            .set("size", Vec2d{0.5, 0.5})
            .set("at", Vec2d{1.0 * i, 0});
        scene.add({Kind::solid, "s" + number}).set("shape", "circle").set("at", Vec2d{1.0 * i, -0.8});
        if (i % 5 == 0) {
            scene.find("b" + number)->set("glue", number);
            scene.add({Kind::body, "eye" + number})
                .set("shape", "box")
                .set("size", Vec2d{0.2, 0.2})
                .set("at", Vec2d{1.0 * i, 0})
                .set("glue", number);
        }
        if (random.uniform() < 0.4) continue;
        Item& joint = scene.add({Kind::joint, "j" + number});
        joint.set("ends", Value::List{"b" + std::to_string(i - 1), "b" + number}).set("material", "rubber");
        if (random.uniform() < 0.1) joint.set("angle", 95);
    }
    must(complete(scene));
    return scene;
}

std::vector<physics::JointId> joint_ids(const Session& session) {
    const Frame frame = session.frame();
    std::vector<physics::JointId> ids;
    for (const physics::JointInfo& joint : frame.topology->joints) ids.push_back(joint.id);
    return ids;
}

TEST(BulkEdits, GiveTheSameSceneAndBitsAsOneAtATime) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Scene original = row_of(30, random);
        Document document(original);
        Session together(original), singly(original);
        std::size_t longest = 0;
        const auto send = [&](const Commands& commands) {
            for (const Command& command : commands) must(singly.apply(command));
            for (CommandSpan rest = commands; !rest.empty();) {
                const std::size_t count = *together.apply_leading(rest);
                longest = std::max(longest, count);
                rest = rest.subspan(count);
            }
            advance(together, 8);
            advance(singly, 8);
            ASSERT_TRUE(together.scene().items == singly.scene().items);
            ASSERT_TRUE(together.scene().items == document.scene().items);
            ASSERT_EQ(hash_of(together), hash_of(singly));
            ASSERT_EQ(joint_ids(together), joint_ids(singly));
        };
        for (int round = 0; round < 4; ++round) {
            Commands edits;
            for (const Item& item : document.scene().items) {
                if (is_single(item.kind) || random.uniform() < 0.6) continue;
                if (round % 2 == 1) edits.emplace_back(Erase{item.name});
                if (round % 2 == 0 && item.kind == Kind::body) edits.emplace_back(Edit{item.name, "mass", 2 + round});
                if (round % 2 == 0 && item.kind != Kind::joint)
                    edits.emplace_back(Edit{item.name, "at", item["at"].vector() + Vec2d{0, 0.1}});
            }
            send(*document.edit(edits));
            must(check(document.scene()));
            send(document.undo());
            send(document.redo());
        }
        while (document.can_undo()) send(document.undo());
        EXPECT_TRUE(document.scene().items == original.items);
        EXPECT_GT(longest, 4U);
    }
}

TEST(BulkEdits, ErasingAnyNumberAndUndoingItTakesAPassAKind) {
    Random random(1);
    Scene scene = row_of(500, random);
    for (Item& item : scene.items) item.set("angle", {});
    Document document(scene);
    Commands erases;
    for (int i = 10; i < 500; i += 2) erases.emplace_back(Erase{"b" + std::to_string(i)});
    const auto passes = [&](const Commands& commands) {
        int count = 0;
        for (CommandSpan rest = commands; !rest.empty(); ++count)
            rest = rest.subspan(apply_leading(scene, rest)->size());
        return count;
    };
    EXPECT_EQ(passes(*document.edit(erases)), 2);  // the joints, then the bodies
    EXPECT_EQ(passes(document.undo()), 2);
    EXPECT_EQ(passes(document.redo()), 2);
}

TEST(BulkEdits, MovingAnyNumberTakesOnePass) {
    Random random(1);
    Session session(row_of(500, random));
    Commands moves;
    for (const Item& item : session.scene().items) {
        if (item.kind != Kind::body && item.kind != Kind::solid) continue;
        moves.emplace_back(Edit{item.name, "at", item["at"].vector() + Vec2d{0, 7}});
        moves.emplace_back(Edit{item.name, "angle", 5});
    }
    const std::size_t bodies = session.frame().bodies.size();
    EXPECT_EQ(*session.apply_leading(moves), moves.size());
    EXPECT_EQ(session.frame().bodies.size(), bodies);
    EXPECT_EQ(measure(session, "b3.y"), 7);
}

}  // namespace
}  // namespace wobble::session
