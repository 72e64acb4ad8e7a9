#pragma once

#include <algorithm>
#include <functional>
#include <memory>

namespace wobble::physics {

// Runs independent tasks on up to a given number of threads. Copies share the threads.
class Workers {
public:
    explicit Workers(int threads);

    int threads() const { return threads_; }

    template <class Task>
    void for_each(std::size_t count, Task task) const {
        if (threads_ > 1 && count > 1) return share_out(count, std::ref(task));
        for (std::size_t i = 0; i < count; ++i) task(i);
    }

    // Calls task(begin, end) on runs of at most `size` of the indices below `count`.
    template <class Task>
    void for_runs(std::size_t count, std::size_t size, Task task) const {
        if (threads_ == 1 || count <= size) return task(std::size_t{0}, count);
        for_each((count + size - 1) / size, [&](std::size_t i) { task(i * size, std::min(count, (i + 1) * size)); });
    }

private:
    struct Arena;

    void share_out(std::size_t count, const std::function<void(std::size_t)>& task) const;

    int threads_;
    std::shared_ptr<Arena> arena_;
};

}  // namespace wobble::physics
