#include <wobble/cli/sinks.hpp>
#include <wobble/lab/traces.hpp>
#include <wobble/paint/figure.hpp>
#include <wobble/paint/video.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::cli {
namespace {

// Draws frames as the scene's [view] asks.
class Painter {
public:
    Painter(const scene::Scene& scene, paint::PictureSize size)
        : scene_(scene), size_(size), overlays_(view::overlays_of(scene)) {}

    const view::Overlays& overlays() const { return overlays_; }

    void remember(const scene::Frame& frame) {
        constexpr double trail_seconds = 6;
        if (!overlays_.trails) return;
        recent_.push_back(std::make_shared<const scene::Frame>(frame));
        while (recent_.front()->time < frame.time - trail_seconds) recent_.pop_front();
    }

    // Places the camera for this frame, from which it then moves only with the body that it follows.
    void aim(const scene::Frame& frame) {
        camera_ = view::first_camera(scene_, frame, {{}, Vec2<int>{size_.width, size_.height}.as<float>()});
        followed_ = view::followed_centre(scene_, frame);
    }

    view::DrawList draw(const scene::Frame& frame) {
        if (!camera_) aim(frame);
        if (const std::optional<Vec2d> centre = view::followed_centre(scene_, frame)) {
            camera_->centre += *centre - followed_.value_or(*centre);
            followed_ = centre;
        }
        view::DrawList list;
        view::draw_frame(list, frame, *camera_, {overlays_});
        if (overlays_.trails) view::draw_trails(list, recent_, frame, *camera_);
        return list;
    }

private:
    scene::Scene scene_;
    paint::PictureSize size_;
    view::Overlays overlays_;
    std::optional<view::Camera> camera_;
    std::optional<Vec2d> followed_;
    scene::FrameList recent_;
};

class ImageSink final : public Sink {
public:
    explicit ImageSink(const SinkSetup& setup)
        : path_(setup.options.image),
          painter_(setup.scene, {}),
          follows_(setup.scene.single(scene::Kind::view).has(scene::key::follow)) {}

    bool wants(std::int64_t frame) const override { return frame == 0 || painter_.overlays().trails; }
    bool wants_details() const override { return painter_.overlays().need_details(); }
    Status write(const scene::Frame& frame, double) override {
        if (follows_ && frame.frame == 0) painter_.aim(frame);
        painter_.remember(frame);
        return {};
    }
    Status finish(const scene::Frame& last) override {
        const Result<std::string> picture = paint::to_picture(painter_.draw(last), {}, path_);
        return picture ? write_file(path_, *picture) : picture.error();
    }

private:
    std::string path_;
    Painter painter_;
    bool follows_;
};

class PlotSink final : public Sink {
public:
    PlotSink(const SinkSetup& setup, std::vector<scene::Probe> probes, lab::PlotKind kind)
        : path_(setup.options.plot), title_(setup.scene.title()), traces_(std::move(probes)), kind_(kind) {}

    Status write(const scene::Frame& frame, double share) override {
        traces_.add(frame);
        if (share < 1) traces_.shorten_last(share);
        return {};
    }
    Status finish(const scene::Frame&) override {
        view::Figure figure = figure_of(traces_, kind_);
        figure.title = title_;
        return paint::save_figure(figure, path_);
    }

private:
    std::string path_, title_;
    lab::Traces traces_;
    lab::PlotKind kind_;
};

class VideoSink final : public Sink {
public:
    VideoSink(const scene::Scene& scene, std::unique_ptr<paint::Video> video)
        : video_(std::move(video)), painter_(scene, video_->size()) {}

    bool wants_details() const override { return painter_.overlays().need_details(); }
    Status write(const scene::Frame& frame, double) override {
        painter_.remember(frame);
        while (video_->wants(frame.time))
            if (Status added = video_->add(painter_.draw(frame)); !added) return added;
        return {};
    }
    Status finish(const scene::Frame&) override { return video_->finish(); }

private:
    std::unique_ptr<paint::Video> video_;
    Painter painter_;
};

// A picture is written last, and a long run should not end in finding that it cannot be.
Status check_picture(const std::string& path) {
    if (const std::string extension = extension_of(path); extension != ".png" && extension != ".svg")
        return Error{"a picture's name must end in .png or .svg", path};
    const Result<AtomicFile> trial = AtomicFile::create(path);
    return trial ? Status{} : trial.error();
}

}  // namespace

MadeSink image_sink(const SinkSetup& setup) {
    if (Status writable = check_picture(setup.options.image); !writable) return writable.error();
    return {std::make_unique<ImageSink>(setup)};
}

MadeSink plot_sink(const SinkSetup& setup) {
    if (Status writable = check_picture(setup.options.plot); !writable) return writable.error();
    const std::string& x = setup.options.plot_x;
    if (x.empty() || x == "frequency")
        return {
            std::make_unique<PlotSink>(setup, setup.probes, x.empty() ? lab::PlotKind::time : lab::PlotKind::spectrum)};
    Result<scene::Probe> along = setup.parse_probe(x);
    if (!along) return Error{"--plot-x: " + along.error().cause};
    std::vector<scene::Probe> probes = setup.probes;
    if (probes.size() > 1) std::erase_if(probes, [&](const scene::Probe& probe) { return probe.text() == x; });
    probes.push_back(*std::move(along));
    return {std::make_unique<PlotSink>(setup, std::move(probes), lab::PlotKind::against_last)};
}

MadeSink video_sink(const SinkSetup& setup) {
    Result<std::unique_ptr<paint::Video>> video = paint::Video::create(setup.options.video);
    if (!video) return video.error();
    return {std::make_unique<VideoSink>(setup.scene, *std::move(video))};
}

}  // namespace wobble::cli
