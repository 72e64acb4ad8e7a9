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

void Course::open(int lesson) {
    lesson_ = std::clamp(lesson, 0, lesson_count() - 1);
    contents_shown_ = false;
}

void Course::draw(view::DrawList& list, Vec2f size, Pointer pointer) {
    targets_.begin_picture(pointer);
    const float panel_width = std::clamp(size.x * 0.3f, 310.0f, 520.0f);
    draw_bar(list, {{}, {size.x, bar_height}});
    draw_figure(list, {{panel_width, bar_height}, max_each(size, {panel_width + 100, 300})});
    draw_panel(list, {{0, bar_height}, {panel_width, size.y}});
    if (contents_shown_) draw_contents(list, size);
}

// Every lesson by its title, in two columns under the bar.
void Course::draw_contents(view::DrawList& list, Vec2f size) {
    constexpr Vec2f cell{270, 38};
    const int rows = (lesson_count() + 1) / 2;
    const Rect card =
        rect_at({std::round(size.x / 2 - cell.x), bar_height + 14}, {2 * cell.x, static_cast<float>(rows) * cell.y});
    targets_.add("Away", {{0, bar_height}, size});
    list.rect({{0, bar_height}, size}, background.faded(0.6F));
    list.rect(card.grown(8), panel, 10, {border});
    for (int i = 0; i < lesson_count(); ++i) {
        const Vec2<int> place{i / rows, i % rows};
        const Rect row =
            rect_at(card.low + Vec2f{static_cast<float>(place.x) * cell.x, static_cast<float>(place.y) * cell.y}, cell)
                .grown(-2);
        const std::string title(all_lessons()[i].title);
        targets_.add(title, row);
        if (i == lesson_ || targets_.lit(title)) list.rect(row, raised, 7);
        list.text(std::to_string(i + 1), {row.low.x + 28, row.centre().y},
                  {14, i == lesson_ ? accent : faint, Align::right, VAlign::middle});
        list.text(title, {row.low.x + 40, row.centre().y},
                  {14, i == lesson_ ? accent : text, Align::left, VAlign::middle});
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
    if (button(list, targets_, "Reset", rect_at({area.high.x - button_width - margin, margin}, size))) reset();

    constexpr float title_width = 300, gap = 6;
    const Rect middle = rect_at({std::round(area.centre().x - title_width / 2), margin}, {title_width, size.y});
    if (button(list, targets_, "Back", rect_at({middle.low.x - gap - button_width, margin}, size)))
        open((lesson_ + lesson_count() - 1) % lesson_count());
    if (button(list, targets_, "Next", rect_at({middle.high.x + gap, margin}, size)))
        open((lesson_ + 1) % lesson_count());
    for (int i = 0; i < lesson_count(); ++i)
        if (contents_shown_ && targets_.pressed(all_lessons()[i].title)) open(i);
    if (targets_.pressed("Contents") || targets_.pressed("Away")) contents_shown_ = !contents_shown_;
    targets_.add("Contents", middle);
    list.rect(middle, contents_shown_ || targets_.lit("Contents") ? border : raised, 7);
    list.text(fmt::format("{}  {}", lesson_ + 1, all_lessons()[lesson_].title), middle.centre(),
              {14, text, Align::centre, VAlign::middle, true});
    const Vec2f caret{middle.high.x - 16, middle.centre().y};
    list.polygon({caret + Vec2f{-5, -2}, caret + Vec2f{5, -2}, caret + Vec2f{0, 4}}, muted);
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
