#include <wobble/app/application.hpp>
#include <wobble/base/files.hpp>
#include <wobble/cli/subcommand.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/recording/recording.hpp>

namespace wobble::cli {
namespace {

// A file that cannot be opened is reported before any window appears.
Status check_file(const std::string& file) {
    if (extension_of(file) == ".wobble") {
        const auto recording = recording::Recording::open(file);
        return recording ? Status() : recording.error();
    }
    const auto scene = formats::load_scene(file);
    return scene ? Status() : scene.error();
}

Result<int> open_window(const std::string& file) {
    using Place = app::Destination::Place;
    Status status = file.empty() ? Status() : check_file(file);
    if (status) status = app::run({file.empty() ? Place::title : Place::sandbox, file});
    if (!status) return status.error();
    return 0;
}

}  // namespace

Subcommand open_command() {
    const auto file = std::make_shared<std::string>();
    return {
        "open",
        "Open the window: the menu, or a scene or recording in the sandbox",
        {"wobble playground", "wobble car.toml", "wobble run.wobble"},
        {{"FILE", "", "A scene (.toml, .xsp or .svg), a bundled scene's name, or a recording (.wobble)", file.get()}},
        [file] { return open_window(*file); }};
}

}  // namespace wobble::cli
