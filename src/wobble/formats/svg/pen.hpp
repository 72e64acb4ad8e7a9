#pragma once

#include <cstddef>
#include <vector>

#include <wobble/geometry/vec2.hpp>

namespace wobble::formats::svg {

using Loop = std::vector<Vec2d>;

struct Affine {
    Vec2d x{1, 0}, y{0, 1}, offset;  // where the two unit vectors and the origin go

    Vec2d operator()(Vec2d p) const { return x * p.x + y * p.y + offset; }
    // First `inner`, then this.
    Affine operator*(const Affine& inner) const {
        return {x * inner.x.x + y * inner.x.y, x * inner.y.x + y * inner.y.y, (*this)(inner.offset)};
    }
    static Affine moving(Vec2d by) { return {.offset = by}; }
    static Affine scaling(Vec2d by) { return {{by.x, 0}, {0, by.y}}; }
};

Vec2d direction_in_degrees(double degrees);

// Turns lines, curves and arcs into loops of points. Once it has drawn more than `most` it draws no more.
class Pen {
public:
    explicit Pen(std::size_t most) : most_(most) {}

    void move_to(Vec2d p);
    void line_to(Vec2d p);
    void cubic_to(Vec2d first, Vec2d second, Vec2d p);
    void quadratic_to(Vec2d control, Vec2d p);
    void arc_to(Vec2d radii, double degrees, bool large, bool positive, Vec2d p);
    void close();

    Vec2d at() const { return at_; }
    std::size_t drawn() const { return drawn_; }
    bool full() const { return drawn_ > most_; }
    std::vector<Loop>& loops() { return loops_; }

private:
    std::vector<Loop> loops_;
    Vec2d at_, start_;
    bool lifted_ = true;
    std::size_t drawn_ = 0, most_;
};

}  // namespace wobble::formats::svg
