#pragma once

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <numeric>
#include <string>

#include "../quality.hpp"
#include "../workloads.hpp"

// Each engine is a program of its own, so that its memory is its own: RUNNER WORKLOAD COUNT [VARIANT].
// It prints the mean and 99th-percentile ms a frame and its peak MB; the metres of the deepest overlap on the way, or
// -1; and then a line of x y vx vy ... for each body.
namespace wobble::bench {

struct Request {
    std::string workload, variant;
    int count;
    Pile pile;

    Request(int argc, char** argv)
        : workload(argc > 1 ? argv[1] : "triangles"),
          variant(argc > 3 ? argv[3] : ""),
          count(argc > 2 ? std::stoi(argv[2]) : 1000),
          pile(pile_named(workload, count)) {}

    double bounce() const { return variant == "bouncy" ? 0.8 : variant == "wooden" ? 0.2 : 0; }
};

// bench_engine lets the engines that it compares run by turns.
inline void wait_for_turn() {
    if (std::getenv("BENCH_IN_TURNS") != nullptr) std::raise(SIGSTOP);
}

// Not from getrusage, which counts what the parent held when it forked.
inline double peak_megabytes() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    double kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1024;
}

// One thread is timed by the processor time that it gets, which a busy machine disturbs less.
template <class Step>
void time_frames(Step step, bool by_wall_clock) {
    const auto now = [&] {
        const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now().time_since_epoch();
        return by_wall_clock ? wall.count() : 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    };
    std::vector<double> times(frames);
    for (int frame = 0; frame < frames; ++frame) {
        if (frame % frames_in_a_turn == 0) wait_for_turn();
        const double start = now();
        step();
        times[frame] = now() - start;
    }
    wait_for_turn();
    std::sort(times.begin(), times.end());
    std::printf("%g %g %g\n", std::reduce(times.begin(), times.end()) / frames, times[times.size() * 99 / 100],
                peak_megabytes());
}

// A Scene is made from a Request. It has step(), and each_point(visit), which calls visit(at, velocity, is a body's
// last).
template <class Scene>
double deepest_on_the_way(const Request& request) {
    constexpr int watched_frames = 300, frames_between_looks = 6;
    Scene scene(request);
    double deepest = 0;
    for (int frame = 1; frame <= watched_frames; ++frame) {
        scene.step();
        if (frame % frames_between_looks != 0) continue;
        std::vector<Outline> outlines(1);
        scene.each_point([&](auto at, auto, bool last) {
            outlines.back().push_back({at.x, at.y});
            if (last) outlines.emplace_back();
        });
        outlines.pop_back();
        deepest =
            std::max(deepest, overlap_of(outlines, [&](std::size_t i) { return request.pile.disc_radius(i); }).deepest);
    }
    return deepest;
}

// The fall is watched in a second run, so that watching it disturbs neither the time nor the memory.
template <class Scene>
void measure(const Request& request) {
    Scene scene(request);
    time_frames([&] { scene.step(); },
                request.variant.find("thread") != std::string::npos || request.workload == "spring");
    std::fflush(stdout);
    const bool is_watched = !request.pile.forms.empty() && request.variant != "asleep";
    std::printf("%g\n", is_watched ? deepest_on_the_way<Scene>(request) : -1);
    scene.each_point([](auto at, auto velocity, bool last) {
        std::printf("%.9g %.9g %.9g %.9g%c", at.x, at.y, velocity.x, velocity.y, last ? '\n' : ' ');
    });
}

}  // namespace wobble::bench
