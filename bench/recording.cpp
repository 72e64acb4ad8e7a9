// What recording costs: time beside a frame, bytes for an hour, memory against length, and a seek.
#include <algorithm>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include <wobble/formats/scene_file.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/recording/recorder.hpp>
#include <wobble/recording/recording.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/session/session.hpp>

#include "workloads.hpp"

namespace {

using namespace wobble;
using recording::Recorder;
using recording::Recording;

double clock_ms(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return 1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
}

double peak_megabytes() {
    std::ifstream status("/proc/self/status");
    std::string word;
    double kilobytes = 0;
    while (status >> word && word != "VmHWM:") {
    }
    status >> kilobytes;
    return kilobytes / 1e3;
}

void require(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message());
}

void report_file(const std::string& path) {
    const double start = clock_ms(CLOCK_MONOTONIC);
    Recording recording = *Recording::open(path);
    const double opening = clock_ms(CLOCK_MONOTONIC) - start;
    Random random(1);
    double slowest = 0;
    for (int i = 0; i < 100; ++i) {
        const double before = clock_ms(CLOCK_MONOTONIC);
        if (!recording.frame(*recording.index_at(random.range(0, recording.end_time())))) std::abort();
        slowest = std::max(slowest, clock_ms(CLOCK_MONOTONIC) - before);
    }
    fmt::print("  {:.1f} MB; opens in {:.0f} ms; the slowest of 100 seeks took {:.2f} ms\n",
               static_cast<double>(std::filesystem::file_size(path)) / 1e6, opening, slowest);
}

void an_hour(const std::string& path, std::string_view how, double sideways) {
    scene::Scene scene = formats::load_scene("mass-on-a-spring")->scene;
    require(scene::set(scene, "bob.at.x", sideways));
    session::Session session(scene);
    const auto recorder = *Recorder::create(path, scene);
    scene::Frame frame;
    double after_a_minute = 0;
    for (int i = 0; i <= 3600 * 60; ++i) {
        session.observe(frame);
        require(recorder->write(frame));
        require(session.step());
        if (i == 60 * 60) after_a_minute = peak_megabytes();
    }
    require(recorder->finish());
    fmt::print(
        "An hour of a mass on a spring, {}\n  peak memory {:.1f} MB after a minute and {:.1f} MB after the hour\n", how,
        after_a_minute, peak_megabytes());
    report_file(path);
}

scene::Scene pile_of(int count) {
    const bench::Pile pile = bench::triangles(count);
    scene::Draft scene;
    scene.ensure(scene::Kind::world)
        .set(scene::key::walls_left, 0)
        .set(scene::key::walls_right, pile.width)
        .set(scene::key::walls_bottom, 0)
        .set(scene::key::sleep, false);
    for (std::size_t i = 0; i < pile.centres.size(); ++i) {
        const std::vector corners{pile.corner(i, 0), pile.corner(i, 1), pile.corner(i, 2)};
        scene.add(scene::Item{scene::Kind::body}
                      .set(scene::key::shape, "triangle")
                      .set(scene::key::at, pile.centres[i])
                      .set(scene::key::points, corners));
    }
    return *std::move(scene).complete();
}

void a_pile(const std::string& path) {
    const scene::Scene scene = pile_of(1000);
    session::Session session(scene);
    const auto recorder = *Recorder::create(path, scene);
    scene::Frame frame;
    const auto timed = [](double& total, const auto& work) {
        const double before = clock_ms(CLOCK_THREAD_CPUTIME_ID);
        work();
        total += (clock_ms(CLOCK_THREAD_CPUTIME_ID) - before) / bench::frames;
    };
    double step = 0, observe = 0, write = 0;
    const double others_before = clock_ms(CLOCK_PROCESS_CPUTIME_ID) - clock_ms(CLOCK_THREAD_CPUTIME_ID);
    for (int i = 0; i < bench::frames; ++i) {
        timed(step, [&] { require(session.step()); });
        timed(observe, [&] { session.observe(frame); });
        timed(write, [&] { require(recorder->write(frame)); });
    }
    require(recorder->finish());
    const double packing =
        (clock_ms(CLOCK_PROCESS_CPUTIME_ID) - clock_ms(CLOCK_THREAD_CPUTIME_ID) - others_before) / bench::frames;
    fmt::print("Ten seconds of 1,000 triangles, in processor time for each frame\n");
    fmt::print("  step {:.3f} ms; observing it {:.1f}% of that; handing it to the recorder {:.1f}%\n", step,
               100 * observe / step, 100 * write / step);
    fmt::print("  packing, in the background, {:.0f}%\n", 100 * packing / step);
    report_file(path);
}

}  // namespace

int main() {
    const std::string path =
        std::filesystem::temp_directory_path() /
        fmt::format("wobble-bench-{}.wobble", std::chrono::steady_clock::now().time_since_epoch().count());
    an_hour(path, "straight up and down", 0);
    an_hour(path, "swinging too", 0.3);
    a_pile(path);
    std::filesystem::remove(path);
}
