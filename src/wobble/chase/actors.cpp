#include <wobble/chase/actors.hpp>

#include <array>
#include <numbers>

#include <wobble/chase/markers.hpp>
#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/portable_math.hpp>

namespace wobble::chase {
namespace {

using namespace view;
using game::Mood;
using game::Mover;

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr Color ink = rgb(0x12151d);

// Bows a squeezed edge outward and a stretched one inward, as jelly would. A barbed skin has a spike on each edge, and
// the other kind has round corners, which reach as far as the true ones.
std::vector<Vec2f> skin(const Camera& camera, const Mover& body, bool barbed) {
    constexpr int steps = 12, corner_steps = 5;
    std::vector<Vec2d> corners = body.corners;
    const std::size_t count = corners.size();
    double mean_edge = 0;
    for (std::size_t i = 0; i < count; ++i) mean_edge += distance(corners[i], corners[(i + 1) % count]) / count;
    const double rounding = barbed ? 0 : 0.12 * mean_edge;
    for (Vec2d& corner : corners) corner += normalized(body.at - corner) * rounding;

    std::vector<Vec2f> points;
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2d from = corners[i], to = corners[(i + 1) % count], next = corners[(i + 2) % count];
        const Vec2d outward = -perp(normalized(to - from)), next_outward = -perp(normalized(next - to));
        const double squeeze = mean_edge - distance(body.corners[i], body.corners[(i + 1) % count]);
        const double bow = std::max(0.02 * mean_edge + 0.22 * squeeze, -0.02 * mean_edge);
        for (int step = 0; step < steps; ++step) {
            const double t = 1.0 * step / steps, barb = barbed && step % 4 == 0 && step > 0 ? 0.11 * mean_edge : 0;
            points.push_back(camera.to_screen(lerp(from, to, t) + outward * (rounding + 4 * t * (1 - t) * bow + barb)));
        }
        const double turn = std::atan2(cross(outward, next_outward), dot(outward, next_outward));
        for (int step = 0; step < corner_steps && !barbed && turn > 0; ++step)
            points.push_back(
                camera.to_screen(to + rotated(outward, portable::direction(turn * step / corner_steps)) * rounding));
    }
    return points;
}

// The size of a face, in pixels, which does not change as the body stretches.
float face_unit(const Camera& camera, const Mover& body) {
    return camera.pixels(std::max(0.18 * std::sqrt(std::abs(signed_area<double>(body.corners))), 0.15 * body.radius));
}

void draw_flesh(DrawList& list, const Camera& camera, const Mover& body, bool barbed, Color fill, Stroke rim) {
    const Vec2f centre = camera.to_screen(body.at);
    for (const double halo : {0.68, 0.56, 0.44})
        list.circle(centre, face_unit(camera, body) * 10.5F * static_cast<float>(halo), rim.color.faded(0.035F));
    if (body.corners.size() < 3)
        list.circle(centre, camera.pixels(body.radius), fill, rim);
    else
        list.polygon(skin(camera, body, barbed), fill, rim);
}

void draw_crossed_eye(DrawList& list, Vec2f at, float size, Color color) {
    for (const float slope : {-1.0F, 1.0F})
        list.line(at - Vec2f{size, size * slope}, at + Vec2f{size, size * slope}, {color, 0.65F * size});
}

// In the picture's axes, and at most 1 long.
Vec2f gaze(Vec2d direction) {
    return Vec2d{direction.x, -direction.y}.as<float>() / std::max(1.0F, static_cast<float>(length(direction)));
}

void draw_stars(DrawList& list, Vec2f centre, float unit, double clock) {
    for (int star = 0; star < 3; ++star) {
        const float angle = static_cast<float>(clock) * 5 + static_cast<float>(star) * 2 * half_turn / 3;
        const Vec2f at = centre + Vec2f{4 * std::cos(angle), 1.3F * std::sin(angle) - 4.6F} * unit;
        const float far = 1.1F * unit, near = 0.3F * unit;
        list.polygon({at + Vec2f{far, 0}, at + Vec2f{near, near}, at + Vec2f{0, far}, at + Vec2f{-near, near},
                      at - Vec2f{far, 0}, at - Vec2f{near, near}, at - Vec2f{0, far}, at - Vec2f{-near, near}},
                     palette::amber);
    }
}

// From the tail to the head, so that each part lies over the one behind.
void draw_snake(DrawList& list, const Camera& camera, const Mover& body, Color color, float unit) {
    const std::vector<Vec2d>& points = body.corners;
    constexpr int beads = 3;  // to a joint
    for (std::size_t i = (points.size() - 1) * beads; i > 0; --i) {
        const float along = static_cast<float>(i) / static_cast<float>(beads * (points.size() - 1));
        const Vec2d at = lerp(points[(i - 1) / beads], points[(i - 1) / beads + 1],
                              static_cast<double>((i - 1) % beads + 1) / beads);
        const Color skin = along > 0.5F ? rgb(0xffd24a) : color;
        list.circle(camera.to_screen(at), unit * (2 - 0.9F * along), mix(skin, ink, i % beads == 0 ? 0.35F : 0.1F));
    }
    list.circle(camera.to_screen(points.front()), 2.9F * unit, mix(color, ink, 0.12F),
                {mix(color, palette::white, 0.25F), 0.3F * unit});
}

}  // namespace

