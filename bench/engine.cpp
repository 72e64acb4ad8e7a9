// Runs each engine on each workload, and prints a table of time, memory and pile quality. The rows of a workload take
// turns of a few frames on one core, so that whatever slows the machine slows them all alike.
// usage: bench_engine [--rounds N] [WORD...]   Only rows that hold every word are run.

#include <sched.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <utility>

#include "quality.hpp"
#include "workloads.hpp"

using namespace wobble;
using namespace wobble::bench;

namespace {

struct Result {
    double mean_ms = 0, p99_ms = 0, megabytes = 0, rms_speed = 0, deepest_on_the_way = -1;
    std::vector<Outline> bodies;
};

struct Row {
    std::string workload;
    int count;
    std::string engine, variant;
    std::optional<Result> mean;  // its times are over all the rounds
    int rounds = 0;

    void add(Result result) {
        ++rounds;
        if (mean) {
            result.mean_ms = std::lerp(mean->mean_ms, result.mean_ms, 1.0 / rounds);
            result.p99_ms = std::lerp(mean->p99_ms, result.p99_ms, 1.0 / rounds);
        }
        mean = std::move(result);
    }
    std::string arguments() const { return workload + " " + std::to_string(count) + " " + variant; }
};

// The first row of each workload is the one that the others are compared with.
std::vector<Row> all_rows() {
    return {{"triangles", 2000, "box2d_3"},
            {"triangles", 2000, "wobble"},
            {"triangles", 2000, "wobble", "springy"},
            {"triangles", 5000, "box2d_3"},
            {"triangles", 5000, "wobble"},
            {"triangles", 5000, "wobble", "wooden"},
            {"triangles", 5000, "wobble", "bouncy"},
            {"triangles", 5000, "wobble", "springy"},
            {"triangles", 5000, "wobble", "scalar"},
            {"triangles", 5000, "wobble", "asleep"},
            {"triangles", 5000, "box2d_3", "bouncy"},
            {"triangles", 5000, "box2d_3", "tuned"},
            {"triangles", 5000, "box2d_2"},
            {"triangles", 20000, "wobble", "1-thread"},
            {"triangles", 20000, "wobble", "2-threads"},
            {"triangles", 50000, "box2d_3"},
            {"triangles", 50000, "wobble"},
            {"triangles", 50000, "wobble", "2-threads"},
            {"discs", 5000, "box2d_3"},
            {"discs", 5000, "wobble"},
            {"mixed", 5000, "box2d_3"},
            {"mixed", 5000, "wobble"},
            {"pyramid", 5050, "box2d_3"},
            {"pyramid", 5050, "wobble"},
            {"drum", 2000, "box2d_3"},
            {"drum", 2000, "wobble"},
            {"blobs", 1000, "box2d_3"},
            {"blobs", 1000, "wobble"},
            {"blobs", 1000, "rapier"},
            {"net", 100, "box2d_3"},
            {"net", 100, "wobble"},
            {"net", 316, "wobble", "1-thread"},
            {"net", 316, "wobble", "2-threads"},
            {"spring", 1, "wobble"}};
}

// A row's program, which has been started and is stopped between its turns.
struct Running {
    std::FILE* output = nullptr;
    pid_t pid = 0;

