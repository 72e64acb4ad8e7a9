#include <cmath>
#include <memory>

#include <wobble/cli/console.hpp>
#include <wobble/cli/subcommand.hpp>
#include <wobble/formats/sat_json.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/platform/process.hpp>

namespace wobble::cli {
namespace {

struct SatRequest {
    std::string file;
    formats::SatOptions options;
};

Result<int> run_sat(const SatRequest& request) {
    const auto [dimensions, epsilon] = request.options;
    if (dimensions != 0 && dimensions != 2 && dimensions != 3) return Error{"--dimensions must be 2 or 3"};
    if (!(epsilon >= 0 && std::isfinite(epsilon))) return Error{"--epsilon must be a finite number, 0 or more"};
    const AbruptStop working;
    const std::string text = TRY(read_file(request.file, formats::sat_file_bytes));
    const std::string answers = TRY(formats::answer_sat(text, request.file, request.options));
    TRY(print(answers));
    return 0;
}

}  // namespace

Subcommand sat_command() {
    const auto request = std::make_shared<SatRequest>();
    return {
        "sat",
        "Test convex shapes for collision, and find the shortest way out",
        {"wobble sat pair.json", "wobble sat flat.json --dimensions 3 --epsilon 1e-6"},
        {{"FILE", "", R"(JSON: {"a": {"positions": [...]}, "b": {...}}, or a list of such pairs; - is standard input)",
          &request->file, true},
         {"--dimensions", "2|3", "How many numbers make a point in flat coordinates", &request->options.dimensions},
         {"--epsilon", "E", "The widest gap that counts as touching (1e-9)", &request->options.epsilon}},
        [request] { return run_sat(*request); }};
}

}  // namespace wobble::cli
