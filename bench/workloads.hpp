#pragma once

#include <numbers>
#include <string_view>
#include <vector>

#include <wobble/geometry/portable_math.hpp>

// The scenes on which engines are compared, in terms that any of them can build. The tests pile up the same ones.
namespace wobble::bench {

inline constexpr double gravity = 9.81, friction = 0.5, rate = 60;
inline constexpr int frames = 600, frames_in_a_turn = 30;

// A regular polygon, or with no corners a disc.
struct Form {
    double radius = 0;  // to its corners
    int corners = 0;
};

// Bodies in an open box, whose floor runs from the origin to (width, 0); or in a square drum that turns about the
// origin.
struct Pile {
    std::vector<Form> forms;  // taken in turn
    double width = 0;
    double spin = 0;  // rad/s of the drum, if it is one
    std::vector<Vec2d> centres;
    std::vector<double> angles;

    Form form(std::size_t body) const { return forms[body % forms.size()]; }
    double disc_radius(std::size_t body) const { return form(body).corners == 0 ? form(body).radius : 0; }
    Vec2d corner(std::size_t body, int k) const {
        return form(body).radius * portable::direction(angles[body] + 2 * std::numbers::pi * k / form(body).corners);
    }
};

inline Pile stacked(std::vector<Form> forms, int count, int rows, Vec2d first, double pitch, double stagger,
                    double turn) {
    const int columns = std::max(count / rows, 1);
    Pile pile{std::move(forms), pitch * columns + 2 * stagger};
    for (int i = 0; i < count; ++i) {
        const int column = i % columns, row = i / columns;
        pile.centres.push_back(first + Vec2d{pitch * column + stagger * (row % 2), pitch * row});
        pile.angles.push_back(turn * i);
    }
    return pile;
}

// Each is turned a golden angle from the last.
inline Pile loosely_stacked(std::vector<Form> forms, int count) {
    return stacked(std::move(forms), count, 50, {0.4, 0.5}, 0.7, 0.1, 2.399963);
}

// Equilateral, with sides of 0.5 m.
inline Pile triangles(int count) { return loosely_stacked({{0.5 / std::numbers::sqrt3, 3}}, count); }
inline Pile discs(int count) { return loosely_stacked({{0.25}}, count); }
inline Pile mixed(int count) {
    return loosely_stacked({{0.25}, {0.3, 4}, {0.29, 3}, {0.18}, {0.27, 5}, {0.22, 4}, {0.26, 6}}, count);
}
inline Pile blobs(int count) { return stacked({{0.5, 12}}, count, 20, {0.7, 0.7}, 1.2, 0.2, 0); }

// Of 1 m boxes that start at rest on each other, well clear of the walls.
inline Pile pyramid(int count) {
    const int base = static_cast<int>(std::sqrt(2.0 * count));
    Pile pile{{{std::numbers::sqrt2 / 2, 4}}, base + 20.0};
    for (int row = 0; row < base; ++row) {
        for (int column = 0; column < base - row; ++column)
            pile.centres.push_back({10.5 + column + row / 2.0, row + 0.5});
    }
    pile.angles.assign(pile.centres.size(), std::numbers::pi / 4);
    return pile;
}

// Of 0.25 m boxes, which fill about a third of it. It turns once in 14 s.
inline Pile drum(int count) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    Pile pile{{{std::numbers::sqrt2 / 8, 4}}, 0.42 * side, 0.45};
    for (int i = 0; i < count; ++i) {
        const int column = i % side, row = i / side;
        pile.centres.push_back(Vec2d{column - (side - 1) / 2.0, row - (side - 1) / 2.0} * 0.4);
    }
    pile.angles.assign(count, std::numbers::pi / 4);
    return pile;
}

// Empty for a workload that is no pile.
inline Pile pile_named(std::string_view name, int count) {
    for (const auto& [own, make] : {std::pair{"triangles", &triangles},
                                    {"discs", &discs},
                                    {"mixed", &mixed},
                                    {"blobs", &blobs},
                                    {"pyramid", &pyramid},
                                    {"drum", &drum}}) {
        if (name == own) return make(count);
    }
    return {};
}

struct Slab {
    Vec2d centre, half;
};

// The drum; or the open box, for engines that have no walls.
inline std::vector<Slab> slabs_of(const Pile& pile) {
    const double half = pile.width / 2;
    if (pile.spin == 0) return {{{half, -1}, {half + 2, 1}}, {{-1, 50}, {1, 52}}, {{pile.width + 1, 50}, {1, 52}}};
    return {{{0, -half - 0.5}, {half + 1, 0.5}},
            {{0, half + 0.5}, {half + 1, 0.5}},
            {{-half - 0.5, 0}, {0.5, half + 1}},
            {{half + 0.5, 0}, {0.5, half + 1}}};
}

// A square net of rods that hangs from its top row.
inline constexpr double net_pitch = 0.1, net_point_mass = 0.01;

}  // namespace wobble::bench
