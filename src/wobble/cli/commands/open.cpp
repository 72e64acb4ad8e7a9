#include <wobble/app/application.hpp>
#include <wobble/cli/subcommand.hpp>
#include <wobble/formats/link.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/game/scores/challenge.hpp>
#include <wobble/recording/recording.hpp>

namespace wobble::cli {
namespace {

Status check_file(const std::string& file) {
    if (formats::link_kind(file) == formats::LinkKind::score)
        TRY(game::read_challenge(file));
    else if (extension_of(file) == ".wobble")
        TRY(recording::Recording::open(file));
    else
        TRY(formats::load_scene(file));
    return {};
}

struct Request {
    std::string file;
    bool no_terminal = false;
};

// A file that cannot be opened is reported before any window appears, if there is a terminal to read that in.
Result<int> open_window(const Request& request) {
    const widgets::Destination destination = app::destination_of(request.file);
    const Status readable = request.file.empty() ? Status() : check_file(request.file);
    if (!readable && !request.no_terminal) return readable.error();
    TRY(readable ? app::run(destination) : app::run([&](widgets::Host& host) {
        host.go(destination);
        return app::make_screen(host, {});
    }));
    return 0;
}

}  // namespace

Subcommand open_command() {
    const auto request = std::make_shared<Request>();
    return {
        "open",
        "Open the window: the menu, or a scene or recording in the sandbox",
        {"wobble playground", "wobble car.toml", "wobble run.wobble"},
        {{"FILE", "", "A scene (.toml, .xsp or .svg), a bundled scene's name, a link, or a recording (.wobble)",
          &request->file},
         {"--no-terminal", "", "If FILE cannot be opened, say so in the window; for launchers", &request->no_terminal}},
        [request] { return open_window(*request); }};
}

}  // namespace wobble::cli
