#include <wobble/sandbox/recent_files.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <wobble/platform/files.hpp>

namespace wobble::sandbox {
namespace {

constexpr std::string_view recent_mark = "wobble recent files ";  // and then the format
constexpr int recent_format = 1;

std::string recent_path() { return user_folder(UserFolder::state) + "/recent.txt"; }

// None if the list is in a newer format, which is neither read nor written.
std::optional<std::vector<std::string>> read_recent() {
    const auto text = read_file(recent_path(), 1 << 20);
    std::vector<std::string> files;
    if (!text) return files;
    for (const std::string_view line : lines_of(*text)) {
        if (line.starts_with(recent_mark) && parse_whole<int>(line.substr(recent_mark.size())) > recent_format)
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
    std::erase(files, absolute_path(path));
    files.insert(files.begin(), absolute_path(path));
    files.resize(std::min<std::size_t>(files.size(), 10));
    // The list is only a convenience, so a folder that cannot be written is not worth a message.
    if (!make_folders(folder_of(recent_path()))) return;
    static_cast<void>(
        write_file(recent_path(), fmt::format("{}{}\n{}\n", recent_mark, recent_format, fmt::join(files, "\n"))));
}

}  // namespace wobble::sandbox
