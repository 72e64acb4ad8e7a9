#pragma once

#include <span>

#include <wobble/cli/picture_options.hpp>
#include <wobble/physics/definitions.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/scene/scene.hpp>
#include <wobble/view/plot/plot.hpp>

// What several subcommands share.
namespace wobble::cli {

// SCENE, --student and --set.
struct SceneOptions {
    std::string file;
    std::vector<std::string> assignments;
    std::string student;
    bool takes_recording = false;  // for its scene

    std::vector<Option> options();
    // Prints the reader's warnings.
    Result<scene::Scene> load() const;
};

// --simd and --threads.
struct ExecutionOptions {
    std::string simd = "auto";
    int threads = 0;  // 0 is every core

    std::vector<Option> options();
    Result<physics::Execution> execution() const;
};

// --plot, how it looks, and --threads, of sweep, fit and check.
struct StudyOptions {
    std::string plot;
    PictureOptions picture;
    int threads = 0;

    std::vector<Option> options(const std::string& plot_help);
    // Before the work: fails if an output could not be written, or would replace an input.
    Status check(const std::vector<std::string>& inputs, std::vector<std::string> outputs) const;
    int thread_count() const { return threads > 0 ? threads : all_cores(); }
    // Does nothing without --plot. A figure with no title gets the scene's.
    Status save(view::Figure figure, const scene::Scene& scene) const;
};

// How many frames --seconds asks for, or why it cannot be run.
Result<std::int64_t> frame_count(double seconds, double rate);

// Fails if an output is one of the inputs, or two outputs are one file. Empty paths are skipped.
Status check_outputs(std::span<const std::string> inputs, std::span<const std::string> outputs);

}  // namespace wobble::cli
