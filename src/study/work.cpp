#include <wobble/study/work.hpp>

#include <algorithm>
#include <thread>
#include <vector>

namespace wobble::study {

void for_each_index(std::size_t count, int threads, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t i = next++; i < count; i = next++) task(i);
    };
    std::vector<std::jthread> others;
    for (std::size_t i = 1; i < std::min(count, static_cast<std::size_t>(threads)); ++i) others.emplace_back(work);
    work();
}

}  // namespace wobble::study
