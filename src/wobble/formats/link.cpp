#include <wobble/formats/link.hpp>

#include <fmt/format.h>
#include <zstd.h>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include <wobble/base/text.hpp>
#include <wobble/formats/scene_file.hpp>

namespace wobble::formats {
namespace {

namespace iterators = boost::archive::iterators;
using Decoder = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;

constexpr int format_version = 1;
constexpr std::array<std::string_view, 2> marks{"#scene", "#score"};

std::string translated(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t i = 0; i < from.size(); ++i) std::ranges::replace(text, from[i], to[i]);
    return text;
}

Error too_large(std::string_view what, std::size_t limit) {
    return {fmt::format("a link holds {} {} at most; share the scene as a file instead", limit, what)};
}

Status check_size(const scene::Scene& scene) {
    return scene.census().points <= link_limits::points ? Status() : too_large("points", link_limits::points);
}

}  // namespace

std::optional<LinkKind> link_kind(std::string_view text) {
    text = trimmed(text);
    if (!text.starts_with('#') && text.substr(0, text.find('#')).find("://") == text.npos) return std::nullopt;
    const std::string_view own = text.substr(std::min(text.find('#'), text.size()));
    for (std::size_t kind = 0; kind < marks.size(); ++kind)
        if (own.starts_with(marks[kind]) && own.find_first_of(" \n") > own.find('='))
            return static_cast<LinkKind>(kind);
    return std::nullopt;
}

Result<std::string> pack_link(LinkKind kind, std::string_view content) {
    if (content.size() > link_limits::unpacked_bytes) return too_large("bytes of text", link_limits::unpacked_bytes);
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 15);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string bytes(ZSTD_compressBound(content.size()) + 3, '\0');
    const std::size_t size = ZSTD_compress2(context.get(), bytes.data(), bytes.size(), content.data(), content.size());
    if (ZSTD_isError(size)) return Error{ZSTD_getErrorName(size)};
    // One to three zeros follow, so that it ends in a letter: mail and chat programs leave a last '-' or '_' out of a
    // link.
    bytes.resize(size);
    bytes.resize(size / 3 * 3 + 3);
    std::string link = fmt::format("{}{}={}", marks[static_cast<std::size_t>(kind)], format_version,
                                   translated(to_base64(bytes), "+/", "-_"));
    if (link.size() > link_limits::characters) return too_large("characters", link_limits::characters);
    return link;
}

Result<std::string> unpack_link(std::string_view link) {
    const Error damaged{"this link is cut off or damaged; ask for the whole of it again"};
    const std::optional<LinkKind> kind = link_kind(link);
    if (!kind) return damaged;
    link = trimmed(link.substr(link.find('#')));
    if (link.size() > link_limits::characters) return too_large("characters", link_limits::characters);
    link.remove_prefix(marks[static_cast<std::size_t>(*kind)].size());
    const std::optional<int> version = parse_whole<int>(link.substr(0, link.find('=')));
    if (version > format_version) return Error{"this link was made by a newer Wobble"};
    if (version != format_version) return damaged;

    // Mail may have broken it into lines, and a sentence may have lent it a full stop.
    std::string text(link.substr(link.find('=') + 1));
    std::erase_if(text, [](unsigned char c) { return c > 127 || (!std::isalnum(c) && c != '-' && c != '_'); });
    text = translated(text.substr(0, text.size() / 4 * 4), "-_", "+/");
    const std::string bytes(Decoder(text.data()), Decoder(text.data() + text.size()));
    const std::size_t frame = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (ZSTD_isError(frame) || size >= ZSTD_CONTENTSIZE_ERROR) return damaged;
    if (size > link_limits::unpacked_bytes) return too_large("bytes of text", link_limits::unpacked_bytes);
    std::string content(static_cast<std::size_t>(size), '\0');
    if (ZSTD_decompress(content.data(), content.size(), bytes.data(), frame) != size) return damaged;
    return content;
}

Result<std::string> scene_link(const scene::Scene& scene) {
    TRY(check_size(scene));
    // It would lose the title that its file's name gives it.
    scene::Scene titled = scene;
    if (!scene.title().empty()) titled.put(scene::Item(scene.single(scene::Kind::scene)).set(key::name, scene.title()));
    return pack_link(LinkKind::scene, write_toml(titled));
}

Result<scene::Scene> read_linked_scene(std::string_view toml) {
    scene::Scene scene = TRY(read_toml(toml, "the link"));
    TRY(check_size(scene));
    scene.file.clear();
    return scene;
}

}  // namespace wobble::formats
