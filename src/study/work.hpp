#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include <wobble/base/result.hpp>

namespace wobble::study {

// Shared by a long job and whoever watches it from another thread.
struct Progress {
    std::atomic<double> done = 0;  // from 0 to 1
    std::atomic<bool> cancelled = false;
};

// What a job returns once it has been cancelled.
inline Error cancellation() { return {"cancelled"}; }

// Calls task(0) to task(count - 1), each once, on up to `threads` threads.
void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& task);

}  // namespace wobble::study
