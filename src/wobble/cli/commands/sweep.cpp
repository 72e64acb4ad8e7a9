#include <wobble/cli/console.hpp>
#include <wobble/cli/options.hpp>
#include <wobble/lab/reports.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::cli {
namespace {

struct SweepOptions {
    SceneOptions scene;
    study::SweepRequest request{.seconds = 10};
    std::string csv;
    StudyOptions study;
};

Result<int> sweep(SweepOptions& options) {
    if (options.csv.empty() && options.study.plot.empty()) options.csv = "-";
    TRY(options.study.check({options.scene.file}, {options.csv}));
    const scene::Scene scene = TRY(options.scene.load());
    const study::SweepResult result = TRY(run_watched("sweeping", [&](Progress& progress) {
        return study::sweep(scene, options.request, progress, options.study.thread_count());
    }));

    for (const std::string& warning : result.warnings) warn(warning);
    if (!options.csv.empty()) TRY(write_file(options.csv, to_csv(result)));
    TRY(options.study.save(lab::figure_of(result), scene.title()));
    return 0;
}

}  // namespace

Subcommand sweep_command() {
    const auto options = std::make_shared<SweepOptions>();
    study::SweepRequest& request = options->request;
    Subcommand command{
        "sweep",
        "Run a scene for each combination of some values, and measure each run",
        {"wobble sweep mass-on-a-spring --vary bob.mass=0.5:4:8 --measure period:bob.y --seconds 20 --plot period.png",
         "wobble sweep projectile --vary ball.velocity.angle=10:80:15 --until \"ball.y<0\" --measure final:ball.x"},
        options->scene.options(),
        [options] { return sweep(*options); }};
    command.add({
        {"--vary", "PATH=VALUES",
         "A,B,C or FROM:TO:COUNT; PATH+PATH varies two together. Repeatable; the last varies fastest", &request.vary},
        {"--measure", "STAT:QUANTITY",
         "final, min, max, mean, rms, slope, amplitude, phase, period, damping_ratio or settle_time; repeatable",
         &request.measures, true},
        {"--seconds", "S", "How long each run lasts; 10 by default", &request.seconds},
        {"--skip", "S", "Leave the start of each run out of the measures", &request.skip},
        {"--until", "CONDITION", "End each run when this comes true, such as \"ball.y<0\"", &request.until},
        {"--shard", "I/N", "Run only the Ith of N parts, counting from 1", &request.shard},
        {"--csv", "FILE", "Write a row for each combination; without this or --plot, to standard output",
         &options->csv},
    });
    command.add(options->study.options("Plot each measure against the last varied value"));
    return command;
}

}  // namespace wobble::cli
