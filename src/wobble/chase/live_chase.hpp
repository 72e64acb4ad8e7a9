#pragma once

#include <wobble/audio/speaker.hpp>
#include <wobble/chase/chase_view.hpp>
#include <wobble/game/bots/bots.hpp>

namespace wobble::chase {

// One run in real time, with its picture and its sounds. The game steps at its own rate, whatever the display's.
class LiveChase {
public:
    // With no speaker it is silent.
    LiveChase(const game::Arena& arena, std::uint64_t seed, audio::Speaker* speaker);
    LiveChase(const LiveChase&) = delete;  // bots keep a reference to the chase

    // Takes as many steps as fit in those real seconds, slowing down for the catch. `stepped` follows each one.
    Status advance(double seconds, const game::Bot& driver, const std::function<void()>& stepped = {});
    void draw(view::DrawList& list, view::Rect viewport, bool less_motion) const;

    game::Chase& chase() { return chase_; }
    // Whether the catch has played out.
    bool finished() const;
    int near_misses() const { return near_misses_; }

private:
    void sound_frame();

    game::Chase chase_;
    ChaseView view_;
    audio::Speaker* speaker_;
    double owed_ = 0;         // simulated seconds since the last step
    double since_catch_ = 0;  // real seconds
    double beats_ = 0;
    int near_misses_ = 0;
};

}  // namespace wobble::chase
