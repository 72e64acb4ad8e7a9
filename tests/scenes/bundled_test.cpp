#include <gtest/gtest.h>

#include <set>

#include <wobble/formats/scene_file.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/quantities.hpp>
#include <wobble/session/session.hpp>

namespace wobble {
namespace {

std::vector<std::string> scene_names() {
    std::vector<std::string> names;
    for (const formats::BundledScene& bundled : formats::bundled_scenes()) names.push_back(bundled.name);
    return names;
}

// The first thing that is wrong with the frame, or nothing.
std::string fault_in(const scene::Frame& frame) {
    constexpr double tolerance = 0.05;  // m that a point may be inside a wall or another body
    const physics::Topology& topology = *frame.topology;
    const physics::Walls& walls = topology.walls;
    for (std::size_t b = 0; b < topology.bodies.size(); ++b) {
        const physics::BodyInfo& body = topology.bodies[b];
        if (body.beam != physics::JointId::none) continue;
        const std::string& name = frame.labels->find(body)->name;
        for (std::uint32_t i = body.points.first; i < body.points.end(); ++i) {
            const Vec2d p = frame.positions[i].as<double>();
            if (!std::isfinite(p.x + p.y + length(frame.velocities[i]))) return name + " is not finite";
            const double outside = std::max({walls.left.value_or(p.x) - p.x, p.x - walls.right.value_or(p.x),
                                             walls.bottom.value_or(p.y) - p.y, p.y - walls.top.value_or(p.y)});
            if (outside > tolerance) return name + " is in a wall";
        }
        if (body.outline.count == 0) continue;
        std::vector<Vec2f> outline;
        for (std::uint32_t i = body.outline.first; i < body.outline.end(); ++i)
            outline.push_back(frame.positions[topology.outlines[i]]);
        if (frame.bodies[b].inverted || signed_area<float>(outline) <= 0) return name + " is inside out";
        if (crosses_itself<float>(outline)) return name + " crosses itself";
    }
    return frame.penetration > tolerance ? "two things overlap deeply" : "";
}

class BundledScene : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        auto loaded = formats::load_scene(GetParam());
        ASSERT_TRUE(loaded) << loaded.error().message();
        scene = std::move(loaded->scene);
    }

    scene::Scene scene;
};

TEST_P(BundledScene, IsReadyForTheGallery) {
    EXPECT_TRUE(scene.single(scene::Kind::scene).has(scene::key::name));
    EXPECT_NE(scene.about(), "");
    EXPECT_FALSE(scene.sliders().empty());
    for (const std::string& path : scene.sliders()) EXPECT_TRUE(scene::parse_path(scene, path)) << path;
    EXPECT_FALSE(scene.probes().empty());
    for (const std::string& probe : scene.probes()) EXPECT_TRUE(scene::Probe::parse(scene, probe)) << probe;
}

TEST_P(BundledScene, RunsForHalfAMinuteFiniteAndUntangled) {
    session::Session session(scene);
    scene::Frame frame;
    const std::int64_t frames = session::frames_in(30, scene.rate()), stride = session::frames_in(0.25, scene.rate());
    while (session.frame_number() < frames) {
        const Status stepped = session.step();
        ASSERT_TRUE(stepped) << stepped.error().message();
        if (session.frame_number() % stride != 0) continue;
        session.observe(frame);
        ASSERT_EQ(fault_in(frame), "") << "at " << frame.time << " s";
    }
    EXPECT_EQ(session.take_warnings(), std::vector<std::string>{});
}

INSTANTIATE_TEST_SUITE_P(All, BundledScene, testing::ValuesIn(scene_names()), [](const auto& each) {
    std::string name = each.param;
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
});

TEST(BundledScenes, NoTwoShareAName) {
    const std::vector<std::string> names = scene_names();
    EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size());
}

}  // namespace
}  // namespace wobble
