// usage: port_hashes [RECORDING]
// Prints what must be the same on every processor: each bundled scene's hash, a bot's run in each arena, and whether a
// recording verifies. With --pile, it times 2,000 triangles instead.
#include <fmt/format.h>

#include <wobble/formats/scene_file.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/recording/resimulate.hpp>
#include <wobble/scene/quantities.hpp>

namespace {

using namespace wobble;

std::uint64_t hash_after(const scene::Scene& scene, double seconds) {
    session::Session run(scene);
    while (run.time() < seconds && run.step()) {
    }
    return scene::state_hash(run.frame());
}

void time_pile() {
    const scene::Scene pile =
        *formats::read_toml(R"(world = { sleep = false, walls = { left = -1, right = 30, bottom = 0 } }
body = [{ shape = "triangle", size = 0.5, at = [0, 0.5], angle = 7, repeat = { count = [50, 40], step = [0.58, 0.6] } }])",
                            "pile");
    const Clock::time_point start = Clock::now();
    const std::uint64_t hash = hash_after(pile, 10);
    fmt::print("{:016x} {:.2f} ms a frame\n", hash,
               std::chrono::duration<double, std::milli>(Clock::now() - start).count() / 600);
}

}  // namespace

int main(int count, char** arguments) {
    const std::string argument = count > 1 ? arguments[1] : "";
    if (argument == "--pile") return time_pile(), 0;
    for (const formats::BundledScene& bundled : formats::bundled_scenes())
        fmt::print("{} {:016x}\n", bundled.name, hash_after(formats::load_scene(bundled.name)->scene, 2));
    for (const formats::BundledScene& bundled : formats::bundled_scenes()) {
        if (bundled.folder != "arenas") continue;
        const game::Arena arena = *game::load_arena(bundled.name);
        const bool hunts = bundled.name == "gearworks";
        game::Chase chase(arena, 7, hunts ? game::Mode::hunt : game::Mode::survive);
        const game::Bot bot = *game::make_bot(hunts ? "hunter" : "circle", chase);
        while (!chase.over() && chase.step(bot(chase.sight()))) {
        }
        const game::Entry entry = game::entry_of(arena, chase, "");
        fmt::print("{} {} {} {} {:016x}\n", entry.arena, entry.arena_version, entry.score, entry.keys,
                   scene::state_hash(chase.frame()));
    }
    if (argument.empty()) return 0;
    Result<recording::Recording> recording = recording::Recording::open(argument);
    Progress progress;
    const auto difference = recording ? verify(*recording, {}, progress).finish() : recording.error();
    fmt::print("the recording {}\n", !difference   ? difference.error().message()
                                     : *difference ? (*difference)->what
                                                   : "verifies");
    return difference && !*difference ? 0 : 1;
}
