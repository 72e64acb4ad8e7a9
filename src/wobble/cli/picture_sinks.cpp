#include <wobble/cli/sinks.hpp>
#include <wobble/lab/traces.hpp>
#include <wobble/paint/video.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/view/painter.hpp>

namespace wobble::cli {
namespace {

class ImageSink final : public Sink {
public:
    explicit ImageSink(const SinkSetup& setup)
        : path_(setup.options.image),
          size_(setup.options.picture.chosen_size().value_or(paint::PictureSize())),
          painter_(setup.scene, view::overlays_of(setup.scene), size_.extent()),
          follows_(setup.scene.single(scene::Kind::view).has(key::follow)) {}

    bool wants(std::int64_t frame) const override { return frame == 0 || painter_.overlays().trails; }
    bool wants_details() const override { return painter_.overlays().need_details(); }
    Status write(const scene::Frame& frame, double) override {
        if (follows_ && frame.frame == 0) painter_.aim(frame);
        painter_.remember(frame);
        return {};
    }
    Status finish(const scene::Frame& last) override { return paint::save_picture(painter_.draw(last), size_, path_); }

private:
    std::string path_;
    paint::PictureSize size_;
    view::Painter painter_;
    bool follows_;
};

class PlotSink final : public Sink {
public:
    PlotSink(const SinkSetup& setup, std::vector<scene::Probe> probes, lab::PlotKind kind)
        : options_(setup.options), scene_(setup.scene), traces_(std::move(probes)), kind_(kind) {}

    Status write(const scene::Frame& frame, double share) override {
        traces_.add(frame);
        if (share < 1) traces_.shorten_last(share);
        return {};
    }
    Status finish(const scene::Frame&) override {
        view::Figure figure =
            lab::counted_from(figure_of(traces_, kind_), kind_ == lab::PlotKind::time ? options_.origin : 0);
        figure.title = scene_.title();
        return options_.picture.save(std::move(figure), scene_, options_.plot, options_.trend);
    }

private:
    OutputOptions options_;
    scene::Scene scene_;
    lab::Traces traces_;
    lab::PlotKind kind_;
};

class VideoSink final : public Sink {
public:
    VideoSink(const scene::Scene& scene, std::unique_ptr<paint::Video> video)
        : video_(std::move(video)), painter_(scene, view::overlays_of(scene), video_->size().extent()) {}

    bool wants_details() const override { return painter_.overlays().need_details(); }
    Status write(const scene::Frame& frame, double) override {
        painter_.remember(frame);
        while (video_->wants(frame.time)) TRY(video_->add(painter_.draw(frame)));
        return {};
    }
    Status finish(const scene::Frame&) override { return video_->finish(); }

private:
    std::unique_ptr<paint::Video> video_;
    view::Painter painter_;
};

// A picture is written last, and a long run should not end in finding that it cannot be.
Status check_picture(const std::string& path) {
    TRY(paint::check_picture_name(path));
    TRY(AtomicFile::create(path));
    return {};
}

}  // namespace

MadeSink image_sink(const SinkSetup& setup) {
    TRY(check_picture(setup.options.image));
    return {std::make_unique<ImageSink>(setup)};
}

MadeSink plot_sink(const SinkSetup& setup) {
    TRY(check_picture(setup.options.plot));
    const std::string& x = setup.options.plot_x;
    if (x.empty() || x == "frequency")
        return {
            std::make_unique<PlotSink>(setup, setup.probes, x.empty() ? lab::PlotKind::time : lab::PlotKind::spectrum)};
    std::vector<scene::Probe> probes = setup.probes;
    if (probes.size() > 1) std::erase_if(probes, [&](const scene::Probe& probe) { return probe.text() == x; });
    probes.push_back(TRY(prefixed("--plot-x: ", setup.parse_probe(x))));
    return {std::make_unique<PlotSink>(setup, std::move(probes), lab::PlotKind::against_last)};
}

MadeSink video_sink(const SinkSetup& setup) {
    std::unique_ptr<paint::Video> video = TRY(paint::Video::create(setup.options.video));
    return {std::make_unique<VideoSink>(setup.scene, std::move(video))};
}

}  // namespace wobble::cli
