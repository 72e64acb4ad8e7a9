#include <wobble/cli/options.hpp>
#include <wobble/formats/scene_file.hpp>

namespace wobble::cli {
namespace {

struct ImportOptions {
    SceneOptions scene;
    std::string output = "-";
};

Result<int> write_scene(const ImportOptions& options) {
    if (Status distinct = check_outputs({&options.scene.file, 1}, {&options.output, 1}); !distinct)
        return distinct.error();
    if (Status named = formats::check_scene_name(options.output); !named) return named.error();
    const Result<scene::Scene> scene = options.scene.load();
    if (!scene) return scene.error();
    if (Status saved = formats::save_scene(*scene, options.output); !saved) return saved.error();
    return 0;
}

}  // namespace

Subcommand import_command() {
    const auto options = std::make_shared<ImportOptions>();
    Subcommand command{"import",
                       "Write a drawing, an XSpringies file or a bundled scene as a scene file of your own",
                       {"wobble import drawing.svg -o drawing.toml",
                        "wobble import playground --set world.gravity.y=-1.62 -o moon.toml"},
                       options->scene.options(),
                       [options] { return write_scene(*options); }};
    command.add({{"-o,--output", "FILE", "The scene file to write; standard output by default", &options->output}});
    return command;
}

}  // namespace wobble::cli
