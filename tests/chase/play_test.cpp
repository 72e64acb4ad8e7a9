#include <driver/driver.hpp>

#include <fstream>

#include <game/play_out.hpp>
#include <wobble/chase/controls.hpp>
#include <wobble/chase/live_chase.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/game/settings.hpp>
#include <wobble/platform/files.hpp>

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
    for (const char* key : {"Left", "Left", "Down", "Down", "Down", "Down", "Down", "Return", "Down"}) press(key);
    type("Wes S");
    ASSERT_TRUE(sees("Wes S", "settings"));
    close();
    EXPECT_EQ(game::load_settings(game::settings_file()), (game::Settings{60, false, true, "Wes S"}));
    open({Place::settings});
    EXPECT_TRUE(sees("60%"));
}

TEST_F(Game, AHuntIsPlayedAndItsScoreAndMedalAreThereAfterARestart) {
    ASSERT_TRUE(make_folders(game::user_arena_folder()));
    ASSERT_TRUE(write_file(game::user_arena_folder() + "/den.toml", R"(name = "Den"
        game = { hunt_medals = [5, 90000] }
        world = { gravity = [0, 0], drag = 4 }
        body = [{ name = "player", shape = "triangle", size = 0.8, mass = 1, stiffness = 100 },
                { name = "chaser", shape = "triangle", size = 0.8, mass = 1, at = [7, 0] }])"));
    open({Place::play});
    for (const char* key : {"Tab", "Up", "Up"}) press(key);
    ASSERT_TRUE(sees("Den", "hunt-arenas"));
    press("Return");
    ASSERT_TRUE(sees("Hold to squash"));
    hold("space", true);
    ASSERT_TRUE(until([&] { return std::stoi(clock()) >= 3; }));
    screenshot("game-squash");
    hold("space", false);
    ASSERT_TRUE(sees("Bronze medal!", "hunt-over"));
    type("Bo\n");
    ASSERT_TRUE(sees("Save a GIF"));
    press("r");
    ASSERT_TRUE(sees("Skip the replay"));
    press("Return");
    press("g");
    ASSERT_TRUE(sees("Saved ", "gif"));
    const std::string gifs = user_folder(UserFolder::data) + "/gifs/";
    EXPECT_TRUE(read_file(gifs + list_folder(gifs)->at(0).name, 1 << 26)->starts_with("GIF89a"));
    close();

    const std::string file = game::score_file({.mode = game::Mode::hunt});
    const game::Entry entry = game::load_scores(file)->entries.at(0);
    EXPECT_NE(entry.keys.find('S'), entry.keys.npos) << "the dash key was lost";
    EXPECT_TRUE(table().empty());
    open({Place::scores});
    ASSERT_TRUE(sees("verified"));
    EXPECT_TRUE(shows("Bo") && !shows("unverified"));
    open({Place::play, ""});
    press("Return");
    ASSERT_TRUE(sees("Silver"));
    EXPECT_FALSE(shows("Bronze"));

    // With its arena gone, only the film can show it.
    remove_file(game::user_arena_folder() + "/den.toml");
    open({Place::scores});
    ASSERT_TRUE(sees("arena missing"));
    press("Return");
    ASSERT_TRUE(sees("replay"));
    ASSERT_TRUE(until([&] { return std::stoi(clock()) >= 5; }));
    screenshot("game-film");
}

TEST_F(Game, TwoPlayersChangePlacesAndOneWins) {
    open({Place::play});
    for (const char* key : {"Left", "Return"}) press(key);
    // Both run into one corner, wherever they start.
    for (const auto& [runner, chaser] :
         {std::pair{std::array{"a", "w"}, std::array{"Left", "Up"}}, {{"Left", "Up"}, {"a", "w"}}}) {
        ASSERT_TRUE(sees("Lunge", "two-players"));
        for (const char* key : {runner[0], runner[1], chaser[0], chaser[1]}) hold(key, true);
        ASSERT_TRUE(sees("You lasted"));
        for (const char* key : {runner[0], runner[1], chaser[0], chaser[1]}) hold(key, false);
        if (shows("Change places")) press("Return");
    }
    EXPECT_TRUE(shows("Player 1 had") && (shows(" wins") || shows("A draw")));
    EXPECT_TRUE(table().empty());
}

TEST_F(Game, AKeyIsReboundAndSwapsWithItsOldOwner) {
    open({Place::settings});
    for (const char* key : {"Down", "Down", "Down", "Return", "Return", "j", "Down", "Return", "j"}) press(key);
    screenshot("game-keys");
    const game::Settings settings = game::load_settings(game::settings_file());
    EXPECT_EQ(settings.keys[0], (game::KeySet{"d", "j", "s", "w", "space"}));
    EXPECT_TRUE(steering({.keys_down = {"j"}}, settings).right);
    EXPECT_FALSE(steering({.keys_down = {"j"}}, settings, 1).right);
}

TEST(Gamepad, SteersInEightDirectionsAndStepsAMenuOnceAFlick) {
    const auto keys_for = [](const widgets::Input& input) {
        game::KeyLatch latch;
        latch.see(steering(input, {}));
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
        LiveChase live(arena, 4, game::Mode::survive, nullptr);
        const game::Bot bot = *game::make_bot("circle", live.chase());
        while (!live.finished()) ASSERT_TRUE(live.advance(1 / hertz, bot));
        EXPECT_EQ(game::encode(live.chase().keys()), game::encode(bare.keys())) << hertz;
    }
}

}  // namespace
}  // namespace wobble::chase
