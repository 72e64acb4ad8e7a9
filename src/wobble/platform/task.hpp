#pragma once

#include <coroutine>
#include <optional>
#include <utility>
#include <variant>

namespace wobble {

// A task awaits this wherever it may be put aside or cancelled, which should be every few milliseconds at most.
inline constexpr std::suspend_always checkpoint;

// A coroutine's place in a chain of tasks that await each other.
struct TaskLink {
    // Resumes the innermost. False once this one is done.
    bool advance() {
        if (awaited != nullptr && awaited->advance()) return true;
        awaited = nullptr;
        handle.resume();
        return !handle.done();
    }

    std::coroutine_handle<> handle;
    TaskLink* awaited = nullptr;
};

// Long work, as a coroutine that runs only when it is advanced: by a Job, by finish(), or by a task that awaits it.
// Destroying it cancels it. Whatever it takes by reference must outlive it.
template <class T = std::monostate>
class [[nodiscard]] Task {
public:
    struct promise_type : TaskLink {
        Task get_return_object() {
            handle = std::coroutine_handle<promise_type>::from_promise(*this);
            return Task(*this);
        }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_value(T value) { result.emplace(std::move(value)); }
        void unhandled_exception() { throw; }

        std::optional<T> result;
    };

    Task(Task&& other) noexcept : promise_(std::exchange(other.promise_, nullptr)) {}
    ~Task() {
        if (promise_ != nullptr) promise_->handle.destroy();
    }

    // Runs as far as the next checkpoint. False once the result is ready.
    bool advance() { return !promise_->result && promise_->advance(); }
    // Runs all that is left, here and now.
    T finish() {
        while (advance()) {
        }
        return std::move(*promise_->result);
    }

    bool await_ready() const { return false; }
    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> outer) {
        outer.promise().awaited = promise_;
    }
    T await_resume() { return finish(); }

private:
    explicit Task(promise_type& promise) : promise_(&promise) {}

    promise_type* promise_;
};

}  // namespace wobble
