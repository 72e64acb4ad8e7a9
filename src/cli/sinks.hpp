#pragma once

#include <wobble/cli/outputs.hpp>
#include <wobble/scene/quantities.hpp>

namespace wobble::cli {

// One output of a run.
class Sink {
public:
    virtual ~Sink() = default;

    // A frame that no sink wants is never built.
    virtual bool wants(std::int64_t /*frame*/) const { return true; }
    // `row` is the time, then each probe's value.
    virtual Status write(const scene::Frame& frame, std::span<const double> row) = 0;
    virtual Status write(const scene::TimedCommand& /*command*/) { return {}; }
    virtual Status finish(const scene::Frame& last) = 0;
};

// What a sink is made from.
struct SinkSetup {
    const OutputOptions& options;
    const scene::Scene& scene;
    std::span<const scene::Probe> probes;
};

using MadeSink = Result<std::unique_ptr<Sink>>;

MadeSink csv_sink(const SinkSetup& setup);
MadeSink state_sink(const SinkSetup& setup);

}  // namespace wobble::cli
