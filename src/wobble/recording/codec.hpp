#pragma once

#include <optional>
#include <span>
#include <vector>

#include <wobble/recording/archive.hpp>
#include <wobble/scene/command.hpp>
#include <wobble/scene/frame.hpp>

// The content of each kind of chunk. A decoder gives nothing for content that is not consistent.
namespace wobble::recording {

std::string encode_topology(const physics::Topology& topology);
std::optional<physics::Topology> decode_topology(std::string_view content, Word version = format_version);

std::string encode_labels(const scene::Labels& labels);
std::optional<scene::Labels> decode_labels(std::string_view content, Word version = format_version);

// A Tuning's changed items. Any that cannot be read are left out.
std::string encode_tuning(const scene::Scene& changed);
scene::Scene decode_tuning(std::string_view content);

std::string encode_commands(std::span<const scene::TimedCommand> commands);
// Their edits are made in `scene`.
std::optional<std::vector<scene::TimedCommand>> decode_commands(std::string_view content);

// Keeps its memory from one chunk to the next.
class FrameEncoder {
public:
    // The frames share one topology. The result lasts until the next call.
    std::string_view encode(std::span<const scene::Frame> frames);

private:
    ArchiveWriter rows_, touches_;
    std::string content_;
};

// `like` gives the frames their topology and labels.
std::optional<std::vector<scene::Frame>> decode_frames(std::string_view content, std::size_t count,
                                                       const scene::Frame& like, Word version);

// Whether a recording would store the same bits for both, topology and labels aside.
bool same_motion(const scene::Frame& a, const scene::Frame& b);

}  // namespace wobble::recording
