#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <wobble/platform/files.hpp>
#include <wobble/recording/archive.hpp>

// A recording is a signature and then chunks, each compressed and checksummed on its own. docs/recordings.md gives
// the layout.
namespace wobble::recording {

// These numbers are stored. A reader skips a kind that it does not know.
enum class ChunkKind : std::uint32_t {
    scene = 1,
    commands = 2,
    topology = 3,
    labels = 4,
    frames = 5,
    end = 6,
    tuning = 7
};

struct ChunkHeader {
    ChunkKind kind{};
    std::uint32_t count = 0;  // of frames or commands; in a scene chunk, the solver's version
    double time = 0;          // s: of the first frame
};

// When a recording takes the place of any old file of its name.
enum class Replace : std::uint8_t { at_first_frame, when_whole };

class ChunkWriter {
public:
    static Result<ChunkWriter> create(const std::string& path, Replace replace = {});
    Status write(const ChunkHeader& header, std::string_view content);

private:
    ChunkWriter(AtomicFile file, Replace replace);

    AtomicFile file_;
    Replace replace_;
    bool replaced_ = false;
    std::shared_ptr<void> compressor_;
    std::string buffer_;
};

struct Chunk {
    ChunkHeader header;
    std::string packed;
    std::uint64_t next = 0;  // the offset of the chunk that follows

    Result<std::string> content() const;
};

class ChunkReader {
public:
    static constexpr std::uint64_t first = 12;  // the offset of the first chunk

    static Result<ChunkReader> open(const std::string& path);
    std::uint32_t version() const { return version_; }
    // Fails if the chunk is cut off or damaged.
    Result<Chunk> read(std::uint64_t offset) const;

private:
    ChunkReader(SeekableFile file, std::uint32_t version)
        : file_(std::make_shared<SeekableFile>(std::move(file))), version_(version) {}

    std::shared_ptr<const SeekableFile> file_;
    std::uint32_t version_;
};

}  // namespace wobble::recording
