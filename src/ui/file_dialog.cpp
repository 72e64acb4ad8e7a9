#include <wobble/ui/file_dialog.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include <wobble/base/files.hpp>
#include <wobble/base/text.hpp>
#include <wobble/ui/icons.hpp>
#include <wobble/ui/theme.hpp>
#include <wobble/ui/widgets.hpp>

namespace wobble::ui {
namespace {

namespace fs = std::filesystem;
namespace palette = view::palette;

std::string last_folder = ".";  // the next dialog starts where the last one ended
int dialogs_made = 0;

std::string home_folder() {
    const char* home = std::getenv("HOME");
    return home ? home : "/";
}

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

}  // namespace

FileDialog::FileDialog(FileRequest request) : request_(std::move(request)), serial_(++dialogs_made) {
    const fs::path suggestion = request_.suggestion;
    name_ = suggestion.filename();
    enter(suggestion.has_parent_path() ? suggestion.parent_path().string() : last_folder);
}

bool FileDialog::wanted(const std::string& name) const {
    const auto& extensions = request_.extensions;
    return extensions.empty() ||
           std::find(extensions.begin(), extensions.end(), extension_of(name)) != extensions.end();
}

void FileDialog::enter(const std::string& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    folder_ = error ? folder : real.string();
    entries_.clear();
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const Entry found{entry->path().filename(), is_folder(entry->path())};
        if (!found.name.starts_with('.') && (found.folder || wanted(found.name))) entries_.push_back(found);
    }
    std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
        return a.folder != b.folder ? a.folder : lower_case(a.name) < lower_case(b.name);
    });
    problem_ = error ? "This folder cannot be read: " + error.message() : "";
}

// True if a file was double-clicked.
bool FileDialog::show_entries() {
    std::string next_folder;
    bool picked = false;
    ImGui::BeginChild("entries", {0, std::min(280.0F, ImGui::GetIO().DisplaySize.y - 280)}, true);
    if (entries_.empty()) label("Nothing here", palette::faint);
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(entries_.size()));
    while (rows.Step()) {
        for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            ImGui::PushID(i);
            if (ImGui::Selectable("", entry.name == name_, ImGuiSelectableFlags_AllowDoubleClick)) {
                const bool twice = ImGui::IsMouseDoubleClicked(0);
                if (entry.folder && !twice) next_folder = fs::path(folder_) / entry.name;
                if (!entry.folder) picked = std::exchange(name_, entry.name) == entry.name && twice;
            }
            landmark(entry.name);
            ImGui::PopID();
            ImGui::SameLine(12);
            label(entry.folder ? icon::folder : icon::file, entry.folder ? palette::accent : palette::muted);
            ImGui::SameLine(34);
            label(entry.name);
        }
    }
    ImGui::EndChild();
    if (!next_folder.empty()) enter(next_folder);
    return picked;
}

FileDialog::State FileDialog::accept() {
    frames_to_focus_ = 2;
    if (trimmed(name_).empty()) return State::open;
    path_ =
        (fs::path(folder_) / (name_.starts_with("~/") ? home_folder() + name_.substr(1) : name_)).lexically_normal();
    if (is_folder(path_)) {
        enter(path_);
        name_.clear();
        return State::open;
    }
    if (!wanted(path_) && (request_.saving || !file_exists(path_))) path_ += request_.extensions.front();
    if (!is_folder(folder_of(path_))) {
        problem_ = "There is no such folder.";
    } else if (!request_.saving && !file_exists(path_)) {
        problem_ = "There is no such file.";
    } else if (request_.saving && file_exists(path_) && std::exchange(replacing_, path_) != path_) {
        problem_ = fmt::format("{} already exists. Save again to replace it.", fs::path(path_).filename().string());
    } else {
        last_folder = folder_of(path_);
        return State::chosen;
    }
    return State::open;
}

FileDialog::State FileDialog::show() {
    const Dialog dialog(request_.title.c_str(), 580);
    if (!dialog) return State::open;
    if (icon_button(icon::up, "The folder above", {}, false, 26)) enter(fs::path(folder_).parent_path());
    ImGui::SameLine();
    if (icon_button(icon::home, "Your home folder", {}, false, 26)) enter(home_folder());
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    paragraph(folder_);

    bool accepted = show_entries();
    if (frames_to_focus_ > 0 && --frames_to_focus_ == 0) ImGui::SetKeyboardFocusHere();
    // ImGui would give a field with the last dialog's id and text that one's caret.
    ImGui::PushID(serial_);
    accepted |= text_field("File name", name_, "A name or a path");
    ImGui::PopID();
    if (!problem_.empty()) paragraph(problem_, palette::warning);
    std::string kinds;
    for (const std::string& extension : request_.extensions) kinds += extension + "  ";
    ImGui::AlignTextToFramePadding();
    label(kinds, palette::faint);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 186);
    if (button("Cancel", Emphasis::normal, 90) || dialog.dismissed()) return State::cancelled;
    ImGui::SameLine();
    accepted |= button(request_.saving ? "Save" : "Open", Emphasis::primary, 90);
    return accepted ? accept() : State::open;
}

}  // namespace wobble::ui
