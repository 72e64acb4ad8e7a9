#include <wobble/app/keepsakes.hpp>

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include <wobble/base/text.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/game/scores/lines.hpp>

namespace wobble::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view recent_mark = "wobble recent files ";  // and then the format
constexpr int recent_format = 1;
// An autosave is this, the scene's own path and a line end, and then the scene's text.
constexpr std::string_view autosave_header = "# wobble autosave 1 ";

std::string recent_path() { return user_folder(UserFolder::state) + "/recent.txt"; }
std::string autosave_folder() { return user_folder(UserFolder::state) + "/unsaved"; }

std::string whole_path(const std::string& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored).lexically_normal();
}

// None if the list is in a newer format, which is neither read nor written.
std::optional<std::vector<std::string>> read_recent() {
    const auto text = read_file(recent_path(), 1 << 20);
    std::vector<std::string> files;
    if (!text) return files;
    for (const std::string_view line : game::lines_of(*text)) {
        if (line.starts_with(recent_mark) && game::parse_whole<int>(line.substr(recent_mark.size())) > recent_format)
            return std::nullopt;
        if (line.starts_with('/') && file_exists(std::string(line))) files.emplace_back(line);
    }
    return files;
}

}  // namespace

std::vector<std::string> recent_files() { return read_recent().value_or(std::vector<std::string>()); }

void note_recent_file(const std::string& path) {
    std::optional<std::vector<std::string>> known = read_recent();
    if (!known) return;
    std::vector<std::string>& files = *known;
    std::erase(files, whole_path(path));
    files.insert(files.begin(), whole_path(path));
    files.resize(std::min<std::size_t>(files.size(), 10));
    // The list is only a convenience, so a folder that cannot be written is not worth a message.
    if (!make_folders(folder_of(recent_path()))) return;
    static_cast<void>(
        write_file(recent_path(), fmt::format("{}{}\n{}\n", recent_mark, recent_format, fmt::join(files, "\n"))));
}

std::optional<Autosave> Autosave::abandoned() {
    std::error_code error;
    for (fs::directory_iterator entry(autosave_folder(), error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path().extension() != ".toml") continue;
        Autosave found;
        found.path_ = entry->path();
        if (auto lock = FileLock::try_acquire(found.path_ + ".lock")) found.lock_ = *std::move(lock);
        const Result<scene::Scene> scene = found.lock_ ? found.read() : Error{};
        if (!scene) continue;
        const auto written = std::chrono::file_clock::to_sys(entry->last_write_time(error));
        found.account_ = fmt::format("“{}” has changes from {:%Y-%m-%d at %H:%M} that were not saved.",
                                     scene->title().empty() ? "New scene" : scene->title(),
                                     local_time(std::chrono::system_clock::to_time_t(written)));
        return found;
    }
    return std::nullopt;
}

Status Autosave::write(const scene::Scene& scene) {
    if (Status made = make_folders(autosave_folder()); !made) return made;
    for (int slot = 1; !lock_; ++slot) {
        path_ = fmt::format("{}/{}.toml", autosave_folder(), slot);
        if (file_exists(path_)) continue;
        auto lock = FileLock::try_acquire(path_ + ".lock");
        if (!lock) return lock.error();
        lock_ = *std::move(lock);
    }
    const bool has_file = !scene.bundled && !scene.file.empty() && scene.file.find('\n') == std::string::npos;
    return write_file(path_, fmt::format("{}{}\n{}", autosave_header, has_file ? whole_path(scene.file) : "",
                                         formats::patched_toml(scene)));
}

Result<scene::Scene> Autosave::read() const {
    const auto text = read_file(path_, scene::limits::file_bytes);
    if (!text) return text.error();
    const std::size_t line_end = text->find('\n');
    if (!text->starts_with(autosave_header) || line_end == std::string::npos)
        return Error{"this is not an autosave", path_};
    auto scene = formats::read_toml(std::string_view(*text).substr(line_end + 1), path_);
    if (scene)
        scene->file =
            trimmed(std::string_view(*text).substr(autosave_header.size(), line_end - autosave_header.size()));
    return scene;
}

void Autosave::discard() {
    std::error_code ignored;
    if (lock_) fs::remove(path_, ignored);
    lock_.reset();
}

}  // namespace wobble::app
