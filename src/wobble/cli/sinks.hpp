#pragma once

#include <wobble/cli/picture_options.hpp>
#include <wobble/scene/command.hpp>
#include <wobble/scene/quantities.hpp>

namespace wobble::cli {

struct OutputOptions {
    std::vector<std::string> probes;
    std::string until, csv, state, record, image, plot, plot_x, video;
    PictureOptions picture;
    int state_every = 0;
    bool json = false, trend = false;
    double origin = 0;  // s: from which the clock of a table or a plot counts

    std::vector<Option> options();
    bool any() const { return json || !(csv + state + record + image + plot + video).empty(); }
};

// One output of a run.
class Sink {
public:
    virtual ~Sink() = default;

    // A frame that no sink wants is never built.
    virtual bool wants(std::int64_t /*frame*/) const { return true; }
    virtual bool wants_details() const { return false; }
    // `share` is 1, unless --until came true that share of the way from the frame before to this one.
    virtual Status write(const scene::Frame& frame, double share) = 0;

    virtual Status finish(const scene::Frame& last) = 0;
};

// What a sink is made from.
struct SinkSetup {
    const OutputOptions& options;
    const scene::Scene& scene;
    const std::vector<scene::Probe>& probes;
    const scene::ProbeParser& parse_probe;
    const std::vector<scene::TimedCommand>& commands;  // of the run; it outlives the sink
};

using MadeSink = Result<std::unique_ptr<Sink>>;

MadeSink csv_sink(const SinkSetup& setup);
MadeSink state_sink(const SinkSetup& setup);
MadeSink record_sink(const SinkSetup& setup);
MadeSink image_sink(const SinkSetup& setup);
MadeSink plot_sink(const SinkSetup& setup);
MadeSink video_sink(const SinkSetup& setup);

}  // namespace wobble::cli
