#pragma once

#include <wobble/session/timeline.hpp>

namespace wobble::session {

// The frames of one run, within a budget of memory. When it is full the oldest go, but never those of the last
// `least_seconds`: then every other frame goes instead.
class FrameCache final : public Frames {
public:
    static constexpr double least_seconds = 30;

    FrameCache() = default;
    explicit FrameCache(std::size_t budget) : budget_(budget) {}

    const scene::FrameList& list() const { return frames_; }
    std::size_t bytes() const { return bytes_; }
    void add(scene::SharedFrame frame);
    void cut_before(std::int64_t frame_number);
    void cut_after(std::int64_t frame_number);

    std::size_t size() const override { return frames_.size(); }
    Result<scene::SharedFrame> frame(std::size_t index) const override { return frames_[index]; }
    Result<std::size_t> index_at(double time) const override;
    double start_time() const override { return frames_.front()->time; }
    double end_time() const override { return frames_.back()->time; }
    std::shared_ptr<const Frames> snapshot() const override { return std::make_shared<FrameCache>(*this); }

private:
    std::size_t cost(std::size_t index) const;
    void pop_front();
    void pop_back();

    scene::FrameList frames_;
    std::size_t budget_ = 0, bytes_ = 0;
    std::int64_t stride_ = 1;  // frames are kept whose numbers are multiples of this, and the newest
};

}  // namespace wobble::session
