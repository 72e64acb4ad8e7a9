#include <wobble/formats/toml/scan.hpp>

#include <gmock/gmock.h>

#include <wobble/formats/scene_file.hpp>

namespace wobble::formats {
namespace {

using ::testing::HasSubstr;

std::string list_of(const std::string& entry, int count) {
    std::string text = "[";
    while (count-- > 0) text += entry + ", # a comment, ]\n";
    return text + "]\n";
}

// A line for each number up to `count`, which stands between the two texts.
std::string numbered(const std::string& before, const std::string& after, int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += before + std::to_string(i) + after + "\n";
    return text;
}

const std::string padding = "\n#" + std::string(300'000, ' ');  // only a long text is scanned for its size

std::string cause_of(const Status& status) { return status ? "" : status.error().cause; }

TEST(Scan, RefusesAsTheFullCheckDoes) {
    const std::string point = "[[body]]\nshape = 'point'\n";
    for (const std::string& text : {
             point + "repeat = { count = [2000, 1000] }\n" + point,
             point + "repeat.count = [2000, 1001]",
             point + "[ body . \"repeat\" ]\n'count' = [2000, 1001]",
             std::string("\xEF\xBB\xBF") +
                 "body = [{ shape = 'Blob', repeat = { count = [1000, 125] } }, { shape = 'box' }]",
             std::string("[[event]]\ntime = 1\nadd = { shape = 'sheet', grid = [2000, 2000] }"),
             std::string("[[body]]\r\nshape = 'box'\r\nsize = [3, 3]\r\nspacing = 0.01\r\n"),
             std::string("[[body]]\nshape = 'polygon'\npoints = [[0, 0], [9, 0], [0, 9]]\nspacing = 0.01"),
             std::string("[[body]]\nshape = 'blob'\nsegments = 2001"),
             "[[solid]]\nshape = 'polygon'\npoints = " + list_of("[1, 2]", 2001),
             "[[body]]\nshape = 'mesh'\npoints = [[0, 0]]\noutline = " + list_of("0", 2001),
             "[[body]]\nshape = 'mesh'\nrepeat.count = [1000, 1000]\npoints = [[0, 0], [1, 1]]\njoints = " +
                 list_of("[0, 1]", 9),
             "[tiles]\nrows = " + list_of("'" + std::string(1000, '#') + "'", 1001),
             "[world]\n" + numbered("k", " = 1", 201),
             point + numbered("drive.k", " = 1", 201),
         }) {
        const Result<scene::Scene> read = read_toml(text, "");
        ASSERT_FALSE(read) << text.substr(0, 80);
        EXPECT_THAT(read.error().cause, HasSubstr("past the limit"));
        EXPECT_EQ(cause_of(scan_limits(text + padding)), read.error().cause) << text.substr(0, 80);
    }
}

TEST(Scan, PassesSoundScenes) {
    for (const BundledScene& bundled : bundled_scenes())
        EXPECT_EQ(cause_of(scan_limits(std::string(bundled.text) + padding)), "");
    for (const std::string& text : {
             std::string("[[body]]\nshape = 'point'\nrepeat.count = [2000, 1000]"),
             std::string("[[body]]\nshape = 'blob'\nsegments = 0x3\nrepeat.count = [600, 1000]"),
             std::string("[[body]]\nshape = 'blob'\n\"\\u0073egments\" = 3\nrepeat.count = [600, 1000]"),
             std::string("about = '''\n[[body]]\nshape = 'sheet'\ngrid = [9000, 9000]'''"),
             "[[body]]\nshape = 'mesh'\npoints = " + list_of("[1, 2]", 2001),
             "[tiles]\nrows = " + list_of("'" + std::string(1000, '#') + "'", 1000),
             "[[body]]\nshape = 'rope'\nsegments = 3000\ndrive.points = " + list_of("1", 2500),
             std::string("[[solid]]\nshape = 'circle'\n[[body]]\nshape = 'point'\nrepeat.count = [1000, "
                         "1000]\n[material.count]"),
             numbered("material.m", ".friction = 1", 300),
             "[material]\n" + numbered("m", ".friction = 1", 300) + numbered("n", " = { friction = 1 }", 300),
             numbered("[[body]]\nshape = 'point'\nname = 'b", "'", 300),
         }) {
        EXPECT_TRUE(read_toml(text, "")) << text.substr(0, 80);
        EXPECT_EQ(cause_of(scan_limits(text + padding)), "") << text.substr(0, 80);
    }
}

TEST(Scan, ComesBeforeParsingALongText) {
    const std::string text = "#" + std::string(300'000, ' ') + "\n[[body]]\nshape = 'sheet'\ngrid = [2000, 2000]\n?";
    EXPECT_THAT(read_toml(text, "s.toml").error().message(), HasSubstr("s.toml:2: a body of 4000000 points"));
}

}  // namespace
}  // namespace wobble::formats
