#include <gtest/gtest.h>

#include <thread>

#include <wobble/platform/job.hpp>

namespace wobble {
namespace {

// Each runs with threads, and in slices.
struct Jobs : testing::TestWithParam<bool> {
    void SetUp() override { GetParam() ? unsetenv("WOBBLE_NO_THREADS") : setenv("WOBBLE_NO_THREADS", "1", 1); }
    void TearDown() override { unsetenv("WOBBLE_NO_THREADS"); }
};
INSTANTIATE_TEST_SUITE_P(Threads, Jobs, testing::Bool());

Task<int> sum_to(int last) {
    if (last == 0) co_return 0;
    co_await checkpoint;
    co_return last + co_await sum_to(last - 1);
}

Task<> for_ever(std::shared_ptr<std::atomic<long>> turns) {
    for (;; ++*turns) co_await checkpoint;
}

TEST_P(Jobs, GiveTheResultOnce) {
    Job<int> job;
    job.start(sum_to(100));
    EXPECT_EQ(job.finish(), 5050);
    EXPECT_FALSE(job.running() || job.poll());
}

TEST_P(Jobs, EndlessWorkLeavesTheCallerFreeAndIsUnwoundByCancelling) {
    const auto turns = std::make_shared<std::atomic<long>>(0);
    Job<std::monostate> job;
    job.start(for_each_index(3, 3, [&](std::size_t) { return for_ever(turns); }));
    while (*turns < 100) ASSERT_FALSE(job.poll());
    job.cancel();
    EXPECT_EQ(turns.use_count(), 1);
}

TEST_P(Jobs, EachIndexRunsOnceAndOnlyThreadsLeaveThisOne) {
    std::vector<int> sums(50);
    std::atomic<int> here = 0;
    const auto work = [&, caller = std::this_thread::get_id()](std::size_t i) -> Task<> {
        sums[i] += co_await sum_to(static_cast<int>(i));
        here += std::this_thread::get_id() == caller;
        co_return {};
    };
    Job<std::monostate> job;
    job.start(for_each_index(sums.size(), 4, work));
    job.finish();
    for (int i = 0; i < 50; ++i) EXPECT_EQ(sums[i], i * (i + 1) / 2);
    EXPECT_EQ(here, GetParam() ? 0 : 50);
}

}  // namespace
}  // namespace wobble
