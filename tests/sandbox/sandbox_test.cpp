#include <gmock/gmock.h>

#include <sandbox/sandbox_window.hpp>

#include <wobble/formats/scene_file.hpp>
#include <wobble/sandbox/recent_files.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

std::string replaced(std::string_view text, std::string_view part, std::string_view with) {
    return std::string(text).replace(text.find(part), part.size(), with);
}

TEST_F(SandboxWindow, DraggingASliderChangesThePhysicsWithoutRestarting) {
    open_text();
    ASSERT_TRUE(until([&] { return centre("bob").y < 1.6; }));
    const double time = workspace().frame()->time;
    const Vec2f track = track_of("Spring stiffness");
    drag({track - Vec2f{40, 0}, track - Vec2f{20, 0}, track});
    EXPECT_GT(workspace().frame()->time, time);
    ASSERT_GT(stiffness(), 100);
    run_to(workspace().frame()->time + 1.5);
    EXPECT_NEAR(centre("bob").y, 2 - 9.81 / stiffness(), 0.005);
    press("ctrl+z");
    EXPECT_EQ(stiffness(), 20);
    EXPECT_FALSE(workspace().live.document().can_undo());
}

TEST_F(SandboxWindow, DrawTuneUndoRedoSaveAndReopen) {
    open_sandbox("");
    press("ctrl+n");
    press("o");
    drag({pixel({0, 2}), pixel({0.5, 2})});
    press("s");
    drag({pixel({0, 4}), pixel({0, 2.45})});
    const double drawn = stiffness("spring1");
    type_value("Stiffness", "33");
    EXPECT_EQ(stiffness("spring1"), 33);
    press("ctrl+z");
    EXPECT_EQ(stiffness("spring1"), drawn);
    press("ctrl+y");
    click(place_after("Stiffness", widgets::icon::undo));
    EXPECT_EQ(stiffness("spring1"), drawn);
    press("ctrl+z");
    press("space");
    run_to(0.5);
    const scene::Scene built = workspace().scene();
    EXPECT_EQ(stiffness("spring1"), 33);

    press("ctrl+s");
    place_of(widgets::icon::home);
    press("ctrl+a");
    type((home() / "scene").string() + "\n");
    ASSERT_TRUE(until([&] { return file_exists(file()); }));
    open_sandbox("");
    click(widgets::icon::menu);
    click("Open recent");
    click(file());
    EXPECT_TRUE(workspace().scene() == built) << text();
}

TEST_F(SandboxWindow, ASectionScrollsIntoViewAsItOpens) {
    open_sandbox("");
    press("ctrl+n");
    press("o");
    drag({pixel({0, 2}), pixel({0.5, 2})});
    click("Start");
    EXPECT_LT(place_of("Spin").y, window().size().y);
    type_value("Spin", "-10");
    EXPECT_EQ((*workspace().scene().find("blob1"))[scene::key::spin].number(), -10);
    xdotool({"click", "--repeat", "20", "--delay", "0", "5"});
    click("More");
    EXPECT_GT(place_of("More").y, place_of("Tune").y + 20) << "a long section keeps its title in view";
    drag({pixel({2, 2}), pixel({2.5, 2})});
    EXPECT_GT(place_of("jelly").y, place_of("Tune").y) << "another selection starts at the top";
    EXPECT_TRUE(offers("Softness"));
}

