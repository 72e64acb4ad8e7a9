#include <wobble/recording/recording.hpp>

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <wobble/formats/scene_file.hpp>
#include <wobble/recording/codec.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/tuning.hpp>

namespace wobble::recording {
namespace {

// The rate is all that playing needs of a scene. Where a frame does not give it, the default stays.
void take_rate(scene::Scene& scene, const scene::Frame& frame) {
    constexpr double steps = 1e6;  // to which it is rounded, in one frame a second
    if (frame.time <= 0) return;
    const double rate = std::round(static_cast<double>(frame.frame) / frame.time * steps) / steps;
    static_cast<void>(scene::set(scene, "world.rate", rate));
}

}  // namespace

Result<Recording> Recording::open(const std::string& path) {
    ChunkReader chunks = TRY(ChunkReader::open(path));
    Recording recording(path, std::move(chunks));
    std::uint64_t offset = ChunkReader::first;
    TRY(recording.read_scene(offset));

    const Status whole = recording.survey(offset);
    if (recording.size_ == 0)
        return Error{whole ? "the recording has no frames"
                           : fmt::format("the recording is {} before its first frame", whole.error().cause),
                     path};
    const auto last = TRY(recording.frame(recording.size_ - 1));
    recording.end_time_ = last->time;
    if (!recording.repeatable_ && recording.scene_.size() == 0) take_rate(recording.scene_, *last);
    if (!whole)
        recording.warning_ = fmt::format("{}: the recording is {}; its {} frames up to {:.2f} s are whole", path,
                                         whole.error().cause, recording.size_, recording.end_time_);
    return recording;
}

Status Recording::read_scene(std::uint64_t& offset) {
    const Result<Chunk> chunk = chunks_.read(offset);
    if (!chunk) return Error{fmt::format("the recording is {} before its first frame", chunk.error().cause), path_};
    const std::string text = TRY(content_at(offset));
    Result<scene::Scene> scene = formats::read_toml(text, path_);
    if (!scene) note_unreadable(fmt::format("its scene ({})", scene.error().cause));
    if (scene) scene_ = *std::move(scene);
    scene_.file = path_;
    solver_version_ = static_cast<int>(chunk->header.count);
    offset = chunk->next;
    return {};
}

// Checks every chunk and notes where the frames are. Fails where the file stops being whole.
Status Recording::survey(std::uint64_t offset) {
    for (Block block;;) {
        const Chunk chunk = TRY(chunks_.read(offset));
        const ChunkHeader& header = chunk.header;
        if (header.kind == ChunkKind::end) return {};
        if (header.kind == ChunkKind::topology) block.topology = offset;
        if (header.kind == ChunkKind::labels) block.labels = offset;
        if (header.kind == ChunkKind::tuning) block.tuning = offset;
        if (header.kind == ChunkKind::commands && repeatable_) read_commands(chunk);
        if (header.kind == ChunkKind::frames) {
            if (block.topology == 0 || block.labels == 0 || header.count == 0 || !(header.time >= block.time))
                return Error{"damaged"};
            block.frames = offset;
            block.first = size_;
            block.time = header.time;
            blocks_.push_back(block);
            size_ += header.count;
        }
        offset = chunk.next;
    }
}

void Recording::read_commands(const Chunk& chunk) {
    const Result<std::string> content = chunk.content();
    const auto commands = content ? decode_commands(*content) : std::nullopt;
    if (!commands) return note_unreadable("one of its commands");
    commands_.insert(commands_.end(), commands->begin(), commands->end());
}

void Recording::note_unreadable(std::string_view what) {
    repeatable_ = Error{
        fmt::format("the recording plays, but cannot be simulated again: this Wobble cannot read {}", what), path_};
}

Result<std::string> Recording::content_at(std::uint64_t offset) const {
    const Result<Chunk> chunk = chunks_.read(offset);
    Result<std::string> content = chunk ? chunk->content() : chunk.error();
    if (!content) return Error{"the recording is damaged, or has changed since it was opened", path_};
    return content;
}

Status Recording::load(const Block& block) const {
    const Error damaged{fmt::format("the recording is damaged at {:.2f} s", block.time), path_};
    scene::Frame like = like_;
    if (block.topology != loaded_.topology) {
        const Result<std::string> content = content_at(block.topology);
        auto topology = content ? decode_topology(*content, chunks_.version()) : std::nullopt;
        if (!topology) return damaged;
        like.topology = std::make_shared<const physics::Topology>(std::move(*topology));
    }
    if (block.labels != loaded_.labels) {
        const Result<std::string> content = content_at(block.labels);
        auto labels = content ? decode_labels(*content, chunks_.version()) : std::nullopt;
        if (!labels) return damaged;
        like.labels = std::make_shared<const scene::Labels>(std::move(*labels));
    }
    if (block.tuning != loaded_.tuning || !like.tuning) {
        const Result<std::string> content = block.tuning > 0 ? content_at(block.tuning) : std::string();
        if (!content) return damaged;
        like.tuning = std::make_shared<const scene::Tuning>(scene::Tuning{scene_, decode_tuning(*content)});
    }
    const std::size_t end = &block == &blocks_.back() ? size_ : (&block + 1)->first;
    const Result<std::string> content = content_at(block.frames);
    auto frames = content ? decode_frames(*content, end - block.first, like, chunks_.version()) : std::nullopt;
    if (!frames) return damaged;

    frames_.clear();
    for (scene::Frame& frame : *frames) frames_.push_back(std::make_shared<const scene::Frame>(std::move(frame)));
    like_ = std::move(like);
    loaded_ = block;
    return {};
}

Result<scene::SharedFrame> Recording::frame(std::size_t index) const {
    index = std::min(index, size_ - 1);
    const Block& block = *std::prev(std::ranges::upper_bound(blocks_, index, {}, &Block::first));
    if (block.frames != loaded_.frames) TRY(load(block));
    return frames_[index - block.first];
}

Result<std::size_t> Recording::index_at(double time) const {
    const auto next = std::ranges::upper_bound(blocks_.begin() + 1, blocks_.end(), time, {}, &Block::time);
    const std::size_t first = std::prev(next)->first;
    TRY(frame(first));
    const auto gap = [&](const scene::SharedFrame& candidate) { return std::abs(candidate->time - time); };
    const auto nearest = std::ranges::min_element(frames_, {}, gap);
    if (next != blocks_.end() && next->time - time < gap(*nearest)) return next->first;
    return first + static_cast<std::size_t>(nearest - frames_.begin());
}

}  // namespace wobble::recording
