#pragma once

#include <memory>

#include <wobble/paint/picture.hpp>

namespace wobble::paint {

// An animation in real time: a GIF, or an MP4 through ffmpeg, by the end of the file's name. Dropped without
// finish(), it leaves nothing behind.
//   while (video.wants(frame.time)) video.add(picture_of(frame));
class Video {
public:
    // A size that suits the format.
    static Result<std::unique_ptr<Video>> create(const std::string& path);
    virtual ~Video() = default;

    PictureSize size() const { return size_; }
    // Whether the video's next picture is due by this time. The first time asked about is its start.
    bool wants(double time);
    Status add(const view::DrawList& picture);
    virtual Status finish() = 0;

protected:
    Video(PictureSize size, int rate) : size_(size), rate_(rate) {}
    virtual Status write(const Pixels& pixels) = 0;

private:
    PictureSize size_;
    int rate_;  // pictures a second
    std::optional<double> start_;
    long count_ = 0;
};

}  // namespace wobble::paint