TEST_F(SandboxWindow, RewindingRepeatsADragToTheBitAndAChangeLeavesAGhost) {
    open_text();
    press("space");
    move_to(pixel(centre("bob")));
    xdotool({"mousedown", "1"});
    move_to(pixel({1, 2}));
    ASSERT_TRUE(until([&] { return centre("bob").x > 0.5; }));
    xdotool({"mouseup", "1"});
    press("space");
    const scene::SharedFrame end = workspace().frame();
    const auto play_again = [&] {
        while (workspace().frame()->frame < end->frame) workspace().player.step();
        return scene::state_hash(*workspace().frame());
    };
    press("comma");
    EXPECT_EQ(workspace().frame()->frame, end->frame - 1);
    workspace().player.seek(0);
    EXPECT_EQ(play_again(), scene::state_hash(*end));
    EXPECT_TRUE(workspace().live.history().ghost.frames.list().empty());

    workspace().player.seek(0);
    type_value("Spring stiffness", "25");
    EXPECT_NE(play_again(), scene::state_hash(*end));
    EXPECT_GT(std::abs(centre("bob").x), 1e-3);  // only the drag can have moved it sideways
    ASSERT_FALSE(workspace().live.history().ghost.frames.list().empty());
    EXPECT_EQ(workspace().live.history().ghost.frames.list().back()->positions, end->positions);

    EXPECT_FALSE(workspace().live.next_edit_time());
    type_value("Spring stiffness", "30");
    workspace().player.seek(0);
    EXPECT_NEAR(workspace().live.next_edit_time().value_or(0), end->time, 1e-9);
}

TEST_F(SandboxWindow, SavingChangesOnlyWhatChanged) {
    open_text();
    type_value("Spring stiffness", "45");
    press("ctrl+s");
    EXPECT_EQ(text(), replaced(hanging_mass, "= 20", "= 45"));
}

TEST_F(SandboxWindow, TypingReplacesTheSuggestedNameInEverySaveDialog) {
    open_text();
    press("ctrl+shift+s");
    place_of(widgets::icon::home);
    press("Home");
    press("Right");
    click("Cancel");
    press("ctrl+shift+s");
    place_of(widgets::icon::home);
    type("cradle\n");
    EXPECT_TRUE(until([&] { return file_exists(home() / "cradle.toml"); }, 10));
}

// The tests install Noto Color Emoji, which has these characters as bitmaps only.
TEST_F(SandboxWindow, ShowsNamesWhoseOnlyFontItCannotDraw) {
    ASSERT_TRUE(make_folders(home() / "⭐ Favourites 🎉 収藏"));
    open_text("name = 'Done ✅'\n" + std::string(hanging_mass));
    press("ctrl+shift+s");
    click("Favourites");
    click("Save");
    EXPECT_TRUE(until([&] { return file_exists(home() / "⭐ Favourites 🎉 収藏/scene.toml"); }, 10));
}

TEST_F(SandboxWindow, ShortcutsGoByTheCharacterInAnyLayout) {
    for (const std::string layout : {"us dvorak", "fr ''", "us ''"}) {
        ASSERT_EQ(std::system(("setxkbmap " + layout).c_str()), 0);
        open_text();
        press("space");
        const std::int64_t frame = workspace().frame()->frame;
        press("period");
        EXPECT_TRUE(until([&] { return workspace().frame()->frame == frame + 1; }, 10)) << layout;
    }
}

TEST_F(SandboxWindow, TheFileReloadsAndAnErrorLeavesTheSceneAlone) {
    open_text();
    run_to(0.2);
    press("space");
    const std::int64_t frame = workspace().frame()->frame;
    ASSERT_TRUE(write_file(file(), replaced(hanging_mass, "= 20", "= 70")));
    ASSERT_TRUE(until([&] { return stiffness() == 70; }));
    EXPECT_EQ(workspace().frame()->frame, frame);

    const std::string broken = replaced(hanging_mass, "damping", "dampign");
    ASSERT_TRUE(write_file(file(), broken));
    ASSERT_TRUE(until([&] { return shows("scene.toml:24"); }));
    EXPECT_EQ(stiffness(), 70);
    press("ctrl+s");
    place_of(widgets::icon::home);
    EXPECT_EQ(text(), broken);
}

