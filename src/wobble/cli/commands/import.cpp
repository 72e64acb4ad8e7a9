#include <wobble/cli/options.hpp>
#include <wobble/formats/scene_file.hpp>

namespace wobble::cli {
namespace {

struct ImportOptions {
    SceneOptions scene{.takes_recording = true};
    std::string output = "-";
};

Result<int> write_scene(const ImportOptions& options) {
    TRY(check_outputs({&options.scene.file, 1}, {&options.output, 1}));
    TRY(formats::check_scene_name(options.output));
    const scene::Scene scene = TRY(options.scene.load());
    TRY(formats::save_scene(scene, options.output));
    return 0;
}

}  // namespace

Subcommand import_command() {
    const auto options = std::make_shared<ImportOptions>();
    Subcommand command{
        "import",
        "Write a drawing, an XSpringies file, a recording's scene or a bundled scene as a scene file of your own",
        {"wobble import drawing.svg -o drawing.toml",
         "wobble import playground --set world.gravity.y=-1.62 -o moon.toml"},
        options->scene.options(),
        [options] { return write_scene(*options); }};
    command.add({{"-o,--output", "FILE", "The scene file to write; standard output by default", &options->output}});
    return command;
}

}  // namespace wobble::cli
