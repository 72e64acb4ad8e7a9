#include <wobble/cli/options.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/cli/console.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/session/session.hpp>

namespace wobble::cli {

std::vector<Option> SceneOptions::options() {
    return {{"SCENE", "", "A file (.toml, .xsp, .svg), or a bundled scene's name", &file, true},
            {"--set", "PATH=VALUE", "Change the scene before it is built; repeatable", &assignments}};
}

Result<scene::Scene> SceneOptions::load() const {
    const AbruptStop reading;
    Result<formats::LoadedScene> loaded = formats::load_scene(file);
    if (!loaded) return loaded.error();
    for (const std::string& warning : loaded->warnings) warn(warning);
    for (const std::string& assignment : assignments)
        if (Status assigned = assign(loaded->scene, assignment); !assigned)
            return Error{fmt::format("--set {}: {}", assignment, assigned.error().cause)};
    return std::move(loaded->scene);
}

std::vector<Option> ExecutionOptions::options() {
    return {{"--simd", "auto|off", "Use the processor's vector instructions; the result is the same", &simd},
            {"--threads", "N", "The most threads to use, by default one a core; the result is the same", &threads}};
}

Result<physics::Execution> ExecutionOptions::execution() const {
    const std::string choice = lower_case(simd);
    if (choice != "auto" && choice != "off") return Error{fmt::format("--simd must be auto or off, not '{}'", simd)};
    if (threads < 0) return Error{"--threads cannot be negative"};
    return physics::Execution{choice == "auto", threads > 0 ? threads : all_cores()};
}

Result<std::int64_t> frame_count(double seconds, double rate) {
    constexpr double most_frames = 2e9;
    if (!(seconds >= 0)) return Error{"--seconds must be 0 or more"};
    if (seconds * rate > most_frames)
        return Error{fmt::format("--seconds {} is past the limit of {:g} frames", seconds, most_frames)};
    return session::frames_in(seconds, rate);
}

Status check_outputs(std::span<const std::string> inputs, std::span<const std::string> outputs) {
    // The shell may have led a file to either stream.
    const auto source = [](const std::string& input) { return input == "-" ? "/dev/stdin" : input; };
    const auto target = [](const std::string& output) { return output == "-" ? "/dev/stdout" : output; };
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const std::string& output = outputs[i];
        if (output.empty()) continue;
        const std::string name = output == "-" ? "standard output" : output;
        for (const std::string& input : inputs)
            if (file_exists(source(input)) && same_file(source(input), target(output)))
                return Error{"this is also an input, and would be overwritten; choose another name", name};
        for (const std::string& other : outputs.first(i))
            if ((is_standard_output(other) && is_standard_output(output)) ||
                (!other.empty() && same_file(target(other), target(output))))
                return Error{"two outputs cannot share it", name};
    }
    return {};
}

}  // namespace wobble::cli
