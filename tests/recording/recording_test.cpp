#include <gmock/gmock.h>

#include <platform/scratch.hpp>
#include <recording/rewriting.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/recording/codec.hpp>
#include <wobble/recording/playback.hpp>
#include <wobble/recording/recorder.hpp>
#include <wobble/recording/resimulate.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/quantities.hpp>

namespace wobble::recording {
namespace {

using testing::HasSubstr;

constexpr const char* tumble = R"(
name = "Sample"
[world]
walls = { bottom = 0 }
[[body]]
name = "blob"
shape = "blob"
at = [0, 1.5]
velocity = [1, 0]
color = "teal"
[[body]]
name = "bob"
shape = "point"
at = [2, 2]
[[body]]
name = "hook"
shape = "point"
at = [2, 3]
pinned = true
[[joint]]
name = "spring"
ends = ["hook", "bob"]
stiffness = 40
over = [[2.5, 3]]
[[solid]]
shape = "box"
size = [1, 0.2]
spin = 30
[[body]]
name = "shelf"
shape = "box"
size = [1, 0.2]
at = [6, 1]
young = 1e6
spacing = 0.1
[[body]]
name = "wheel"
shape = "disc"
at = [9, 1]
[[joint]]
kind = "hinge"
ends = ["world", "wheel"]
motor = { speed = 90 }
[[fluid]]
at = [6, 0.5]
size = [3, 1]
[[sensor]]
name = "gate"
at = [6, 1]
[[force]]
on = ["wheel"]
law = ["wind * t", "0"]
[constants]
wind = 1
[[event]]
every = 2
set = "constants.wind"
value = 3
[[event]]
time = 1
add = { name = "late", shape = "triangle", at = [-2, 1] }
)";

class RecordingTest : public testing::Test {
protected:
    // Three seconds, with an edit, a drag and a cut. Frames before `first` are not written.
    void record(std::int64_t first = 0, const std::function<void(scene::Frame&)>& tamper = {}) {
        const auto recorder = *Recorder::create(path, scene);
        Rerun run(scene, commands);

        for (std::int64_t i = 0; i <= 180; ++i) {
            ASSERT_TRUE(run.reach(i, progress).finish());
            if (i < first) continue;
            frames.push_back(run.session().frame());
            if (tamper) tamper(frames.back());
            ASSERT_TRUE(recorder->write(frames.back(), commands));
        }
        ASSERT_TRUE(recorder->finish());
    }

    void expect_frames(Recording& recording) {
        for (std::size_t i = recording.size(); i-- > 0;) {
            const scene::Frame frame = **recording.frame(i);
            ASSERT_TRUE(same_motion(frame, frames[i])) << i;
            ASSERT_EQ(scene::state_hash(frame), scene::state_hash(frames[i])) << i;
            ASSERT_EQ(encode_topology(*frame.topology), encode_topology(*frames[i].topology)) << i;
            ASSERT_EQ(encode_labels(*frame.labels), encode_labels(*frames[i].labels)) << i;
        }
    }

