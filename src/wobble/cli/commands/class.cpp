#include <fmt/format.h>

#include <wobble/cli/console.hpp>
#include <wobble/cli/options.hpp>
#include <wobble/lab/class_table.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::cli {
namespace {

struct ClassOptions {
    std::string folder, scene, csv = "-";
    lab::ClassRequest request;
    int threads = 0;
};

// A school's site often puts each student's work in a folder of its own.
Status find_recordings(const std::string& folder, int depth, std::vector<std::string>& files) {
    for (const FolderEntry& entry : TRY(list_folder(folder))) {
        if (entry.name.starts_with('.') || entry.name == "__MACOSX") continue;
        if (entry.is_folder && depth > 0) TRY(find_recordings(folder + "/" + entry.name, depth - 1, files));
        if (!entry.is_folder && extension_of(entry.name) == ".wobble") files.push_back(folder + "/" + entry.name);
    }
    return {};
}

Result<int> tabulate(ClassOptions& options) {
    lab::ClassRequest& request = options.request;
    if (options.threads < 0) return Error{"--threads cannot be negative"};
    TRY(find_recordings(options.folder, 2, request.files));
    if (request.files.empty()) return Error{"there are no recordings (.wobble) in this folder", options.folder};
    std::ranges::sort(request.files);
    TRY(check_outputs(request.files, {&options.csv, 1}));
    TRY(check_outputs({&options.scene, 1}, {&options.csv, 1}));
    if (!options.scene.empty()) request.original = TRY(SceneOptions{options.scene}.load());
    const auto table = [&](Progress& progress) -> Task<Result<lab::ClassTable>> {
        co_return co_await lab::class_table(request, progress, options.threads > 0 ? options.threads : all_cores());
    };
    const auto [csv, sound] = TRY(run_watched("verifying", table));
    TRY(write_file(options.csv, csv));
    if (sound < request.files.size())
        warn(fmt::format("{} of {} rows have a cause in their last column", request.files.size() - sound,
                         request.files.size()));
    return 0;
}

}  // namespace

Subcommand class_command() {
    const auto options = std::make_shared<ClassOptions>();
    return {"class",
            "Turn a folder of recordings into a table: who, their constants, measures, and whether each verifies",
            {"wobble class handed-in --measure T=period:bob.y --scene lab.toml --csv class.csv"},
            {{"FOLDER", "", "Of recordings (.wobble), which may be in folders of their own", &options->folder, true},
             {"--measure", "[NAME=]STAT:QUANTITY", "As for sweep; repeatable", &options->request.measures},
             {"--derive", "NAME=FORMULA", "A column from the measures and the scene's values; repeatable",
              &options->request.derived},
             {"--skip", "S", "Leave the start of each recording out of the measures", &options->request.skip},
             {"--scene", "FILE", "The teacher's scene, to see that each student had the values that they were dealt",
              &options->scene},
             {"--csv", "FILE", "Write the table; standard output by default", &options->csv},
             {"--threads", "N", "The most recordings to verify at once, by default one a core", &options->threads}},
            [options] { return tabulate(*options); }};
}

}  // namespace wobble::cli
