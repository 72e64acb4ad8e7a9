#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>

#include <wobble/platform/task.hpp>

// Running tasks in the background: on threads where there are any, and otherwise in slices on the caller's own.
namespace wobble {

// False in a browser, or with WOBBLE_NO_THREADS in the environment. all_cores() is then 1.
bool has_threads();
int all_cores();

using Clock = std::chrono::steady_clock;
// Blocks, so only a desktop's loop may call it.
void sleep_for(double seconds);

// How much of a task is done, from 0 to 1.
using Progress = std::atomic<double>;

// Calls `advance` until it returns false, or until this is destroyed.
class Worker {
public:
    explicit Worker(std::function<bool()> advance);
    ~Worker();

    // Whether it is done by then. With no threads this is when the work happens, and a short slice always does.
    bool wait_until(Clock::time_point deadline);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

// One task at a time. Its owner calls poll() every frame while it is running().
template <class T>
class Job {
public:
    // Cancels any that is running.
    void start(Task<T> task) {
        cancel();
        progress = 0;
        worker_.emplace([next = &task_.emplace(std::move(task))] { return next->advance(); });
    }
    // Waits for the task's next checkpoint.
    void cancel() {
        worker_.reset();
        task_.reset();
    }
    bool running() const { return task_.has_value(); }

    // The task's result, once, if it is done by then.
    std::optional<T> poll(Clock::time_point deadline = {}) {
        if (!running() || !worker_->wait_until(deadline)) return std::nullopt;
        std::optional<T> result(std::in_place, task_->finish());
        cancel();
        return result;
    }
    // Waits for the task. None if there is none.
    std::optional<T> finish() { return poll(Clock::time_point::max()); }

    Progress progress = 0;  // for the task to set

private:
    std::optional<Task<T>> task_;
    std::optional<Worker> worker_;
};

// Runs task(0) to task(count - 1), up to `threads` at once.
Task<> for_each_index(std::size_t count, int threads, std::function<Task<>(std::size_t)> task);

}  // namespace wobble
