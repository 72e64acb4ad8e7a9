#include <wobble/cli/console.hpp>
#include <wobble/cli/options.hpp>
#include <wobble/cli/outputs.hpp>

namespace wobble::cli {
namespace {

struct RunOptions {
    SceneOptions scene;
    double seconds = 10;
    OutputOptions outputs;
    ExecutionOptions execution;
};

Result<int> run(RunOptions& options) {
    const physics::Execution execution = TRY(options.execution.execution());
    const scene::Scene scene = TRY(options.scene.load());
    const std::int64_t frames = TRY(frame_count(options.seconds, scene.rate()));
    Outputs outputs(options.outputs);
    TRY(outputs.open(scene, options.scene.file));

    session::Session session(scene, execution);
    TRY(outputs.simulate(session, frames));
    TRY(outputs.finish());
    if (!options.outputs.any() && options.outputs.probes.empty())
        warn("the scene ran, but no output was asked for; try --csv -, --image FILE or --json");
    return 0;
}

}  // namespace

Subcommand run_command() {
    const auto options = std::make_shared<RunOptions>();
    Subcommand command{"run",
                       "Simulate a scene with no window, and write numbers, pictures or a recording",
                       {"wobble run playground --seconds 5 --image last.png",
                        "wobble run spring.toml --seconds 10 --set spring.stiffness=50 --probe bob.y --csv bob.csv",
                        "wobble run projectile --until \"ball.y<0\" --probe ball.x --csv -"},
                       options->scene.options(),
                       [options] { return run(*options); }};
    command.add({{"--seconds", "S", "How long to simulate; 10 by default", &options->seconds}});
    command.add(options->outputs.options());
    command.add(options->execution.options());
    return command;
}

}  // namespace wobble::cli
