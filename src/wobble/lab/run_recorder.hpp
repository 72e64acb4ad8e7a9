#pragma once

#include <wobble/recording/recorder.hpp>
#include <wobble/workspace/workspace.hpp>

namespace wobble::lab {

// Why the live run cannot be put in a recording, which must hold all its commands from frame 0.
Status can_record(const workspace::Workspace& workspace);

// Records the sandbox's run.
class RunRecorder {
public:
    explicit RunRecorder(workspace::Workspace& workspace) : workspace_(workspace) {}
    ~RunRecorder() { stop(); }

    // Into a new file in the user's data folder, from the present frame on.
    void record();
    void stop();
    void on_frame();
    // Call while paused, so that a kill loses nothing.
    void flush() {
        if (recorder_ && !recorder_->flush()) stop();
    }
    // The time of the first frame, while recording.
    std::optional<double> recording_from() const { return recorder_ ? std::optional(start_time_) : std::nullopt; }
    // The recording last made, until another is begun.
    const std::string& saved() const { return saved_; }

private:
    Status write_present();

    workspace::Workspace& workspace_;
    std::unique_ptr<recording::Recorder> recorder_;
    std::string path_, saved_;
    double start_time_ = 0;
    std::int64_t last_frame_ = 0;  // all that led to it is written
    std::uint64_t rewrites_ = 0;   // the history's, as it then was
};

}  // namespace wobble::lab
