#pragma once

#include <span>

#include <wobble/scene/scene.hpp>

namespace wobble::formats {

struct LoadedScene {
    scene::Scene scene;
    std::vector<std::string> warnings;  // what an importer could not carry over
};

// A link, a file (.toml, .xsp or .svg) or, if there is no such file, a bundled scene's name.
Result<LoadedScene> load_scene(const std::string& file_or_name);

// `file` is what errors name.
Result<scene::Scene> read_toml(std::string_view text, const std::string& file);

// Fresh TOML that reads back as an equal scene.
std::string write_toml(const scene::Scene& scene);

// The text that the scene was read from, with only what has changed since rewritten; write_toml() if it has none.
std::string patched_toml(const scene::Scene& scene);

// Fails if load_scene() would take a file of that name for something other than TOML.
Status check_scene_name(const std::string& path);

// Replaces the file with patched_toml(), atomically.
Status save_scene(const scene::Scene& scene, const std::string& path);

// The named items as TOML, with the joints between them and the materials that they use.
std::string copy_items(const scene::Scene& scene, std::span<const std::string> names);

// The materials, bodies, joints and solids in `text`, moved by `offset` and renamed so that they can be inserted.
Result<std::vector<scene::Item>> paste_items(const scene::Scene& into, std::string_view text, Vec2d offset);

struct BundledScene {
    std::string name;    // its file's stem
    std::string folder;  // below scenes/: "toys", "experiments", ...; empty at the top
    std::string_view text;
};
std::vector<BundledScene> bundled_scenes();

}  // namespace wobble::formats
