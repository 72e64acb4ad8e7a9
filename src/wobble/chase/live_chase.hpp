#pragma once

#include <wobble/audio/music.hpp>
#include <wobble/chase/replay.hpp>
#include <wobble/game/bots/bots.hpp>

namespace wobble::chase {

// One run in real time, with its picture and its sounds. The game steps at its own rate, whatever the display's.
class LiveChase {
public:
    // With no speaker it is silent.
    LiveChase(const game::Arena& arena, std::uint64_t seed, game::Mode mode, audio::Speaker* speaker,
              const Look& look = all_looks().front());
    LiveChase(const LiveChase&) = delete;  // bots keep a reference to the chase

    // Takes as many steps as fit in those real seconds, slowing down for the catch. `stepped` follows each one.
    Status advance(double seconds, const game::Bot& driver, const std::function<void()>& stepped = {});
    void draw(view::DrawList& list, view::Rect viewport, bool less_motion, float covered = 0) const;

    game::Chase& chase() { return chase_; }
    const game::Chase& chase() const { return chase_; }
    // Whether the catch has played out.
    bool finished() const;
    int near_misses() const { return near_misses_; }
    int bursts() const { return bursts_; }
    Replay last_seconds() const { return {view_.stage(), {tail_.begin(), tail_.end()}, look_}; }

    game::Bot chaser_driver;          // a second player, if there is one
    std::optional<game::Film> ghost;  // a run to race

private:
    void sound_frame();

    game::Chase chase_;
    Look look_;
    ChaseView view_;
    std::deque<game::Moment> tail_;
    audio::Speaker* speaker_;
    audio::Music music_;
    double owed_ = 0;         // simulated seconds since the last step
    double since_catch_ = 0;  // real seconds
    int near_misses_ = 0, bursts_ = 0;
};

}  // namespace wobble::chase