TEST_F(SandboxWindow, QuittingAsksAndUnsavedWorkOutlivesAKill) {
    open_text();
    type_value("Spring stiffness", "45");
    press("ctrl+q");
    click("Cancel");
    EXPECT_FALSE(has_quit());

    // What a kill would leave is whatever is on disk while the window is still open.
    const auto folder = home() / "wobble/unsaved";
    ASSERT_TRUE(until([&] { return file_exists(folder / "1.toml"); }));
    std::filesystem::copy(folder / "1.toml", home() / "left");
    press("ctrl+q");
    click("Don't save");
    EXPECT_TRUE(until([&] { return has_quit(); }));
    close();
    EXPECT_FALSE(file_exists(folder / "1.toml"));
    EXPECT_EQ(text(), hanging_mass);

    std::filesystem::copy(home() / "left", folder / "1.toml");
    open_sandbox("");
    click("Restore");
    EXPECT_EQ(stiffness(), 45);
    EXPECT_EQ(workspace().scene().file, file());
}

TEST_F(SandboxWindow, StoredSamplesStillOpen) {
    std::filesystem::create_directories(home() / "wobble/unsaved");
    std::filesystem::copy("tests/samples/autosave-1.txt", home() / "wobble/unsaved/7.toml");
    const auto kept = Autosave::abandoned();
    ASSERT_TRUE(kept);
    EXPECT_TRUE(kept->read()->find("blob1"));
    EXPECT_FALSE(Autosave::abandoned());  // it is locked now
    std::filesystem::copy("tests/samples/recent-1.txt", home() / "wobble/recent.txt");
    EXPECT_EQ(recent_files(), std::vector<std::string>{"/dev/null"});
}

TEST_F(SandboxWindow, WhatANewerVersionKeptIsNeitherReadNorWritten) {
    const std::string recent = home() / "wobble/recent.txt", unsaved = home() / "wobble/unsaved/1.toml";
    const std::string newer_recent = "wobble recent files 2\n/dev/null\n", newer_unsaved = "# wobble autosave 2 \n";
    ASSERT_TRUE(make_folders(folder_of(unsaved)) && write_file(recent, newer_recent) &&
                write_file(unsaved, newer_unsaved));
    EXPECT_TRUE(recent_files().empty());
    EXPECT_FALSE(Autosave::abandoned());
    note_recent_file("/dev/zero");
    EXPECT_TRUE(Autosave().write(blank_scene()));
    EXPECT_EQ(*read_file(recent, 100), newer_recent);
    EXPECT_EQ(*read_file(unsaved, 100), newer_unsaved);
}

TEST_F(SandboxWindow, AnAutosaveThatFailsIsReportedAndTriedAgain) {
    const auto folder = home() / "wobble/unsaved";
    std::filesystem::create_directories(folder / "1.toml.lock");  // which cannot be locked
    open_text();
    type_value("Spring stiffness", "45");
    EXPECT_THAT(Autosave().write(blank_scene()).error().cause, testing::HasSubstr("cannot lock"));
    ASSERT_TRUE(until([&] { return shows("cannot be backed up"); }));
    std::filesystem::remove(folder / "1.toml.lock");
    EXPECT_TRUE(until([&] { return file_exists(folder / "1.toml"); }));
}

// A recording holds its scene as TOML, and its Inserts by their index among the items.
TEST(Workspace, AnyScenesItemsReadBackAtTheSameIndices) {
    for (const scene::Scene& scene : {blank_scene(), formats::load_scene("tests/samples/drawing.svg")->scene,
                                      formats::load_scene("tests/samples/orbit.xsp")->scene})
        EXPECT_TRUE(std::ranges::equal(formats::read_toml(formats::write_toml(scene), "")->items(), scene.items(),
                                       [](const auto* a, const auto* b) { return *a == *b; }))
            << scene.file;
}

TEST(Workspace, GivesEachRunEveryCore) {
    const int most = physics::World({}, {.threads = 1000}).threads();
    workspace::Workspace workspace(blank_scene());
    EXPECT_EQ(workspace.live.history().session().world().threads(), most);
    workspace.live.restart();
    EXPECT_EQ(workspace.live.history().session().world().threads(), most);
    workspace.open(blank_scene());
    EXPECT_EQ(workspace.live.history().session().world().threads(), most);
}