    Progress progress;
    Scratch scratch;
    std::string path = scratch.folder() + "/run.wobble";
    scene::Scene scene = *formats::read_toml(tumble, "tumble.toml");
    std::vector<scene::TimedCommand> commands{{20, std::make_shared<const scene::Change>(*apply_edit(
                                                       scene, scene::Edit{"spring", scene::key::stiffness, 90}))},
                                              {40, scene::Grab{physics::PointId{3}, {0.1, 2.5}}},
                                              {70, scene::Release{}},
                                              {100, scene::Cut{session::Session(scene).labels().joint("spring")->id}}};
    std::vector<scene::Frame> frames;
};

TEST_F(RecordingTest, GivesBackTheSceneTheCommandsAndEveryFrame) {
    record();
    Recording recording = *Recording::open(path);
    EXPECT_EQ(recording.warning(), "");
    EXPECT_TRUE(recording.scene() == scene);
    const auto written = [](const scene::TimedCommand& each) { return std::pair(each.frame, encode(each.command)); };
    EXPECT_TRUE(std::ranges::equal(recording.commands(), commands, {}, written, written));
    ASSERT_EQ(recording.size(), 181U);
    expect_frames(recording);
    for (const std::size_t index : {0, 29, 30, 31, 180})
        for (const double off : {-0.008, 0.0, 0.008}) EXPECT_EQ(*recording.index_at(index / 60.0 + off), index);
    EXPECT_FALSE(verify(recording, {false}, progress).finish()->has_value());
}

TEST_F(RecordingTest, KeepsEveryQuantity) {
    record();
    Recording recording = *Recording::open(path);
    for (const scene::Quantity& quantity : scene::quantities())
        EXPECT_THAT(quantity.evaluate(**recording.frame(65), 0),
                    testing::NanSensitiveDoubleEq(quantity.evaluate(frames[65], 0)))
            << quantity.what;
    Result<scene::Probe> tuned = scene::Probe::parse(recording.scene(), "2 * wind");
    EXPECT_EQ((*tuned)(**recording.frame(65)), 2);
    EXPECT_EQ((*tuned)(**recording.frame(165)), 6);
}

TEST_F(RecordingTest, MayBeginInMidRun) {
    record(50);
    Recording recording = *Recording::open(path);
    EXPECT_EQ(recording.start_time(), frames.front().time);
    expect_frames(recording);
    EXPECT_FALSE(verify(recording, {}, progress).finish()->has_value());
}

TEST_F(RecordingTest, VerifyNamesTheFirstFrameThatDiffersAndCorrectionsMendIt) {
    record(0, [](scene::Frame& frame) { frame.positions[0].y += frame.frame >= 33 ? 0.01F : 0; });
    Recording recording = *Recording::open(path);
    const Difference difference = verify(recording, {}, progress).finish()->value();
    EXPECT_EQ(difference.frame, 33);
    EXPECT_THAT(difference.what, HasSubstr("blob is 0.01 m"));

    Rerun rerun(scene, commands);
    ASSERT_TRUE(rerun.reach(32, progress).finish());
    EXPECT_TRUE(corrections(rerun.session().frame(), frames[32]).empty());
    ASSERT_TRUE(rerun.step());
    for (const scene::Command& command : corrections(rerun.session().frame(), frames[33]))
        ASSERT_TRUE(rerun.session().apply(command));
    // A rigid body is fitted to its points, which were rounded.
    const std::vector<Vec2f> mended = rerun.session().frame().positions;
    for (std::size_t i = 0; i < mended.size(); ++i) EXPECT_LT(distance(mended[i], frames[33].positions[i]), 2e-6) << i;
}

TEST_F(RecordingTest, ACutOffOrDamagedFileGivesItsWholePart) {
    record();
    const std::string whole = scratch.read("run.wobble");
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        const auto place = static_cast<std::size_t>(random.integer(0, static_cast<int>(whole.size()) - 1));
        std::string bytes = trial % 2 ? whole.substr(0, place) : whole;
        if (trial % 2 == 0) bytes[place] ^= static_cast<char>(1 << trial / 2 % 8);
        scratch.write("run.wobble", bytes);
        Result<Recording> recording = Recording::open(path);
        if (!recording) {
            EXPECT_LT(place, whole.size() / 5) << recording.error().cause;
            continue;
        }
        EXPECT_THAT(recording->warning(), testing::ContainsRegex("cut off|damaged"));
        EXPECT_GT(recording->size() + 60, 181 * place / whole.size());
        expect_frames(*recording);
    }
}

TEST_F(RecordingTest, ACommandFromALaterVersionCostsNoFrames) {
    record();
    replace_in_chunks(path, ChunkKind::commands, "release", "conjure");
    Recording recording = *Recording::open(path);
    EXPECT_EQ(recording.warning(), "");
    ASSERT_EQ(recording.size(), 181U);
    expect_frames(recording);
    EXPECT_TRUE(recording.scene() == scene);
    EXPECT_THAT(verify(recording, {}, progress).finish().error().cause, HasSubstr("cannot read one of its commands"));
}

TEST_F(RecordingTest, ASceneThatCannotBeReadCostsNoFrames) {
    ASSERT_TRUE(scene::set(scene, "world.rate", 144));
    record();
    replace_in_chunks(path, ChunkKind::scene, "spin", "glow");
    Recording recording = *Recording::open(path);
    ASSERT_EQ(recording.size(), 181U);
    expect_frames(recording);
    EXPECT_EQ(recording.scene().rate(), 144);
    EXPECT_TRUE(recording.commands().empty());
    EXPECT_THAT(verify(recording, {}, progress).finish().error().cause, HasSubstr("unknown solid key 'glow'"));
}

TEST_F(RecordingTest, ASavedRunReplacesAFileOnlyOnceItIsWhole) {
    record();
    scratch.write("run.wobble", "old");
    for (Task<Status> cancelled = save_run(path, scene, commands, 180, progress); progress < 0.9;)
        ASSERT_TRUE(cancelled.advance());
    EXPECT_EQ(scratch.read("run.wobble"), "old");
    EXPECT_THAT(scratch.names(), testing::ElementsAre("run.wobble"));

    ASSERT_TRUE(save_run(path, scene, commands, 180, progress).finish());
    Recording recording = *Recording::open(path);
    EXPECT_EQ(recording.warning(), "");
    ASSERT_EQ(recording.size(), 181U);
    expect_frames(recording);
    EXPECT_FALSE(verify(recording, {}, progress).finish()->has_value());
}

TEST_F(RecordingTest, PlaysWithTheEditsThatLedToEachFrame) {
    record();
    Playback playback = *Playback::open(path);
    for (const double time : {1.0, 0.1, 20 / 60.0, 21 / 60.0, 3.0, 0.0}) {
        playback.seek(time);
        EXPECT_EQ((*playback.scene().find("spring"))[key::stiffness] == scene::Value(90), time > 0.34) << time;
    }
}

