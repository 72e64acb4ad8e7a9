#pragma once

#include <span>

#include <wobble/cli/subcommand.hpp>
#include <wobble/physics/definitions.hpp>
#include <wobble/scene/scene.hpp>

// What several subcommands share.
namespace wobble::cli {

// SCENE and --set.
struct SceneOptions {
    std::string file;
    std::vector<std::string> assignments;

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

// How many frames --seconds asks for, or why it cannot be run.
Result<std::int64_t> frame_count(double seconds, double rate);

// Fails if an output is one of the inputs, or two outputs are one file. Empty paths are skipped.
Status check_outputs(std::span<const std::string> inputs, std::span<const std::string> outputs);

}  // namespace wobble::cli
