#include <gtest/gtest.h>

#include <platform/scratch.hpp>
#include <session/runs.hpp>
#include <wobble/paint/picture.hpp>
#include <wobble/session/session.hpp>
#include <wobble/view/free_body.hpp>
#include <wobble/view/sat_view.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::view {
namespace {

TEST(Camera, ZoomKeepsThePointUnderThePointerAndFitShowsAll) {
    Camera camera{{{50, 40}, {950, 540}}, {3, -2}, 80};
    const Vec2d under = camera.to_world({200, 100});
    camera.zoom(2.5, {200, 100});
    EXPECT_LT(distance(camera.to_screen(under), Vec2f{200, 100}), 1e-3);
    const Aabbd box{{-30, 5}, {10, 6}};
    camera.fit(box);
    EXPECT_TRUE(camera.visible().contains(box));
    EXPECT_LT(camera.visible().size().x, 50);
}

TEST(Camera, TheFirstViewIgnoresAStrayPoint) {
    scene::Draft draft;
    draft.add({scene::Kind::body, "box"})
        .set(scene::key::shape, "box")
        .set(scene::key::repeat_count, Vec2d{3, 1})
        .set(scene::key::repeat_step, Vec2d{2, 0});
    draft.add({scene::Kind::body, "stray"}).set(scene::key::shape, "point").set(scene::key::at, Vec2d{30000, 0});
    const scene::Scene scene = *std::move(draft).complete();
    const Aabbd seen = first_camera(scene, session::Session(scene).frame(), {{}, {1280, 720}}).visible();
    EXPECT_TRUE(seen.contains(Aabbd{{-0.5, -0.5}, {4.5, 0.5}}));
    EXPECT_LT(seen.size().x, 10);
}

TEST(FreeBody, APlankOnTwoPropsHasEachPropsOwnForce) {
    session::Session run(scene_from(R"(
        solid = [{shape = "box", at = [-1, -0.5], size = [0.02, 1]}, {shape = "box", at = [3, -0.5], size = [0.02, 1]}]
        body = [{shape = "box", at = [0, 0.05], size = [7, 0.1], mass = 4, stiffness = "rigid"}])"));
    session::advance(run, 20);
    double left = 0, right = 0, weight = 0;
    for (const Force& force : forces_in(run.frame(true)))
        (force.kind == Force::weight ? weight : force.at.x < 0 ? left : right) += force.newtons.y;
    EXPECT_NEAR(weight, -4 * 9.81, 0.01);
    EXPECT_NEAR(left, 3 * 9.81, 0.3);
    EXPECT_NEAR(right, 9.81, 0.3);
}

TEST(DrawList, DashesCoverHalfALineAndWhatIsNotFiniteIsLeftOut) {
    DrawList list;
    list.polyline(std::array<Vec2f, 3>{{{0, 0}, {33, 0}, {33, 67}}}, {palette::white, 1, 5});
    list.line({0, 0}, {NAN, 1}, {palette::white});
    float inked = 0;
    for (const DrawList::Item& item : list.items()) {
        const auto points = list.points(item);
        for (std::size_t i = 1; i < points.size(); ++i) inked += distance(points[i - 1], points[i]);
    }
    EXPECT_NEAR(inked, 50, 1e-3);
}

TEST(Picture, ClipsNestAndScale) {
    DrawList list;
    list.push_clip({{0, 0}, {6, 10}});
    list.push_clip({{4, 0}, {10, 10}});
    list.rect({{0, 0}, {10, 10}}, palette::white);
    const paint::Pixels pixels = paint::to_pixels(list, {10, 10, 2});
    EXPECT_EQ(std::count(pixels.argb.begin(), pixels.argb.end(), 0xffffffff), 4 * 20);
}

TEST(Picture, TheNameChoosesTheFormatAndTextStaysText) {
    DrawList list;
    list.text("<script>&\xff", {5, 5});
    const Scratch scratch;
    for (const char* name : {"/a.PNG", "/a.svg"})
        ASSERT_TRUE(paint::save_picture(list, {80, 40}, scratch.folder() + name));
    EXPECT_TRUE(scratch.read("a.PNG").starts_with("\x89PNG"));
    const std::string svg = scratch.read("a.svg");
    EXPECT_NE(svg.find("</svg>"), std::string::npos);
    EXPECT_EQ(svg.find("<script>"), std::string::npos);
    EXPECT_FALSE(paint::save_picture(list, {80, 40}, scratch.folder() + "/a.bmp"));
    EXPECT_EQ(view::measure_text("1111", {.tabular = true}), view::measure_text("8888", {.tabular = true}));
}

TEST(Overlays, EachDrawsSomethingWhereItApplies) {
    scene::Draft draft;
    draft.ensure(scene::Kind::world).set(scene::key::walls_bottom, 0);
    draft.add({scene::Kind::body, "resting"}).set(scene::key::shape, "box").set(scene::key::at, Vec2d{0, 0.5});
    draft.add({scene::Kind::body, "rolling"})
        .set(scene::key::shape, "blob")
        .set(scene::key::at, Vec2d{3, 0.5})
        .set(scene::key::torque, -0.5)
        .set(scene::key::max_spin, 90);
    draft.add({scene::Kind::body, "plate"})
        .set(scene::key::shape, "box")
        .set(scene::key::at, Vec2d{-3, 0.5})
        .set(scene::key::young, 1e5);
    const scene::Scene scene = *std::move(draft).complete();
    session::Session session(scene);
    while (session.time() < 3) ASSERT_TRUE(session.step());
    const scene::Frame frame = session.frame(true);
    for (const OverlayInfo& overlay : overlay_table()) {
        Overlays one;
        one.*overlay.shown = true;
        DrawList list;
        draw_overlays(list, frame, first_camera(scene, frame, {{}, {1280, 720}}), one);
        EXPECT_EQ(list.items().empty(), one.guards || one.approximate || one.trails) << overlay.name;
    }
}

TEST(SatView, GivesTheGapOrTheDepth) {
    const auto square = [](double x) { return std::vector<Vec2d>{{x, 0}, {x + 1, 0}, {x + 1, 1}, {x, 1}}; };
    DrawList list;
    EXPECT_EQ(draw_sat(list, {}, square(0), {}, square(1.25), {}), "Apart: an axis shows a gap of 250.0 mm");
    EXPECT_TRUE(draw_sat(list, {}, square(0), {}, square(0.9), {}).ends_with("way out is 100.0 mm"));
}

}  // namespace
}  // namespace wobble::view
