#include <gtest/gtest.h>

#include <wobble/gl/mesh.hpp>
#include <wobble/paint/picture.hpp>
#include <wobble/session/session.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::gl {
namespace {

constexpr int side = 48;
constexpr view::Color white = view::palette::white;

// What shaders/shape.frag gives for white shapes on black.
std::vector<float> shade(const view::DrawList& list) {
    Mesh mesh;
    mesh.build(list, {side, side}, 1, {});
    std::vector<float> pixels(side * side);
    for (std::size_t i = 0; i < mesh.indices().size(); i += 3) {
        const auto corner = [&](int k) { return mesh.vertices()[mesh.indices()[i + k]]; };
        const Vertex a = corner(0), b = corner(1), c = corner(2);
        const float whole = side_of_edge(a.at, b.at, c.at);
        for (int n = 0; n < side * side; ++n) {
            const Vec2f p = Vec2<int>{n % side, n / side}.as<float>() + Vec2f{0.5003F, 0.5007F};  // off shared edges
            const float u = side_of_edge(b.at, c.at, p) / whole, v = side_of_edge(c.at, a.at, p) / whole;
            if (!(u >= 0 && v >= 0 && u + v <= 1)) continue;
            const float reach = length(a.local * u + b.local * v + c.local * (1 - u - v));
            const auto within = [&](float radius) { return std::clamp(radius - reach + 0.5F, 0.0F, 1.0F); };
            const float ink =
                (a.fill.a * within(a.fill_radius) + a.stroke.a * (within(a.stroke_radius) - within(a.fill_radius))) /
                255;
            pixels[n] += ink * (1 - pixels[n]);
        }
    }
    return pixels;
}

void expect_same_as_cairo(const std::function<void(view::DrawList&)>& draw) {
    view::DrawList list;
    list.background = view::rgb(0);
    draw(list);
    const std::vector<float> ours = shade(list);
    const paint::Pixels cairo = paint::to_pixels(list, {side, side});
    float difference = 0, ink = 0;
    for (std::size_t n = 0; n < ours.size(); ++n) {
        const float theirs = static_cast<float>(cairo.argb[n] & 255) / 255;
        difference += std::abs(ours[n] - theirs);
        ink += theirs;
    }
    EXPECT_GT(ink, 50);
    EXPECT_LT(difference, 0.07 * ink);
}

TEST(Mesh, CoversThePixelsThatCairoDoes) {
    std::vector<Vec2f> hook{{5, 5}, {42, 7}, {41, 16}, {15, 15}, {16, 32}, {43, 31}, {40, 43}, {6, 41}};
    for (int winding = 0; winding < 2; ++winding, std::reverse(hook.begin(), hook.end())) {
        expect_same_as_cairo([&](view::DrawList& list) { list.polygon(hook, white.faded(0.5F)); });
        expect_same_as_cairo([&](view::DrawList& list) { list.polygon(hook, {}, {white, 2}); });
    }
    expect_same_as_cairo([](view::DrawList& list) {
        list.polygon({{4, 4}, {24, 14}, {44, 5}, {40, 42}, {7, 44}}, white);
    });
    expect_same_as_cairo([&](view::DrawList& list) { list.polyline(hook, {white, 3}); });
    expect_same_as_cairo([](view::DrawList& list) { list.circle({24.3F, 23.8F}, 15, white.faded(0.3F), {white, 2}); });
    expect_same_as_cairo([](view::DrawList& list) { list.rect({{4, 10}, {44, 30}}, white, 10); });
}

TEST(Mesh, TwentyThousandBodiesTakeAHandfulOfDrawCalls) {
    scene::Draft draft;
    draft.add({scene::Kind::body, "chip"})
        .set(scene::key::shape, "triangle")
        .set(scene::key::size, 0.8)
        .set(scene::key::repeat_count, Vec2d{200, 100});
    const scene::Scene pile = *std::move(draft).complete();
    const scene::Frame frame = session::Session(pile).frame();
    view::DrawList list;
    view::draw_frame(list, frame, view::first_camera(pile, frame, {{}, {1280, 720}}));
    Mesh mesh;
    mesh.build(list, {1280, 720}, 1, [](const auto&) { return TextPatch{{{}, {1, 1}}}; });
    EXPECT_GE(mesh.vertices().size(), 6 * 20000U);
    EXPECT_LE(mesh.batches().size(), 2U);
}

}  // namespace
}  // namespace wobble::gl