void draw_player(DrawList& list, const Camera& camera, const Mover& body, Color color, Feeling feeling, double clock,
                 Look::Wear wear) {
    draw_flesh(list, camera, body, false, color, {mix(color, palette::white, 0.3F), 0.3F * face_unit(camera, body)});
    draw_face(list, camera, body, feeling, clock);
    const float unit = face_unit(camera, body);
    draw_wear(list, wear, camera.to_screen(body.at) + gaze(body.velocity / 3) * (0.5F * unit), unit);
}

void draw_face(DrawList& list, const Camera& camera, const Mover& body, Feeling feeling, double clock) {
    const float unit = face_unit(camera, body);
    const Vec2f look = gaze(body.velocity / 3), face = camera.to_screen(body.at) + look * (0.5F * unit);
    const bool blinking = feeling == Feeling::calm && std::fmod(clock, 3.1) > 2.98;
    const float eye = (feeling == Feeling::scared ? 1.15F : 1) * unit;
    for (const float side : {-1.0F, 1.0F}) {
        const Vec2f at = face + Vec2f{1.08F * side, -0.45F} * unit;
        if (feeling == Feeling::caught) {
            draw_crossed_eye(list, at, 0.55F * unit, ink);
        } else if (blinking) {
            list.line(at - Vec2f{0.6F * unit, 0}, at + Vec2f{0.6F * unit, 0}, {ink, 0.35F * unit});
        } else {
            list.circle(at, eye, palette::white);
            list.circle(at + look * (0.45F * eye), (feeling == Feeling::scared ? 0.38F : 0.55F) * unit, ink);
        }
    }
    if (feeling == Feeling::calm)
        list.arc(face + Vec2f{0, 0.6F * unit}, 0.75F * unit, 0.2F * half_turn, 0.8F * half_turn, {ink, 0.28F * unit});
    else
        list.circle(face + Vec2f{0, 1.3F * unit}, 0.42F * unit, ink);
}

void draw_chaser(DrawList& list, const Camera& camera, const game::Threat& chaser, Color color, double clock) {
    const Mover& body = chaser.body;
    using enum game::Breed;
    if (chaser.breed == saw) {
        draw_hazard(list, camera, body, chaser.harmless ? 0 : clock);
        return list.circle(camera.to_screen(body.at), camera.pixels(0.2 * body.radius), color);
    }
    const float unit = chaser.breed == snake ? camera.pixels(0.085) : face_unit(camera, body);
    const float heat =
        chaser.mood == Mood::crouching ? static_cast<float>(chaser.progress()) : chaser.mood == Mood::lunging;
    const Color rim =
        chaser.mood == Mood::dazed ? mix(color, palette::faint, 0.6F) : mix(color, palette::amber, 0.45F * heat);
    if (chaser.breed == snake)
        draw_snake(list, camera, body, rim, unit);
    else
        draw_flesh(list, camera, body, chaser.breed == spike || chaser.breed == brute, mix(rim, ink, 0.12F),
                   {mix(rim, palette::white, 0.25F), 0.3F * unit});
    if (chaser.breed == bouncer)
        list.circle(camera.to_screen(body.at), camera.pixels(body.radius + 0.07), {}, {rim, 0.4F * unit, 0.7F * unit});

    const Vec2f look = gaze(chaser.mood == Mood::waiting ? Vec2d{} : chaser.aim);
    const Vec2f face = camera.to_screen(chaser.front()) + look * (0.4F * unit);
    for (const float side : {-1.0F, 1.0F}) {
        const auto at = [&](float out, float down) { return face + Vec2f{out * side, down} * unit; };
        if (chaser.mood == Mood::dazed) {
            draw_crossed_eye(list, at(1, -0.2F), 0.5F * unit, palette::text);
            continue;
        }
        list.polygon({at(0.2F, -0.2F), at(1.95F, -1.15F), at(1.95F, 0.1F), at(1.4F, 0.7F), at(0.55F, 0.65F)},
                     rgb(0xfff3c4), {ink, 0.18F * unit});
        list.line(at(0.15F, -0.25F), at(2, -1.2F), {ink, 0.42F * unit});
        list.circle(at(1.15F, 0.05F) + look * (0.32F * unit), 0.4F * unit, ink);
    }
    if (chaser.mood == Mood::dazed) draw_stars(list, face, unit, clock);
}

}  // namespace wobble::chase
