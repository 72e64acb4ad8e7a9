#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include <wobble/base/result.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/platform/process.hpp>

namespace wobble::cli {

// Data, to standard output.
Status print(std::string_view text);
// "warning: ...", to standard error.
void warn(std::string_view text);
// News that is not data, to standard error.
void tell(std::string_view text);

// A bar on standard error, if that is a terminal, once the work has taken a second. It is wiped on destruction.
class ProgressBar {
public:
    explicit ProgressBar(std::string label) : label_(std::move(label)) {}
    ProgressBar(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(double fraction);

private:
    std::string label_;
    bool shown_ = false;
    Clock::time_point start_ = Clock::now(), next_ = start_ + std::chrono::seconds(1);
};

// Runs the task that `make` gives for a Progress, under a bar. Ctrl-C cancels it.
template <class Make>
auto run_watched(std::string label, const Make& make) {
    using Outcome = decltype(make(std::declval<Progress&>()).finish());
    ProgressBar bar(std::move(label));
    Job<Outcome> job;
    job.start(make(job.progress));
    for (; !interrupted(); bar.show(job.progress))
        if (std::optional<Outcome> done = job.poll(Clock::now() + std::chrono::milliseconds(50)))
            return *std::move(done);
    return Outcome(Error{"interrupted"});
}

}  // namespace wobble::cli
