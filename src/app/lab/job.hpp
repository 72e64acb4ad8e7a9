#pragma once

#include <future>

#include <wobble/study/work.hpp>

namespace wobble::app {

// Work on another thread, one piece at a time.
class Job {
public:
    // The work must own all that it touches. What it returns is called on the window's thread.
    using Finish = std::function<void()>;
    using Work = std::function<Result<Finish>(study::Progress&)>;

    ~Job() { cancel(); }

    // Cancels what is running.
    void start(std::string label, Work work);
    // Waits for the work to notice.
    void cancel();
    // Once the work is done: finishes it, or gives its error.
    Status poll();

    bool running() const { return result_.valid(); }
    // Its progress and a button to cancel it, on the present line of a panel, while it runs.
    void show();

private:
    std::string label_;
    study::Progress progress_;
    std::future<Result<Finish>> result_;
};

}  // namespace wobble::app
