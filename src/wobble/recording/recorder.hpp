#pragma once

#include <wobble/platform/job.hpp>
#include <wobble/recording/chunk.hpp>
#include <wobble/recording/codec.hpp>

namespace wobble::recording {

// Writes a .wobble file as the run goes, compressing in the background. A kill or a full disk loses at most
// the last second. Once a write has failed, every later call gives that error.
class Recorder {
public:
    // `scene` is the scene at frame 0, though the frames may begin later.
    static Result<std::unique_ptr<Recorder>> create(const std::string& path, const scene::Scene& scene,
                                                    Replace replace = {});
    // Without finish(), all that was written is kept, and the file reads as cut off.
    ~Recorder() { static_cast<void>(flush()); }

    // Frames come in order, each as its step left it. Of the run's commands, it takes those that led from the frame
    // last written to this one.
    Status write(const scene::Frame& frame, std::span<const scene::TimedCommand> commands = {});
    // Puts all that was written into the file, as before a pause.
    Status flush();
    Status finish() { return flush() ? chunks_.write({ChunkKind::end}, {}) : status_; }

private:
    struct Batch {
        std::vector<scene::Frame> frames;  // those past `count` only lend their memory
        std::size_t count = 0;
        std::vector<scene::TimedCommand> commands;

        std::size_t points() const { return count == 0 ? 0 : count * (frames[0].positions.size() + 1); }
        bool full() const;
    };

    explicit Recorder(ChunkWriter chunks) : chunks_(std::move(chunks)) {}
    const Status& wait();
    void hand_over();
    Task<Status> write_taken();
    Status write_alike(std::span<const scene::Frame> frames);

    ChunkWriter chunks_;
    FrameEncoder encoder_;
    std::shared_ptr<const physics::Topology> topology_;  // these three as last written
    std::shared_ptr<const scene::Labels> labels_;
    std::shared_ptr<const scene::Tuning> tuning_;
    Batch filling_, taken_;
    Clock::time_point began_ = Clock::now();  // to fill
    std::int64_t last_frame_ = 0;
    Status status_;
    Job<Status> writing_;  // last, so that the rest outlives it
};

}  // namespace wobble::recording
