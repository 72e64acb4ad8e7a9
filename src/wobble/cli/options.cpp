#include <wobble/cli/options.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/cli/console.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/paint/picture.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/recording/alterations.hpp>
#include <wobble/scene/classroom.hpp>
#include <wobble/session/session.hpp>

namespace wobble::cli {

std::vector<Option> SceneOptions::options() {
    return {{"SCENE", "", "A file (.toml, .xsp, .svg), a bundled scene's name, or a link", &file, true},
            {"--set", "PATH=VALUE", "Change the scene before it is built; repeatable", &assignments},
            {"--student", "NAME", "Deal the scene's [class] to this student", &student}};
}

Result<scene::Scene> SceneOptions::load() const {
    const AbruptStop reading;
    formats::LoadedScene loaded = takes_recording && extension_of(file) == ".wobble"
                                      ? formats::LoadedScene{TRY(first_scene(TRY(recording::Recording::open(file))))}
                                      : TRY(formats::load_scene(file));
    if (!student.empty()) loaded.scene = TRY(prefixed("--student: ", dealt(loaded.scene, student)));
    const scene::Scene as_given = loaded.scene;
    for (const std::string& warning : loaded.warnings) warn(warning);
    for (const std::string& assignment : assignments)
        TRY(prefixed("--set " + assignment + ": ", assign(loaded.scene, assignment)));
    TRY(prefixed("--set: ", check_locks(as_given, loaded.scene)));
    return std::move(loaded.scene);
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

std::vector<Option> StudyOptions::options(const std::string& plot_help) {
    std::vector<Option> all{
        {"--plot", "FILE", plot_help + " (.png, .svg, .pdf)", &plot},
        {"--threads", "N", "The most runs at once, by default one a core; the result is the same", &threads}};
    std::ranges::copy(picture.options(), std::back_inserter(all));
    return all;
}

Status StudyOptions::check(const std::vector<std::string>& inputs, std::vector<std::string> outputs) const {
    if (threads < 0) return Error{"--threads cannot be negative"};
    TRY(picture.apply());
    if (!plot.empty()) TRY(paint::check_picture_name(plot));
    outputs.push_back(plot);
    for (const std::string& output : outputs) {
        // Opening a pipe to try it would end its reader's input.
        if (output.empty() || file_exists(output)) continue;
        TRY(AtomicFile::create(output));
    }
    return check_outputs(inputs, outputs);
}

Status StudyOptions::save(view::Figure figure, const scene::Scene& scene) const {
    if (figure.title.empty()) figure.title = scene.title();
    return plot.empty() ? Status() : picture.save(std::move(figure), scene, plot);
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
