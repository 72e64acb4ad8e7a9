#include <wobble/recording/playback.hpp>

#include <algorithm>

namespace wobble::recording {

Result<Playback> Playback::open(const std::string& path) {
    Result<Recording> opened = Recording::open(path);
    if (!opened) return opened.error();
    Playback playback(*std::move(opened));
    if (Status read = playback.go_to(0); !read) return read.error();
    return playback;
}

Playback::Playback(Recording recording) : recording_(std::move(recording)) {
    std::ranges::copy_if(commands(), std::back_inserter(edits_), scene::change_in, &scene::TimedCommand::command);
}

const scene::Scene& Playback::scene() const {
    const auto next = std::ranges::lower_bound(edits_, present_->frame, {}, &scene::TimedCommand::frame);
    return next == edits_.begin() ? original() : change_in(next[-1].command)->scene;
}

// A frame that cannot be read leaves the playhead where it is.
void Playback::seek(double time) {
    if (const Result<std::size_t> index = recording_.index_at(time)) static_cast<void>(go_to(*index));
}

Status Playback::go_to(std::size_t index) {
    Result<scene::SharedFrame> found = recording_.frame(index);
    if (!found) return found.error();
    present_ = *std::move(found);
    index_ = index;
    return {};
}

}  // namespace wobble::recording
