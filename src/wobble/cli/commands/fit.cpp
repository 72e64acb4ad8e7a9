#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <wobble/cli/console.hpp>
#include <wobble/cli/study_options.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/lab/findings.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/platform/process.hpp>

namespace wobble::cli {
namespace {

struct FitOptions {
    SceneOptions scene;
    std::string data, output, csv;
    study::FitRequest request;
    bool json = false;
    StudyOptions study;
};

std::string to_json(const study::FitResult& result) {
    using Json = nlohmann::ordered_json;
    Json json{{"values", Json::object()}, {"rms", result.rms}};
    for (const auto& [name, unit, estimate] : result.values)
        json["values"][name] = {
            {"value", estimate.value}, {"error", estimate.error ? Json(*estimate.error) : Json()}, {"unit", unit}};
    json["poor"] = std::ranges::any_of(result.curves, &study::FittedCurve::poor);
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Result<int> fit(const FitOptions& options) {
    TRY(formats::check_scene_name(options.output));
    TRY(options.study.check({options.scene.file, options.data},
                            {options.output, options.csv, options.json ? "-" : ""}));
    const scene::Scene scene = TRY(options.scene.load());
    const formats::Table table = TRY([&] {
        const AbruptStop reading;
        return formats::load_table(options.data);
    }());
    const study::FitResult result = TRY(run_watched("fitting", [&](Progress& progress) {
        return study::fit(scene, table, options.request, progress, options.study.thread_count());
    }));

    for (const study::FittedCurve& curve : result.curves)
        fmt::print(stderr, "{} is matched to {}\n", curve.quantity, curve.account);
    for (const std::string& warning : result.warnings) warn(warning);
    if (!options.output.empty()) TRY(formats::save_scene(result.scene, options.output));
    TRY(options.study.save(lab::finding_of(result).figure, scene));
    if (!options.csv.empty()) TRY(write_file(options.csv, to_csv(result)));
    if (is_standard_output(options.output) || is_standard_output(options.csv)) return 0;
    TRY(print(options.json ? to_json(result) : report(result)));
    return 0;
}

}  // namespace

Subcommand fit_command() {
    const auto options = std::make_shared<FitOptions>();
    study::FitRequest& request = options->request;
    Subcommand command{
        "fit",
        "Find the constants with which a scene follows measured data",
        {"wobble fit mass-on-a-spring --data bob.csv --match y=bob.y --free spring.stiffness --free bob.at.y "
         "--free y.offset --plot fit.png"},
        options->scene.options(),
        [options] { return fit(*options); }};
    command.add(fit_options(options->data, request, true));
    command.add({
        {"--json", "", "Print the result as JSON", &options->json},
        {"--csv", "FILE", "Write the data, the model and the residuals", &options->csv},
        {"-o,--output", "FILE", "Write the scene with the fitted values", &options->output},
    });
    command.add(options->study.options("Plot the data, the model and the residuals"));
    return command;
}

}  // namespace wobble::cli
