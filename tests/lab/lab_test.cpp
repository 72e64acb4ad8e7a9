#include <gmock/gmock.h>

#include <driver/driver.hpp>

#include <wobble/recording/resimulate.hpp>
#include <wobble/sandbox/sandbox.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {
namespace {

using recording::Recording;
using testing::HasSubstr;
using testing::StartsWith;

struct LabWindow : app::WindowTest {
    void open_scene(const std::string& name = "mass-on-a-spring") {
        open(widgets::Destination{widgets::Destination::Place::sandbox, name});
    }
    workspace::Workspace& workspace() { return screen<sandbox::Sandbox>()->workspace(); }
    void run_for(double seconds) {
        const double end = workspace().frame()->time + seconds;
        workspace().player.set_paused(false);
        ASSERT_TRUE(until([&] { return workspace().frame()->time >= end; }));
        workspace().player.set_paused(true);
    }
    bool appears(std::string_view text) {
        return until([&] { return shows(text) || offers(text); }, 40);
    }
    // A paused window draws only on input, and lays the dock out in the frame after a change.
    void settle() { drag({workspace().camera.viewport.low + Vec2f{20, 60}}); }
    void fill(const std::string& field, const std::string& text) {
        click(place_of(field) + Vec2f{200, 0});
        press("ctrl+a");
        type(text);
    }
    // `what` is a row of the export dialog and an extension. Returns the file's bytes.
    std::string exported(const std::string& what) {
        const std::string path = home() / what;
        press("ctrl+e");
        click(place_after(stem_of(what), extension_of(what)));
        place_of(widgets::icon::home);
        press("ctrl+a");
        type(path + "\n");
        EXPECT_TRUE(appears("Exported " + path));
        if (const char* shots = std::getenv("WOBBLE_SHOTS"))
            std::filesystem::copy(path, shots, std::filesystem::copy_options::overwrite_existing);
        return *read_file(path, 1 << 26);
    }
    std::string last_recording() const {
        return std::filesystem::directory_iterator(user_folder(UserFolder::data) + "/recordings")->path();
    }
    static bool verifies(const std::string& path) {
        Recording recording = *Recording::open(path);
        Progress progress;
        return recording.warning().empty() && !recording::verify(recording, {}, progress).finish()->has_value();
    }
};

TEST_F(LabWindow, RecordsScrubsAndPlaysOnFromAFrame) {
    open_scene();
    run_for(0.2);
    press("F9");
    run_for(0.3);
    ASSERT_TRUE(workspace().live.edit({scene::Edit{"spring", scene::key::stiffness, 90}}));
    run_for(0.5);
    press("F9");
    ASSERT_TRUE(appears("Recorded to"));
    EXPECT_TRUE(verifies(last_recording()));
    const std::int64_t last = workspace().frame()->frame;

    const scene::SharedFrame live = workspace().frame();
    click("Watch recording");
    click("Close");
    ASSERT_TRUE(workspace().frame() == live && workspace().live.document().modified());

    click("Watch recording");
    ASSERT_TRUE(appears("Play on from here"));
    const auto stiffness = [&] { return (*workspace().scene().find("spring"))[scene::key::stiffness].number(); };
    workspace().player.set_paused(true);
    for (const auto& [time, value] : {std::pair{live->time, 90}, {0, 40}}) {
        workspace().player.seek(time);
        EXPECT_EQ(stiffness(), value);
    }
    settle();
    const Vec2f end = place_of("Play on from here") - Vec2f{130, 0};
    drag({end - Vec2f{150, 0}, end});
    ASSERT_TRUE(workspace().recording() && workspace().player.paused());
    const scene::SharedFrame chosen = workspace().frame();
    EXPECT_THAT(chosen->frame, testing::AllOf(testing::Gt(last * 3 / 4), testing::Lt(last)));
    screenshot("lab-recording");

    click(track_of("Spring stiffness"));
    EXPECT_TRUE(shows("This is a recording"));
    click("Play on from here");
    click("Don't save");
    ASSERT_TRUE(until([&] { return !workspace().recording(); }));
    EXPECT_FALSE(shows("This is a recording") || shows("A recording"));
    EXPECT_EQ(stiffness(), 90);
    EXPECT_EQ(scene::state_hash(*workspace().live.history().frames().list().at(chosen->frame)),
              scene::state_hash(*chosen));
    EXPECT_TRUE(workspace().scene().bundled) << "saving would replace the recording";
}

TEST_F(LabWindow, ARenamedBodyKeepsItsCurveAndItsOpeningValues) {
    open_scene();
    run_for(0.2);
    const scene::Value mass = (*workspace().scene().find("bob"))[scene::key::mass];
    ASSERT_TRUE(workspace().live.edit(
        {scene::Edit{"bob", scene::key::mass, 3}, scene::Edit{"bob", scene::key::name, "weight"}}));
    run_for(0.2);
    const std::string table = exported("Table.csv");
    EXPECT_THAT(table, testing::AllOf(HasSubstr("weight.y"), testing::Not(testing::ContainsRegex("bob|nan|,[,\r\n]"))));
    EXPECT_EQ((*workspace().live.original().find("weight"))[scene::key::mass], mass);

    ASSERT_TRUE(workspace().live.undo());
    settle();
    EXPECT_TRUE(offers("bob.y") && !offers("weight.y"));
    EXPECT_EQ((*workspace().live.original().find("bob"))[scene::key::mass], mass);
}

TEST_F(LabWindow, ChangingThePastEndsTheRecordingAndLeavesADashedGhost) {
    open_scene();
    press("F9");
    run_for(0.8);
    workspace().player.seek(workspace().frame()->time - 0.5);
    run_for(0.1);
    EXPECT_FALSE(offers("Watch recording"));
    ASSERT_TRUE(workspace().live.edit({scene::Edit{"spring", scene::key::stiffness, 90}}));
    run_for(0.6);
    EXPECT_TRUE(appears("bob.y before"));
    EXPECT_TRUE(offers("Watch recording"));
    EXPECT_TRUE(verifies(last_recording()));
    screenshot("lab-ghost");
}

TEST_F(LabWindow, PlotsWhatIsClickedAndExportsIt) {
    open_scene();
    run_for(1);
    click(workspace().camera.to_screen(Vec2d{0, 1.6}));
    ASSERT_TRUE(appears("spring.force (N)"));
    screenshot("lab-two");
    EXPECT_THAT(exported("Table.csv"), StartsWith("time (s),bob.y (m),spring.force (N)\n0,0.6"));
    click("X-Y");
    EXPECT_TRUE(appears("against spring.force  ×"));
    EXPECT_THAT(exported("Plot.svg"), HasSubstr("<svg"));
    click("Spectrum");
    EXPECT_TRUE(appears("frequency (Hz)"));
    EXPECT_THAT(exported("Plot.png"), StartsWith("\x89PNG"));
    EXPECT_THAT(exported("Picture.png"), StartsWith("\x89PNG"));
    EXPECT_THAT(exported("Animation.gif"), StartsWith("GIF89a"));
    exported("Recording.wobble");
    EXPECT_TRUE(verifies(home() / "Recording.wobble"));
}

TEST_F(LabWindow, ThePlotSeeksAndZooms) {
    open_scene();
    run_for(1.5);
    const Vec2f middle = place_of("time (s)") - Vec2f{0, 60};
    move_to(middle);
    xdotool({"click", "--repeat", "2", "4"});
    click("Reset zoom");
    const float left = place_of("bob.y (m)").x + 70;
    click(Vec2f{left, middle.y});
    EXPECT_TRUE(workspace().live.history().rewound());
    EXPECT_LT(workspace().frame()->time, 1);
}

TEST_F(LabWindow, TheRulerAndStopwatchMeasureTheScene) {
    open_scene();
    run_for(0.1);
    press("m");
    const view::Camera& camera = workspace().camera;
    drag({camera.to_screen(camera.centre + Vec2d{0.5, 0}), camera.to_screen(camera.centre + Vec2d{0.5, 1})});
    EXPECT_TRUE(appears("1.41"));
    press("w");
    click("Start");
    for (int i = 0; i < 30; ++i) workspace().player.step();
    settle();
    EXPECT_TRUE(appears("0.500 s"));
    screenshot("lab-instruments");
}

TEST_F(LabWindow, SweepsAndChecksInTheBackgroundAndCancels) {
    open_scene();
    run_for(0.1);
    click(widgets::icon::flask);
    fill("Values", "1:2");
    click("Run");
    fill("Values", "1:2:100000");  // the refusal has brought the dialog back
    click("Run");
    screenshot("lab-sweeping");
    click("Cancel");
    EXPECT_FALSE(offers("Cancel") || offers("Result"));

    click(widgets::icon::flask);
    fill("Values", "1:4:4");
    click("Run");
    ASSERT_TRUE(appears("period:bob.y (s)"));
    screenshot("lab-sweep");
    EXPECT_THAT(exported("Table.csv"), HasSubstr("\n4,1.9869"));

    click(widgets::icon::flask);
    click("Check");
    click("Run");
    EXPECT_TRUE(appears("finer steps"));
    screenshot("lab-check");
}

TEST_F(LabWindow, LaysADroppedTableOverThePlotAndFitsIt) {
    open_scene();
    run_for(0.1);
    widgets::Input drop;
    drop.dropped = {"docs/data/spring.csv"};
    screen<sandbox::Sandbox>()->update(drop, 0);
    ASSERT_TRUE(appears("from cm to m"));
    screenshot("lab-data");
    click(widgets::icon::flask);
    for (const char* free : {"spring.stiffness", "spring.damping"}) click(free);
    screenshot("lab-fit-form");
    click("Run");
    ASSERT_TRUE(appears("residual (m)"));
    settle();
    screenshot("lab-fit");
    click("Use these values");
    // The data have 18.5 N/m for a quarter of this mass.
    EXPECT_NEAR((*workspace().scene().find("spring"))[scene::key::stiffness].number(), 74, 0.1);
}

}  // namespace
}  // namespace wobble::lab
