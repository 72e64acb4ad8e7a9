#include <nlohmann/json.hpp>

#include <wobble/cli/console.hpp>
#include <wobble/cli/options.hpp>
#include <wobble/lab/findings.hpp>

namespace wobble::cli {
namespace {

struct CheckOptions {
    SceneOptions scene;
    double seconds = 10;
    std::vector<std::string> probes;
    bool json = false;
    StudyOptions study;
};

std::string to_json(const study::CheckResult& result) {
    using Json = nlohmann::ordered_json;
    Json json{{"converged", result.converged()}};
    for (const study::CheckedProbe& probe : result.probes)
        json["probes"][probe.quantity] = {{"error", probe.error},
                                          {"range", probe.range},
                                          {"parts_at", probe.parts_at ? Json(*probe.parts_at) : Json()}};
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Result<int> check(const CheckOptions& options) {
    TRY(options.study.check({options.scene.file}, {"-"}));
    const scene::Scene scene = TRY(options.scene.load());
    const study::CheckResult result = TRY(run_watched("checking", [&](Progress& progress) {
        return study::check(scene, options.probes, options.seconds, progress, options.study.thread_count());
    }));

    for (const std::string& warning : result.warnings) warn(warning);
    TRY(options.study.save(lab::finding_of(result).figure, scene));
    TRY(print(options.json ? to_json(result) : report(result)));
    return result.converged() ? 0 : 1;
}

}  // namespace

Subcommand check_command() {
    const auto options = std::make_shared<CheckOptions>();
    Subcommand command{
        "check",
        "Run a scene again with finer steps, to tell the physics from the solver's error",
        {"wobble check pendulum --seconds 20", "wobble check double-pendulum --seconds 30 --plot parting.png"},
        options->scene.options(),
        [options] { return check(*options); }};
    command.add(
        {{"--seconds", "S", "How long to simulate; 10 by default", &options->seconds},
         {"--probe", "QUANTITY", "What to compare, instead of the scene's probes; repeatable", &options->probes},
         {"--json", "", "Print the result as JSON", &options->json}});
    command.add(options->study.options("Plot both runs"));
    return command;
}

}  // namespace wobble::cli
