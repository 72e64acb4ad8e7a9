#include <gmock/gmock.h>

#include <session/runs.hpp>
#include <wobble/formats/toml/reader.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/parameters.hpp>
#include <wobble/session/document.hpp>

namespace wobble::session {
namespace {

using namespace scene;

std::string sample() { return *read_file("tests/samples/scene-1.toml", 1 << 20); }

// Many of these are refused, which is part of the test.
SceneEdit random_edit(const Scene& scene, Random& random) {
    const auto pick = [&](const auto& list) { return list[random.integer(0, static_cast<int>(list.size()) - 1)]; };
    const Item item = *pick(scene.items());
    const int choice = random.integer(0, 9);
    if (choice == 0 && item.kind != Kind::scene) return Erase{item.name};
    if (choice == 1) return Insert{Item{item.kind, "", item.fields}, random.integer(-1, 40)};
    if (choice == 2) return Edit{item.name, key::name, "n" + std::to_string(random.integer(1, 5))};
    if (choice == 3 && !item.fields.empty()) return Edit{item.name, pick(item.fields).key, {}};
    const Parameter& p = *pick(parameters_of(item));
    const auto number = [&] { return p.slider.low + (p.slider.high - p.slider.low) * random.range(0.1, 0.3); };
    Value value = p.type == Type::integer ? std::round(number()) : number();
    if (p.type == Type::vector) value = Vec2d{number(), number()};
    if (p.type == Type::flag) value = random.integer(0, 1) == 1;
    if (p.type == Type::text) value = pick(scene.items())->name;
    return Edit{item.name, p.key, value};
}

TEST(Document, AnyEditsAllUndoneRestoreTheScene) {
    const Scene original = scene_from(sample());
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Document document(original);
        Session session(original);
        Scene replayed = original;
        const auto send = [&](const Commands& commands) {
            must(session.apply(commands));
            for (const Command& command : commands)
                replayed = apply_edit(replayed, std::get<SceneEdit>(*decode_command(encode(command))))->scene;
            ASSERT_TRUE(session.scene().is(document.scene()));
            ASSERT_TRUE(replayed == document.scene());
        };
        for (int i = 0; i < 40; ++i) {
            if (const Result<Commands> sent = document.edit({random_edit(document.scene(), random)}, i % 3 == 0))
                send(*sent);
            if (i % 11 == 0) send(document.undo().changes);
            must(check_references(document.scene()));
        }
        const Scene edited = document.scene();
        ASSERT_TRUE(scene_from(formats::write_toml(edited)) == edited);
        const std::string saved = formats::patched_toml(edited);
        ASSERT_TRUE(saved.find("must open this file.\nformat = 1") != std::string::npos);
        ASSERT_TRUE(hash_of(Session(scene_from(saved))) == hash_of(Session(edited)));

        int steps = 0;
        for (; document.can_undo(); ++steps) send(document.undo().changes);
        ASSERT_TRUE(document.scene() == original && !document.modified());
        ASSERT_TRUE(formats::patched_toml(document.scene()) == sample());
        for (; steps > 0; --steps) send(document.redo().changes);
        ASSERT_TRUE(document.scene() == edited);
    }
}

TEST(Document, ADragIsOneStep) {
    Document document(scene_from(oscillator));
    ASSERT_TRUE(document.edit({Edit{"bob", key::mass, 2}}));
    for (const int stiffness : {100, 110, 120, 130})
        ASSERT_TRUE(document.edit({Edit{"spring", key::stiffness, stiffness}}, stiffness > 100));
    document.mark_saved("a.toml");
    EXPECT_FALSE(document.modified());
    EXPECT_EQ(document.undo().changes.size(), 1U);
    EXPECT_EQ((*document.scene().find("spring"))[key::stiffness], Value(100));
    EXPECT_TRUE(document.modified());
    document.redo();
    EXPECT_FALSE(document.modified());
}

TEST(Document, ErasingTakesAlongWhatDependsOnIt) {
    Document document(scene_from(sample()));
    ASSERT_TRUE(document.edit({Erase{"bob"}, Erase{"spring"}, Erase{"soft"}, Erase{"ball"}}));
    const Scene& scene = document.scene();
    EXPECT_THAT(scene.probes(), testing::ElementsAre("rope:-1.x", "crate_2.angle", "world.energy"));
    EXPECT_TRUE(scene.sliders().empty());
    EXPECT_TRUE(scene.all(Kind::control).empty());
    EXPECT_EQ(scene.all(Kind::event).size(), 3U);
    EXPECT_FALSE(scene.find("body6")->has(key::material));
}

TEST(Document, ACutIsAStepThatLeavesTheSceneUnmodified) {
    Document document(scene_from(oscillator));
    const Cuts cuts{physics::JointId{1}};
    ASSERT_TRUE(document.edit({}, false, cuts)->empty());
    EXPECT_FALSE(document.modified());
    EXPECT_EQ(document.undo().cuts, cuts);
    EXPECT_EQ(document.redo().cuts, cuts);
    document.forget_cuts();
    EXPECT_FALSE(document.can_undo());
}

// A row of boxes and repeated points, with joints between some, and a solid under each.
Scene row_of(int count, Random& random) {
    Draft scene{*formats::parse_items(
        "probes = ['b0.x', 'b3.y']\nworld.central = { body = 'b1', strength = 0.1 }\n"
        "body = [{ name = 'b0', shape = 'point' }, { name = 'b1', shape = 'point', at = [1, 0] },"
        "{ name = 'b2', shape = 'point', at = [2, 0] }, { name = 'b3', shape = 'point', at = [3, 0] }]")};
    for (int i = 4; i < count; ++i) {
        const std::string number = std::to_string(i);
        scene.add({Kind::body, "b" + number})
            .set(key::shape, "box")
            .set(key::size, Vec2d{0.5, 0.5})
            .set(key::at, Vec2d{1.0 * i, 0});
        scene.add({Kind::solid, "s" + number}).set(key::shape, "circle").set(key::at, Vec2d{1.0 * i, -0.8});
        if (i % 5 == 0) {
            scene.items.end()[-2].set(key::glue, number);
            scene.add({Kind::body, "eye" + number})
                .set(key::shape, "box")
                .set(key::size, Vec2d{0.2, 0.2})
                .set(key::at, Vec2d{1.0 * i, 0})
                .set(key::glue, number);
        }
        if (random.uniform() < 0.4) continue;
        Item& joint = scene.add({Kind::joint, "j" + number});
        joint.set(key::ends, Value::List{"b" + std::to_string(i - 1), "b" + number}).set(key::material, "rubber");
        if (random.uniform() < 0.1) joint.set(key::angle, 95);
    }
    return *std::move(scene).complete();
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

        const auto send = [&](const Commands& commands) {
            for (const Command& command : commands) must(singly.apply(command));
            must(together.apply(commands));
            advance(together, 8);
            advance(singly, 8);
            ASSERT_EQ(hash_of(together), hash_of(singly));
            ASSERT_EQ(joint_ids(together), joint_ids(singly));
        };
        for (int round = 0; round < 4; ++round) {
            Edits edits;
            for (const Item* each : document.scene().items()) {
                const Item& item = *each;
                if (is_single(item.kind) || random.uniform() < 0.6) continue;
                if (round % 2 == 1) edits.emplace_back(Erase{item.name});
                if (round % 2 == 0 && item.kind == Kind::body)
                    edits.emplace_back(Edit{item.name, key::mass, 2 + round});
                if (round % 2 == 0 && item.kind != Kind::joint)
                    edits.emplace_back(Edit{item.name, key::at, item[key::at].vector() + Vec2d{0, 0.1}});
            }
            send(*document.edit(edits));
            must(check_references(document.scene()));
            send(document.undo().changes);
            send(document.redo().changes);
        }
        while (document.can_undo()) send(document.undo().changes);
        EXPECT_TRUE(std::ranges::equal(document.scene().items(), original.items(), {}, &Item::name, &Item::name));
    }
}

TEST(Scene, AnEditSharesEveryItemThatItDoesNotTouch) {
    Random random(1);
    const Scene before = row_of(200, random), after = apply_edit(before, Edit{"b70", key::mass, 3})->scene;
    for (const Item* item : before.items()) EXPECT_EQ(after.find(item->name) == item, item->name != "b70");
    EXPECT_FALSE(before.find("b70")->has(key::mass));
}

TEST(Scene, KeepsItsOrderThroughAnyInserts) {
    Random random(1);
    Scene scene;
    std::vector<std::string> names;
    for (int i = 0; i < 400; ++i) {
        const int index = i < 200 ? std::min(i, 1) : random.integer(0, i);
        scene.put(Item{Kind::material, *names.insert(names.begin() + index, "m" + std::to_string(i))}, index);
        ASSERT_EQ(scene.index_of(*scene.find(names[index])), index);
    }
    EXPECT_TRUE(std::ranges::equal(scene.items(), names, {}, &Item::name));
}

}  // namespace
}  // namespace wobble::session
