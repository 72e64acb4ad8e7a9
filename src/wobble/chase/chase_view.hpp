#pragma once

#include <wobble/chase/sparks.hpp>
#include <wobble/game/chase.hpp>

namespace wobble::chase {

// The picture of one run. It shows the moments between the last two frames that it was given.
class ChaseView {
public:
    explicit ChaseView(const game::Chase& chase);

    // After each step.
    void take(const game::Chase& chase);
    // Lets sparks fly and shaking die away, by simulated seconds.
    void advance(double seconds);

    struct Shot {
        view::Rect viewport;
        double blend = 1;     // from the frame before to the last
        double close_up = 0;  // from the whole room at 0, to the catch at 1
        bool shake = true;
    };
    void draw(view::DrawList& list, const Shot& shot) const;

private:
    struct Moment {
        scene::Frame frame;
        game::Sight sight;
    };

    view::Camera camera_for(const Shot& shot) const;
    view::Color color_of(physics::BodyId body, view::Color otherwise) const;
    void draw_floor(view::DrawList& list, const view::Camera& camera) const;
    void draw_trails(view::DrawList& list, const view::Camera& camera, const game::Sight& sight) const;

    Aabbd walls_;
    double reach_ = 0;  // m: of a lunge
    Moment before_, last_;
    std::deque<game::Sight> trail_;  // the newest first, from before_
    Sparks sparks_;
    std::optional<Vec2d> catch_;
    double clock_ = 0;  // s
    double shake_ = 0;  // m
};

}  // namespace wobble::chase
