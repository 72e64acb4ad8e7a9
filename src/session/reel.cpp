#include <wobble/session/reel.hpp>

#include <wobble/session/footprint.hpp>

namespace wobble::session {

std::size_t Reel::cost(std::size_t index) const {
    return bytes_of(*frames_[index], index > 0 ? frames_[index - 1].get() : nullptr);
}

void Reel::pop_front() {
    bytes_ -= cost(0) + cost(1);
    frames_.pop_front();
    bytes_ += cost(0);
}

void Reel::pop_back() {
    bytes_ -= cost(frames_.size() - 1);
    frames_.pop_back();
}

void Reel::add(SharedFrame frame) {
    if (frames_.size() > 1 && frames_.back()->frame % stride_ != 0) pop_back();
    frames_.push_back(std::move(frame));
    bytes_ += cost(frames_.size() - 1);

    while (bytes_ > budget_ && frames_.size() > 2) {
        if (frames_.back()->time - frames_[1]->time >= History::least_seconds) {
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

void Reel::cut_before(std::int64_t frame_number) {
    while (frames_.size() > 1 && frames_.front()->frame < frame_number) pop_front();
}

void Reel::cut_after(std::int64_t frame_number) {
    while (!frames_.empty() && frames_.back()->frame > frame_number) pop_back();
}

const SharedFrame& Reel::nearest(std::int64_t frame_number) const {
    const auto after = std::partition_point(frames_.begin(), frames_.end() - 1,
                                            [&](const SharedFrame& each) { return each->frame < frame_number; });
    const bool before_is_nearer =
        after != frames_.begin() && frame_number - after[-1]->frame < (*after)->frame - frame_number;
    return before_is_nearer ? after[-1] : *after;
}

SharedFrame frame_at(const Frames& frames, double time) {
    constexpr double rounding = 1e-9;
    if (frames.empty() || time < frames.front()->time - rounding || time > frames.back()->time + rounding)
        return nullptr;
    return std::partition_point(frames.begin(), frames.end(),
                                [&](const SharedFrame& each) { return each->time <= time + rounding; })[-1];
}

}  // namespace wobble::session
