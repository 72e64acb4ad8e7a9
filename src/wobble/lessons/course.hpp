#pragma once

#include <string>
#include <utility>
#include <vector>

#include <wobble/base/result.hpp>
#include <wobble/lessons/figure.hpp>

namespace wobble::lessons {

// The index of the lesson with that name or number (from 1); the first if it is empty.
Result<int> find_lesson(const std::string& name);

// The page round the figure: a bar to choose the lesson, its text, and its numbers. Each lesson keeps its settings.
class Course {
public:
    explicit Course(int lesson = 0);

    int lesson() const { return lesson_; }
    void open(int lesson);
    void reset() { settings_[lesson_].clear(); }
    // False if the list of lessons was not open.
    bool close_contents() { return std::exchange(contents_shown_, false); }

    // Acts on the pointer and draws the page.
    void draw(view::DrawList& list, Vec2f size, Pointer pointer = {});
    // The figure and its controls alone.
    void draw_figure(view::DrawList& list, view::Rect area);

    bool wants_menu() const { return targets_.pressed("Menu"); }
    const Targets& targets() const { return targets_; }

private:
    void draw_bar(view::DrawList& list, view::Rect area);
    void draw_contents(view::DrawList& list, Vec2f size);
    void draw_panel(view::DrawList& list, view::Rect area) const;

    int lesson_;
    bool contents_shown_ = false;
    std::vector<Settings> settings_;
    Targets targets_;
    std::vector<Reading> readings_;
};

}  // namespace wobble::lessons
