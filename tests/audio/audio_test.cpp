#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <set>
#include <thread>

#include <platform/scratch.hpp>

#include <wobble/audio/music.hpp>

namespace wobble::audio {
namespace {

TEST(Sounds, EachIsAudibleUnclippedAndFreeOfClicks) {
    std::set<std::vector<std::int16_t>> distinct;
    for (int i = 0; i < sound_count; ++i) {
        const auto samples = synthesise(static_cast<Sound>(i));
        ASSERT_GT(samples.size(), sample_rate / 50) << i;
        const int peak = *std::max_element(samples.begin(), samples.end());
        EXPECT_GT(peak, 3000) << i;
        EXPECT_LT(peak, 30000) << i;
        EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()), 50) << i;
        distinct.insert(samples);
    }
    EXPECT_EQ(distinct.size(), sound_count);
}

TEST(Sounds, TheCountdownIsConcertA) {
    const auto samples = synthesise(Sound::count);
    int rises = 0;
    for (int i = 1; i <= sample_rate / 10; ++i) rises += samples[i - 1] < 0 && samples[i] >= 0;
    EXPECT_NEAR(rises, 44, 1);
}

TEST(Music, ThickensWithTheDanger) {
    std::size_t before = 0;
    for (const double danger : {0.0, 0.25, 0.5, 1.0}) {
        std::size_t notes = 0;
        for (std::size_t step = 0; step < 64; ++step) notes += notes_at(step, danger).size();
        EXPECT_GT(notes, before) << danger;
        before = notes;
    }
}

// OpenAL reads its settings once in a process, so each of these runs in a child.

TEST(SpeakerDeathTest, WithNoSoundCardItPrintsNothing) {
    const auto play = [] {
        setenv("ALSOFT_DRIVERS", "none", 1);
        Speaker speaker;
        speaker.set_volume(1);
        speaker.play(Sound::go);
        std::_Exit(speaker.connected());
    };
    EXPECT_EXIT(play(), testing::ExitedWithCode(0), "^$");
}

TEST(SpeakerDeathTest, ASoundReachesTheDevice) {
    const Scratch scratch;
    const std::string wave = scratch.path("out.wav");
    const std::string settings = scratch.write(
        "alsoft.conf", "[general]\ndrivers=wave\nsample-type=int16\ndither=false\n[wave]\nfile=" + wave + '\n');
    const auto play = [&] {
        unsetenv("ALSOFT_DRIVERS");
        setenv("ALSOFT_CONF", settings.c_str(), 1);
        Speaker speaker;
        speaker.play(Sound::go);
        for (int look = 0; look < 1500; ++look) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            std::ifstream file(wave, std::ios::binary);
            file.seekg(128);  // past the header
            for (std::int16_t sample = 0; file.read(reinterpret_cast<char*>(&sample), sizeof sample);)
                if (sample > 2000) std::_Exit(0);
        }
        std::_Exit(1);
    };
    EXPECT_EXIT(play(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace wobble::audio
