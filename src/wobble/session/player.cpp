#include <wobble/session/player.hpp>

#include <algorithm>
#include <cmath>

namespace wobble::session {

void Player::reset_clock() {
    previous_ = blended_from_ = nullptr;
    owed_ = pace_ = 1;
}

void Player::set_paused(bool paused) {
    if (paused) timeline_->finish_step();
    if (!paused && timeline_->at_end()) timeline_->start_over(), reset_clock();
    if (paused != std::exchange(paused_, paused)) reset_clock();
}

void Player::step(int direction) {
    set_paused(true);
    if (direction > 0) return void(timeline_->step(Clock::time_point::max()));
    const Frames& frames = timeline_->frames();
    if (const Result<std::size_t> now = frames.index_at(timeline_->present()->time); now && *now > 0)
        if (const Result<scene::SharedFrame> before = frames.frame(*now - 1)) seek((*before)->time);
}

void Player::seek(double time) {
    timeline_->seek(time);
    reset_clock();
}

void Player::advance(double seconds) {
    constexpr std::chrono::milliseconds budget{13};  // of each frame of the display
    if (paused_) return;
    const Clock::time_point deadline = Clock::now() + budget;
    const double wanted = seconds * speed * timeline_->scene().rate();
    Timeline::Step step = Timeline::Step::done;
    bool has_stepped = false;
    for (owed_ += wanted; owed_ >= 1; owed_ -= 1) {
        if (std::exchange(has_stepped, true) && Clock::now() > deadline) break;
        scene::SharedFrame before = timeline_->present();
        step = timeline_->step(deadline);
        if (step == Timeline::Step::ended) return set_paused(true);
        if (step == Timeline::Step::under_way) break;
        previous_ = std::move(before);
    }
    // Time that cannot be made up is let go. A step under way may still owe the next, which then starts at once.
    const double dropped = std::max(0.0, owed_ - (step == Timeline::Step::under_way ? 2 : 0.999));
    owed_ -= dropped;
    if (wanted > 0) pace_ = std::lerp(pace_, 1 - dropped / wanted, seconds);
    const scene::SharedFrame& present = timeline_->present();
    blended_from_ = previous_ && previous_->frame + 1 == present->frame && owed_ < 1 ? present : nullptr;
    if (blended_from_) interpolate(*previous_, *present, static_cast<float>(owed_), blended_);
}

}  // namespace wobble::session
