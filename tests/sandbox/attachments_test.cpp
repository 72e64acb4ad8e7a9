#include <gtest/gtest.h>
#include <sandbox/builder.hpp>

#include <wobble/geometry/random.hpp>
#include <wobble/recording/resimulate.hpp>
#include <wobble/sandbox/tools/handles.hpp>
#include <wobble/scene/transform.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::Kind;

// Where a fresh run has an end of a joint, or a pin.
struct Held {
    std::string body;
    Vec2d in_world, own, share;  // `share` is in the body's own box, from -0.5 to 0.5
};

Held held_at(const scene::Scene& scene, const std::string& name, Vec2f place) {
    const Item& body = *scene.find(name);
    const Aabbd box = own_bounds(body);
    const Vec2d own = pose_of(body).own(place.as<double>()), from_centre = own - box.centre();
    return {name, place.as<double>(), own, {from_centre.x / box.size().x, from_centre.y / box.size().y}};
}

struct Survey {
    explicit Survey(const scene::Scene& scene) {
        const scene::Frame frame = session::Session(scene).frame();
        for (const Item* joint : scene.all(Kind::joint)) {
            const physics::JointInfo* const info = joint_named(frame, joint->name);
            for (std::size_t end = 0; info != nullptr && end < 2; ++end)
                if (const Item* body = body_at(scene, *joint, end))
                    (joint->name.starts_with("pin") ? pins.emplace_back() : ends[{joint->name, end}]) =
                        held_at(scene, body->name, ends_of(frame, *info)[end]);
        }
        for (const physics::BodyInfo& body : frame.topology->bodies)
            for (std::uint32_t i = body.points.first; frame.labels->find(body) != nullptr && i < body.points.end(); ++i)
                if (frame.topology->pinned[i] != 0)
                    pins.push_back(held_at(scene, frame.labels->find(body)->name, frame.positions[i]));
    }

    std::map<std::pair<std::string, std::size_t>, Held> ends;
    std::vector<Held> pins;
};

struct Attachments : testing::Test, Builder {
    void draw_a_car() {
        use("Box", {{-1, 0.5}, {1, 1.1}});
        for (const double x : {-0.6, 0.6}) use("Disc", {{x, 0.45}, {x + 0.4, 0.45}});
        for (const double x : {-0.6, 0.6}) use("Axle", {{x, 0.25}});
    }
    Vec2d end_of(const std::string& joint, std::size_t end) const {
        return ends_of(*workspace.frame(), *joint_named(*workspace.frame(), joint))[end].as<double>();
    }
};

// Draws bodies and joints at random, and then edits them at random.
class Tinkerer : public Builder {
public:
    explicit Tinkerer(std::uint64_t seed) : random_(seed) {
        for (int i = 0; i < 5; ++i) {
            for (auto& [shape, material] : toolbox.brush.materials) material = one_of({"wood", "jelly", "rubber"});
            const Vec2d at = anywhere();
            use(one_of({"Box", "Disc", "Blob", "Triangle", "Box"}),
                {at, at + Vec2d{random_.range(0.4, 0.9), random_.range(0.4, 0.9)}});
        }
        for (int i = 0; i < 14; ++i) {
            const std::string tool =
                one_of({"Spring", "Rod", "String", "Hinge", "Weld", "Slider", "Axle", "Pin", "Pin"});
            use(tool, tool == "Pin" ? std::vector{a_point()} : std::vector{on_a_body(), on_a_body()});
        }
    }

