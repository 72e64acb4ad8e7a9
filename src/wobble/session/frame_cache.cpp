#include <wobble/session/frame_cache.hpp>

#include <wobble/session/footprint.hpp>

namespace wobble::session {

using scene::SharedFrame;

std::size_t FrameCache::cost(std::size_t index) const {
    return bytes_of(*frames_[index], index > 0 ? frames_[index - 1].get() : nullptr);
}

void FrameCache::pop_front() {
    bytes_ -= cost(0) + cost(1);
    frames_.pop_front();
    bytes_ += cost(0);
}

void FrameCache::pop_back() {
    bytes_ -= cost(frames_.size() - 1);
    frames_.pop_back();
}

void FrameCache::add(SharedFrame frame) {
    if (frames_.size() > 1 && frames_.back()->frame % stride_ != 0) pop_back();
    frames_.push_back(std::move(frame));
    bytes_ += cost(frames_.size() - 1);

    while (bytes_ > budget_ && frames_.size() > 2) {
        if (frames_.back()->time - frames_[1]->time >= least_seconds) {
            pop_front();
            continue;
        }
        stride_ *= 2;
        const auto off_stride = [&](const SharedFrame& each) { return each->frame % stride_ != 0; };
        frames_.erase(std::remove_if(frames_.begin() + 1, frames_.end() - 1, off_stride), frames_.end() - 1);
        bytes_ = 0;
        for (std::size_t i = 0; i < frames_.size(); ++i) bytes_ += cost(i);
    }
}

void FrameCache::cut_before(std::int64_t frame_number) {
    while (frames_.size() > 1 && frames_.front()->frame < frame_number) pop_front();
}

void FrameCache::cut_after(std::int64_t frame_number) {
    while (!frames_.empty() && frames_.back()->frame > frame_number) pop_back();
}

Result<std::size_t> FrameCache::index_at(double time) const {
    const auto after = std::partition_point(frames_.begin(), frames_.end() - 1,
                                            [&](const SharedFrame& each) { return each->time < time; });
    const bool before_is_nearer = after != frames_.begin() && time - after[-1]->time < (*after)->time - time;
    return static_cast<std::size_t>(after - frames_.begin()) - (before_is_nearer ? 1 : 0);
}

}  // namespace wobble::session
