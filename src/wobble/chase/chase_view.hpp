#pragma once

#include <wobble/chase/looks.hpp>
#include <wobble/chase/sparks.hpp>
#include <wobble/game/moment.hpp>

namespace wobble::chase {

// The picture of one run. It shows what lies between the last two moments that it was given.
class ChaseView {
public:
    ChaseView(game::Stage stage, const game::Moment& first, const Look& look);

    void take(game::Moment moment);
    // Lets sparks fly and shaking die away, by simulated seconds.
    void advance(double seconds);

    struct Shot {
        view::Rect viewport;
        double blend = 1;     // from the moment before to the last
        double close_up = 0;  // from the whole room at 0, to the catch at 1
        bool shake = true;
        const game::Moment* ghost = nullptr;  // another run at this time
        float covered = 0;                    // px at the right, that a close-up keeps clear of
    };
    void draw(view::DrawList& list, const Shot& shot) const;

    const game::Stage& stage() const { return stage_; }
    const game::Sight& sight() const { return last_.sight; }

private:
    view::Camera camera_for(const Shot& shot, const game::Sight& sight) const;
    view::Color player_color() const;
    void draw_things(view::DrawList& list, const view::Camera& camera, const game::Sight& sight, double blend) const;
    void draw_trails(view::DrawList& list, const view::Camera& camera, const game::Sight& sight) const;

    game::Stage stage_;
    Look look_;
    game::Moment before_, last_;
    std::deque<game::Sight> trail_;  // the newest first, from before_
    Sparks sparks_;
    std::optional<Vec2d> catch_;
    double clock_ = 0;  // s
    double shake_ = 0;  // m
};

// `from` a fraction of the way to `to`.
game::Moment between(const game::Moment& from, game::Moment to, double fraction);

}  // namespace wobble::chase
