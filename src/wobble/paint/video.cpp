#include <wobble/paint/video.hpp>

#include <bit>

#include <fmt/format.h>

#include <wobble/paint/video_gif.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/platform/system.hpp>

namespace wobble::paint {
namespace {

class Mp4 final : public Video {
public:
    static Result<std::unique_ptr<Video>> create(const std::string& path) {
        AtomicFile file = TRY(AtomicFile::create(path));
        // Players take a picture of this size for BT.709, and ffmpeg would write BT.601 and not say so.
        const std::string colours =
            "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
            "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
        // clang-format off
        Result<ChildProcess> ffmpeg = ChildProcess::start({
            "ffmpeg", "-loglevel", "error", "-y",
            "-xerror",  // or a full disk ends with status 0
            "-f", "rawvideo", "-pixel_format", std::endian::native == std::endian::little ? "bgra" : "argb",
            "-video_size", fmt::format("{}x{}", picture.width, picture.height), "-framerate", std::to_string(rate),
            "-i", "pipe:0",
            "-vf", colours, "-preset", "veryfast", "-crf", "20", "-movflags", "+faststart", "-f", "mp4",
            "file:" + file.working_path()});  // so that a colon or a leading dash means nothing
        // clang-format on
        if (!ffmpeg)
            return Error{fmt::format("MP4 needs ffmpeg ({}); install it, or write a .gif", ffmpeg.error().message()),
                         path};
        return std::unique_ptr<Video>(new Mp4(std::move(file), std::move(*ffmpeg)));
    }

    Status finish() override {
        TRY(ffmpeg_.finish());
        return file_.commit();
    }

private:
    static constexpr PictureSize picture{1280, 720};
    static constexpr int rate = 30;

    Mp4(AtomicFile file, ChildProcess ffmpeg)
        : Video(picture, rate), file_(std::move(file)), ffmpeg_(std::move(ffmpeg)) {}

    Status write(const Pixels& pixels) override {
        return ffmpeg_.write({reinterpret_cast<const char*>(pixels.argb.data()), 4 * pixels.argb.size()});
    }

    AtomicFile file_;
    ChildProcess ffmpeg_;  // after the file, so that it is stopped before that is removed
};

}  // namespace

Result<std::unique_ptr<Video>> Video::create(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension == ".gif") return create_gif(path);
    if constexpr (!in_browser) {
        if (extension == ".mp4") return Mp4::create(path);
    }
    return Error{"a video's name must end in .gif or .mp4", path};
}

bool Video::wants(double time) {
    if (!start_) start_ = time;
    return static_cast<double>(count_) / rate_ <= time - *start_ + 1e-6;
}

Status Video::add(const view::DrawList& picture) {
    ++count_;
    return write(to_pixels(picture, size_));
}

}  // namespace wobble::paint
