#include <fmt/format.h>

#include <wobble/cli/console.hpp>
#include <wobble/cli/subcommand.hpp>
#include <wobble/formats/scene_file.hpp>

namespace wobble::cli {
namespace {

Result<int> list_scenes() {
    std::string text, folder;
    for (const formats::BundledScene& bundled : formats::bundled_scenes()) {
        const scene::Scene scene = TRY(formats::read_toml(bundled.text, bundled.name));
        if (std::exchange(folder, bundled.folder) != bundled.folder) text += (text.empty() ? "" : "\n") + folder + '\n';
        text += fmt::format("  {:21} {}\n", bundled.name, scene.about());
    }
    TRY(print(text));
    return 0;
}

}  // namespace

Subcommand scenes_command() {
    return {"scenes",
            "List the bundled scenes, whose names stand wherever a scene file can",
            {"wobble scenes"},
            {},
            list_scenes};
}

}  // namespace wobble::cli
