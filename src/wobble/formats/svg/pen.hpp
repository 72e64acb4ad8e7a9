#pragma once

#include <cstddef>
#include <vector>

#include <wobble/geometry/affine.hpp>

namespace wobble::formats::svg {

using Loop = std::vector<Vec2d>;

struct Subpath {
    Loop points;
    std::vector<std::size_t> vertices{0};  // the points at which its segments meet
    bool is_closed = false;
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
    // Notes that a whole line, curve or arc has been drawn.
    void end_segment();

    Vec2d at() const { return at_; }
    std::size_t drawn() const { return drawn_; }
    bool full() const { return drawn_ > most_; }
    const std::vector<Subpath>& subpaths() const { return subpaths_; }

private:
    std::vector<Subpath> subpaths_;
    Vec2d at_, start_;
    bool lifted_ = true;
    std::size_t drawn_ = 0, most_;
};

}  // namespace wobble::formats::svg
