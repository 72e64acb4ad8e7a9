#include <chrono>

#include <wobble/app/workbench.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::app {
namespace {

constexpr std::chrono::milliseconds physics_budget{13};  // of each frame of the display
constexpr double slow_step_ms = 8;
constexpr int slow_steps_to_hand_over = 2;  // one alone may have been the system's doing

}  // namespace

void Workbench::reset_clock() {
    previous_.reset();
    blending_ = false;
    owed_ = 1;
    pace_ = 1;
}

void Workbench::set_paused(bool paused) {
    if (paused) finish_step();
    if (!paused && playback_ && playback_->index() + 1 >= playback_->count()) seek(0);
    if (paused != std::exchange(paused_, paused)) reset_clock();
}

void Workbench::step(int direction) {
    set_paused(true);
    if (direction > 0) {
        step_once();
    } else if (playback_) {
        seek(playback_->index() - 1);
    } else {
        const session::Frames& frames = history_.frames();
        const auto now = std::partition_point(frames.begin(), frames.end(),
                                              [&](const auto& f) { return f->frame < frame()->frame; });
        if (now != frames.begin()) seek((*std::prev(now))->frame);
    }
}

void Workbench::seek(std::int64_t frame) {
    finish_step();
    reset_clock();
    if (!playback_) return history_.seek(frame);
    playback_->go_to(std::clamp<std::int64_t>(frame, 0, playback_->count() - 1));
}

std::optional<double> Workbench::next_edit_time() const {
    if (playback_ || !history_.rewound()) return std::nullopt;
    const std::span<const scene::TimedCommand> log = history_.commands();
    const auto later = std::ranges::upper_bound(log, frame()->frame, {}, &scene::TimedCommand::frame);
    const auto edit = std::ranges::find_if(later, log.end(), scene::is_edit, &scene::TimedCommand::command);
    return edit != log.end() ? std::optional(static_cast<double>(edit->frame) / scene().rate()) : std::nullopt;
}

void Workbench::finish_step() {
    if (history_.stepping() && !step_once()) paused_ = true;
}

bool Workbench::step_once() {
    if (playback_) return playback_->go_to(playback_->index() + 1);
    const Status status = history_.step();
    if (status) {
        const physics::StepReport& report = history_.session().world().report();
        const bool slow = report.plan_ms + report.detect_ms + report.solve_ms + report.finish_ms > slow_step_ms;
        slow_steps_ = slow ? std::min(slow_steps_ + 1, slow_steps_to_hand_over) : 0;
    } else {
        notify(status.error().cause, ui::Tone::error);
    }
    report_warnings();
    if (status && on_frame) on_frame();
    apply(std::exchange(waiting_, {}));
    return bool(status);
}

void Workbench::advance(double seconds) {
    if (!playback_) history_.set_details(overlays.need_details());
    if (paused_) return;
    const auto deadline = std::chrono::steady_clock::now() + physics_budget;
    const double wanted = seconds * speed * scene().rate();
    for (owed_ += wanted; owed_ >= 1;) {
        const bool aside = !playback_ && slow_steps_ == slow_steps_to_hand_over;
        if (aside) history_.begin_step();
        if (!history_.wait_for_step(deadline)) break;
        previous_ = frame();
        if (!step_once()) return set_paused(true);
        owed_ -= 1;
        if (!aside && std::chrono::steady_clock::now() > deadline) break;
    }
    // Time that cannot be made up is let go. A step under way may still owe the next, which then starts at once.
    const double dropped = std::max(0.0, owed_ - (history_.stepping() ? 2 : 0.999));
    owed_ -= dropped;
    if (wanted > 0) pace_ = std::lerp(pace_, 1 - dropped / wanted, seconds);
    blending_ = previous_ != nullptr && owed_ < 1;
    if (blending_) view::interpolate(*previous_, *frame(), static_cast<float>(owed_), blended_);
}

}  // namespace wobble::app
