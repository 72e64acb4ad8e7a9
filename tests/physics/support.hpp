#pragma once

#include <functional>
#include <numbers>

#include <gtest/gtest.h>

#include <wobble/physics/shapes/shapes.hpp>
#include <wobble/physics/world.hpp>

#include "quality.hpp"

namespace wobble::physics::testing {

using bench::Outline;

inline constexpr double g = 9.81, pi = std::numbers::pi, degree = pi / 180;
inline const WorldSettings weightless{.gravity = {}};
inline const WorldSettings on_floor{.walls = {.bottom = 0}};

inline BodyDef ball(Vec2d at, double mass = 1, double radius = 0.05) {
    return {.shape = shapes::point(radius), .at = at, .properties = {.mass = mass}};
}

inline BodyDef hook(Vec2d at) {
    return {.shape = shapes::point(0.05), .at = at, .properties = {.pinned = {0}, .collides = Collides::nothing}};
}

inline BodyDef box(Vec2d size, Vec2d at, double mass = 1) {
    return {.shape = shapes::box(size), .at = at, .properties = {.mass = mass}};
}

inline BodyDef blob(Vec2d at, Vec2d velocity = {}, double radius = 0.5, int segments = 16) {
    return {.shape = shapes::blob(radius, segments),
            .at = at,
            .velocity = velocity,
            .properties = {.material = {.joints = {.stiffness = 500}, .settle = 5, .bulk = 500}}};
}

inline SolidDef slab(Vec2d size, Vec2d at, double angle = 0) {
    return {.parts = {{.points = shapes::box(size).points}}, .at = at, .angle = angle};
}

inline Law law(std::string_view text, decltype(Law::values) values = {}) {
    return {std::get<formula::Formula>(formula::Formula::parse(text)), std::move(values)};
}

// Steps for this long, and shows each frame to `watch` if there is one. Returns the last.
inline State run(World& world, double seconds, const std::function<void(const State&)>& watch = {}) {
    world.start();
    for (long frame = std::lround(seconds * world.settings().rate); frame > 0; --frame) {
        world.step();
        if (watch) watch(world.observe());
    }
    return world.observe();
}

// A mean by mass over one body, or over all if `body` is negative.
inline Vec2d mean(const State& state, const std::vector<Vec2f>& values, int body) {
    const Range range =
        body < 0 ? Range{0, static_cast<std::uint32_t>(values.size())} : state.topology->bodies[body].points;
    Vec2d sum;
    double mass = 0;
    for (std::uint32_t i = range.first; i < range.end(); ++i) {
        sum += values[i].as<double>() * double{state.topology->masses[i]};
        mass += state.topology->masses[i];
    }
    return sum / mass;
}

inline Vec2d centre(const State& state, int body) { return mean(state, state.positions, body); }
inline Vec2d velocity(const State& state, int body) { return mean(state, state.velocities, body); }

inline double rms_speed(const State& state) {
    double squares = 0;
    for (const Vec2f v : state.velocities) squares += length_squared(v);
    return std::sqrt(squares / static_cast<double>(state.velocities.size()));
}

inline std::vector<Outline> outlines(const State& state) {
    std::vector<Outline> all;
    for (const BodyInfo& body : state.topology->bodies) {
        Outline& outline = all.emplace_back();
        for (std::uint32_t i = body.outline.first; i < body.outline.end(); ++i) {
            outline.push_back(state.positions[state.topology->outlines[i]].as<double>());
        }
    }
    return all;
}

inline bool is_whole(const State& state) {
    for (const Outline& outline : outlines(state)) {
        if (!outline.empty() && (signed_area<double>(outline) <= 0 || crosses_itself<double>(outline))) return false;
    }
    return true;
}

// The mean time between upward crossings of a level.
class PeriodMeter {
public:
    void add(double time, double above_level) {
        if (last_ < 0 && above_level >= 0)
            crossings_.push_back(time - (time - last_time_) * above_level / (above_level - last_));
        last_ = above_level;
        last_time_ = time;
    }
    double period() const {
        return (crossings_.back() - crossings_.front()) / static_cast<double>(crossings_.size() - 1);
    }

private:
    std::vector<double> crossings_;
    double last_ = 0, last_time_ = 0;
};

}  // namespace wobble::physics::testing
