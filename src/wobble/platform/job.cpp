#include <wobble/platform/job.hpp>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <future>
#include <thread>

#include <wobble/platform/system.hpp>

namespace wobble {
namespace {

constexpr std::chrono::milliseconds slice{4};

Task<> take_turns(std::atomic<std::size_t>& next, std::size_t count, const std::function<Task<>(std::size_t)>& task) {
    for (std::size_t i = next++; i < count; i = next++) co_await task(i);
    co_return {};
}

}  // namespace

bool has_threads() { return !in_browser && std::getenv("WOBBLE_NO_THREADS") == nullptr; }

int all_cores() { return has_threads() ? static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)) : 1; }

void sleep_for(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

struct Worker::Parts {
    std::function<bool()> advance;
    std::atomic<bool> stopping = false;
    std::future<void> thread;  // last, so that the rest outlives it
};

Worker::Worker(std::function<bool()> advance) : parts_(new Parts{std::move(advance)}) {
    if (!has_threads()) return;
    parts_->thread = std::async(std::launch::async, [&parts = *parts_] {
        while (!parts.stopping && parts.advance()) {
        }
    });
}

Worker::~Worker() { parts_->stopping = true; }

bool Worker::wait_until(Clock::time_point deadline) {
    if (parts_->thread.valid()) {
        if (parts_->thread.wait_until(deadline) != std::future_status::ready) return false;
        parts_->thread.get();  // which passes on an exception
        return true;
    }
    deadline = std::max(deadline, Clock::now() + slice);
    while (parts_->advance())
        if (Clock::now() >= deadline) return false;
    return true;
}

Task<> for_each_index(std::size_t count, int threads, std::function<Task<>(std::size_t)> task) {
    std::atomic<std::size_t> next = 0;
    const std::size_t wanted = has_threads() ? std::min(count, static_cast<std::size_t>(threads)) : 1;
    std::deque<Job<std::monostate>> others;
    while (others.size() + 1 < wanted) others.emplace_back().start(take_turns(next, count, task));
    co_await take_turns(next, count, task);
    for (Job<std::monostate>& other : others)
        while (!other.poll(Clock::now() + slice)) co_await checkpoint;
    co_return {};
}

}  // namespace wobble
