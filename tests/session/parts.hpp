#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>
#include <numbers>

#include "runs.hpp"

// Scenes in a few lines of TOML, to be held to closed forms.
namespace wobble::session {

inline constexpr double g = 9.81, pi = std::numbers::pi, degree = pi / 180;
inline const std::string weightless = "world = { gravity = [0, 0] }\n",
                         on_floor = "world = { walls = { bottom = 0 } }\n";

MATCHER_P2(Within, share, exact, fmt::format("is within {} of {}", share, exact)) {
    return std::abs(arg - exact) <= share * std::abs(exact);
}

class Trial {
public:
    explicit Trial(const std::string& toml) : session(scene_from(toml)) {}

    Trial& run(double seconds, const std::function<void()>& watch = {}) {
        for (std::int64_t i = frames_in(seconds, session.scene().rate()); i > 0 && !session.has_ended(); --i) {
            must(session.step());
            if (watch) watch();
        }
        return *this;
    }
    double operator[](std::string_view formula) const { return measure(session, formula); }
    void set(std::string_view path, const scene::Value& value) {
        must(session.apply(scene::Set{*scene::parse_path(session.scene(), path), value}));
    }

    double most(std::string_view formula, double seconds) {
        double found = (*this)[formula];
        run(seconds, [&] { found = std::max(found, (*this)[formula]); });
        return found;
    }

    // The mean time between its upward crossings of 0.
    double period(std::string_view formula, double seconds) {
        std::vector<double> times;
        double last = (*this)[formula];
        run(seconds, [&] {
            const double now = (*this)[formula];
            if (last < 0 && now >= 0) times.push_back(session.time() - now / (now - last) / session.scene().rate());
            last = now;
        });
        return times.size() < 2 ? 0 : (times.back() - times.front()) / static_cast<double>(times.size() - 1);
    }

    Session session;
};

inline std::string error_in(const std::string& toml) {
    const Result<scene::Scene> scene = formats::read_toml(toml, "test.toml");
    return scene ? "" : scene.error().message();
}

}  // namespace wobble::session
