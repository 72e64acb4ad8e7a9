#pragma once

#include <wobble/app/workbench.hpp>
#include <wobble/recording/recorder.hpp>

namespace wobble::app {

// Why the live run cannot be put in a recording, which must hold all its commands from frame 0.
Status can_record(const Workbench& bench);

// Records the sandbox's run.
class Tape {
public:
    explicit Tape(Workbench& bench) : bench_(bench) {}
    ~Tape() { stop(); }

    // Into a new file in the user's data folder, from the present frame on.
    void record();
    void stop();
    void on_frame();
    // The number of the first frame, while recording.
    std::optional<std::int64_t> recording_from() const {
        return recorder_ ? std::optional(first_frame_) : std::nullopt;
    }
    // The recording last made, until another is begun.
    const std::string& saved() const { return saved_; }

private:
    Status write_commands(std::int64_t until);
    Status write_present();

    Workbench& bench_;
    std::optional<recording::Recorder> recorder_;
    std::string path_, saved_;
    std::int64_t first_frame_ = 0;
    std::int64_t last_frame_ = 0;  // all that led to it is written
    std::uint64_t rewrites_ = 0;   // the history's, as it then was
};

}  // namespace wobble::app
