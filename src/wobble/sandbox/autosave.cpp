#include <wobble/sandbox/autosave.hpp>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/scene_file.hpp>

namespace wobble::sandbox {
namespace {

// An autosave is this, the scene's own path and a line end, and then the scene's text.
constexpr std::string_view autosave_header = "# wobble autosave 1 ";

std::string autosave_folder() { return user_folder(UserFolder::state) + "/unsaved"; }

}  // namespace

std::optional<Autosave> Autosave::abandoned() {
    const Result<std::vector<FolderEntry>> files = list_folder(autosave_folder());
    for (const FolderEntry& file : files ? *files : std::vector<FolderEntry>()) {
        if (!file.name.ends_with(".toml")) continue;
        Autosave found;
        found.path_ = autosave_folder() + "/" + file.name;
        if (auto lock = FileLock::try_acquire(found.path_ + ".lock")) found.lock_ = *std::move(lock);
        const Result<scene::Scene> scene = found.lock_ ? found.read() : Error{};
        if (!scene) continue;
        found.account_ =
            fmt::format("“{}” has changes from {:%Y-%m-%d at %H:%M} that were not saved.",
                        scene->title().empty() ? "New scene" : scene->title(), local_time(time_saved(found.path_)));
        return found;
    }
    return std::nullopt;
}

Status Autosave::write(const scene::Scene& scene) {
    TRY(make_folders(autosave_folder()));
    for (int slot = 1; !lock_; ++slot) {
        path_ = fmt::format("{}/{}.toml", autosave_folder(), slot);
        if (file_exists(path_)) continue;
        lock_ = TRY(FileLock::try_acquire(path_ + ".lock"));
    }
    const bool has_file = !scene.bundled && !scene.file.empty() && scene.file.find('\n') == std::string::npos;
    return write_file(path_, fmt::format("{}{}\n{}", autosave_header, has_file ? absolute_path(scene.file) : "",
                                         formats::patched_toml(scene)));
}

Result<scene::Scene> Autosave::read() const {
    const auto text = TRY(read_file(path_, scene::limits::file_bytes));
    const std::size_t line_end = text.find('\n');
    if (!text.starts_with(autosave_header) || line_end == std::string::npos)
        return Error{"this is not an autosave", path_};
    auto scene = formats::read_toml(std::string_view(text).substr(line_end + 1), path_);
    if (scene)
        scene->file = trimmed(std::string_view(text).substr(autosave_header.size(), line_end - autosave_header.size()));
    return scene;
}

void Autosave::discard() {
    if (lock_) remove_file(path_);
    lock_.reset();
}

}  // namespace wobble::sandbox
