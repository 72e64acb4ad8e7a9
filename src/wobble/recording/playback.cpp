#include <wobble/recording/playback.hpp>

namespace wobble::recording {

Result<Playback> Playback::open(const std::string& path) {
    Recording opened = TRY(Recording::open(path));
    Playback playback(std::move(opened));
    TRY(playback.go_to(0));
    return playback;
}

// A frame that cannot be read leaves the playhead where it is.
void Playback::seek(double time) {
    if (const Result<std::size_t> index = recording_.index_at(time)) static_cast<void>(go_to(*index));
}

Status Playback::go_to(std::size_t index) {
    scene::SharedFrame found = TRY(recording_.frame(index));
    std::int64_t edited_until = present_ ? present_->frame : 0;
    present_ = std::move(found);
    index_ = index;
    if (present_->frame < edited_until) scene_ = original(), edited_until = 0;
    for (const scene::TimedCommand& timed : between(commands(), edited_until, present_->frame))
        if (const scene::SceneEdit* edit = edit_in(timed.command))
            if (Result<scene::Change> change = apply_edit(scene_, *edit)) scene_ = std::move(change->scene);
    return {};
}

}  // namespace wobble::recording
