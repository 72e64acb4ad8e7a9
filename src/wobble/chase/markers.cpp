#include <wobble/chase/markers.hpp>

#include <numbers>

#include <wobble/geometry/polygon.hpp>

namespace wobble::chase {
namespace {

using namespace view;

constexpr float half_turn = std::numbers::pi_v<float>;

// Metres from a place within the box to its edge, that way.
double distance_out(const Aabbd& box, Vec2d from, Vec2d way) {
    const auto along = [](double low, double high, double at, double speed) {
        return speed == 0 ? 1e9 : ((speed > 0 ? high : low) - at) / speed;
    };
    return std::max(0.0,
                    std::min(along(box.low.x, box.high.x, from.x, way.x), along(box.low.y, box.high.y, from.y, way.y)));
}

void draw_lane(DrawList& list, const Camera& camera, Vec2d from, Vec2d aim, double half_width, double reach,
               double filled, Color color) {
    constexpr double chevron_spacing = 0.7;  // m
    const auto at = [&](double along, double across) {
        return camera.to_screen(from + aim * along + perp(aim) * across);
    };
    const auto lane = [&](double to, Color fill, Stroke edge) {
        list.polygon(
            {at(0, -half_width), at(to, -half_width), at(to + half_width, 0), at(to, half_width), at(0, half_width)},
            fill, edge);
    };
    lane(reach, color.faded(0.13F), {color.faded(0.55F), 1.5F});
    if (filled >= 0) lane(std::min(filled, reach) + 0.01, color.faded(0.25F), {});
    for (double along = 1.5 * chevron_spacing; along < reach; along += chevron_spacing) {
        const std::array chevron{at(along - 0.2, -0.2), at(along, 0), at(along - 0.2, 0.2)};
        list.polyline(chevron, {along < filled ? palette::amber : color.faded(0.7F), camera.pixels(0.05)});
    }
}

}  // namespace

void draw_aim(DrawList& list, const Camera& camera, const game::Threat& chaser, const Aabbd& walls, Color color) {
    if (chaser.mood != game::Mood::crouching) return;
    const double half_width = chaser.breed == game::Breed::spike ? 0.4 : 0.9 * chaser.body.radius;
    const Aabbd room = walls.grown(-chaser.body.radius);
    double reach = std::min(chaser.lunge_speed * chaser.lunge_time, 500.0), filled = reach * chaser.progress();
    Vec2d from = chaser.body.at, aim = chaser.aim;
    for (int turns = 0; turns < 4 && reach > 0; ++turns) {
        const double leg =
            chaser.breed == game::Breed::bouncer ? std::min(reach, distance_out(room, from, aim)) : reach;
        draw_lane(list, camera, from, aim, half_width, leg, filled, color);
        const bool hits_side = distance_out(room, from, {aim.x, 0}) <= distance_out(room, from, {0, aim.y});
        from += aim * leg;
        (hits_side ? aim.x : aim.y) *= -1;
        reach -= leg;
        filled -= leg;
    }
}

void draw_arrival(DrawList& list, const Camera& camera, const game::Arrival& arrival, Color color) {
    const Vec2f at = camera.to_screen(arrival.at);
    const float radius = camera.pixels(0.6), progress = static_cast<float>(arrival.progress);
    list.circle(at, radius * (2.2F - 1.2F * progress), {}, {color.faded(0.5F * progress), 2});
    list.circle(at, radius, color.faded(0.15F), {color.faded(0.35F), 0.12F * radius});
    list.arc(at, radius, -half_turn / 2, (2 * progress - 0.5F) * half_turn, {color, 0.12F * radius});
    list.line(at - Vec2f{0, 0.45F * radius}, at + Vec2f{0, 0.1F * radius}, {color, 0.18F * radius});
    list.circle(at + Vec2f{0, 0.45F * radius}, 0.11F * radius, color);
}

void draw_spring(DrawList& list, const Camera& camera, const game::Sight& sight, Color color) {
    const auto& [phase, charge, aim] = sight.spring;
    if (phase != game::Spring::Phase::squashing) return;
    const bool is_braced = charge > 1.1;
    const Color ink = is_braced ? palette::amber : mix(color, palette::white, 0.4F);
    const int marks = static_cast<int>(std::lround(7 * std::clamp(charge, 0.0, 2.0)));
    for (int i = 0; i < marks; ++i) {
        const auto at = [&](double back, double across) {
            return camera.to_screen(sight.player.at + aim * (0.9 + 0.45 * i - back) + perp(aim) * across);
        };
        list.polyline(std::array{at(0.16, -0.18), at(0, 0), at(0.16, 0.18)}, {ink.faded(0.85F), camera.pixels(0.06)});
    }
}

void draw_opening(DrawList& list, const Camera& camera, const game::Threat& chaser) {
    if (chaser.mood != game::Mood::dazed || !chaser.weak_spot) return;
    const Vec2f at = camera.to_screen(chaser.body.at);
    const float radius = camera.pixels(chaser.body.radius + 0.25),
                left = static_cast<float>(1 - std::max(0.0, chaser.progress()));
    list.circle(at, radius, palette::teal.faded(0.12F));
    if (left > 0)
        list.arc(at, radius, -half_turn / 2, (2 * left - 0.5F) * half_turn, {palette::teal, camera.pixels(0.06)});
}

void draw_pointer(DrawList& list, const Camera& camera, const game::Threat& chaser) {
    const Vec2d tip = chaser.front() + Vec2d{0, 0.25 + std::min(chaser.body.radius, 0.8)};
    const bool is_ready = chaser.mood == game::Mood::stalking && chaser.progress() == 1;
    list.polygon(
        {camera.to_screen(tip), camera.to_screen(tip + Vec2d{0.2, 0.3}), camera.to_screen(tip + Vec2d{-0.2, 0.3})},
        is_ready ? palette::amber : Color{}, {palette::amber, 2});
}

void draw_gem(DrawList& list, const Camera& camera, const game::Gem& gem) {
    constexpr Color color = rgb(0x6ff0ff);
    const Vec2f centre = camera.to_screen(gem.at);
    const float size = camera.pixels(0.26 * std::min(1.0, 0.3 + gem.left / 1.5) * (1 + 0.08 * std::sin(6 * gem.left)));
    const auto at = [&](float right, float down) { return centre + Vec2f{right, down} * size; };
    list.circle(centre, 1.9F * size, color.faded(0.1F));
    list.polygon({at(-1, -0.25F), at(-0.55F, -0.8F), at(0.55F, -0.8F), at(1, -0.25F), at(0, 1)}, color,
                 {palette::white, 0.12F * size});
    list.polygon({at(-0.4F, -0.25F), at(0.4F, -0.25F), at(0, 1)}, palette::white.faded(0.6F));
}

// Teeth run round its edge, whose tips are on the true outline.
void draw_hazard(DrawList& list, const Camera& camera, const game::Mover& hazard, double clock) {
    constexpr Color steel = rgb(0xd5dbe8), red = rgb(0xff4d4d);
    std::vector<Vec2d> corners = hazard.corners;
    if (corners.size() < 3) return list.circle(camera.to_screen(hazard.at), camera.pixels(hazard.radius), red);
    if (signed_area<double>(corners) < 0) std::ranges::reverse(corners);
    double perimeter = 0;
    for (std::size_t i = 0; i < corners.size(); ++i)
        perimeter += distance(corners[i], corners[(i + 1) % corners.size()]);
    const double teeth = std::clamp(std::round(perimeter / 0.28), 6.0, 400.0), pitch = perimeter / teeth;
    double along = pitch * (1 - std::fmod(4 * clock, 1));
    std::vector<Vec2f> core;
    for (std::size_t i = 0; i < corners.size() && pitch > 0; ++i) {
        const Vec2d from = corners[i], edge = corners[(i + 1) % corners.size()] - from, way = normalized(edge),
                    in = perp(way);
        core.push_back(camera.to_screen(
            from +
            normalized(in + perp(normalized(from - corners[(i + corners.size() - 1) % corners.size()]))) * 0.13));
        for (; along < length(edge); along += pitch) {
            const Vec2d tip = from + way * along - in * 0.04;
            list.polygon({camera.to_screen(tip), camera.to_screen(tip + in * 0.22 + way * 0.2),
                          camera.to_screen(tip + in * 0.22 - way * 0.06)},
                         steel);
        }
        along -= length(edge);
    }
    list.polygon(core, mix(red, palette::background, 0.45F), {red, camera.pixels(0.06)});
}

void draw_prop(DrawList& list, const Camera& camera, const game::Prop& prop, float opacity) {
    using enum game::Prop::Kind;
    const Color color = prop.color ? rgb(*prop.color) : prop.kind == solid ? palette::solid : palette::sky;
    std::vector<Vec2f> points;
    for (const Vec2d point : prop.points) points.push_back(camera.to_screen(point));
    if (prop.kind == strand || points.size() < 3)
        return list.polyline(points, {color.faded(opacity), camera.pixels(0.07)});
    list.polygon(points, color.faded(opacity * (prop.kind == fluid ? 0.3F : 0.75F)), {color.faded(opacity), 2});
}

}  // namespace wobble::chase
