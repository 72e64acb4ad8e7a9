#include <driver/driver.hpp>

#include <fstream>

#include <game/play_out.hpp>
#include <wobble/chase/controls.hpp>
#include <wobble/chase/live_chase.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/game/settings.hpp>

namespace wobble::chase {
namespace {

using Place = widgets::Destination::Place;

struct Game : app::WindowTest {
    // Waits for the text, and keeps a picture of the moment.
    [[nodiscard]] bool sees(std::string_view text, const std::string& picture = {}) {
        const bool seen = until([&] { return shows(text); });
        if (!picture.empty()) screenshot("game-" + picture);
        return seen;
    }
    std::string clock() {
        for (const auto& text : window().picture().texts())
            if (text.style.tabular) return text.string;
        return {};
    }
    static std::vector<game::Entry> table() { return game::load_scores(game::score_file())->entries; }
};

TEST_F(Game, ARunIsPlayedNamedAndStillThereAfterQuitting) {
    open({Place::title});
    ASSERT_TRUE(sees("Sandbox", "title"));
    press("Return");
    ASSERT_TRUE(sees("Choose an arena", "arenas"));
    press("Return");
    ASSERT_TRUE(sees("Arrows or WASD", "countdown"));
    ASSERT_TRUE(until([&] { return clock() != "0.00"; }));
    press("Left");
    hold("w", true);
    ASSERT_TRUE(sees("Your name"));
    hold("w", false);
    type("Ada %sx");
    press("BackSpace");
    screenshot("game-name");
    press("Return");
    ASSERT_TRUE(sees("Play again", "summary"));
    EXPECT_TRUE(shows("Ada %s"));

    ASSERT_EQ(table().size(), 1);
    const game::Entry entry = table()[0];
    EXPECT_EQ(entry.name, "Ada %s");
    EXPECT_NE(entry.keys.find('a'), entry.keys.npos) << "the tap of Left was lost";
    EXPECT_NE(entry.keys.find('w'), entry.keys.npos);

    press("Return");
    ASSERT_TRUE(until([&] { return !shows("Play again"); }));
    EXPECT_TRUE(shows("Best"));
    for (const char* key : {"Escape", "Up", "Return", "Escape", "Escape", "Return"}) press(key);
    ASSERT_TRUE(has_quit());

    open({Place::title});
    for (const char* key : {"Down", "Down", "Down", "Return"}) press(key);
    ASSERT_TRUE(sees("verified", "scores"));
    EXPECT_TRUE(shows("Ada %s"));
    EXPECT_FALSE(shows("unverified"));
    press("Return");
    ASSERT_TRUE(sees("replay", "watch"));
    hold("Right", true);
    ASSERT_TRUE(until([&] { return !shows("replay"); }));
    hold("Right", false);
}

TEST_F(Game, EscapeOrLosingFocusPauses) {
    open({Place::play, "classic"});
    ASSERT_TRUE(until([&] { return clock() != "0.00" && !clock().empty(); }));
    press("Escape");
    ASSERT_TRUE(sees("Paused", "paused"));
    const std::string stopped_at = clock();
    press("Down");
    press("Up");
    EXPECT_EQ(clock(), stopped_at);
    press("Return");
    ASSERT_TRUE(until([&] { return clock() != stopped_at; }));
    window().screen()->update({.focused = false}, 0);
    EXPECT_TRUE(sees("Paused"));
}

TEST_F(Game, PracticeHasSlidersAndIsNotRanked) {
    open({Place::play});
    press("Right");
    press("Return");
    ASSERT_TRUE(sees("100 N/m"));
    press("2");
    EXPECT_FALSE(shows("100 N/m"));
    screenshot("game-practice");
    ASSERT_TRUE(sees("Play again", "practice-over"));
    close();
    EXPECT_TRUE(table().empty());
}

TEST_F(Game, ClosingTheWindowKeepsTheRunAndAFailedSaveIsTold) {
    open({Place::play, "classic"});
    ASSERT_TRUE(sees("Your name"));
    close();
    ASSERT_EQ(table().size(), 1);

    std::ofstream(game::score_file()) << "# wobble scores format 99\n";
    open({Place::play, "classic"});
    ASSERT_TRUE(sees("Your name"));
    press("Return");
    ASSERT_TRUE(sees("The score was not saved", "unsaved"));
    press("Return");
    EXPECT_TRUE(until([&] { return !shows("Play again") && shows("Best"); }));
}

TEST_F(Game, SettingsPersist) {
    open({Place::settings});
    for (const char* key : {"Left", "Left", "Down", "Down", "Return", "Down"}) press(key);
    type("Wes S");
    ASSERT_TRUE(sees("Wes S", "settings"));
    close();
    EXPECT_EQ(game::load_settings(game::settings_file()), (game::Settings{60, false, true, "Wes S"}));
    open({Place::settings});
    EXPECT_TRUE(sees("60%"));
}

TEST(Gamepad, SteersInEightDirectionsAndStepsAMenuOnceAFlick) {
    const auto keys_for = [](const widgets::Input& input) {
        game::KeyLatch latch;
        latch.see(steering(input));
        return latch.take();
    };
    EXPECT_EQ(keys_for({.stick = {0.1F, 0.1F}}), game::Keys{});
    EXPECT_EQ(keys_for({.stick = {0.9F, 0.2F}}), (game::Keys{1, 0}));
    EXPECT_EQ(keys_for({.stick = {-0.5F, 0.6F}}), (game::Keys{-1, 1}));
    EXPECT_EQ(keys_for({.keys_down = {"pad_down", "d"}}), (game::Keys{1, -1}));

    Navigator navigator;
    std::vector<int> steps;
    for (const float tilt : {-1.0F, -1.0F, 0.0F, 1.0F})
        steps.push_back(navigator.read({.stick = {0, tilt}}, {1280, 720}).down);
    EXPECT_EQ(steps, (std::vector{1, 0, 0, -1}));
    EXPECT_TRUE(navigator.read({.keys = {{"pad_a", "pad_a", true}}}, {1280, 720}).choose);
}

TEST(LiveChase, TheDisplayRateChangesNothing) {
    const game::Arena arena = *game::load_arena("classic");
    game::Chase bare(arena, 4);
    ASSERT_TRUE(play_out(bare, *game::make_bot("circle", bare)));
    for (const double hertz : {7.0, 59.94, 240.0}) {
        LiveChase live(arena, 4, nullptr);
        const game::Bot bot = *game::make_bot("circle", live.chase());
        while (!live.finished()) ASSERT_TRUE(live.advance(1 / hertz, bot));
        EXPECT_EQ(game::encode(live.chase().keys()), game::encode(bare.keys())) << hertz;
    }
}

}  // namespace
}  // namespace wobble::chase