TEST_F(RecordingTest, ReachesTheFileWhenFlushedForAPause) {
    const auto recorder = *Recorder::create(path, scene);
    ASSERT_TRUE(recorder->write(session::Session(scene).frame()));
    ASSERT_TRUE(recorder->flush());
    EXPECT_EQ(Recording::open(path)->size(), 1U);
}

TEST_F(RecordingTest, RefusesOtherFilesAndNewerFormats) {
    record();
    std::string bytes = scratch.read("run.wobble");
    bytes[8] = 9;
    scratch.write("run.wobble", bytes);
    EXPECT_THAT(Recording::open(path).error().cause, HasSubstr("newer Wobble"));
    scratch.write("run.wobble", tumble);
    EXPECT_THAT(Recording::open(path).error().cause, HasSubstr("not a Wobble recording"));
}

TEST_F(RecordingTest, RefusesATopologyThatPointsOutsideItself) {
    physics::Topology topology = *session::Session(scene).frame().topology;
    const std::string sound = encode_topology(topology);
    EXPECT_TRUE(decode_topology(sound));
    for (std::size_t size = 0; size < sound.size(); size += 4) EXPECT_FALSE(decode_topology(sound.substr(0, size)));
    topology.joints.back().ends[1] = 1000;
    EXPECT_FALSE(decode_topology(encode_topology(topology)));
}

TEST(Tables, UnpackAsTheyWerePacked) {
    Random random(2);
    for (const std::size_t width : {1, 3, 8, 100}) {
        Words words(width * 17);
        for (Word& word : words) word = static_cast<Word>(random.uniform() * 4294967296.0);
        std::string bytes;
        pack_table(words, width, bytes);
        EXPECT_EQ(unpack_table(bytes, width), words);
    }
}

TEST(Recorder, SparesAnOldFileUntilItHasAFrame) {
    const Scratch scratch;
    const std::string path = scratch.write("a.wobble", "old");
    ASSERT_TRUE(Recorder::create(path, {}));
    EXPECT_EQ(scratch.read("a.wobble"), "old");
    EXPECT_THAT(scratch.names(), testing::ElementsAre("a.wobble"));
}

// Every later version must read this file, whatever its solver would now make of the scene.
TEST(StoredRecording, OfFormat1StillPlays) {
    Recording recording = *Recording::open("tests/samples/recording-1.wobble");
    EXPECT_EQ(recording.warning(), "");
    EXPECT_EQ(recording.scene().title(), "Sample");
    EXPECT_EQ(recording.commands().size(), 4U);
    ASSERT_EQ(recording.size(), 181U);
    const auto value = [&](const char* quantity, std::size_t index) {
        const scene::SharedFrame frame = *recording.frame(index);
        return (*scene::Probe::parse(*frame->labels, quantity))(*frame);
    };
    EXPECT_NEAR(value("blob.y", 12), 1.5 - 9.81 * 0.2 * 0.2 / 2, 1e-5);
    EXPECT_NEAR(value("blob.vx", 12), 1, 1e-5);
    EXPECT_NEAR(value("blob.ay", 12), -9.81, 1e-2);
    EXPECT_NEAR(value("spring.force", 30), 90 * (value("spring.length", 30) - value("spring.length", 0)), 1e-3);
    EXPECT_NEAR(value("late.y", 66), 1 - 9.81 * 0.1 * 0.1 / 2, 1e-5);
    EXPECT_NEAR(value("world.drift", 12), 0, 1e-2);
    EXPECT_EQ((*recording.frame(0))->labels->body("blob")->color, 0x3fc1b0U);
    EXPECT_EQ((*recording.frame(50))->hand.point, physics::PointId{3});
    EXPECT_EQ((*recording.frame(120))->topology->links.count, 0U);
}

// A spinning plate, two blobs that start inside each other, a wheel on a motor in a sensor, and an elastic plate.
TEST(StoredRecording, OfFormat2StillPlays) {
    Recording recording = *Recording::open("tests/samples/recording-2.wobble");
    EXPECT_EQ(recording.warning(), "");
    ASSERT_EQ(recording.size(), 7U);
    const scene::SharedFrame frame = *recording.frame(6);
    const auto value = [&](const char* quantity) { return (*scene::Probe::parse(*frame->labels, quantity))(*frame); };
    EXPECT_NEAR(value("plate.angle"), 18, 1e-4);
    EXPECT_NEAR(value("plate.kinetic"), (4 * 4 + 3 * 3) / 12.0 * std::pow(std::numbers::pi, 2), 1e-3);
    EXPECT_EQ(value("world.approximate"), 2);
    EXPECT_NEAR(value("motor.angle"), 9, 1e-3);
    EXPECT_EQ(value("gate.inside"), 1);
    EXPECT_LT(value("slab.stress"), 1);
}

}  // namespace
}  // namespace wobble::recording