TEST_F(SandboxWindow, APausedWindowDrawsNothing) {
    open_text();
    press("space");
    ASSERT_TRUE(until([&] { return window().screen()->idle(); }));
    for (int i = 0; i < 5; ++i) window().frame();
    const long drawn = window().frames_drawn();
    for (int i = 0; i < 4; ++i) window().frame();
    EXPECT_EQ(window().frames_drawn(), drawn);
}

TEST_F(SandboxWindow, AScenesKeysComeFirstAndTheCameraFollows) {
    open_text(R"(world.gravity = [0, 0]
view = { follow = "puck", height = 4 }
body = [{ name = "puck", shape = "point" }]
control = [{ key = "b", kick = "puck", velocity = [20, 0] }]
)");
    press("b");
    ASSERT_TRUE(until([&] { return centre("puck").x > 10; }));
    EXPECT_TRUE(workspace().camera.visible().contains(centre("puck")));
    EXPECT_TRUE(offers("let go to throw"));  // B did not choose the box tool
    press("space");
    press("ctrl+r");
    EXPECT_NEAR(workspace().camera.centre.x, 0, 1e-3);
}

TEST_F(SandboxWindow, CopyAndPasteGoThroughTheClipboard) {
    open_text();
    press("ctrl+a");
    press("ctrl+c");
    move_to(pixel({2, 2}));
    press("ctrl+v");
    EXPECT_EQ(workspace().scene().all(scene::Kind::joint).size(), 2U);
    press("Delete");
    EXPECT_EQ(workspace().scene().all(scene::Kind::body).size(), 2U);
}

TEST_F(SandboxWindow, EscapeClosesAMenuAndLeavesTheSelection) {
    open_text();
    press("ctrl+a");
    click(widgets::icon::menu);
    ASSERT_TRUE(offers("Quit"));
    press("Escape");
    EXPECT_FALSE(offers("Quit"));
    EXPECT_EQ(workspace().selected().size(), 3U);
}

TEST_F(SandboxWindow, ANameIsTakenWhenTheUserClicksElsewhere) {
    open_text();
    press("space");
    click(pixel(centre("bob")));
    click(place_after(widgets::icon::back));
    press("ctrl+a");
    type("weight");
    click(pixel({1.5, 1}));
    EXPECT_TRUE(workspace().scene().find("weight"));
}

TEST_F(SandboxWindow, AnOverloadedSceneSlowsAndSaysSo) {
    open_text();
    workspace().player.speed = 1e6;
    ASSERT_TRUE(until([&] { return shows("keep up"); }));
    press("space");
    EXPECT_TRUE(workspace().player.paused());
}

// xdotool cannot drag a file from another program, so the drop is handed to the screen.
TEST_F(SandboxWindow, ADroppedFileOpensAndABadOneLeavesTheScene) {
    open_sandbox("");
    ASSERT_TRUE(write_file(file(), "[[body]]\nshape = 3\n"));
    window().screen()->update({.dropped = {file()}}, 0);
    ASSERT_TRUE(until([&] { return shows("scene.toml:2"); }));
    EXPECT_EQ(workspace().title(), "Playground");
    ASSERT_TRUE(write_file(file(), hanging_mass));
    window().screen()->update({.dropped = {file()}}, 0);
    EXPECT_TRUE(workspace().scene().find("spring"));
}

TEST_F(SandboxWindow, TheGalleryOpensAScene) {
    open_text();
    click("Gallery");
    click(place_of("Playground") + Vec2f{20, -20});
    EXPECT_EQ(workspace().title(), "Playground");
    press("ctrl+s");
    place_of(widgets::icon::home);  // a bundled scene is saved under another name
}

}  // namespace
}  // namespace wobble::sandbox
