#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <wobble/lessons/canvas.hpp>
#include <wobble/lessons/lesson.hpp>
#include <wobble/lessons/targets.hpp>

namespace wobble::lessons {

// Where the user has put a lesson's handles and controls, by name.
using Settings = std::map<std::string, Vec3d>;

struct Reading {
    std::string label, value;
    Color color;
};

// Two decimals, and a true minus sign.
std::string written(double number);
std::string written(Vec2d vector);

// One picture of a lesson. Each handle or control is made by the call that asks for its value.
class Figure : public Canvas {
public:
    using Limit = std::function<Vec2d(Vec2d)>;

    // The controls go in a strip along the bottom of `area`.
    Figure(view::DrawList& list, view::Rect area, Targets& targets, Settings& settings);

    // Runs the lesson, and returns the numbers that it shows.
    std::vector<Reading> draw(const Lesson& lesson);

    // A point to drag. It goes along with `origin`; `start`, `limit` and the result are all measured from that.
    Vec2d handle(const std::string& name, Vec2d start, Color color, Vec2d origin = {}, const Limit& limit = {});
    // A handle that goes round `origin`. Returns a direction of length 1.
    Vec2d dial(const std::string& name, Vec2d start, Color color, Vec2d origin);
    // A box with handles called NAME and "NAME size".
    Box<double> box(const std::string& name, const Box<double>& start, Color color);
    // A polygon with a handle on each corner: "NAME 1" and so on. It moves as a whole when dragged by its inside.
    Points polygon(const std::string& name, const Points& start, Color color);
    // Lets the handle of that name be dragged from anywhere in an outline. Returns how far it has just been dragged.
    Vec2d grip(const std::string& name, std::span<const Vec2d> outline);
    // Something else to keep from one picture to the next.
    Vec3d& kept(const std::string& name, Vec3d start) { return settings_.emplace(name, start).first->second; }

    double slider(const std::string& name, double start, double low, double high, double step = 0.05);
    // A slider of whole numbers from 0, between the buttons Back and Step.
    int stepper(const std::string& name, int start, int high);
    int choice(const std::vector<std::string>& options, int start = 0);

    void show(std::string label, std::string value, Color color = text);
    void show(std::string label, double value, Color color = text) { show(std::move(label), written(value), color); }
    void show(std::string label, Vec2d value, Color color = text) { show(std::move(label), written(value), color); }
    // The conclusion, above the drawing.
    void verdict(std::string words, Color color) { verdict_ = {"", std::move(words), color}; }
    // Draws, shows and concludes with the way out for a blue shape.
    void way_out_of(const Points& outline, Vec2d centre, const WayOut<Vec2d>& way);

private:
    Vec2d follow_pointer(const std::string& name, Vec2d start, Vec2d origin, const Limit& limit);
    view::Rect place_control(float width);
    bool control_button(const std::string& label, bool chosen = false);

    struct Knob {
        std::string name;
        Vec2f at;
        Color color;
    };

    Targets& targets_;
    Settings& settings_;
    view::Rect area_;
    Vec2f next_control_;
    std::vector<Knob> knobs_;
    std::vector<Reading> readings_;
    Reading verdict_;
};

}  // namespace wobble::lessons
