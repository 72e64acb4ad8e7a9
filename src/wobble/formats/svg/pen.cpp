#include <wobble/formats/svg/pen.hpp>

#include <numbers>

#include <wobble/geometry/portable_math.hpp>

namespace wobble::formats::svg {
namespace {

constexpr int chords = 16;  // to a curve, or to a quarter turn; outlines are thinned out later
constexpr double pi = std::numbers::pi;

}  // namespace

Vec2d direction_in_degrees(double degrees) { return portable::direction(degrees * pi / 180); }

void Pen::move_to(Vec2d p) {
    at_ = start_ = p;
    lifted_ = true;
    ++drawn_;
}

void Pen::close() {
    if (!lifted_) subpaths_.back().is_closed = true;
    move_to(start_);
}

void Pen::end_segment() {
    if (!lifted_) subpaths_.back().vertices.push_back(subpaths_.back().points.size() - 1);
}

void Pen::line_to(Vec2d p) {
    if (full()) return;
    if (lifted_) subpaths_.push_back({{at_}});
    lifted_ = false;
    subpaths_.back().points.push_back(at_ = p);
    ++drawn_;
}

void Pen::cubic_to(Vec2d first, Vec2d second, Vec2d p) {
    const Vec2d from = at_;
    for (int i = 1; i < chords; ++i) {
        const double t = static_cast<double>(i) / chords;
        const Vec2d middle = lerp(first, second, t);
        line_to(lerp(lerp(lerp(from, first, t), middle, t), lerp(middle, lerp(second, p, t), t), t));
    }
    line_to(p);
}

void Pen::quadratic_to(Vec2d control, Vec2d p) { cubic_to(lerp(at_, control, 2.0 / 3), lerp(p, control, 2.0 / 3), p); }

// Works where the ellipse is the unit circle. Radii too small to span the two ends grow until they do.
void Pen::arc_to(Vec2d radii, double degrees, bool large, bool positive, Vec2d p) {
    const Vec2d turn = direction_in_degrees(degrees), middle = (at_ + p) / 2;
    const Vec2d upright = rotated(p - middle, {turn.x, -turn.y});
    Vec2d half{upright.x / radii.x, upright.y / radii.y};
    const double reach = length(half);
    if (!(reach > 1e-9 && reach < 1e100)) return line_to(p);
    radii *= std::max(reach, 1.0);
    half = half / std::max(reach, 1.0);

    const double sine = std::min(reach, 1.0), cosine = std::sqrt(1 - sine * sine);  // of half the smaller arc
    const Vec2d centre = perp(half) / sine * (large == positive ? -cosine : cosine);
    const double angle = 2 * portable::atan2(sine, large ? -cosine : cosine);
    const int steps = static_cast<int>(std::ceil(angle * 2 / pi * chords));
    for (int i = 1; i < steps && !full(); ++i) {
        const Vec2d q = centre + rotated(-half - centre, portable::direction((positive ? angle : -angle) * i / steps));
        line_to(middle + rotated(Vec2d{q.x * radii.x, q.y * radii.y}, turn));
    }
    line_to(p);
}

}  // namespace wobble::formats::svg
