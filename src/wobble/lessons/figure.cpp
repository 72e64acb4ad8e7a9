#include <wobble/lessons/figure.hpp>

#include <fmt/format.h>

#include <wobble/geometry/polygon.hpp>

namespace wobble::lessons {
namespace {

using view::Align;
using view::Rect;
using view::VAlign;

constexpr float control_height = 30, control_gap = 6, strip_margin = 14, group_gap = 16;

// A narrow figure has two rows of controls.
Rect above_controls(Rect area) {
    const float rows = area.size().x < 760 ? 2 : 1;
    area.high.y -= rows * (control_height + control_gap) - control_gap + 2 * strip_margin;
    return area;
}

Vec2d clamped(Vec2d p, const Aabbd& box) { return min_each(max_each(p, box.low), box.high); }

}  // namespace

std::string written(double number) { return fmt::format("{}{:.2f}", number <= -0.005 ? "−" : "", std::abs(number)); }

std::string written(Vec2d vector) { return fmt::format("({}, {})", written(vector.x), written(vector.y)); }

Figure::Figure(view::DrawList& list, Rect area, Targets& targets, Settings& settings)
    : Canvas(list, above_controls(area)),
      targets_(targets),
      settings_(settings),
      area_(area),
      next_control_(Vec2f{area.low.x, camera_.viewport.high.y} + Vec2f{strip_margin, strip_margin}) {}

std::vector<Reading> Figure::draw(const Lesson& lesson) {
    list_.push_clip(camera_.viewport);
    paper();
    lesson.draw(*this);
    for (const Knob& knob : knobs_) {
        const bool lit = targets_.lit(knob.name);
        list_.circle(knob.at, lit ? 16 : 12, knob.color.faded(lit ? 0.35f : 0.2f));
        list_.circle(knob.at, 6, knob.color, {white, 1.5f});
        if (camera_.viewport.contains(knob.at)) targets_.add(knob.name, Rect{knob.at, knob.at}.grown(14));
    }
    if (!verdict_.value.empty()) {
        const view::TextStyle style{15, verdict_.color, Align::centre, VAlign::middle, true, true};
        const Vec2f centre{area_.centre().x, area_.low.y + 34},
            half{view::measure_text(verdict_.value, style).x / 2 + 18, 17};
        list_.rect({centre - half, centre + half}, mix(background, verdict_.color, 0.14f), 17);
        list_.text(verdict_.value, centre, style);
    }
    list_.pop_clip();
    if (next_control_.x == area_.low.x + strip_margin)
        list_.text("Drag any ringed point. The arrow keys turn the page.", next_control_ + Vec2f{6, control_height / 2},
                   {13, faint, Align::left, VAlign::middle});
    return readings_;
}

Vec2d Figure::follow_pointer(const std::string& name, Vec2d start, Vec2d origin, const Limit& limit) {
    Vec3d& value = kept(name, {start.x, start.y});
    if (targets_.held(name)) {
        const Vec2d pointer = camera_.to_world(targets_.at());
        Vec3d& hold = kept("hold", {});  // from the pointer to the handle, so that a press moves nothing
        if (targets_.pressed(name)) hold = value + Vec3d{origin.x - pointer.x, origin.y - pointer.y};
        Vec2d offset = clamped(pointer + Vec2d{hold.x, hold.y}, camera_.visible().grown(-0.2)) - origin;
        if (limit) offset = limit(offset);
        if (targets_.dragged() != Vec2f{}) value = {offset.x, offset.y};
    }
    return {value.x, value.y};
}

Vec2d Figure::handle(const std::string& name, Vec2d start, Color color, Vec2d origin, const Limit& limit) {
    const Vec2d offset = follow_pointer(name, start, origin, limit);
    knobs_.push_back({name, camera_.to_screen(origin + offset), color});
    return offset;
}

Vec2d Figure::dial(const std::string& name, Vec2d start, Color color, Vec2d origin) {
    return normalized(handle(name, start, color, origin, [&](Vec2d p) { return normalized(p) * length(start); }));
}

Box<double> Figure::box(const std::string& name, const Box<double>& start, Color color) {
    const Vec2d centre = handle(name, start.centre, color);
    const Box<double> result{centre, handle(name + " size", start.half, color, centre, [](Vec2d p) {
                                 return clamped(p, {{0.2, 0.2}, {5, 3.5}});
                             })};
    grip(name, outline_of(result));
    return result;
}

Points Figure::polygon(const std::string& name, const Points& start, Color color) {
    const Vec2d middle = centroid<double>(start), at = follow_pointer(name, middle, {}, {});
    Points corners;
    for (const Vec2d p : start)
        corners.push_back(at + handle(fmt::format("{} {}", name, corners.size() + 1), p - middle, color, at));
    grip(name, corners);
    return corners;
}

Vec2d Figure::grip(const std::string& name, std::span<const Vec2d> outline) {
    targets_.add(name, on_screen(outline), camera_.viewport);
    const Vec2f pixels = targets_.held(name) ? targets_.dragged() : Vec2f{};
    return Vec2d{pixels.x, -pixels.y} / camera_.scale;
}

Rect Figure::place_control(float width) {
    if (next_control_.x + width > area_.high.x - strip_margin)
        next_control_ = {area_.low.x + strip_margin, next_control_.y + control_height + control_gap};
    const Rect place = view::rect_at(next_control_, {width, control_height});
    next_control_.x += width + control_gap;
    return place;
}

bool Figure::control_button(const std::string& label, bool chosen) {
    list_.pop_clip();
    const bool pressed = button(list_, targets_, label, place_control(view::measure_text(label, {}).x + 26), chosen);
    list_.push_clip(camera_.viewport);
    return pressed;
}

double Figure::slider(const std::string& name, double start, double low, double high, double step) {
    const Rect place = place_control(230);
    double& value = kept(name, {start}).x;
    if (targets_.held(name)) {
        const double fraction = (targets_.at().x - place.low.x) / place.size().x;
        value = std::round(std::lerp(low, high, fraction) / step) * step;
    }
    value = std::clamp(value, low, high);
    targets_.add(name, place);

    list_.pop_clip();
    list_.rect(place, targets_.lit(name) ? border : raised, 7);
    const float filled = place.low.x + place.size().x * static_cast<float>((value - low) / (high - low));
    list_.push_clip({place.low, {filled, place.high.y}});
    list_.rect(place, accent.faded(0.35f), 7);
    list_.pop_clip();
    const float thumb = std::clamp(filled, place.low.x + 3, place.high.x - 3);
    list_.circle({thumb, place.high.y}, 5, accent, {background, 2});
    list_.text(name, {place.low.x + 12, place.centre().y}, {13, text, Align::left, VAlign::middle});
    list_.text(step < 1 ? written(value) : fmt::format("{}", value), {place.high.x - 12, place.centre().y},
               {13, text, Align::right, VAlign::middle, true, true});
    list_.push_clip(camera_.viewport);
    return value;
}

int Figure::stepper(const std::string& name, int start, int high) {
    double& value = kept(name, {static_cast<double>(start)}).x;
    value -= control_button("Back");
    value += control_button("Step");
    return static_cast<int>(slider(name, start, 0, high, 1));
}

int Figure::choice(const std::vector<std::string>& options, int start) {
    double& chosen = kept(options[0], {static_cast<double>(start)}).x;
    for (std::size_t i = 0; i < options.size(); ++i)
        if (targets_.pressed(options[i])) chosen = static_cast<double>(i);
    for (const std::string& option : options)
        control_button(option, option == options[static_cast<std::size_t>(chosen)]);
    next_control_.x += group_gap;
    return static_cast<int>(chosen);
}

void Figure::way_out_of(const Points& outline, Vec2d centre, const WayOut<Vec2d>& way) {
    show("Way out", way.collides() ? written(way.mtv()) : "none needed");
    if (!way.collides()) return verdict("Apart", teal);
    ghost(shifted(outline, way.mtv()), sky);
    arrow(centre, centre + way.mtv(), highlight);
    verdict("They collide, " + written(way.depth) + " deep", coral);
}

void Figure::show(std::string label, std::string value, Color color) {
    readings_.push_back({std::move(label), std::move(value), color});
}

}  // namespace wobble::lessons
