#include <wobble/physics/solver/workers.hpp>

#ifndef WOBBLE_ONE_THREAD
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#endif

namespace wobble::physics {

#ifdef WOBBLE_ONE_THREAD

Workers::Workers(int) : threads_(1) {}

void Workers::share_out(std::size_t count, const std::function<void(std::size_t)>& task) const {
    for (std::size_t i = 0; i < count; ++i) task(i);
}

#else

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(int threads) : threads_(threads > 1 ? std::min(threads, tbb::info::default_concurrency()) : 1) {
    if (threads_ > 1) arena_ = std::make_shared<Arena>(threads_);
}

// Tasks are stolen, not dealt out, so a thread that the system holds up delays nothing that it has not begun.
// A thread that waits takes no other world's tasks, which would use the scratch that it is in the middle of.
void Workers::share_out(std::size_t count, const std::function<void(std::size_t)>& task) const {
    const auto run = [&] { tbb::parallel_for(std::size_t{0}, count, task, tbb::simple_partitioner()); };
    arena_->execute([&] { tbb::this_task_arena::isolate(run); });
}

#endif

}  // namespace wobble::physics
