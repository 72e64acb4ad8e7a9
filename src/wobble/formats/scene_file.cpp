#include <wobble/formats/scene_file.hpp>

#include <wobble/base/bundled.hpp>
#include <wobble/base/text.hpp>
#include <wobble/formats/archive.hpp>
#include <wobble/formats/link.hpp>
#include <wobble/formats/svg.hpp>
#include <wobble/formats/toml/reader.hpp>
#include <wobble/formats/xspringies.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/scene/parameters.hpp>

namespace wobble::formats {
namespace {

Result<LoadedScene> load_toml(std::string_view text, const std::string& file) {
    LoadedScene loaded{TRY(read_toml(text, file))};
    if (trimmed(text).empty()) loaded.warnings.push_back(file + ": the file is empty");
    return loaded;
}

Result<LoadedScene> load_file(const std::string& path) {
    const std::string extension = extension_of(extension_of(path) == ".gz" ? stem_of(path) : path);
    if (extension == ".wobble") return Error{"this is a recording, not a scene: use `wobble replay`", path};
    const std::string text =
        TRY(in_file(path, gunzipped(TRY(read_file(path, scene::limits::file_bytes)), scene::limits::file_bytes)));
    if (extension == ".svg" || extension == ".svgz") return read_svg(text, path);
    return extension == ".xsp" ? read_xspringies(text, path) : load_toml(text, path);
}

}  // namespace

Result<LoadedScene> load_scene(const std::string& file_or_name) {
    if (const std::optional<LinkKind> kind = link_kind(file_or_name)) {
        if (kind == LinkKind::score) return Error{"this link holds a score, not a scene: open it in the window"};
        const std::string text = TRY(unpack_link(file_or_name));
        return LoadedScene{TRY(read_linked_scene(text))};
    }
    if (file_or_name == "-" || (file_exists(file_or_name) && !is_folder(file_or_name))) return load_file(file_or_name);
    std::vector<std::string> names;
    for (const BundledScene& bundled : bundled_scenes()) {
        names.push_back(bundled.name);
        if (bundled.name != lower_case(file_or_name)) continue;
        Result<LoadedScene> loaded = load_toml(bundled.text, bundled.name);
        if (loaded) loaded->scene.bundled = true;
        return loaded;
    }
    if (is_folder(file_or_name)) return Error{"this is a folder, not a scene", file_or_name};
    return Error{"there is no such file or bundled scene" + suggestion(stem_of(file_or_name), names), file_or_name};
}

Result<scene::Scene> read_toml(std::string_view text, const std::string& file) {
    scene::Draft draft{TRY(in_file(file, parse_items(text)))};
    scene::Scene scene = TRY(std::move(draft).complete(file));
    scene.text = std::make_shared<const std::string>(text);
    return scene;
}

Status check_scene_name(const std::string& path) {
    const std::string extension = extension_of(path);
    if (!scene::has_word(".svg .svgz .xsp .gz .wobble", extension)) return {};
    return Error{"a scene is written as TOML, so its name should end in .toml", path};
}

Status save_scene(const scene::Scene& scene, const std::string& path) {
    const Status named = check_scene_name(path);
    return named ? write_file(path, patched_toml(scene)) : named;
}

std::vector<BundledScene> bundled_scenes() {
    constexpr std::string_view root = "scenes/";
    std::vector<BundledScene> scenes;
    for (const BundledFile& file : bundled_files()) {
        if (!file.path.starts_with(root)) continue;
        const std::string path(file.path.substr(root.size()));
        scenes.push_back({stem_of(path), path.find('/') == std::string::npos ? "" : folder_of(path), file.text});
    }
    return scenes;
}

}  // namespace wobble::formats
