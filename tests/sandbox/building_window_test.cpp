#include <gtest/gtest.h>
#include <sandbox/sandbox_window.hpp>

#include <wobble/game/settings.hpp>
#include <wobble/scene/quantities.hpp>

// Building with the mouse, through the real window.
namespace wobble::sandbox {
namespace {

struct ByMouse : SandboxWindow {
    void start() {
        open_sandbox("");
        click(widgets::icon::new_file);
    }
    void choose(const char* group, const char* tool) {
        click(group);
        const float strip = place_of("Grab").y;
        std::string letters = tool;
        std::erase(letters, ' ');
        for (const app::PanelText& text : app::panel_texts())
            if (text.letters.ends_with(letters) && text.box.centre().y < strip && text.box.low.y > 44)
                return click(text.box.centre());
        FAIL() << "the strip has no " << tool;
    }
    void draw(Vec2d from, Vec2d to) { drag({pixel(from), pixel(to)}); }
    void right_click(Vec2d at) {
        move_to(pixel(at));
        xdotool({"click", "3"});
    }
    double measure(const std::string& quantity) {
        return (*scene::Probe::parse(workspace().scene(), quantity))(*workspace().frame());
    }
    std::size_t joints_left() { return workspace().frame()->topology->links.count; }

    // Its wheels' centres are at `at`, give or take 0.45 m.
    void build_a_car(Vec2d at) {
        choose("Shapes", "Box");
        draw(at + Vec2d{-0.7, -0.1}, at + Vec2d{0.7, 0.35});
        choose("Shapes", "Disc");
        for (const double x : {-0.45, 0.45}) draw(at + Vec2d{x, 0}, at + Vec2d{x + 0.3, 0});
        choose("Pivots", "Axle");
        for (const double x : {-0.45, 0.45}) click(pixel(at + Vec2d{x, -0.15}));
        click("← →");
    }
};

TEST_F(ByMouse, TheTourBuildsACarThatDrivesOnItsSuspension) {
    open_sandbox("");
    click("Take the tour");
    place_of("Draw the body");
    screenshot("tour-1");
    draw({-1.3, 0.6}, {1.3, 1.3});
    place_of("Draw two wheels");
    choose("Shapes", "Disc");
    for (const double x : {-0.78, 0.78}) draw({x, 0.6}, {x + 0.45, 0.6});
    place_of("Mount them");
    screenshot("tour-3");
    choose("Pivots", "Axle");
    for (const double x : {-0.78, 0.78}) click(pixel({x, 0.4}));
    place_of("Give it keys");
    screenshot("tour-4");
    click(place_after("Motor", "← →"));
    place_of("Hold the right arrow");
    hold("Right", true);
    ASSERT_TRUE(until([&] { return centre("box1").x > 6; }));
    screenshot("tour-6");
    EXPECT_TRUE(workspace().camera.visible().contains(centre("box1")));
    EXPECT_LT(measure("suspension1.travel"), -0.03);
    EXPECT_LT(std::abs(measure("box1.angle")), 10);
    hold("Right", false);
    click("Done");
    EXPECT_FALSE(offers("That is a car"));
}

TEST_F(ByMouse, ABridgeCarriesACarAndBreaksUnderALorry) {
    start();
    choose("Scenery", "Solid");
    draw({-4.5, 0}, {-2, 2});
    draw({2, 0}, {4.5, 2});
    choose("Links", "Beam");
    for (int i = 0; i < 4; ++i) {
        const Vec2d left{i - 2.0, 2}, right{i - 1.0, 2}, below{i - 1.5, 1.2};
        draw(left, right);
        draw(left, below);
        draw(below, right);
        if (i > 0) draw(below - Vec2d{1, 0}, below);
    }
    build_a_car({-3.3, 2.36});
    const std::size_t joints = joints_left();
    ASSERT_EQ(joints, 15U + 4);
    screenshot("bridge");
    hold("Right", true);
    ASSERT_TRUE(until([&] { return centre("box1").x > 3 || centre("box1").y < 1.5; }));
    hold("Right", false);
    EXPECT_EQ(joints_left(), joints);
    EXPECT_GT(centre("box1").y, 2.2);

    click(widgets::icon::pause);
    click(widgets::icon::restart);
    choose("Select", "Select");
    draw({-2.2, 2.2}, {2.2, 0.9});
    screenshot("bridge-selected");
    EXPECT_TRUE(offers("Breaks at")) << "a box round a truss is about its beams";
    click(pixel(centre("box1") + Vec2d{0, 0.12}));
    type_value("Mass", "60");
    drag({pixel(centre("box1") + Vec2d{0, 0.12}), pixel({0, 2.65})});
    click(widgets::icon::play);
    EXPECT_TRUE(until([&] { return centre("box1").y < 1.5; }));
    EXPECT_LT(joints_left(), joints);
}

TEST_F(ByMouse, TwoGearsDriveAPiston) {
    start();
    choose("Pivots", "Gear");
    draw({-3, 3}, {-2.5, 3});
    draw({-1.5, 3}, {-2.45, 3});
    choose("Shapes", "Box");
    draw({1, 2.75}, {1.8, 3.25});
    choose("Pivots", "Slider");
    draw({1.4, 3}, {2.5, 3.05});
    choose("Links", "Rod");
    draw(centre("gear2") + Vec2d{0.6, 0}, {1.4, 3});
    choose("Select", "Select");
    click(pixel({-3, 3}));
    click("Always on");
    screenshot("gears");
    click(widgets::icon::play);
    Aabbd swept;
    ASSERT_TRUE(until([&] { return swept.include(centre("box1")), workspace().frame()->time > 6.5; }));
    const auto teeth = [&](const char* gear) { return (*workspace().scene().find(gear))[key::teeth].number(); };
    EXPECT_NEAR(measure("gear1.spin"), -120, 1);
    EXPECT_NEAR(measure("gear2.spin"), 120 * teeth("gear1") / teeth("gear2"), 1);
    EXPECT_NEAR(swept.size().x, 1.2, 0.05);
    EXPECT_LT(swept.size().y, 1e-3);
}

TEST_F(ByMouse, TheRightButtonOpensAMenuAndStillPans) {
    start();
    choose("Shapes", "Triangle");
    draw({0, 2}, {0.7, 2.7});
    const double angle = (*workspace().scene().find("triangle1"))[key::angle].number();
    right_click({0, 2});
    screenshot("menu");
    click("Mirror");
    EXPECT_NEAR((*workspace().scene().find("triangle1"))[key::angle].number(), -angle, 1e-6);
    right_click(centre("triangle1"));
    click("Plot");
    click(place_after("Plot", "vy"));
    EXPECT_EQ(workspace().scene().probes(), std::vector<std::string>{"triangle1.vy"});
    const Vec2d before = workspace().camera.centre;
    move_to(pixel({2, 2}));
    xdotool({"mousedown", "3"});
    move_to(pixel({3, 2}));
    xdotool({"mouseup", "3"});
    EXPECT_LT(workspace().camera.centre.x, before.x - 0.5);
    EXPECT_FALSE(offers("Select all"));
}

TEST_F(ByMouse, ATriggerIsSetInThePanelAndItsMistakeShownInPlace) {
    start();
    draw({0, 3}, {1, 4});
    click(widgets::icon::back);
    click("Triggers and formulas");
    click("+ Event");
    click("on a formula");
    const Vec2f field = place_of("This becomes true") + Vec2f{0, 26};
    const auto enter = [&](const std::string& formula) {
        click(field);
        press("ctrl+a");
        type(formula + "\n");
    };
    enter("bax1.y < 1");
    EXPECT_LT(place_of("there is no body").y, place_of("Then").y);
    screenshot("trigger");
    enter("box1.y < 1");
    EXPECT_FALSE(offers("there is no body"));
    click(widgets::icon::play);
    ASSERT_TRUE(until([&] { return shows("Finished"); }));
    EXPECT_NEAR(workspace().frame()->time, std::sqrt(2 * 2.5 / 9.81), 0.03);
}

TEST_F(ByMouse, TheLightThemeIsRememberedAndTheChaseStaysDark) {
    open_sandbox("");
    const view::Color dark = window().picture().background;
    press("F3");
    ASSERT_TRUE(until([&] { return window().picture().background.g > 200; }));
    open(widgets::Destination{});
    EXPECT_EQ(window().picture().background, dark);
    open(widgets::Destination{widgets::Destination::Place::learn});
    EXPECT_GT(window().picture().background.g, 200);
    view::set_theme(view::Theme::dark);
}

}  // namespace
}  // namespace wobble::sandbox
