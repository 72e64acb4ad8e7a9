#pragma once

#include <wobble/game/sight.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/view/camera.hpp>

namespace wobble::chase {

// The sparks and rings that events leave behind. They are only a picture, and touch nothing.
class Sparks {
public:
    void add(const game::Event& event, view::Color player);
    void advance(double seconds);
    void draw(view::DrawList& list, const view::Camera& camera) const;

private:
    struct Spark {
        Vec2d at, velocity;
        double radius = 0;  // m that a ring grows to; 0 for a streak
        view::Color color;
        double life = 0, age = 0;  // s
        std::string text;          // in place of either
    };

    // `spread` is radians to either side of the direction.
    void burst(Vec2d at, Vec2d direction, double spread, int count, double speed, view::Color color);
    void ring(Vec2d at, double radius, view::Color color);

    std::vector<Spark> sparks_;
    Random random_;
};

}  // namespace wobble::chase
