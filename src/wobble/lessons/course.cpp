#include <wobble/lessons/course.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <wobble/base/text.hpp>

namespace wobble::lessons {
namespace {

using view::Align;
using view::Rect;
using view::rect_at;
using view::TextStyle;
using view::VAlign;

constexpr float bar_height = 54, margin = 12, button_width = 62;

int lesson_count() { return static_cast<int>(all_lessons().size()); }

}  // namespace

Result<int> find_lesson(const std::string& name) {
    std::vector<std::string_view> names;
    for (const Lesson& lesson : all_lessons()) {
        const int index = static_cast<int>(names.size());
        if (name.empty() || lower_case(name) == lesson.name || name == std::to_string(index + 1)) return index;
        names.push_back(lesson.name);
    }
    return Error{fmt::format("there is no lesson '{}'; give a number from 1 to {}, or one of: {}", name, names.size(),
                             fmt::join(names, ", "))};
}

Course::Course(int lesson) : lesson_(lesson), settings_(lesson_count()) {}

void Course::open(int lesson) { lesson_ = std::clamp(lesson, 0, lesson_count() - 1); }

void Course::draw(view::DrawList& list, Vec2f size, Pointer pointer) {
    targets_.begin_picture(pointer);
    const float panel_width = std::clamp(size.x * 0.3f, 310.0f, 520.0f);
    draw_bar(list, {{}, {size.x, bar_height}});
    draw_figure(list, {{panel_width, bar_height}, max_each(size, {panel_width + 100, 300})});
    draw_panel(list, {{0, bar_height}, {panel_width, size.y}});

    for (int i = 0; i < lesson_count(); ++i) {
        const std::string number = std::to_string(i + 1), title(all_lessons()[i].title);
        if (i == lesson_ || !targets_.lit(number)) continue;
        const Vec2f centre = targets_.place_of(number) + Vec2f{0, 40},
                    half{view::measure_text(title, {}).x / 2 + 12, 14};
        list.rect({centre - half, centre + half}, raised, 7, {border});
        list.text(title, centre, {13, text, Align::centre, VAlign::middle});
    }
}

void Course::draw_figure(view::DrawList& list, Rect area) {
    readings_ = Figure(list, area, targets_, settings_[lesson_]).draw(all_lessons()[lesson_]);
}

void Course::draw_bar(view::DrawList& list, Rect area) {
    list.rect(area, panel);
    list.line({0, area.high.y - 0.5f}, area.high - Vec2f{0, 0.5f}, {border});
    const Vec2f size{button_width, bar_height - 2 * margin};
    button(list, targets_, "Menu", rect_at({margin, margin}, size));
    if (button(list, targets_, "Reset", rect_at({area.high.x - 2 * button_width - margin - 6, margin}, size))) reset();
    if (button(list, targets_, "Next", rect_at({area.high.x - button_width - margin, margin}, size)))
        open((lesson_ + 1) % lesson_count());

    for (int i = 0; i < lesson_count(); ++i)
        if (targets_.pressed(std::to_string(i + 1))) open(i);
    const auto count = static_cast<float>(lesson_count());
    const float pitch = std::min(40.0f, (area.size().x - 3 * button_width - 5 * margin) / count);
    Vec2f at{(area.size().x - button_width - pitch * count) / 2, margin};
    for (int i = 0; i < lesson_count(); ++i, at.x += pitch)
        button(list, targets_, std::to_string(i + 1), rect_at(at, {pitch - 4, size.y}), i == lesson_);
}

void Course::draw_panel(view::DrawList& list, Rect area) const {
    list.rect(area, panel);
    list.line({area.high.x - 0.5f, area.low.y}, area.high - Vec2f{0.5f, 0}, {border});
    const Lesson& lesson = all_lessons()[lesson_];
    const float em = std::round(std::clamp(std::min(area.size().y / 46, area.size().x / 26), 11.0f, 18.0f));
    const Rect inside = area.grown(-1.6f * em);
    const float width = inside.size().x;
    Vec2f at = inside.low;
    const auto paragraph = [&](std::string_view words, const TextStyle& style, float gap) {
        list.text(std::string(words), at, style);
        at.y += view::measure_text(words, style).y + gap * em;
    };
    paragraph(fmt::format("LESSON {} OF {}", lesson_ + 1, lesson_count()),
              {.size = 0.8f * em, .color = accent, .bold = true}, 0.4f);
    paragraph(lesson.title, {.size = 1.6f * em, .bold = true, .wrap = width}, 0.8f);
    paragraph(lesson.text, {.size = em, .color = mix(muted, text, 0.6f), .wrap = width}, 1.2f);

    const TextStyle hint{.size = em, .wrap = width - 2 * em};
    list.rect(rect_at(at, {width, view::measure_text(lesson.to_try, hint).y + 3.1f * em}), raised, 9);
    at += {em, 0.85f * em};
    paragraph("TRY IT", {.size = 0.8f * em, .color = amber, .bold = true}, 0.35f);
    paragraph(lesson.to_try, hint, 1.8f);

    const float row =
        std::clamp((area.high.y - at.y - em / 2) / static_cast<float>(readings_.size()), 1.3f * em, 2.1f * em);
    for (const Reading& reading : readings_) {
        const float middle = at.y + row / 2;
        list.text(reading.label, {inside.low.x, middle}, {em, muted, Align::left, VAlign::middle});
        list.text(reading.value, {inside.high.x, middle},
                  {em, reading.color, Align::right, VAlign::middle, true, true});
        at.y += row;
        if (&reading != &readings_.back()) list.line({inside.low.x, at.y}, {inside.high.x, at.y}, {raised});
    }
}

}  // namespace wobble::lessons
