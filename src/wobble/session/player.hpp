#pragma once

#include <wobble/session/timeline.hpp>

namespace wobble::session {

// Moves a timeline's playhead in real time, whatever the display's rate.
class Player {
public:
    // The timeline must outlive this.
    explicit Player(Timeline& timeline, bool paused = false) : timeline_(&timeline), paused_(paused) {}

    Timeline& timeline() const { return *timeline_; }
    // What to draw: the present, less the part of a frame that real time has not yet reached.
    const scene::Frame& shown() const {
        return blended_from_ == timeline_->present() ? blended_ : *timeline_->present();
    }

    bool paused() const { return paused_; }
    void set_paused(bool paused);
    // Pauses, and goes one frame on or back.
    void step(int direction = 1);
    void seek(double time);

    // Lets real time pass. Where the frames take too long to make, the scene slows and the window does not.
    void advance(double seconds);
    // The fraction of the wanted speed that was lately reached.
    double pace() const { return pace_; }

    double speed = 1;  // simulated seconds to a real one

private:
    void reset_clock();

    Timeline* timeline_;
    bool paused_;
    scene::SharedFrame previous_, blended_from_;
    scene::Frame blended_;
    double owed_ = 1;  // frames that real time is ahead of `previous_`
    double pace_ = 1;
};

}  // namespace wobble::session
