#include <gtest/gtest.h>

#include <map>

#include <wobble/base/persistent_map.hpp>
#include <wobble/geometry/random.hpp>

namespace wobble {
namespace {

TEST(PersistentMap, EveryVersionMatchesACopiedMap) {
    Random random(1);
    std::vector<std::pair<PersistentMap<int, int>, std::map<int, int>>> versions(1);
    for (int i = 0; i < 4000; ++i) {
        const auto pick = [&]() -> auto& { return versions[random.bits() % versions.size()]; };
        if (i % 200 == 0) versions.push_back(pick());
        auto& [ours, plain] = pick();
        const int key = random.integer(0, 150);
        if (random.uniform() < 0.3) {
            ours.erase(key);
            plain.erase(key);
        } else {
            ours.set(key, plain[key] = i);
        }
    }
    for (const auto& [ours, plain] : versions) {
        ASSERT_EQ(ours.size(), plain.size());
        for (std::size_t index = 0; const auto& [key, value] : plain) {
            EXPECT_EQ(*ours.find(key), value);
            EXPECT_EQ(ours.index_of(key), index);
            EXPECT_EQ(ours.key_at(index++), key);
        }
        std::map<int, int> part;
        ours.for_each(40, 90, [&](int key, int value) { part.emplace(key, value); });
        EXPECT_EQ(part, std::map(plain.lower_bound(40), plain.upper_bound(90)));
    }
}

}  // namespace
}  // namespace wobble
