#include <driver/driver.hpp>

#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::app {
namespace {

namespace palette = view::palette;

struct Specimen : widgets::Screen {
    void update(const widgets::Input& input, double) override {
        for (const char* key : {"a", "s", "d"}) taps += input.held(key) && input.pressed(key);
        clicks += input.mouse.left.pressed && !input.mouse.over_panel;
        typed += input.text;
    }
    void panels() override {
        const widgets::Panel panel("specimen", view::rect_at({960, 20}, {300, 300}), widgets::Panel::Look::card);
        widgets::heading("Ωmega 弹簧");
        widgets::icon_button(widgets::icon::play, "Play", "Space", true);
        asking |= widgets::button("Ask");
        widgets::slider({"Stiffness", "N/m", "Of the spring", 1, 1e4, true}, stiffness);
        if (!asking) return;
        if (const widgets::Dialog dialog{"Question", 300}) asking = !widgets::button("Yes") && !dialog.dismissed();
    }
    void draw(view::DrawList& list) override {
        list.polygon({{100, 100}, {300, 120}, {180, 160}, {280, 300}, {90, 260}}, palette::teal, {palette::white, 2});
        list.circle({450, 200}, 80, palette::coral.faded(0.5F), {palette::coral, 2, 6});
        list.arrow({100, 400}, {400, 350}, {palette::amber, 3});
        list.text("Wobble 弹簧 نابض \uf04b", {100, 450}, {.size = 40, .bold = true});
        list.text("Height (m)", {60, 200}, {.align = view::Align::centre, .vertical = true});
    }
    bool idle() const override { return true; }

    int taps = 0, clicks = 0;
    std::string typed;
    double stiffness = 10;
    bool asking = false;
};

struct WindowLoop : WindowTest {
    Specimen& open_specimen() {
        open([](widgets::Host&) -> Result<std::unique_ptr<widgets::Screen>> { return {std::make_unique<Specimen>()}; });
        return *screen<Specimen>();
    }
};

TEST_F(WindowLoop, LosesNoTapHoweverShort) {
    const Specimen& specimen = open_specimen();
    xdotool({"key", "--delay", "0", "a", "s", "d", "b"});
    xdotool({"mousemove", "500", "500", "click", "--repeat", "3", "--delay", "0", "1"});
    EXPECT_EQ(specimen.taps, 3);
    EXPECT_EQ(specimen.clicks, 3);
    EXPECT_EQ(specimen.typed, "asdb");
}

TEST_F(WindowLoop, ASliderIsDraggedOrTyped) {
    const Specimen& specimen = open_specimen();
    click(track_of("Stiffness"));
    EXPECT_NEAR(specimen.stiffness, 100, 5);  // the middle of a logarithmic track
    click(place_after("Stiffness"));
    press("ctrl+a");
    type("12,5 N/m\n");
    EXPECT_EQ(specimen.stiffness, 12.5);
    EXPECT_EQ(specimen.clicks, 0);
    screenshot("specimen");
}

TEST_F(WindowLoop, ADialogTakesThePointerOnlyWhileItIsShown) {
    const Specimen& specimen = open_specimen();
    click("Ask");
    click({200, 600});
    EXPECT_EQ(specimen.clicks, 0);
    click("Yes");
    click({200, 610});
    EXPECT_EQ(specimen.clicks, 1);
}

}  // namespace
}  // namespace wobble::app
