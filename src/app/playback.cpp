#include <wobble/app/playback.hpp>

#include <algorithm>

namespace wobble::app {

Result<Playback> Playback::open(const std::string& path) {
    Result<recording::Recording> opened = recording::Recording::open(path);
    if (!opened) return opened.error();
    if (const Result<session::SharedFrame> first = opened->frame(0); !first) return first.error();
    return Playback(*std::move(opened));
}

Playback::Playback(recording::Recording recording)
    : recording_(std::make_shared<recording::Recording>(std::move(recording))), scene_(recording_->scene()) {
    for (const scene::TimedCommand& timed : recording_->commands()) {
        if (!is_edit(timed.command)) continue;
        edits_.push_back(timed.command);
        edit_frames_.push_back(timed.frame);
    }
    go_to(0);
}

bool Playback::go_to(std::int64_t index) {
    if (index < 0 || index >= count()) return false;
    Result<session::SharedFrame> found = recording_->frame(static_cast<std::size_t>(index));
    if (!found) return false;
    frame_ = *std::move(found);
    index_ = index;
    edit_until(frame_->frame);
    return true;
}

void Playback::edit_until(std::int64_t frame) {
    const auto wanted = static_cast<std::size_t>(std::ranges::lower_bound(edit_frames_, frame) - edit_frames_.begin());
    if (wanted == applied_) return;
    if (wanted < applied_) {
        scene_ = recording_->scene();
        applied_ = 0;
    }
    while (applied_ < wanted) {
        const auto inverses = session::apply_leading(scene_, std::span(edits_).first(wanted).subspan(applied_));
        applied_ += inverses ? inverses->size() : 1;
    }
    ++revision_;
}

}  // namespace wobble::app
