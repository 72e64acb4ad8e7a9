#include <wobble/session/reel.hpp>

namespace wobble::session {
namespace {

template <class... Vectors>
std::size_t bytes_in(const Vectors&... vectors) {
    constexpr std::size_t allocation = 24;
    return ((vectors.capacity() * sizeof(typename Vectors::value_type) + allocation) + ...);
}

std::size_t bytes_of(const physics::Topology& t) {
    std::size_t bytes =
        sizeof t + bytes_in(t.bodies, t.point_ids, t.masses, t.pinned, t.joints, t.outlines, t.pulleys, t.solids);
    for (const physics::SolidInfo& solid : t.solids) {
        bytes += bytes_in(solid.parts);
        for (const physics::SolidPart& part : solid.parts) bytes += bytes_in(part.points);
    }
    return bytes;
}

}  // namespace

// What a frame shares with the one before it is counted there.
std::size_t Reel::cost(std::size_t index) const {
    const scene::Frame& f = *frames_[index];
    const scene::Frame* before = index > 0 ? frames_[index - 1].get() : nullptr;
    constexpr std::size_t bookkeeping = 64;
    std::size_t bytes = sizeof f + bookkeeping +
                        bytes_in(f.positions, f.velocities, f.accelerations, f.bodies, f.joints, f.solids, f.touches);
    if (before == nullptr || before->topology != f.topology) bytes += bytes_of(*f.topology);
    if (before == nullptr || before->labels != f.labels)
        bytes += bytes_in(f.labels->bodies, f.labels->joints, f.labels->solids);
    return bytes;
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
            bytes_ -= cost(0) + cost(1);
            frames_.pop_front();
            bytes_ += cost(0);
            continue;
        }
        stride_ *= 2;
        const auto off_stride = [&](const SharedFrame& each) { return each->frame % stride_ != 0; };
        frames_.erase(std::remove_if(frames_.begin() + 1, frames_.end() - 1, off_stride), frames_.end() - 1);
        bytes_ = 0;
        for (std::size_t i = 0; i < frames_.size(); ++i) bytes_ += cost(i);
    }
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
