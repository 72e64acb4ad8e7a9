#include <gif_lib.h>
#include <gmock/gmock.h>

#include <platform/scratch.hpp>
#include <wobble/lab/findings.hpp>
#include <wobble/paint/video.hpp>
#include <wobble/view/plot/ticks.hpp>

namespace wobble::lab {
namespace {

using namespace view;

using testing::Contains;
using testing::ElementsAre;

constexpr Rect page{{0, 0}, {800, 400}};

std::vector<std::string> labels(Extent extent, float most) {
    std::vector<std::string> texts;
    for (const Tick& tick : ticks(extent, most)) texts.push_back(tick.label);
    return texts;
}

std::vector<std::string> texts_of(const DrawList& list) {
    std::vector<std::string> texts;
    for (const DrawList::Text& text : list.texts()) texts.push_back(text.string);
    return texts;
}

std::vector<Vec2f> points_in(const DrawList& list, Color color) {
    std::vector<Vec2f> points;
    for (const DrawList::Item& item : list.items())
        if (item.kind == DrawList::Kind::polyline && item.stroke == color)
            std::ranges::copy(list.points(item), std::back_inserter(points));
    return points;
}

TEST(Ticks, AreRoundAndTellEachOtherApart) {
    EXPECT_THAT(labels({-0.25, 0.45}, 4), ElementsAre("−0.2", "0", "0.2", "0.4"));
    EXPECT_THAT(labels({1000.001, 1000.0035}, 3), ElementsAre("1000.001", "1000.002", "1000.003"));
    EXPECT_THAT(labels({0, 2.2e-7}, 3), ElementsAre("0", "1e-07", "2e-07"));
    EXPECT_THAT(labels({0.58, 1.45}, 2), ElementsAre("0.6", "0.8", "1.0", "1.2", "1.4"));
    EXPECT_THAT(labels({1, 1}, 5), ElementsAre());
    EXPECT_THAT(labels({0, std::numeric_limits<double>::infinity()}, 5), ElementsAre());
}

TEST(Plot, OfAMillionPointsDrawsFewAndKeepsThePeak) {
    Curve curve{.color = palette::lime};
    for (int i = 0; i < 1'000'000; ++i) {
        curve.x.push_back(i);
        curve.y.push_back(i == 654'321 ? 5 : std::sin(i));
    }
    DrawList list;
    const Axes axes = draw_figure(list, {{}, {{.curves{curve}}}}, page).front();
    const std::vector<Vec2f> points = points_in(list, palette::lime);
    EXPECT_LT(points.size(), 4000U);
    EXPECT_THAT(points, Contains(axes.to_screen({654'321, 5})));
}

TEST(Plot, ZoomedFarInStillCrossesAtTheRightPlace) {
    const Plot plot{.curves{{"", {-1e3, 1e3, 2e3}, {-1e3, 1e3, std::nan("")}, palette::lime}},
                    .x = Extent{0, 1e-3},
                    .y = Extent{0, 1e-3}};
    DrawList list;
    const Axes axes = draw_figure(list, {{}, {plot}}, page).front();
    const std::vector<Vec2f> points = points_in(list, palette::lime);
    ASSERT_EQ(points.size(), 2U);
    for (const Vec2f point : points) EXPECT_NEAR(axes.to_value(point).x, axes.to_value(point).y, 1e-8);
}

TEST(Plot, HasLabelsALegendAndACursorThatReadsValues) {
    const Plot plot{"time (s)", "m", {{"a.y", {0, 1, 2}, {5, 6.125, 7}}, {"b.y", {0, 1, 2}, {3, -3, 3}}}};
    DrawList list;
    const Axes axes = draw_figure(list, {"Title", {plot}}, page).front();
    draw_cursor(list, plot, axes, axes.to_screen({1.2, 0}));
    EXPECT_THAT(texts_of(list), testing::IsSupersetOf(
                                    {"Title", "time (s)", "m", "a.y", "b.y", "time (s)  1", "a.y  6.125", "b.y  −3"}));
    EXPECT_TRUE(page.contains(axes.area));
}

TEST(SweepFigure, HasALineForEachOtherValue) {
    const study::SweepResult sweep{{{"bob.mass", "kg"}, {"spring.stiffness", "N/m"}},
                                   {{"period:bob.y", "s"}},
                                   {0, 1},
                                   {{{1, 20}, {3}}, {{1, 10}, {4}}, {{2, 20}, {5}}, {{2, 10}, {std::nullopt}}}};
    const Plot plot = finding_of(sweep).figure.plots.at(0);
    EXPECT_EQ(plot.x_label, "spring.stiffness (N/m)");
    EXPECT_EQ(plot.curves.at(1).label, "bob.mass = 2");
    EXPECT_THAT(plot.curves.at(0).x, ElementsAre(10, 20));
    EXPECT_THAT(plot.curves.at(1).y, ElementsAre(testing::IsNan(), 5));
}

TEST(Gif, DecodesToThePicturesInRealTime) {
    const Scratch scratch;
    const std::unique_ptr<paint::Video> video = *paint::Video::create(scratch.path("a.GIF"));
    DrawList list;
    for (int frame = 0; frame <= 12; ++frame) {
        list.clear();
        for (int i = 0; i < 7; ++i)
            list.circle({100.3F * static_cast<float>(i), 20.7F * static_cast<float>(frame)}, 40, palette::series(i));
        while (video->wants(frame / 60.0)) ASSERT_TRUE(video->add(list));
    }
    ASSERT_TRUE(video->finish());

    GifFileType* gif = DGifOpenFileName(scratch.path("a.GIF").c_str(), nullptr);
    ASSERT_EQ(DGifSlurp(gif), GIF_OK);
    EXPECT_EQ(gif->ImageCount, 5);
    std::vector<GifColorType> canvas(static_cast<std::size_t>(gif->SWidth) * gif->SHeight);
    for (const SavedImage& image : std::span(gif->SavedImages, gif->ImageCount)) {
        const GifImageDesc& patch = image.ImageDesc;
        for (int i = 0; i < patch.Width * patch.Height; ++i)
            if (image.RasterBits[i] != 255)
                canvas[(patch.Top + i / patch.Width) * gif->SWidth + patch.Left + i % patch.Width] =
                    patch.ColorMap->Colors[image.RasterBits[i]];
    }
    DGifCloseFile(gif, nullptr);
    const paint::Pixels last = paint::to_pixels(list, video->size());
    std::size_t wrong = 0;
    int worst = 0;
    for (std::size_t i = 0; i < canvas.size(); ++i) {
        const Color wanted = rgb(last.argb[i]);
        const int off = std::max({std::abs(canvas[i].Red - wanted.r), std::abs(canvas[i].Green - wanted.g),
                                  std::abs(canvas[i].Blue - wanted.b)});
        wrong += off > 0;
        worst = std::max(worst, off);
    }
    EXPECT_LT(wrong, canvas.size() / 100);
    EXPECT_LT(worst, 64);
}

}  // namespace
}  // namespace wobble::lab
