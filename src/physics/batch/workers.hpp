#pragma once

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

    // Runs `count` tasks, each of which may stop and be resumed by another. The one last resumed tends to run first.
    using Resume = std::function<void(std::size_t)>;
    void cascade(std::size_t count, const std::function<void(std::size_t, const Resume&)>& task) const;

private:
    struct Arena;

    void share_out(std::size_t count, const std::function<void(std::size_t)>& task) const;

    int threads_;
    std::shared_ptr<Arena> arena_;
};

}  // namespace wobble::physics
