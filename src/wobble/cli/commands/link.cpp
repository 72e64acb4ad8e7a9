#include <wobble/cli/console.hpp>
#include <wobble/cli/options.hpp>
#include <wobble/formats/link.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/platform/system.hpp>

namespace wobble::cli {
namespace {

struct LinkOptions {
    SceneOptions scene;
    std::string page;
};

// Where `./dev web` leaves it, or where it is installed.
Result<std::string> find_browser_build() {
    for (const char* place : {"web/index.html", "../share/wobble/index.html"})
        if (const std::string path = absolute_path(place, folder_of(own_location())); file_exists(path)) return path;
    return Error{
        "--page needs the browser build. Run `./dev web` in Wobble's source, and install again if this copy is an "
        "installed one"};
}

Status write_page(const LinkOptions& options, const std::string& link) {
    constexpr std::string_view slot = "<script id=\"handout\" type=\"text/plain\">";
    const std::string build = TRY(find_browser_build());
    const std::array inputs{options.scene.file, build};
    TRY(check_outputs(inputs, {&options.page, 1}));
    std::string page = TRY(read_file(build, scene::limits::file_bytes));
    const std::size_t at = page.find(slot);
    if (at == page.npos) return Error{"this is not Wobble's browser build", build};
    return write_file(options.page, page.insert(at + slot.size(), link));  // a link has no character that HTML reads
}

Result<int> make_link(const LinkOptions& options) {
    const scene::Scene scene = TRY(options.scene.load());
    const std::string link = TRY(formats::scene_link(scene));
    TRY(options.page.empty() ? print(link + "\n") : write_page(options, link));
    return 0;
}

}  // namespace

Subcommand link_command() {
    const auto options = std::make_shared<LinkOptions>();
    Subcommand command{"link",
                       "Print a link that holds a scene, or write one web page that runs it",
                       {"wobble link pendulum", "wobble link pendulum --set rod.length=2 --page pendulum.html"},
                       options->scene.options(),
                       [options] { return make_link(*options); }};
    command.add({{"--page", "FILE", "Write a page with only the scene, its sliders and its plots", &options->page}});
    return command;
}

}  // namespace wobble::cli
