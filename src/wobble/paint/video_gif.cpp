#include <wobble/paint/video_gif.hpp>

#include <algorithm>
#include <array>
#include <unordered_map>

#include <fmt/format.h>
#include <gif_lib.h>

#include <wobble/platform/files.hpp>

// Each picture stores only the pixels that differ from the one before, in a palette of its own.
namespace wobble::paint {
namespace {

constexpr PictureSize picture{800, 450};
constexpr int hundredths = 5;  // between pictures: a GIF's unit, and a whole number of frames at 60 a second
constexpr int clear = 255;     // the index of a pixel that stays as it was
constexpr int most_exact = 96;

struct Patch {
    int left = 0, top = 0, width = 1, height = 1;
    std::array<GifColorType, 256> palette{};
    std::vector<GifByteType> indices{clear};
};

GifColorType color_of(std::uint32_t argb) {
    return {static_cast<GifByteType>(argb >> 16), static_cast<GifByteType>(argb >> 8), static_cast<GifByteType>(argb)};
}

// giflib's quantiser keeps five bits a channel, which would make a flat fill differ from itself in the next picture.
// So the commonest colours are kept exactly, and only the rest, which are edges, are quantised.
std::vector<GifByteType> choose_colors(const std::vector<std::uint32_t>& colors,
                                       std::array<GifColorType, 256>& palette) {
    std::unordered_map<std::uint32_t, int> uses;
    for (const std::uint32_t color : colors) ++uses[color];
    std::vector<std::pair<int, std::uint32_t>> common;
    for (const auto& [color, count] : uses) common.emplace_back(count, color);
    std::ranges::sort(common, std::greater{});
    if (common.size() > clear) common.resize(most_exact);
    std::unordered_map<std::uint32_t, GifByteType> exact;
    for (const auto& [count, color] : common) {
        palette[exact.size()] = color_of(color);
        exact.emplace(color, exact.size());
    }

    std::vector<GifByteType> indices(colors.size()), red, green, blue;
    std::vector<std::size_t> rare;
    for (std::size_t i = 0; i < colors.size(); ++i) {
        if (const auto found = exact.find(colors[i]); found != exact.end()) {
            indices[i] = found->second;
            continue;
        }
        const GifColorType color = color_of(colors[i]);
        rare.push_back(i);
        red.push_back(color.Red);
        green.push_back(color.Green);
        blue.push_back(color.Blue);
    }
    if (rare.empty()) return indices;
    std::vector<GifByteType> nearest(rare.size());
    int room = clear - most_exact;
    GifQuantizeBuffer(static_cast<unsigned>(rare.size()), 1, &room, red.data(), green.data(), blue.data(),
                      nearest.data(), &palette[most_exact]);
    for (std::size_t i = 0; i < rare.size(); ++i) indices[rare[i]] = static_cast<GifByteType>(most_exact + nearest[i]);
    return indices;
}

Patch changes(const Pixels& before, const Pixels& now) {
    Aabb<int> box;
    std::vector<Vec2<int>> places;
    std::vector<std::uint32_t> colors;
    for (int y = 0, i = 0; y < now.height; ++y) {
        for (int x = 0; x < now.width; ++x, ++i) {
            if (!before.argb.empty() && before.argb[i] == now.argb[i]) continue;
            places.push_back({x, y});
            colors.push_back(now.argb[i]);
            box.include(places.back());
        }
    }
    if (places.empty()) return {};
    Patch patch{box.low.x, box.low.y, box.size().x + 1, box.size().y + 1};
    patch.indices.assign(static_cast<std::size_t>(patch.width) * patch.height, clear);
    const std::vector<GifByteType> indices = choose_colors(colors, patch.palette);
    for (std::size_t i = 0; i < places.size(); ++i)
        patch.indices[(places[i].y - patch.top) * patch.width + places[i].x - patch.left] = indices[i];
    return patch;
}

class Gif final : public Video {
public:
    explicit Gif(AtomicFile file)
        : Video(picture, 100 / hundredths), file_(std::move(file)), gif_(EGifOpen(this, &Gif::collect, nullptr)) {
        EGifSetGifVersion(gif_, true);
        EGifPutScreenDesc(gif_, picture.width, picture.height, 8, 0, nullptr);
        constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
        EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE);
        EGifPutExtensionBlock(gif_, 11, "NETSCAPE2.0");
        EGifPutExtensionBlock(gif_, loop_for_ever.size(), loop_for_ever.data());
        EGifPutExtensionTrailer(gif_);
    }
    ~Gif() override { close(); }

    Status finish() override {
        close();
        TRY(file_.write(bytes_));
        return file_.commit();
    }

private:
    static int collect(GifFileType* gif, const GifByteType* bytes, int count) {
        static_cast<Gif*>(gif->UserData)->bytes_.append(reinterpret_cast<const char*>(bytes), count);
        return count;
    }

    void close() {
        if (gif_) EGifCloseFile(std::exchange(gif_, nullptr), nullptr);
    }

    Status write(const Pixels& pixels) override {
        Patch patch = changes(shown_, pixels);
        shown_ = pixels;
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, clear};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        const ColorMapObject palette{256, 8, false, patch.palette.data()};
        if (!EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()) ||
            !EGifPutImageDesc(gif_, patch.left, patch.top, patch.width, patch.height, false, &palette) ||
            !EGifPutLine(gif_, patch.indices.data(), static_cast<int>(patch.indices.size())))
            return Error{fmt::format("cannot make the GIF: {}", GifErrorString(gif_->Error))};
        return file_.write(std::exchange(bytes_, {}));
    }

    AtomicFile file_;
    std::string bytes_;  // from giflib, not yet in the file
    GifFileType* gif_;
    Pixels shown_;
};

}  // namespace

Result<std::unique_ptr<Video>> create_gif(const std::string& path) {
    AtomicFile file = TRY(AtomicFile::create(path));
    return std::unique_ptr<Video>(std::make_unique<Gif>(std::move(file)));
}

}  // namespace wobble::paint
