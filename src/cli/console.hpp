#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include <wobble/base/result.hpp>

namespace wobble::cli {

// Data, to standard output.
Status print(std::string_view text);
// "warning: ...", to standard error.
void warn(std::string_view text);

// A bar on standard error, if that is a terminal, once the work has taken a second. It is wiped on destruction.
class Progress {
public:
    explicit Progress(std::string label) : label_(std::move(label)) {}
    Progress(const Progress&) = delete;
    ~Progress();

    void show(double fraction);

private:
    using Clock = std::chrono::steady_clock;
    std::string label_;
    bool shown_ = false;
    Clock::time_point start_ = Clock::now(), next_ = start_ + std::chrono::seconds(1);
};

}  // namespace wobble::cli
