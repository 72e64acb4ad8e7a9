#include <wobble/app/keepsakes.hpp>

#include <fmt/core.h>
#include <fmt/format.h>

#include <filesystem>
#include <sstream>

#include <wobble/base/text.hpp>
#include <wobble/formats/scene_file.hpp>

namespace wobble::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view recent_header = "wobble recent files 1";
// An autosave is this, the scene's own path and a line end, and then the scene's text.
constexpr std::string_view autosave_header = "# wobble autosave 1 ";

std::string recent_path() { return user_folder(UserFolder::state) + "/recent.txt"; }
std::string autosave_folder() { return user_folder(UserFolder::state) + "/unsaved"; }

std::string whole_path(const std::string& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored).lexically_normal();
}

}  // namespace

std::vector<std::string> recent_files() {
    const auto text = read_file(recent_path(), 1 << 20);
    std::istringstream lines(text ? *text : "");
    std::vector<std::string> files;
    for (std::string line; std::getline(lines, line);) {
        if (line.ends_with('\r')) line.pop_back();
        if (line.starts_with('/') && file_exists(line)) files.push_back(line);
    }
    return files;
}

void note_recent_file(const std::string& path) {
    std::vector<std::string> files = recent_files();
    std::erase(files, whole_path(path));
    files.insert(files.begin(), whole_path(path));
    files.resize(std::min<std::size_t>(files.size(), 10));
    // The list is only a convenience, so a folder that cannot be written is not worth a message.
    if (!make_folders(folder_of(recent_path()))) return;
    static_cast<void>(write_file(recent_path(), fmt::format("{}\n{}\n", recent_header, fmt::join(files, "\n"))));
}

std::optional<Autosave> Autosave::abandoned() {
    std::error_code error;
    for (fs::directory_iterator entry(autosave_folder(), error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (entry->path().extension() != ".toml") continue;
        Autosave found;
        found.path_ = entry->path();
        if (auto lock = FileLock::try_acquire(found.path_ + ".lock")) found.lock_.emplace(*std::move(lock));
        if (found.lock_ && found.read()) return found;
    }
    return std::nullopt;
}

Status Autosave::write(const scene::Scene& scene) {
    if (Status made = make_folders(autosave_folder()); !made) return made;
    for (int slot = 1; !lock_; ++slot) {
        path_ = fmt::format("{}/{}.toml", autosave_folder(), slot);
        if (file_exists(path_)) continue;
        auto lock = FileLock::try_acquire(path_ + ".lock");
        if (!lock && !file_exists(path_ + ".lock")) return lock.error();
        if (lock) lock_.emplace(*std::move(lock));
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
