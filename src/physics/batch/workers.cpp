#include <wobble/physics/batch/workers.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>

namespace wobble::physics {

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(int threads) : threads_(threads > 1 ? std::min(threads, tbb::info::default_concurrency()) : 1) {
    if (threads_ > 1) arena_ = std::make_shared<Arena>(threads_);
}

// Tasks are stolen, not dealt out, so a thread that the system holds up delays nothing that it has not begun.
void Workers::share_out(std::size_t count, const std::function<void(std::size_t)>& task) const {
    arena_->execute([&] { tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner()); });
}

void Workers::cascade(std::size_t count, const std::function<void(std::size_t, const Resume&)>& task) const {
    std::vector<std::size_t> ready(count);
    std::iota(ready.rbegin(), ready.rend(), 0);
    if (threads_ > 1) {
        const auto run = [&](std::size_t index, tbb::feeder<std::size_t>& feeder) {
            task(index, [&](std::size_t other) { feeder.add(other); });
        };
        return arena_->execute([&] { tbb::parallel_for_each(ready.begin(), ready.end(), run); });
    }
    const Resume resume = [&](std::size_t other) { ready.push_back(other); };
    while (!ready.empty()) {
        const std::size_t index = ready.back();
        ready.pop_back();
        task(index, resume);
    }
}

}  // namespace wobble::physics
