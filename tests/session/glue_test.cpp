#include <gtest/gtest.h>

#include <session/runs.hpp>

namespace wobble::session {
namespace {

const std::string face = R"(
[world]
walls = { bottom = -2 }

[[body]]
name = "face"
shape = "box"
material = "jelly"
firmness = 2
size = [2, 2]
spacing = 0.5
glue = 1

[[body]]
name = "eye"
shape = "box"
material = "jelly"
firmness = 10
size = [0.3, 0.3]
at = [0.4, 0.5]
glue = 1
)";

Vec2d eye_on_face(const Session& session) {
    return {measure(session, "eye.x") - measure(session, "face.x"),
            measure(session, "eye.y") - measure(session, "face.y")};
}

std::uint32_t stitches_in(const Session& session) { return session.frame().topology->links.count; }

TEST(Glue, AShapeKeepsItsPlaceThroughALanding) {
    Session session(scene_from(face));
    const Vec2d before = eye_on_face(session);
    advance(session, 300);
    EXPECT_NEAR(measure(session, "face.y"), -1, 0.1);
    EXPECT_LT(distance(eye_on_face(session), before), 0.05);
}

TEST(Glue, ItStartsWithNoStrain) {
    Session session(scene_from(face));
    advance(session, 10);
    EXPECT_LT(measure(session, "world.elastic"), 1e-6);
}

TEST(Glue, OnlyBodiesThatShareItAndOverlapAreStuck) {
    const auto with_bar = [](const std::string& keys) {
        return stitches_in(Session(scene_from(
            "[[body]]\nshape = 'box'\nsize = [2, 0.1]\nglue = 'a'\n[[body]]\nshape = 'box'\nsize = [0.1, 2]\n" +
            keys)));
    };
    EXPECT_GT(with_bar("glue = 'a'"), 0U);  // a cross, with no corner of either inside the other
    EXPECT_EQ(with_bar("glue = 'b'"), 0U);
    EXPECT_EQ(with_bar("glue = 'a'\nat = [3, 0]"), 0U);
}

TEST(Glue, ABodyThatIsPutBackSticksAgain) {
    const scene::Scene scene = scene_from(face);
    Session session(scene);
    const std::uint32_t whole = stitches_in(session);
    must(edit(session, scene::Erase{"eye"}));
    EXPECT_EQ(stitches_in(session), 0U);
    must(edit(session, scene::Insert{*scene.find("eye")}));
    EXPECT_EQ(stitches_in(session), whole);
}

TEST(Glue, PastedCopiesStickOnlyToEachOther) {
    const Result<std::vector<scene::Item>> copies = formats::paste_items(scene_from(face), face, {0.1, 0});
    ASSERT_EQ(copies->size(), 2U);
    EXPECT_EQ((*copies)[0][scene::key::glue], (*copies)[1][scene::key::glue]);
    EXPECT_NE((*copies)[0][scene::key::glue], scene::Value(1));
}

}  // namespace
}  // namespace wobble::session
