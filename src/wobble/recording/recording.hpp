#pragma once

#include <span>

#include <wobble/recording/chunk.hpp>
#include <wobble/session/timeline.hpp>

namespace wobble::recording {

// A .wobble file, open for reading. It holds one chunk of frames in memory at a time, and needs no solver.
class Recording final : public session::Frames {
public:
    // A file that is cut off or damaged opens as its whole part, with a warning, if that has a frame in it.
    static Result<Recording> open(const std::string& path);

    const std::string& path() const { return path_; }
    const std::string& warning() const { return warning_; }  // empty for a whole file
    int solver_version() const { return solver_version_; }

    // Fails if this version cannot read the scene or a command. The frames still play, but scene() may then have only
    // the rate, and commands() ends early.
    const Status& repeatable() const { return repeatable_; }
    const scene::Scene& scene() const { return scene_; }  // at frame 0, which may be before the first frame here
    std::span<const scene::TimedCommand> commands() const { return commands_; }

    std::size_t size() const override { return size_; }
    Result<scene::SharedFrame> frame(std::size_t index) const override;
    Result<std::size_t> index_at(double time) const override;
    double start_time() const override { return blocks_.front().time; }
    double end_time() const override { return end_time_; }
    std::shared_ptr<const Frames> snapshot() const override { return std::make_shared<Recording>(*this); }

private:
    struct Block {
        std::uint64_t frames = 0, topology = 0, labels = 0, tuning = 0;  // the offsets of its chunks
        std::size_t first = 0;                                           // index
        double time = 0;
    };

    Recording(std::string path, ChunkReader chunks) : path_(std::move(path)), chunks_(std::move(chunks)) {}
    Status read_scene(std::uint64_t& offset);
    Status survey(std::uint64_t offset);
    void read_commands(const Chunk& chunk);
    void note_unreadable(std::string_view what);
    Status load(const Block& block) const;
    Result<std::string> content_at(std::uint64_t offset) const;

    std::string path_, warning_;
    ChunkReader chunks_;
    int solver_version_ = 0;
    Status repeatable_;
    scene::Scene scene_;
    std::vector<scene::TimedCommand> commands_;
    std::vector<Block> blocks_;
    std::size_t size_ = 0;
    double end_time_ = 0;

    mutable Block loaded_;
    mutable scene::Frame like_;  // only the topology, labels and tuning of `loaded_`
    mutable std::vector<scene::SharedFrame> frames_;
};

}  // namespace wobble::recording
