#pragma once

#include <wobble/chase/chase_view.hpp>
#include <wobble/game/scores/film.hpp>
#include <wobble/platform/job.hpp>

namespace wobble::chase {

// Stored moments, shown in real time.
class Replay {
public:
    Replay(game::Stage stage, std::vector<game::Moment> moments, const Look& look);
    Replay(game::Film film, const Look& look);

    void advance(double seconds);
    void draw(view::DrawList& list, view::Rect viewport, bool less_motion) const;
    const game::Sight& sight() const { return view_.sight(); }
    // It lingers on its last moment.
    bool finished() const { return next_ == count_ && time_ > sight().time + 0.8; }

private:
    std::size_t count_, next_ = 1;
    game::Stage stage_;
    std::function<game::Moment(std::size_t)> moment_;
    ChaseView view_;
    double time_, before_;  // s: now, and of the moment before the last
};

Task<Status> write_gif(Replay replay, std::string path);

// None past the film's end.
std::optional<game::Moment> moment_at(const game::Film& film, double time);

}  // namespace wobble::chase