    // Returns whether each attachment should be where it was after it.
    std::function<bool(const Held&, const Held&)> edit() {
        const std::string name = a_body();
        const Item body = item(name);
        workspace.selection.set({name});
        const auto in_proportion = [](const Held& a, const Held& b) {
            return a.body == b.body && distance(a.share, b.share) < 1e-3;
        };
        const int sort = random_.integer(0, 8);
        if (sort == 0) {
            const Handles handles = *handles_of(context(), {name});
            const Vec2d grip =
                workspace.camera.to_world(handles.grip(one_of<Vec2d>({{1, 1}, {-1, 1}, {1, -1}}), workspace.camera));
            use("Select", {grip, lerp(handles.pose.at, grip, random_.range(0.7, 1.5))});
        } else if (sort == 1) {
            use("Rotate", {centre(name) + Vec2d{0.15, 0}, anywhere()});
        } else if (sort == 2) {
            tune(name, key::at, anywhere());
            tune(name, key::angle, random_.range(-180, 180));
        } else if (sort == 3) {
            if (body.has(key::size))
                tune(name, key::size,
                     body.variety() == "box" ? scene::Value(Vec2d{random_.range(0.4, 2), 0.7}) : random_.range(0.5, 2));
            if (body.has(key::radius)) tune(name, key::radius, random_.range(0.3, 1));
        } else if (sort == 4) {
            if (body.has(key::segments)) tune(name, key::segments, random_.integer(6, 30));
            if (body.variety() == "blob") tune(name, key::hub, !body[key::hub].flag());
            if (find_parameter(body, key::spacing) != nullptr) tune(name, key::spacing, random_.range(0.2, 0.6));
        } else if (sort == 5) {
            ask([&](Requests& requests) {
                set_material(context(), {&body}, one_of({"wood", "jelly", "foam"}), requests);
            });
        } else if (sort == 6) {
            ask([&](Requests& requests) { mirror(context(), {-1, 1}, requests); });
            return [=](const Held& a, const Held& b) {
                return in_proportion(a, b) || in_proportion({a.body, {}, {}, {-a.share.x, a.share.y}}, b);
            };
        } else if (sort == 7) {
            const std::vector<Vec2d> corners = vertices_of(body);
            if (!corners.empty()) use("Corners", {pose_of(body)((corners[0] + corners[1]) / 2.0)});
            return [](const Held& a, const Held& b) { return a.body == b.body && distance(a.own, b.own) < 1e-4; };
        } else {
            const Vec2d at = centre(name), across = normalized(anywhere() - at) * length(own_bounds(body).size());
            use("Knife", {at - across, at + across});
            sliced = true;
            return [](const Held& a, const Held& b) { return distance(a.in_world, b.in_world) < 1e-4; };
        }
        return in_proportion;
    }

    bool sliced = false;

private:
    template <class T = std::string>
    T one_of(std::vector<std::type_identity_t<T>> choices) {
        return choices[static_cast<std::size_t>(random_.integer(0, static_cast<int>(choices.size()) - 1))];
    }
    Vec2d anywhere() { return {random_.range(-1.5, 1.5), random_.range(2, 4)}; }
    std::string a_body() {
        std::vector<std::string> names;
        for (const Item* body : workspace.scene().all(Kind::body))
            if (body->variety() != "point" && !body->name.starts_with("hub")) names.push_back(body->name);
        return one_of(names);
    }
    Vec2d on_a_body() { return centre(a_body()) + Vec2d{random_.range(-0.2, 0.2), random_.range(-0.2, 0.2)}; }
    Vec2d a_point() {
        return workspace.frame()->positions[body_named(*workspace.frame(), a_body())->points.first].as<double>();
    }

    Random random_;
};

TEST(AnyEdits, KeepEachAttachmentAtItsPlaceAndAllUndoneRestoreTheScene) {
    std::size_t checked = 0, changes = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        Tinkerer tinkerer(seed);
        workspace::Workspace& workspace = tinkerer.workspace;
        const scene::Scene built = workspace.scene();
        workspace.live.open(built);
        for (int step = 0; step < 12; ++step) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
            const scene::Scene old = workspace.scene();
            tinkerer.sliced = false;
            const auto is_kept = tinkerer.edit();
            const Survey before(old), after(workspace.scene());
            changes += old != workspace.scene();
            for (const auto& [end, was] : before.ends) {
                const auto found = after.ends.find(end);
                const bool may_be_cut = tinkerer.sliced && old.find(end.first)->variety() == "link";
                ASSERT_TRUE(found != after.ends.end() ? is_kept(was, found->second) : may_be_cut)
                    << end.first << "\n"
                    << formats::write_toml(old) << "\nbecame\n"
                    << formats::write_toml(workspace.scene());
            }
            for (const Held& was : before.pins)
                ASSERT_TRUE(std::ranges::any_of(after.pins, [&](const Held& is) { return is_kept(was, is); }))
                    << "a pin on " << was.body << "\n"
                    << formats::write_toml(old) << "\nbecame\n"
                    << formats::write_toml(workspace.scene());
            checked += before.ends.size() + before.pins.size();
            ASSERT_EQ(std::ranges::count_if(
                          workspace.scene().all(Kind::joint),
                          [&](const Item* joint) { return joint_named(*workspace.frame(), joint->name) == nullptr; }),
                      0)
                << "the live run has lost a joint";
        }
        const scene::Scene edited = workspace.scene();
        EXPECT_TRUE(*formats::read_toml(formats::patched_toml(edited), "") == edited) << seed;
        while (workspace.live.document().can_undo()) ASSERT_TRUE(workspace.live.undo());
        EXPECT_TRUE(workspace.scene() == built) << seed;
        while (workspace.live.document().can_redo()) workspace.live.redo();
        EXPECT_TRUE(workspace.scene() == edited) << seed;
    }
    EXPECT_GT(checked, 5000U);
    EXPECT_GT(changes, 350U);
}

