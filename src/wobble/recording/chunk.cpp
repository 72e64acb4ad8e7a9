#include <wobble/recording/chunk.hpp>

#include <fmt/format.h>
#include <xxhash.h>
#include <zstd.h>

#include <wobble/recording/archive.hpp>

namespace wobble::recording {
namespace {

constexpr std::string_view signature = "\x89WOBBLE\n";
constexpr std::size_t checksum_bytes = 8, header_bytes = 28;
constexpr std::size_t most_content_bytes = std::size_t{1} << 30;

template <class... T>
std::string bytes_of(const T&... values) {
    ArchiveWriter writer;
    writer(values...);
    return to_bytes(writer.words);
}

// Of all of a chunk that follows the checksum itself.
std::uint64_t checksum_of(std::string_view header, std::string_view packed) {
    header.remove_prefix(checksum_bytes);
    return XXH3_64bits_withSeed(packed.data(), packed.size(), XXH3_64bits(header.data(), header.size()));
}

}  // namespace

ChunkWriter::ChunkWriter(AtomicFile file, Replace replace)
    : file_(std::move(file)), replace_(replace), compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx) {}

Result<ChunkWriter> ChunkWriter::create(const std::string& path, Replace replace) {
    AtomicFile file = TRY(AtomicFile::create(path));
    TRY(file.write(std::string(signature) + bytes_of(format_version)));
    return ChunkWriter(std::move(file), replace);
}

Status ChunkWriter::write(const ChunkHeader& header, std::string_view content) {
    if (content.size() > most_content_bytes) return Error{"the scene is too large to record"};
    buffer_.resize(std::max(buffer_.size(), header_bytes + ZSTD_compressBound(content.size())));
    constexpr int level = 1;
    const std::size_t size = ZSTD_compressCCtx(static_cast<ZSTD_CCtx*>(compressor_.get()), &buffer_[header_bytes],
                                               buffer_.size() - header_bytes, content.data(), content.size(), level);
    if (ZSTD_isError(size)) return Error{fmt::format("cannot compress: {}", ZSTD_getErrorName(size))};

    const std::string_view chunk(buffer_.data(), header_bytes + size);
    bytes_of(header.kind, static_cast<Word>(size), header.count, header.time)
        .copy(&buffer_[checksum_bytes], header_bytes);
    bytes_of(checksum_of(chunk.substr(0, header_bytes), chunk.substr(header_bytes))).copy(buffer_.data(), header_bytes);
    replaced_ |= header.kind == ChunkKind::end || (header.kind == ChunkKind::frames && replace_ != Replace::when_whole);
    const Status written = file_.write(chunk);
    return written && replaced_ ? file_.commit() : written;
}

Result<std::string> Chunk::content() const {
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > most_content_bytes) return Error{"damaged"};
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) != size) return Error{"damaged"};
    return bytes;
}

Result<ChunkReader> ChunkReader::open(const std::string& path) {
    SeekableFile file = TRY(SeekableFile::open(path));
    const std::string start = TRY(file.read(0, first));
    if (start.size() < first || !start.starts_with(signature)) return Error{"this is not a Wobble recording", path};
    const Word version = to_words(start).back();
    if (version > format_version)
        return Error{fmt::format("the recording has format {}, and this Wobble reads up to {}; it needs a newer Wobble",
                                 version, format_version),
                     path};
    return ChunkReader(std::move(file), version);
}

Result<Chunk> ChunkReader::read(std::uint64_t offset) const {
    const std::string header = TRY(file_->read(offset, header_bytes));
    const Words words = to_words(header);
    Chunk chunk;
    std::uint64_t checksum = 0;
    Word size = 0;
    ArchiveReader{words}(checksum, chunk.header.kind, size, chunk.header.count, chunk.header.time);
    chunk.next = offset + header_bytes + size;
    if (chunk.next > file_->size()) return Error{"cut off"};

    std::string packed = TRY(file_->read(offset + header_bytes, size));
    if (header.size() < header_bytes || checksum_of(header, packed) != checksum) return Error{"damaged"};
    chunk.packed = std::move(packed);
    return chunk;
}

}  // namespace wobble::recording
