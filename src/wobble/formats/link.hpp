#pragma once

#include <optional>

#include <wobble/scene/scene.hpp>

// The part of an address, from '#', that carries a scene or a score: "#scene1=" or "#score1=", and then one zstd frame
// in base64url. The number is the format's version. Whatever comes before the '#' is ignored.
namespace wobble::formats {

enum class LinkKind : std::uint8_t { scene, score };

namespace link_limits {
inline constexpr std::size_t characters = 100'000, unpacked_bytes = 2 << 20;
inline constexpr int points = 50'000;
}  // namespace link_limits

// None unless the text looks like a link, whether or not it is whole.
std::optional<LinkKind> link_kind(std::string_view text);
Result<std::string> pack_link(LinkKind kind, std::string_view content);
Result<std::string> unpack_link(std::string_view link);

// Without its comments, which may never have been meant for others.
Result<std::string> scene_link(const scene::Scene& scene);
// The TOML that came in a link, held to a link's limits.
Result<scene::Scene> read_linked_scene(std::string_view toml);

}  // namespace wobble::formats