TEST_F(Attachments, WheelsFollowTheirChassis) {
    draw_a_car();
    use("Select", {{0, 1}, {2, 2}});
    EXPECT_LT(distance(centre("disc1"), Vec2d{1.4, 1.45}), 1e-5);
    tune("box1", key::size, Vec2d{4, 0.6});
    EXPECT_LT(distance(centre("disc1"), Vec2d{0.8, 1.45}), 1e-5);
    tune("box1", key::angle, 90);
    EXPECT_LT(distance(centre("disc1"), Vec2d{2.35, 0.6}), 1e-5);
    EXPECT_LT(distance(item("suspension1")[key::axis].vector(), Vec2d{1, 0}), 1e-6);
}

TEST_F(Attachments, DraggingAnAxleTakesOnlyItsWheel) {
    draw_a_car();
    use("Select", {{-0.6, 0.45}, {-0.9, 0.5}});
    EXPECT_LT(distance(centre("disc1"), Vec2d{-0.9, 0.5}), 1e-5);
    EXPECT_LT(distance(centre("box1"), Vec2d{0, 0.8}), 1e-5);
    EXPECT_LT(distance(end_of("suspension1", 0), Vec2d{-0.9, 0.5}), 1e-5);
}

TEST_F(Attachments, AResizedLeverStaysOnItsPivot) {
    use("Box", {{0, 2}, {2, 2.2}});
    use("Hinge", {{0.5, 2.1}});
    tune("box1", key::size, Vec2d{4, 0.2});
    EXPECT_LT(distance(end_of("hinge1", 0), Vec2d{0.5, 2.1}), 1e-5);
    EXPECT_LT(distance(centre("box1"), Vec2d{1.5, 2.1}), 1e-5);
}

TEST_F(Attachments, BuildingOnASaggedCarDoesNotSagItFurther) {
    draw_a_car();
    run(200);
    const double height = centre("box1").y;
    for (int i = 0; i < 3; ++i) {
        use("Select", {centre("box1") + Vec2d{0, 0.2}, centre("box1") + Vec2d{0.5, 0.2}});
        workspace.live.restart();
        run(200);
    }
    EXPECT_NEAR(centre("box1").x, 1.5, 0.02);
    EXPECT_NEAR(centre("box1").y, height, 0.004);
}

TEST_F(Attachments, ATorsionSpringRestsAtItsAngleAndLimitsStillCountFromLoad) {
    use("Box", {{0, 2}, {2, 2.2}});
    use("Hinge", {{1, 2.1}});
    for (const auto& [key, value] :
         {std::pair<scene::Key, double>{key::angular_stiffness, 5}, {key::angular_damping, 2}, {key::rest, 30}})
        tune("hinge1", key, value);
    run(300);
    EXPECT_NEAR(measure("hinge1.angle"), 30, 0.1);
    tune("hinge1", key::limits, Vec2d{-10, 20});
    run(100);
    EXPECT_NEAR(measure("hinge1.angle"), 20, 0.1);
}

TEST_F(Attachments, TheKnifeLeavesEachJointOnItsOwnPiece) {
    use("Box", {{0, 2}, {3, 2.6}});
    use("Spring", {{0.4, 4}, {0.4, 2.4}});
    use("Spring", {{2.7, 4}, {2.7, 2.4}});
    use("Knife", {{2, 2.8}, {2, 1.8}});
    EXPECT_EQ(body_at(workspace.scene(), item("spring1"), 1)->name, "box1");
    EXPECT_EQ(body_at(workspace.scene(), item("spring2"), 1)->name, "piece1");
    EXPECT_LT(distance(end_of("spring2", 1), Vec2d{2.7, 2.4}), 1e-5);

    run(30);
    recording::Rerun rerun(workspace.live.history().first_scene(), workspace.live.history().commands());
    Progress progress;
    ASSERT_TRUE(rerun.reach(workspace.frame()->frame, progress).finish());
    EXPECT_EQ(scene::state_hash(rerun.session().frame()), scene::state_hash(*workspace.frame()));
}

TEST_F(Attachments, AProbeOfAPointFollowsThatPlace) {
    use("Blob", {{0, 2}, {0.5, 2}});
    tune("scene", key::probes, std::vector<std::string>{"blob1:5.y"});
    tune("blob1", key::segments, 40);
    EXPECT_EQ(workspace.scene().probes(), std::vector<std::string>{"blob1:10.y"});
}

TEST_F(Attachments, WhatHasComeApartIsNotBuiltOn) {
    use("Box", {{0, 2}, {1, 3}});
    use("Rod", {{0.5, 4}, {0.5, 2.8}});
    tune("rod1", key::break_force, 1);
    run(60);
    const scene::Scene before = workspace.scene();
    use("Spring", {{3, 3}, centre("box1")});
    EXPECT_TRUE(workspace.scene() == before);
    EXPECT_NE(hint.find("Restart"), std::string::npos);
}

}  // namespace
}  // namespace wobble::sandbox
