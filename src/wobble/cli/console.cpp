#include <wobble/cli/console.hpp>

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>

#include <wobble/platform/process.hpp>

namespace wobble::cli {
namespace {

constexpr const char* wipe_line = "\r\033[K";

}  // namespace

Status print(std::string_view text) { return write_file("-", text); }

void tell(std::string_view text) {
    std::fputs(fmt::format("{}{}\n", is_terminal(Stream::error) ? wipe_line : "", text).c_str(), stderr);
}

void warn(std::string_view text) { tell(fmt::format("warning: {}", text)); }

ProgressBar::~ProgressBar() {
    if (shown_) std::fputs(wipe_line, stderr);
}

void ProgressBar::show(double fraction) {
    const Clock::time_point now = Clock::now();
    if (now < next_) return;
    next_ = now + std::chrono::milliseconds(100);
    if (!is_terminal(Stream::error) || fraction <= 0) return;
    constexpr std::size_t width = 30;
    fraction = std::min(fraction, 1.0);
    const double left = std::chrono::duration<double>(now - start_).count() * (1 - fraction) / fraction;
    const std::string bar(static_cast<std::size_t>(fraction * width), '#');
    std::fputs(fmt::format("{}{} [{:<{}}] {:3.0f}%, {:.0f} s left", wipe_line, label_, bar, width, 100 * fraction, left)
                   .c_str(),
               stderr);
    shown_ = true;
}

}  // namespace wobble::cli
