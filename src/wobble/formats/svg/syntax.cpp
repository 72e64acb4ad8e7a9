#include <wobble/formats/svg/syntax.hpp>

#include <algorithm>

#include <svgpp/definitions.hpp>
#include <svgpp/factory/integer_color.hpp>
#include <svgpp/parser/external_function/parse_color_impl.hpp>
#include <svgpp/parser/external_function/parse_path_data_impl.hpp>
#include <svgpp/parser/external_function/parse_transform_impl.hpp>

// Arcs and transforms are taken raw: svgpp's own conversions use libm, whose results vary by processor.
namespace wobble::formats::svg {
namespace {

using Absolute = svgpp::tag::coordinate::absolute;
using Relative = svgpp::tag::coordinate::relative;

struct PenIsFull {};  // a grammar can be stopped in no other way

// Spirit's character classes are undefined beyond ASCII.
const char* end_of_ascii(std::string_view text) {
    return std::find_if(text.data(), text.data() + text.size(),
                        [](char c) { return static_cast<unsigned char>(c) > 127; });
}

class PathEvents final : public svgpp::detail::path_events_interface<double> {
public:
    explicit PathEvents(Pen& pen) : pen_(pen) {}

    void path_move_to(double x, double y, Absolute) override { move({x, y}); }
    void path_move_to(double x, double y, Relative) override { move(off(x, y)); }
    void path_line_to(double x, double y, Absolute) override { line({x, y}); }
    void path_line_to(double x, double y, Relative) override { line(off(x, y)); }
    void path_line_to_ortho(double to, bool level, Absolute) override {
        line(level ? Vec2d{to, pen_.at().y} : Vec2d{pen_.at().x, to});
    }
    void path_line_to_ortho(double by, bool level, Relative) override { line(level ? off(by, 0) : off(0, by)); }
    void path_cubic_bezier_to(double x1, double y1, double x2, double y2, double x, double y, Absolute) override {
        cubic({x1, y1}, {x2, y2}, {x, y});
    }
    void path_cubic_bezier_to(double x1, double y1, double x2, double y2, double x, double y, Relative) override {
        cubic(off(x1, y1), off(x2, y2), off(x, y));
    }
    void path_cubic_bezier_to(double x2, double y2, double x, double y, Absolute) override {
        cubic(mirrored(3), {x2, y2}, {x, y});
    }
    void path_cubic_bezier_to(double x2, double y2, double x, double y, Relative) override {
        cubic(mirrored(3), off(x2, y2), off(x, y));
    }
    void path_quadratic_bezier_to(double x1, double y1, double x, double y, Absolute) override {
        quadratic({x1, y1}, {x, y});
    }
    void path_quadratic_bezier_to(double x1, double y1, double x, double y, Relative) override {
        quadratic(off(x1, y1), off(x, y));
    }
    void path_quadratic_bezier_to(double x, double y, Absolute) override { quadratic(mirrored(2), {x, y}); }
    void path_quadratic_bezier_to(double x, double y, Relative) override { quadratic(mirrored(2), off(x, y)); }
    void path_elliptical_arc_to(double rx, double ry, double angle, bool large, bool sweep, double x, double y,
                                Absolute) override {
        pen_.arc_to({rx, ry}, angle, large, sweep, {x, y});
        drew();
    }
    void path_elliptical_arc_to(double rx, double ry, double angle, bool large, bool sweep, double x, double y,
                                Relative) override {
        pen_.arc_to({rx, ry}, angle, large, sweep, off(x, y));
        drew();
    }
    void path_close_subpath() override {
        pen_.close();
        drew();
    }
    void path_exit() override {}

private:
    Vec2d off(double x, double y) const { return pen_.at() + Vec2d{x, y}; }
    // A smooth curve goes on from the last control point, if that was of a curve of the same degree.
    Vec2d mirrored(int degree) const { return degree == degree_ ? pen_.at() * 2 - control_ : pen_.at(); }
    void drew(int degree = 1, Vec2d control = {}) {
        if (pen_.full()) throw PenIsFull{};
        pen_.end_segment();
        degree_ = degree;
        control_ = control;
    }
    void move(Vec2d p) {
        pen_.move_to(p);
        drew();
    }
    void line(Vec2d p) {
        pen_.line_to(p);
        drew();
    }
    void cubic(Vec2d first, Vec2d second, Vec2d p) {
        pen_.cubic_to(first, second, p);
        drew(3, second);
    }
    void quadratic(Vec2d control, Vec2d p) {
        pen_.quadratic_to(control, p);
        drew(2, control);
    }

    Pen& pen_;
    int degree_ = 1;
    Vec2d control_;
};

struct TransformEvents final : svgpp::detail::transform_events_interface<double> {
    Affine total;

    void add(const Affine& inner) { total = total * inner; }
    static double slope(double degrees) { return direction_in_degrees(degrees).y / direction_in_degrees(degrees).x; }

    void transform_matrix(const boost::array<double, 6>& m) override {
        add({{m[0], m[1]}, {m[2], m[3]}, {m[4], m[5]}});
    }
    void transform_translate(double x, double y) override { add(Affine::moving({x, y})); }
    void transform_translate(double x) override { add(Affine::moving({x, 0})); }
    void transform_scale(double x, double y) override { add(Affine::scaling({x, y})); }
    void transform_scale(double both) override { add(Affine::scaling({both, both})); }
    void transform_rotate(double degrees) override { transform_rotate(degrees, 0, 0); }
    void transform_rotate(double degrees, double x, double y) override {
        const Vec2d turn = direction_in_degrees(degrees);
        add(Affine{turn, perp(turn), {x, y}} * Affine::moving({-x, -y}));
    }
    void transform_skew_x(double degrees) override { add({{1, 0}, {slope(degrees), 1}}); }
    void transform_skew_y(double degrees) override { add({{1, slope(degrees)}, {0, 1}}); }
};

}  // namespace

bool draw_path(std::string_view data, Pen& pen) {
    PathEvents events(pen);
    const char* at = data.data();
    try {
        return svgpp::detail::parse_path_data(at, end_of_ascii(data), events) && at == data.data() + data.size();
    } catch (const PenIsFull&) {
        return false;
    }
}

std::optional<Affine> parse_transform(std::string_view text) {
    TransformEvents events;
    const char* at = text.data();
    if (!svgpp::detail::parse_transform(at, end_of_ascii(text), events) || at != text.data() + text.size())
        return std::nullopt;
    return events.total;
}

std::optional<std::uint32_t> parse_plain_color(std::string_view text) {
    using Colors = svgpp::factory::color::integer<std::uint32_t>;
    const char* at = text.data();
    std::uint32_t color = 0;
    if (!svgpp::detail::parse_color<Colors>(at, end_of_ascii(text), svgpp::tag::source::css(), color) ||
        at != text.data() + text.size()) {
        return std::nullopt;
    }
    return color;
}

}  // namespace wobble::formats::svg
