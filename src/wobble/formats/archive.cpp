#include <wobble/formats/archive.hpp>

#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>
#define ZLIB_CONST
#include <unzip.h>

namespace wobble::formats {
namespace {

constexpr unsigned piece_bytes = 1 << 16;

Error too_large(std::size_t limit) { return {fmt::format("it unpacks to more than the limit of {} MiB", limit >> 20)}; }
Error damaged() { return {"this compressed file is cut off or damaged"}; }

// Bytes in memory, as minizip reads a file.
struct Source {
    static Source& of(void* stream) { return *static_cast<Source*>(stream); }

    zlib_filefunc_def functions() {
        zlib_filefunc_def all{};
        all.opaque = this;
        all.zopen_file = [](void* self, const char*, int) { return self; };
        all.zread_file = [](void*, void* stream, void* into, uLong size) -> uLong {
            const std::size_t count = of(stream).bytes.copy(static_cast<char*>(into), size, of(stream).at);
            of(stream).at += count;
            return count;
        };
        all.ztell_file = [](void*, void* stream) { return static_cast<long>(of(stream).at); };
        all.zseek_file = [](void*, void* stream, uLong offset, int from) -> long {
            Source& source = of(stream);
            const std::size_t start = from == ZLIB_FILEFUNC_SEEK_SET   ? 0
                                      : from == ZLIB_FILEFUNC_SEEK_CUR ? source.at
                                                                       : source.bytes.size();
            if (offset > source.bytes.size() - start) return -1;
            source.at = start + offset;
            return 0;
        };
        all.zclose_file = all.zerror_file = [](void*, void*) { return 0; };
        return all;
    }

    std::string_view bytes;
    std::size_t at = 0;
};

}  // namespace

Result<std::string> gunzipped(std::string bytes, std::size_t limit) {
    if (!bytes.starts_with("\x1f\x8b")) return bytes;
    z_stream stream{};
    constexpr int gzip_only = 16 + MAX_WBITS;
    if (inflateInit2(&stream, gzip_only) != Z_OK) return damaged();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> end(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    std::string text, piece(piece_bytes, '\0');
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece_bytes;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) return damaged();
        text.append(piece, 0, piece_bytes - stream.avail_out);
        if (text.size() > limit) return too_large(limit);
        // Another member may follow, as when two files were put end to end.
        if (status == Z_STREAM_END && stream.avail_in > 0 && *stream.next_in == 0x1f) status = inflateReset(&stream);
    }
    return text;
}

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06"); }

Result<std::vector<ZipEntry>> unzip(std::string_view bytes, const std::function<bool(const std::string&)>& is_wanted,
                                    std::size_t limit) {
    Source source{bytes};
    zlib_filefunc_def functions = source.functions();
    const std::unique_ptr<void, decltype(&unzClose)> archive(unzOpen2("", &functions), unzClose);
    if (!archive) return damaged();
    std::vector<ZipEntry> entries;
    std::string piece(piece_bytes, '\0');
    std::size_t seen = 0, total = 0;
    int status = unzGoToFirstFile(archive.get());
    for (; status == UNZ_OK; status = unzGoToNextFile(archive.get())) {
        if (++seen > most_zip_entries)
            return Error{fmt::format("it holds more than the limit of {} files", most_zip_entries)};
        unz_file_info info{};
        std::array<char, 512> name{};
        if (unzGetCurrentFileInfo(archive.get(), &info, name.data(), name.size() - 1, nullptr, 0, nullptr, 0) != UNZ_OK)
            return damaged();
        if (!is_wanted(name.data())) continue;
        if ((info.flag & 1) != 0) return Error{"it is locked with a password; save it without one"};
        if (unzOpenCurrentFile(archive.get()) != UNZ_OK) return damaged();
        ZipEntry& entry = entries.emplace_back(ZipEntry{name.data()});
        for (int count = 0; (count = unzReadCurrentFile(archive.get(), piece.data(), piece_bytes)) != 0;) {
            if (count < 0) return damaged();
            if ((total += static_cast<std::size_t>(count)) > limit) return too_large(limit);
            entry.bytes.append(piece, 0, static_cast<std::size_t>(count));
        }
        if (unzCloseCurrentFile(archive.get()) != UNZ_OK) return damaged();
    }
    if (status != UNZ_END_OF_LIST_OF_FILE && seen > 0) return damaged();
    return entries;
}

}  // namespace wobble::formats
