#include <wobble/formats/svg.hpp>

#include <numbers>

#include <gmock/gmock.h>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::formats {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
constexpr double pi = std::numbers::pi;

std::string in_svg(const std::string& content) {
    return "<svg xmlns='http://www.w3.org/2000/svg'>" + content + "</svg>";
}

struct Imported : LoadedScene {
    explicit Imported(const std::string& text) {
        Result<LoadedScene> loaded = read_svg(text.starts_with("<?") ? text : in_svg(text), "a.svg");
        if (!loaded) throw std::runtime_error(loaded.error().message());
        LoadedScene::operator=(*std::move(loaded));
    }

    std::size_t count() const { return scene.all(scene::Kind::body).size(); }
    const scene::Item& body(std::size_t i = 0) const { return *scene.all(scene::Kind::body).at(i); }
    double area(std::size_t i = 0) const { return signed_area<double>(body(i)[scene::key::points].points()); }
    Aabbd box(std::size_t i = 0) const { return bounds<double>(body(i)[scene::key::points].points()); }
};

std::string error_of(const std::string& text) {
    const Result<LoadedScene> loaded = read_svg(text, "a.svg");
    return loaded ? "" : loaded.error().message();
}

std::string repeated(const std::string& text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

TEST(Svg, ReadsTheSampleDrawing) {
    const Imported drawing(*read_file("tests/samples/drawing.svg", 1 << 20));
    const std::vector<std::pair<std::string, std::string>> colors{
        {"sun", "#ffbb33"},  {"ring", "#5ab4ff"}, {"heart", "#f78ac8"}, {"star", "#ffbb33"},
        {"pill", "#008080"}, {"tile", "#a993ff"}, {"egg", "#ff6347"},   {"line", "#000000"}};
    ASSERT_EQ(drawing.count(), colors.size());
    for (std::size_t i = 0; i < colors.size(); ++i) {
        EXPECT_EQ(std::pair(drawing.body(i).name, drawing.body(i)[scene::key::color].text()), colors[i]);
        EXPECT_FALSE(drawing.body(i).has(scene::key::glue));
        EXPECT_GT(drawing.box(i).low.y, drawing.scene.single(scene::Kind::world)[scene::key::walls_bottom].number(1e9));
    }
    EXPECT_LT(distance(drawing.box().centre(), {1, 3}), 1e-3);
    EXPECT_EQ(drawing.body(3)[scene::key::points].list().size(), 10U);
    EXPECT_NEAR(drawing.area(5), 0.5, 1e-9);
    for (const char* warning : {"a.svg:12: a hole", "a.svg:13: <text>", "background", "gradient", "crosses itself"}) {
        EXPECT_THAT(drawing.warnings, Contains(HasSubstr(warning)));
    }
    EXPECT_EQ(*read_toml(write_toml(drawing.scene), ""), drawing.scene);
}

TEST(Svg, AnUnstatedFillIsBlackOnlyBesideColours) {
    const std::string plain = "<circle r='50'/>";
    EXPECT_FALSE(Imported(plain).body().has(scene::key::color));
    EXPECT_EQ(Imported(plain + "<circle cx='200' r='50' fill='red'/>").body()[scene::key::color].text(), "#000000");
}

TEST(Svg, AShapeWithNoIdTakesItsGroups) {
    const Imported drawing("<g id='eyes'><circle r='9'/><circle cx='30' r='9'/><circle id='nose' cx='60' r='9'/></g>");
    EXPECT_EQ(drawing.body(0).name, "eyes");
    EXPECT_EQ(drawing.body(1).name, "eyes2");
    EXPECT_EQ(drawing.body(2).name, "nose");
}

TEST(Svg, WallsStandClearOfTheDrawing) {
    const Imported drawing("<circle cx='900' r='50'/>");
    const scene::Item& world = drawing.scene.single(scene::Kind::world);
    EXPECT_LT(world[scene::key::walls_left].number(1e9), drawing.box().low.x - 0.5);
    EXPECT_GT(world[scene::key::walls_right].number(-1e9), drawing.box().high.x + 0.5);
}

TEST(Svg, CurvesAndArcsHaveTheirAreas) {
    const std::pair<const char*, double> areas[] = {
        {"<path d='M0 0Q100 200 200 0'/>", 4.0 / 3},
        {"<path d='M0 0q50 100 100 0t100 0v-100H0'/>", 2},
        {"<path d='M0 0C0 100 100 100 100 0'/>", 0.6},
        {"<path d='M0 0c0 100 100 100 100 0s100-100 100 0v200H0'/>", 4},
        {"<path d='M0 0H100A100 100 0 0 1 0 100'/>", pi / 4},
        {"<path d='M0 0H100A100 100 0 1 0 0 100'/>", 3 * pi / 4},
        {"<path d='M0 0H100A100 100 0 0 0 0 100'/>", 1 - pi / 4},
        {"<path d='M0 0a1 2 0 00200 0'/>", pi},
        {"<path d='M0 0a100 50 90 0 0 0 200'/>", pi / 4},
        {"<path d='M0 0h100a0 0 0 0 0 0 100a5 5 0 1 1 0 0H0'/>", 1},
        {"<rect width='200' height='100' ry='90'/>", 0.2 + pi * 0.45},
        {"<rect width='1in' height='72pt' transform='matrix(2 0 1 1 5 5)'/>", 2 * 0.96 * 0.96},
        {"<rect width='1000' height='1'/>", 0.1},
        {"<svg width='200' height='400' viewBox='-1 -1 2 2'><circle r='1'/></svg>", pi}};
    for (const auto& [shape, area] : areas) EXPECT_NEAR(Imported(shape).area(), area, 0.025 * area) << shape;
}

TEST(Svg, TransformsApplyFromTheInsideOut) {
    const Imported drawing(
        "<g transform='translate(100) rotate(90)'><rect width='100' height='50' transform='scale(2 1)'/></g>");
    EXPECT_EQ(drawing.box().low, (Vec2d{0.5, -2}));
    EXPECT_EQ(drawing.box().high, (Vec2d{1, 0}));
}

TEST(Svg, SplitsLobesAndFillsKeyholes) {
    const Imported bow_tie("<polygon points='0,0 200,100 200,0 0,100'/>");
    ASSERT_EQ(bow_tie.count(), 2U);
    EXPECT_EQ(bow_tie.area(0) + bow_tie.area(1), 1);
    const Imported keyhole("<path d='M0 0H300V300H0V100H100V200H200V100H0'/>");
    EXPECT_EQ(keyhole.count(), 1U);
    EXPECT_EQ(keyhole.area(), 9);
}

TEST(Svg, AnyScribbleGivesAValidScene) {
    Random random;
    for (int i = 0; i < 200; ++i) {
        std::string points = "0,0 0,9 9,0";
        for (int n = random.integer(2, 20) * 2; n > 0; --n)
            points += " " + std::to_string(random.integer(0, i % 2 ? 9 : 999));
        EXPECT_GT(Imported("<polygon points='" + points + "'/>").area(), 0) << points;
    }
}

TEST(Svg, OnlyShapesThatOverlapAreGlued) {
    const Imported drawing(
        "<rect width='100' height='100'/><rect x='100' width='100' height='100'/><circle id='world' cx='50' cy='50' "
        "r='9'/>");
    EXPECT_EQ(drawing.body(0)[scene::key::glue], drawing.body(2)[scene::key::glue]);
    EXPECT_TRUE(drawing.body(0).has(scene::key::glue));
    EXPECT_FALSE(drawing.body(1).has(scene::key::glue));
}

TEST(Svg, LeavesOutWhatIsHiddenOrElsewhere) {
    const Imported drawing(
        "<g style='display:none'><circle r='9'/></g><circle r='9' opacity='0'/><g fill='none'><circle r='9'/></g>"
        "<use href='tests/samples/drawing.svg#sun'/><image href='a.png'/><s:path xmlns:s='x' d='M0 0H100V100 oops "
        "H0'/>");
    EXPECT_EQ(drawing.count(), 1U);
    EXPECT_EQ(drawing.area(), 0.5);
    EXPECT_EQ(drawing.warnings.size(), 3U);
}

TEST(Svg, StylesCascadeAsInAViewer) {
    const auto color = [](const std::string& rules) {
        return Imported("<style>" + rules +
                        "</style><g class='g'><rect id='a' width='9' height='9' style='fill:red'/></g>")
            .body()[scene::key::color]
            .text();
    };
    EXPECT_EQ(color("#a{fill:blue}"), "#ff0000");
    EXPECT_EQ(color("rect{fill:blue !important}"), "#0000ff");
    EXPECT_EQ(color("@media print{rect{fill:blue!important}}"), "#ff0000");
    EXPECT_EQ(color("@media (prefers-color-scheme:dark){rect{fill:blue!important}}"), "#ff0000");
    EXPECT_EQ(color("@media screen{.g rect{fill:blue!important}}"), "#0000ff");
}

TEST(Svg, StrokesClipsAndMarkersHaveTheirAreas) {
    const std::string square = "<rect width='100' height='100' ";
    const std::pair<std::string, double> areas[] = {
        {"<line x2='200' stroke='red' stroke-width='50'/>", 1},
        {"<line x2='200' stroke='red' stroke-width='100' stroke-linecap='round'/>", 2 + pi / 4},
        {square + "stroke='red' stroke-width='100'/>", 4},
        {"<clipPath id='c'><circle r='100'/></clipPath>" + square + "clip-path='url(#c)'/>", pi / 4},
        {"<clipPath id='c' clipPathUnits='objectBoundingBox'><rect width='.5' height='1'/></clipPath>" + square +
             "clip-path='url(#c)'/>",
         0.5},
        {"<marker id='m' markerWidth='4' markerHeight='4'><rect width='4' height='2'/></marker><path d='M0 0H900' "
         "stroke-width='25' marker-end='url(#m)'/>",
         0.5},
        {"<svg width='200' height='400' viewBox='0 0 2 2' preserveAspectRatio='none'><rect width='1' "
         "height='1'/></svg>",
         2}};
    for (const auto& [shape, area] : areas) EXPECT_NEAR(Imported(shape).area(), area, 0.025 * area) << shape;
    const Imported turned(square + "transform='rotate(180)' transform-origin='100 0'/>");
    EXPECT_LT(distance(turned.box().centre(), {1.5, 0.5}), 1e-6);
}

TEST(Svg, SliversAreRigidAndSpecksOfEdgeAreClosedUp) {
    const Imported drawing("<path d='M0 0H100V60H99V61H100V100H0'/><rect x='110' width='1' height='100'/>");
    EXPECT_FALSE(drawing.body(0).has(scene::key::stiffness));
    EXPECT_LE(drawing.body(0)[scene::key::points].list().size(), 5U);
    EXPECT_NEAR(drawing.area(0), 1, 0.01);
    EXPECT_EQ(drawing.body(1)[scene::key::stiffness], scene::Value("rigid"));
}

TEST(Svg, RefusesWithTheCause) {
    EXPECT_THAT(error_of("<svg>\n<g></svg>"), HasSubstr("a.svg:2: not well-formed"));
    EXPECT_THAT(error_of("<html/>"), HasSubstr("not an SVG"));
    EXPECT_THAT(error_of(in_svg("<path d='M0 0L1e999 5'/><circle r='1e300'/>")), HasSubstr("no shapes"));
    EXPECT_THAT(error_of(in_svg("<g id='a'><use href='#a'/></g>")), HasSubstr("nesting"));
    EXPECT_THAT(error_of(in_svg(repeated("<g>", 50'000) + repeated("</g>", 50'000))), HasSubstr("nesting"));
    EXPECT_THAT(error_of(in_svg(repeated("<rect width='1' height='1'/>", 5001))), HasSubstr("5000 outlines"));
    EXPECT_THAT(error_of(in_svg("<path d='M0 0" + repeated("t1 1", 70'000) + "'/>")), HasSubstr("points"));
    std::string doubling = "<g id='0'/>";
    for (int i = 1; i < 40; ++i) {
        doubling +=
            "<g id='" + std::to_string(i) + "'>" + repeated("<use href='#" + std::to_string(i - 1) + "'/>", 2) + "</g>";
    }
    EXPECT_THAT(error_of(in_svg(doubling)), HasSubstr("100000 elements"));
    EXPECT_THAT(error_of(in_svg("<style>" + repeated("a,b{}", 10'001) + "</style>")), HasSubstr("20000 style rules"));
    EXPECT_THAT(error_of(in_svg("<path d='" + repeated("M1 1", 1'000'001) + "'/>")), HasSubstr("points"));
}

}  // namespace
}  // namespace wobble::formats
