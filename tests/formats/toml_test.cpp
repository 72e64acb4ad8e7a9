#include <gmock/gmock.h>

#include <scene/scenes.hpp>
#include <wobble/formats/toml/reader.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/edits.hpp>
#include <wobble/scene/paths.hpp>

namespace wobble::formats {
namespace {

using scene::Item;
using scene::Kind;
using scene::Scene;
using testing::HasSubstr;

std::string sample() { return *read_file("tests/samples/scene-1.toml", 1 << 20); }

std::string saved_after(const std::string& text, std::initializer_list<const char*> assignments) {
    Scene scene = scene_from(text);
    for (const char* assignment : assignments) EXPECT_TRUE(assign(scene, assignment)) << assignment;
    return patched_toml(scene);
}

std::string saved_after(const std::string& text, const scene::SceneEdit& edit) {
    return patched_toml(apply_edit(scene_from(text), edit)->scene);
}

TEST(Toml, WritesWhatItReads) {
    Scene scene = scene_from(sample());
    EXPECT_EQ(patched_toml(scene), sample());
    scene.put(Item(scene.single(Kind::scene)).set(scene::key::about, "\"Zoë\"\t\\ \x01\n# [x]"));
    scene.put(Item{Kind::material, "odd \"name\""}.set(scene::key::friction, 0.1 + 0.2));
    scene.put(Item{Kind::body, "body1"}
                  .set(scene::key::shape, "mesh")
                  .set(scene::key::points, std::vector<Vec2d>(60, {1e-7, -0.0})));
    EXPECT_EQ(scene_from(write_toml(scene)), scene);
    EXPECT_EQ(scene_from(patched_toml(scene)), scene);
}

TEST(Toml, ReadsAFileAsPeopleSaveIt) {
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : sample()) windows += c == '\n' ? "\r\n" : std::string(1, c);
    windows.replace(windows.find("\"blob\""), 6, "'BLOB'");
    EXPECT_EQ(scene_from(windows), scene_from(sample()));
}

TEST(Toml, LoadsEveryBundledSceneByItsName) {
    std::set<std::string> names;
    for (const BundledScene& bundled : bundled_scenes()) {
        EXPECT_TRUE(names.insert(bundled.name).second) << bundled.name;
        const Result<LoadedScene> loaded = load_scene(bundled.name);
        ASSERT_TRUE(loaded) << loaded.error().message();
        EXPECT_TRUE(loaded->scene.bundled);
    }
    EXPECT_THAT(load_scene("playgrund").error().cause, HasSubstr("did you mean 'playground'"));
}

TEST(Save, ChangesOnlyTheValuesThatChanged) {
    EXPECT_EQ(
        saved_after("# top\n[[body]]  # é\nshape='Point'\nname = \"é\"\nmass   =   1.50  # kg\nat=[ 1.0,\n  2 ] # m\n",
                    {"é.mass=2"}),
        "# top\n[[body]]  # é\nshape='Point'\nname = \"é\"\nmass   =   2  # kg\nat=[ 1.0,\n  2 ] # m\n");
    EXPECT_EQ(saved_after("body = [{ name = 'éé', shape = 'box', mass = 1e0 }]", {"éé.mass=3"}),
              "body = [{ name = 'éé', shape = 'box', mass = 3 }]");
    EXPECT_EQ(saved_after("\xEF\xBB\xBFname = 'a' # b\r\n[world]\r\ndrag = 1", {"scene.name=c", "world.rate=30"}),
              "\xEF\xBB\xBFname = \"c\" # b\r\n[world]\r\ndrag = 1\r\nrate = 30\r\n");
}

TEST(Save, AddsAndRemovesKeysInTheFilesOwnStyle) {
    const auto walls = {"world.walls.left=-1", "world.walls.top=none"};
    EXPECT_EQ(saved_after("[world]\nwalls = {bottom=0.0, top=5} # w\n", walls),
              "[world]\nwalls = { bottom = 0.0, left = -1 } # w\n");
    EXPECT_EQ(saved_after("[world]\nwalls.top = 5\nwalls.bottom = 0\n\n# next\n", walls),
              "[world]\nwalls.bottom = 0\nwalls.left = -1\n\n# next\n");
    EXPECT_EQ(saved_after("[world]\ndrag = 1\n[world.walls]\ntop = 5\n", walls),
              "[world]\ndrag = 1\n[world.walls]\nleft = -1\n");
    EXPECT_EQ(saved_after("[world] # w\n", {"world.walls.left=-1"}), "[world] # w\nwalls = { left = -1 }\n");
    EXPECT_EQ(saved_after("# c\n[world.walls]\ntop = 5 # t\n", {"world.drag=1"}),
              "# c\n[world.walls]\ntop = 5 # t\n\n[world]\ndrag = 1\n");
    EXPECT_EQ(saved_after("# c\nworld.rate = 5\n[view]\n", {"world.drag=1"}),
              "# c\nworld.rate = 5\nworld.drag = 1\n[view]\n");
    EXPECT_EQ(saved_after("# c\n", {"world.drag=1"}), "# c\n\n[world]\ndrag = 1\n");
}

TEST(Save, AddsRemovesAndRenamesItems) {
    const std::string first = "# one\n[[body]]\nshape = 'box'\n", second = "\n# two\n[[body]]\nshape = 'blob'\n";
    const Item ball = Item{Kind::body, "ball"}.set(scene::key::shape, "point");
    const std::string ball_text = "[[body]]\nname = \"ball\"\nshape = \"point\"\n";
    EXPECT_EQ(saved_after(first + second, scene::Insert{ball}), first + second + "\n" + ball_text);
    EXPECT_EQ(saved_after(first + second, scene::Insert{ball, 2}), first + "\n" + ball_text + second);
    EXPECT_EQ(saved_after(first + second, scene::Erase{"body1"}), "# one\n" + second);
    EXPECT_EQ(saved_after(first + second, scene::Edit{"body2", scene::key::name, "b"}),
              first + second + "name = \"b\"\n");
    // The blob's automatic name would change, so it is written for the sake of the view.
    EXPECT_EQ(saved_after("view.follow = 'body2'\n" + first + second, scene::Erase{"body1"}),
              "view.follow = 'body2'\n# one\n" + second + "name = \"body2\"\n");
}

TEST(Save, EditsAnInlineListInPlace) {
    const std::string list = "body = [\n  { shape = 'box' }, # first\n  { shape = 'blob' }\n]\n";
    EXPECT_EQ(saved_after(list, scene::Erase{"body2"}), "body = [\n  { shape = 'box' }, # first\n]\n");
    EXPECT_EQ(
        saved_after(list, scene::Insert{Item{Kind::body, "p"}.set(scene::key::shape, "point")}),
        "body = [\n  { shape = 'box' }, # first\n  { shape = 'blob' },\n  { name = \"p\", shape = \"point\" }\n]\n");
}

TEST(Save, AddsToAnEmptyFile) {
    // A view of nothing, whose next byte would be taken for a table's if it were read.
    std::vector<Layout> layouts;
    ASSERT_TRUE(parse_items(std::string_view("{").substr(0, 0), &layouts));
    EXPECT_EQ(layouts.at(0).parts.at(0).form, Layout::Form::header);
    EXPECT_THAT(saved_after("", scene::Edit{"world", scene::key::drag, 1}), HasSubstr("[world]\ndrag = 1\n"));
}

TEST(Save, KeepsTheCommentsOfAFileThatCannotBePatched) {
    const std::string saved =
        saved_after("body = [] # none yet", scene::Insert{Item{Kind::body, "p"}.set(scene::key::shape, "point")});
    EXPECT_THAT(saved, HasSubstr("# none yet\n"));
    EXPECT_EQ(scene_from(saved).all(Kind::body).size(), 1U);
}

TEST(Clipboard, CarriesJointsAndMaterialsUnderFreshNames) {
    Scene scene = scene_from(oscillator + "material = 'soft'\n[material.soft]\ndamping = 2\n");
    const std::string both = copy_items(scene, std::vector<std::string>{"hook", "bob"});
    EXPECT_THAT(copy_items(scene, std::vector<std::string>{"bob", "spring"}), Not(HasSubstr("joint")));

    const Result<std::vector<Item>> pasted = paste_items(scene, both, {2, 0});
    for (const Item& item : *pasted) scene.put(item);
    ASSERT_TRUE(check_references(scene));
    EXPECT_EQ((*scene.find("spring1"))[scene::key::ends].texts(), (std::vector<std::string>{"hook1", "bob1"}));
    EXPECT_EQ(value_at(scene, "bob1.at")->vector(), (Vec2d{2, -1.2}));
    EXPECT_EQ(scene.all(Kind::material).size(), 1U);

    const Result<Scene> other = scene::Draft{*paste_items({}, both, {})}.complete();
    ASSERT_TRUE(other);
    EXPECT_EQ(value_at(*other, "spring.damping")->number(), 2);
    for (const char* text : {"", "some prose", "[[body]]\nshape = 'egg'"})
        EXPECT_FALSE(paste_items(scene, text, {})) << text;
}

}  // namespace
}  // namespace wobble::formats
