#pragma once

#include <optional>
#include <span>
#include <string_view>

// The scenes and shaders that are built into the program.
namespace wobble {

struct BundledFile {
    std::string_view path;  // from the project's root, such as "scenes/toys/net.toml" or "shaders/shape.vert"
    std::string_view text;  // followed by a NUL
};

// In order of path.
std::span<const BundledFile> bundled_files();

inline std::optional<std::string_view> bundled_file(std::string_view path) {
    for (const BundledFile& file : bundled_files())
        if (file.path == path) return file.text;
    return std::nullopt;
}

}  // namespace wobble
