#include <gmock/gmock.h>

#include <platform/scratch.hpp>
#include <wobble/base/bundled.hpp>
#include <wobble/base/text.hpp>
#include <wobble/platform/process.hpp>

namespace wobble {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(ReadFile, RefusesWhatIsTooLongMissingOrAFolder) {
    const Scratch scratch;
    const std::string path = scratch.write("a", "12345");
    EXPECT_EQ(*read_file(path, 5), "12345");
    EXPECT_THAT(read_file(path, 4).error().message(), HasSubstr("limit"));
    EXPECT_THAT(read_file("/dev/zero", 1 << 20).error().message(), HasSubstr("limit"));
    EXPECT_THAT(read_file(scratch.path("b"), 5).error().message(), HasSubstr("/b: cannot read"));
    EXPECT_FALSE(read_file(scratch.folder(), 1 << 20));
}

TEST(AtomicFile, ChangesNothingUntilCommitted) {
    const Scratch scratch;
    const std::string path = scratch.write("a", "old");
    {
        Result<AtomicFile> dropped = AtomicFile::create(path);
        ASSERT_TRUE(dropped->write(std::string(1 << 20, 'x')));
        EXPECT_EQ(scratch.read("a"), "old");
    }
    EXPECT_THAT(scratch.names(), ElementsAre("a"));
    ASSERT_TRUE(write_file(path, "new"));
    EXPECT_EQ(scratch.read("a"), "new");
    EXPECT_THAT(scratch.names(), ElementsAre("a"));
}

TEST(AtomicFile, KeepsLinksAndPermissions) {
    const Scratch scratch;
    const auto private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(scratch.write("real", "old"), private_file);
    fs::create_symlink("real", scratch.path("link"));
    ASSERT_TRUE(write_file(scratch.path("link"), "new"));
    EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
    EXPECT_EQ(scratch.read("real"), "new");
    EXPECT_EQ(fs::status(scratch.path("real")).permissions(), private_file);
}

TEST(AtomicFile, ReportsAFullDiskAndAMissingFolder) {
    const Scratch scratch;
    EXPECT_THAT(write_file("/dev/full", "x").error().message(), HasSubstr("No space"));
    EXPECT_TRUE(fs::is_character_file("/dev/full"));
    EXPECT_THAT(write_file(scratch.path("no/a"), "x").error().message(), HasSubstr("no/a: cannot write"));
}

TEST(SameFile, SeesThroughLinksAndDots) {
    const Scratch scratch;
    const std::string path = scratch.write("a", "");
    fs::create_symlink("a", scratch.path("soft"));
    fs::create_hard_link(path, scratch.path("hard"));
    for (const char* name : {"./a", "soft", "hard"}) EXPECT_TRUE(same_file(path, scratch.path(name))) << name;
    EXPECT_TRUE(same_file(scratch.path("new"), scratch.path("./new")));
    EXPECT_FALSE(same_file(path, scratch.path("new")));
    EXPECT_FALSE(same_file("/dev/null", "/dev/null"));
}

TEST(AtomicFile, RemovesWhatAKilledWriterLeftButNotALiveOnes) {
    const Scratch scratch;
    ASSERT_TRUE(FileLock::acquire(scratch.path(".wobble-1-0.tmp")));
    const Result<FileLock> writer = FileLock::acquire(scratch.path(".wobble-2-0.tmp"));
    ASSERT_TRUE(write_file(scratch.path("a"), "new"));
    EXPECT_THAT(scratch.names(), ElementsAre(".wobble-2-0.tmp", "a"));
}

TEST(AtomicFile, GrowsInPlaceOnceCommitted) {
    const Scratch scratch;
    Result<AtomicFile> file = AtomicFile::create(scratch.write("a", "stale"));
    for (const char* part : {"one", "two"}) ASSERT_TRUE(file->write(part) && file->commit());
    const Result<SeekableFile> reader = SeekableFile::open(scratch.path("a"));
    EXPECT_EQ(reader->size(), 6U);
    EXPECT_EQ(*reader->read(2, 100), "etwo");
    EXPECT_EQ(*reader->read(50, 1), "");
}

TEST(FileLock, HasOneHolder) {
    const Scratch scratch;
    {
        const Result<FileLock> held = FileLock::acquire(scratch.path("lock"));
        ASSERT_TRUE(held);
        EXPECT_FALSE(FileLock::try_acquire(scratch.path("lock"))->has_value());
    }
    EXPECT_TRUE(FileLock::try_acquire(scratch.path("lock"))->has_value());
    EXPECT_THAT(FileLock::try_acquire(scratch.folder()).error().cause, HasSubstr("cannot lock"));
}

TEST(UserFolder, IgnoresARelativeSetting) {
    ::setenv("HOME", "/home/ada", 1);
    ::setenv("XDG_DATA_HOME", "/data", 1);
    ::setenv("XDG_STATE_HOME", "relative", 1);
    EXPECT_EQ(user_folder(UserFolder::data), "/data/wobble");
    EXPECT_EQ(user_folder(UserFolder::state), "/home/ada/.local/state/wobble");
}

TEST(ChildProcess, TakesItsArgumentsLiterally) {
    const Scratch scratch;
    Result<ChildProcess> child = ChildProcess::start({"cp", "/dev/stdin", scratch.path("$(a) ; b")});
    ASSERT_TRUE(child->write("fed"));
    ASSERT_TRUE(child->finish());
    EXPECT_EQ(scratch.read("$(a) ; b"), "fed");
    EXPECT_THAT(ChildProcess::start({"false"})->finish().error().cause, HasSubstr("status 1"));
    EXPECT_FALSE(ChildProcess::start({scratch.path("absent")}));
}

TEST(NearestName, FindsSlipsAndNothingElse) {
    const std::vector<std::string> names{"stiffness", "shape_stiffness", "mass", "at", "damping"};
    for (const char* slip : {"stifness", "STIFFNESS", "stiffnses", "stiff"})
        EXPECT_EQ(nearest_name(slip, names), "stiffness");
    EXPECT_EQ(nearest_name("msas", names), "mass");
    EXPECT_EQ(nearest_name("colour", names), "");
}

TEST(ParseNumber, TakesTheWholeTextOrNothing) {
    EXPECT_EQ(parse_number(" +1.5e3 "), 1500);
    for (const char* text : {"", "1,5", "2 m", "nan", "+-1"}) EXPECT_FALSE(parse_number(text)) << text;
}

TEST(Bundled, MatchesTheFilesByteForByte) {
    ASSERT_FALSE(bundled_files().empty());
    for (const BundledFile& file : bundled_files()) EXPECT_EQ(file.text, *read_file(std::string(file.path), 1 << 24));
}

}  // namespace
}  // namespace wobble
