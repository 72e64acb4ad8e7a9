#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <string>

#include "../workloads.hpp"

// Each engine is a program of its own, so that its memory is its own: RUNNER WORKLOAD COUNT [VARIANT].
// It prints the mean and 99th-percentile ms a frame and its peak MB, and then a line of x y vx vy ... for each body.
namespace wobble::bench {

struct Request {
    std::string workload, variant;
    int count;

    Request(int argc, char** argv)
        : workload(argc > 1 ? argv[1] : "triangles"),
          variant(argc > 3 ? argv[3] : ""),
          count(argc > 2 ? std::stoi(argv[2]) : 1000) {}
};

// One thread is timed by the processor time that it gets, which a busy machine disturbs less.
template <class Step>
void time_frames(Step step, bool by_wall_clock = false, int count = frames) {
    const auto now = [&] {
        const std::chrono::duration<double, std::milli> wall = std::chrono::steady_clock::now().time_since_epoch();
        return by_wall_clock ? wall.count() : 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    };
    std::vector<double> times(count);
    for (double& time : times) {
        const double start = now();
        step();
        time = now() - start;
    }
    std::sort(times.begin(), times.end());
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%g %g %g\n", std::reduce(times.begin(), times.end()) / count, times[times.size() * 99 / 100],
                static_cast<double>(usage.ru_maxrss) / 1024);
}

template <class Vector>
void print_point(Vector at, Vector velocity, bool last) {
    std::printf("%.9g %.9g %.9g %.9g%c", at.x, at.y, velocity.x, velocity.y, last ? '\n' : ' ');
}

struct Slab {
    Vec2d centre, half;
};

// The open box, for engines that have no walls.
inline std::vector<Slab> slabs_of(const Pile& pile) {
    return {{{pile.width / 2, -1}, {pile.width / 2 + 2, 1}}, {{-1, 50}, {1, 52}}, {{pile.width + 1, 50}, {1, 52}}};
}

}  // namespace wobble::bench