    // Until it stops or ends.
    void wait() const {
        siginfo_t ignored{};
        waitid(P_PID, static_cast<id_t>(pid), &ignored, WSTOPPED | WEXITED | WNOWAIT);
    }
    void resume() const { kill(pid, SIGCONT); }
};

// Nothing if the engine is not installed.
std::optional<Running> start(const Row& row) {
    static const int first_core = sched_getcpu();
    const bool scripted = row.engine == "rapier";
    if (!std::filesystem::exists(scripted ? "node_modules/@dimforge/rapier2d-compat" : "bench_" + row.engine))
        return {};
    const std::string core = row.variant == "2-threads" ? "" : "taskset -c " + std::to_string(first_core) + " ";
    const std::string program = scripted ? "node rapier.mjs " : "./bench_" + row.engine + " ";
    const std::string command = "echo $$; BENCH_IN_TURNS=1 exec " + core + program + row.arguments();
    Running running{popen(command.c_str(), "r")};
    char pid[32];
    if (running.output == nullptr || std::fgets(pid, sizeof pid, running.output) == nullptr) return {};
    running.pid = std::stoi(pid);
    return running;
}

std::optional<Result> finish(const Running& running) {
    std::stringstream output;
    for (char chunk[4096]; std::fgets(chunk, sizeof chunk, running.output) != nullptr;) output << chunk;
    Result result;
    if (pclose(running.output) != 0 ||
        !(output >> result.mean_ms >> result.p99_ms >> result.megabytes >> result.deepest_on_the_way >> std::ws))
        return {};

    double squares = 0, points = 0;
    for (std::string line; std::getline(output, line);) {
        std::istringstream numbers(line);
        Outline& outline = result.bodies.emplace_back();
        for (Vec2d at, velocity; numbers >> at.x >> at.y >> velocity.x >> velocity.y; ++points) {
            outline.push_back(at);
            squares += length_squared(velocity);
        }
    }
    result.rms_speed = std::sqrt(squares / points);
    return result;
}

// Adds a round to the rows of one workload. A script takes no turns, and runs after the rest.
void run_in_turns(std::span<Row> rows) {
    std::vector<std::optional<Running>> running(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].engine != "rapier") running[i] = start(rows[i]);
        if (const auto& own = running[i]) own->wait();
    }
    for (int frame = 0; frame < frames; frame += frames_in_a_turn) {
        for (const std::optional<Running>& own : running) {
            if (own) own->resume(), own->wait();
        }
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::optional<Running> own = rows[i].engine == "rapier" ? start(rows[i]) : running[i];
        if (!own) continue;
        own->resume();
        if (std::optional<Result> result = finish(*own)) rows[i].add(std::move(*result));
    }
}

void print_quality(const Row& row) {
    const Result& result = *row.mean;
    if (row.workload == "spring") {
        std::printf("%.0f times real time", 1e3 / rate / result.mean_ms);
    } else if (row.workload == "net") {
        const Outline& points = result.bodies[0];
        double longest = 0;
        for (std::size_t i = row.count; i < points.size(); ++i)
            longest = std::max(longest, distance(points[i], points[i - row.count]));
        std::printf("stretch %.2f%%, rms %.1f mm/s", 100 * (longest / net_pitch - 1), 1e3 * result.rms_speed);
    } else {
        const Pile pile = pile_named(row.workload, row.count);
        const Overlap overlap = overlap_of(result.bodies, [&](std::size_t i) { return pile.disc_radius(i); });
        std::printf("overlap %.4f%%, deepest %.1f mm, rms %.1f mm/s", 100 * overlap.share, 1e3 * overlap.deepest,
                    1e3 * result.rms_speed);
    }
}

}  // namespace

int main(int argc, char** argv) {
    std::filesystem::current_path(std::filesystem::absolute(argv[0]).parent_path());
    std::vector<Row> rows = all_rows();
    int rounds = 1;
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        if (word == "--rounds" && i + 1 < argc) {
            rounds = std::stoi(argv[++i]);
        } else {
            std::erase_if(rows, [&](const Row& row) {
                return (row.arguments() + " " + row.engine + " ").find(word + " ") == std::string::npos;
            });
        }
    }
    for (int round = 0; round < rounds; ++round) {
        for (auto first = rows.begin(); first != rows.end();) {
            const auto end =
                std::find_if(first, rows.end(), [&](const Row& row) { return row.workload != first->workload; });
            std::fprintf(stderr, "%s\n", first->workload.c_str());
            run_in_turns({std::exchange(first, end), end});
        }
    }

    std::puts(
        "| workload | engine | ms a frame | speed | p99 / mean | MB | deepest on the way | after 10 s "
        "|\n|---|---|--:|--:|--:|--:|--:|---|");
    const Row* first = nullptr;
    for (const Row& row : rows) {
        std::printf("| %d %s | %s %s | ", row.count, row.workload.c_str(), row.engine.c_str(), row.variant.c_str());
        if (!row.mean) {
            std::puts("not installed | | | | | |");
            continue;
        }
        if (first == nullptr || first->workload != row.workload || first->count != row.count) first = &row;
        const Result& result = *row.mean;
        std::printf("%.3g | %.2f | %.1f | %.0f | ", result.mean_ms, first->mean->mean_ms / result.mean_ms,
                    result.p99_ms / result.mean_ms, result.megabytes);
        if (result.deepest_on_the_way >= 0) std::printf("%.0f mm ", 1e3 * result.deepest_on_the_way);
        std::printf("| ");
        print_quality(row);
        std::puts(" |");
    }
}
