#include <wobble/lessons/screen.hpp>

#include <driver/driver.hpp>

namespace wobble::lessons {
namespace {

using Learn = app::WindowTest;

TEST_F(Learn, AnswersToTheMouseAndTheKeys) {
    open(widgets::Destination{widgets::Destination::Place::learn, "sides"});
    ASSERT_TRUE(until([&] { return shows("P is to the left"); }));
    const auto items = window().picture().items();
    const auto is_knob_of_p = [](const auto& item) {
        return item.kind == view::DrawList::Kind::circle && item.fill == view::palette::amber;
    };
    const auto knob = std::find_if(items.begin(), items.end(), is_knob_of_p);
    ASSERT_NE(knob, items.end());
    const Vec2f p = window().picture().points(*knob)[0];
    drag({p, p + Vec2f{0, 100}, {p.x + 200, window().size().y - 100}});
    EXPECT_TRUE(until([&] { return shows("P is to the right"); }));
    screenshot("learn");

    press("Right");
    EXPECT_TRUE(until([&] { return shows("LESSON 3 OF 16"); }));
    click("Next");
    EXPECT_TRUE(until([&] { return shows("LESSON 4 OF 16"); }));
    click("4  A box's shadow");
    screenshot("learn-contents");
    click("Too deep");
    EXPECT_TRUE(until([&] { return shows("LESSON 9 OF 16"); }));
    click("Menu");
    EXPECT_TRUE(until([&] { return !shows("LESSON"); }));
    open(widgets::Destination{widgets::Destination::Place::learn});
    EXPECT_TRUE(until([&] { return shows("LESSON 9 OF 16"); })) << "it remembers the place";
}

}  // namespace
}  // namespace wobble::lessons
