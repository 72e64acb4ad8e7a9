#include <nlohmann/json.hpp>

#include <wobble/cli/console.hpp>
#include <wobble/cli/study_options.hpp>
#include <wobble/lab/findings.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::cli {
namespace {

struct SweepOptions {
    SceneOptions scene;
    study::SweepRequest request{.seconds = 10};
    std::string csv;
    bool json = false;
    StudyOptions study;
};

std::string to_json(const study::SweepResult& result) {
    using Json = nlohmann::ordered_json;
    Json json{{"columns", Json::object()}};
    for (std::size_t i = 0; i < result.columns(); ++i)
        json["columns"][result.heading(i).name] = {{"unit", result.heading(i).unit}, {"values", result.column(i)}};
    for (const auto& [name, unit, estimate] : result.trend_values())
        json["trend"][name] = {
            {"value", estimate.value}, {"error", estimate.error ? Json(*estimate.error) : Json()}, {"unit", unit}};
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Result<int> sweep(SweepOptions& options) {
    if (options.csv.empty() && options.study.plot.empty() && !options.json) options.csv = "-";
    TRY(options.study.check({options.scene.file}, {options.csv, options.json ? "-" : ""}));
    const scene::Scene scene = TRY(options.scene.load());
    const study::SweepResult result = TRY(run_watched("sweeping", [&](Progress& progress) {
        return study::sweep(scene, options.request, progress, options.study.thread_count());
    }));

    for (const std::string& warning : result.warnings) warn(warning);
    if (!options.csv.empty()) TRY(write_file(options.csv, to_csv(result)));
    TRY(options.study.save(lab::finding_of(result).figure, scene));
    if (options.json) TRY(print(to_json(result)));
    for (const study::FittedValue& value : options.json ? std::vector<study::FittedValue>() : result.trend_values())
        tell(to_text(value));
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
    command.add(sweep_options(request, true));
    command.add({
        {"--json", "", "Print the columns and the trend as JSON", &options->json},
        {"--shard", "I/N", "Run only the Ith of N parts, counting from 1", &request.shard},
        {"--csv", "FILE", "Write a row for each combination; without this or --plot, to standard output",
         &options->csv},
    });
    command.add(options->study.options("Plot each measure against the last varied value"));
    return command;
}

}  // namespace wobble::cli
