#include <wobble/formats/xspringies.hpp>

#include <gmock/gmock.h>

#include <wobble/platform/files.hpp>
#include <wobble/session/session.hpp>

namespace wobble::formats {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

LoadedScene imported(const std::string& text) {
    Result<LoadedScene> loaded = read_xspringies(text, "a.xsp");
    if (!loaded) throw std::runtime_error(loaded.error().message());
    return *std::move(loaded);
}

std::string sample() { return *read_file("tests/samples/orbit.xsp", 1 << 20); }

TEST(XSpringies, ConvertsUnits) {
    const scene::Scene scene = imported(sample()).scene;
    const scene::Item &spring = *scene.find("s1"), &mass = *scene.find("m4");
    EXPECT_EQ(spring[scene::key::stiffness].number(), 30);
    EXPECT_EQ(spring[scene::key::damping].number(), 7);
    EXPECT_EQ(spring[scene::key::length].number(), 0.4);
    EXPECT_EQ(mass[scene::key::at].vector(), (Vec2d{1, 0.5}));
    EXPECT_EQ(mass[scene::key::mass].number(), 0.5);
    EXPECT_EQ(mass[scene::key::radius].number(), 0.04);
    EXPECT_TRUE(mass[scene::key::pinned].flag());
    EXPECT_EQ(*read_toml(write_toml(scene), ""), scene);

    const scene::Scene sideways =
        imported("#1.0\nfrce 0 1 10 90\nvisc 0.01\nmass 1 700 5 0 0 0 1\nmass 2 5 -9e5 0 0 1 1").scene;
    const scene::Item& world = sideways.single(scene::Kind::world);
    EXPECT_EQ(world[scene::key::gravity].vector(), (Vec2d{10, 0}));
    EXPECT_EQ(world[scene::key::drag].number(), 0.1);
    EXPECT_EQ(world[scene::key::walls_right].number(), 7.03);
    EXPECT_EQ((*sideways.find("m2"))[scene::key::collides], scene::Value(false));
}

// v^2 / r = G / r^2 at 100 pixels, so the orbit is a circle of 1 m at one radian a second.
TEST(XSpringies, OrbitsOrbit) {
    session::Session session(imported(sample()).scene);
    for (int frame = 0; frame < 400; ++frame) ASSERT_TRUE(session.step());
    const Vec2d expected{3 + std::cos(session.time()), 3 + std::sin(session.time())};
    EXPECT_LT(distance(session.frame().positions[1].as<double>(), expected), 0.005);
}

TEST(XSpringies, ReadsAFileHoweverItWasSaved) {
    for (const std::string line_end : {"\r\n", "\r", " \n\n"}) {
        std::string text = "\xEF\xBB\xBF";
        for (const char c : sample())
            text += c == '\n' ? line_end : c == ' ' ? " \t" : std::string(1, static_cast<char>(std::toupper(c)));
        EXPECT_EQ(imported(text).scene, imported(sample()).scene);
    }
}

TEST(XSpringies, NamesWhatItLeavesOut) {
    EXPECT_THAT(imported("#1.0\nfrce 1 1 5 2\nfrce 3 1 9 1\nstck 5\nmass 1 9 9 0 0 1 1\nspng 1 1 2 1 1 1\n").warnings,
                ElementsAre(HasSubstr("a.xsp:2: the pull on the centre of mass"), HasSubstr("walls"),
                            HasSubstr("stickiness"), HasSubstr("spring 1")));
}

TEST(XSpringies, RefusesWithTheLine) {
    const auto error = [](const std::string& text) { return read_xspringies(text, "a.xsp").error().message(); };
    EXPECT_THAT(error("mass 1"), HasSubstr("a.xsp:1: not an XSpringies file"));
    EXPECT_THAT(error("#1.0\n"), HasSubstr("no masses"));
    EXPECT_THAT(error("#1.0\n\nmass 1 2 3"), HasSubstr("a.xsp:3: 'mass' needs 7 numbers"));
    EXPECT_THAT(error("#1.0\nvisc 0,5"), HasSubstr("decimal point"));
    EXPECT_THAT(error("#1.0\nvisc inf"), HasSubstr("not a number"));
    EXPECT_THAT(error(sample() + "mass 2 0 0 0 0 1 1"), HasSubstr("already on line 11"));
    EXPECT_THAT(error("#1.0" + std::string(300'000, '\n')), HasSubstr("limit"));
}

}  // namespace
}  // namespace wobble::formats
