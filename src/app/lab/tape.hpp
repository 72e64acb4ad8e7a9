#pragma once

#include <wobble/app/lab/job.hpp>
#include <wobble/app/workbench.hpp>
#include <wobble/recording/recorder.hpp>
#include <wobble/recording/recording.hpp>

namespace wobble::app {

// Records the sandbox's run, and plays recordings in it.
class Tape {
public:
    explicit Tape(Workbench& bench) : bench_(bench) {}
    ~Tape() { stop(); }

    // Into a new file in the user's data folder, from the present frame on.
    void record();
    void stop();
    void on_frame();
    void on_new_run();
    // The number of the first frame, while recording.
    std::optional<std::int64_t> recording_from() const {
        return recorder_ ? std::optional(first_frame_) : std::nullopt;
    }
    // The recording last made, until another is begun or opened.
    const std::string& saved() const { return saved_; }

    void open(const std::string& path);
    // Null unless one is playing.
    recording::Recording* playing() const { return playing_.get(); }
    // Makes the frame on show the present of a live run.
    Job::Work play_on() const;

private:
    Status write_present();

    Workbench& bench_;
    std::optional<recording::Recorder> recorder_;
    std::string path_, saved_;
    std::int64_t first_frame_ = 0, last_frame_ = 0;
    std::vector<scene::TimedCommand> commands_;  // those written, to tell whether a rewind has changed them
    std::shared_ptr<recording::Recording> playing_;
};

}  // namespace wobble::app
