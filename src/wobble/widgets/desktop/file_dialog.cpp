#include <wobble/widgets/file_dialog.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::widgets {
namespace {

std::string last_folder = ".";  // the next dialog starts where the last one ended
int dialogs_made = 0;

}  // namespace

void FileChooser::open(FileRequest request, std::function<void(const std::string&)> chosen) {
    request_ = std::move(request);
    chosen_ = std::move(chosen);
    replacing_.clear();
    frames_to_focus_ = 2;
    ++dialogs_made;
    name_ = file_name_of(request_.suggestion);
    enter(name_ != request_.suggestion ? folder_of(request_.suggestion) : last_folder);
}

bool FileChooser::wanted(const std::string& name) const {
    const auto& extensions = request_.extensions;
    return extensions.empty() || std::ranges::find(extensions, extension_of(name)) != extensions.end();
}

void FileChooser::enter(const std::string& folder) {
    folder_ = real_path(folder);
    const Result<std::vector<FolderEntry>> listed = list_folder(folder_);
    entries_ = listed ? *listed : std::vector<FolderEntry>();
    std::erase_if(entries_, [&](const FolderEntry& entry) {
        return entry.name.starts_with('.') || !(entry.is_folder || wanted(entry.name));
    });
    std::ranges::sort(entries_, {},
                      [](const FolderEntry& entry) { return std::pair(!entry.is_folder, lower_case(entry.name)); });
    problem_ = listed ? "" : "This folder cannot be read: " + listed.error().cause;
}

// True if a file was double-clicked.
bool FileChooser::show_entries() {
    std::string next_folder;
    bool picked = false;
    ImGui::BeginChild("entries", {0, std::min(280.0F, ImGui::GetIO().DisplaySize.y - 280)}, true);
    if (entries_.empty()) label("Nothing here", palette::faint);
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(entries_.size()));
    while (rows.Step()) {
        for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) {
            const FolderEntry& entry = entries_[i];
            ImGui::PushID(i);
            if (ImGui::Selectable("", entry.name == name_, ImGuiSelectableFlags_AllowDoubleClick)) {
                const bool twice = ImGui::IsMouseDoubleClicked(0);
                if (entry.is_folder && !twice) next_folder = absolute_path(entry.name, folder_);
                if (!entry.is_folder) picked = std::exchange(name_, entry.name) == entry.name && twice;
            }
            ImGui::PopID();
            ImGui::SameLine(12);
            label(entry.is_folder ? icon::folder : icon::file, entry.is_folder ? palette::accent : palette::muted);
            ImGui::SameLine(34);
            label(entry.name);
        }
    }
    ImGui::EndChild();
    if (!next_folder.empty()) enter(next_folder);
    return picked;
}

bool FileChooser::accept() {
    frames_to_focus_ = 2;
    if (trimmed(name_).empty()) return false;
    path_ = absolute_path(name_.starts_with("~/") ? home_folder() + name_.substr(1) : name_, folder_);
    if (is_folder(path_)) {
        enter(path_);
        name_.clear();
        return false;
    }
    if (!wanted(path_) && (request_.saving || !file_exists(path_))) path_ += request_.extensions.front();
    if (!is_folder(folder_of(path_))) {
        problem_ = "There is no such folder.";
    } else if (!request_.saving && !file_exists(path_)) {
        problem_ = "There is no such file.";
    } else if (request_.saving && file_exists(path_) && std::exchange(replacing_, path_) != path_) {
        problem_ = fmt::format("{} already exists. Save again to replace it.", file_name_of(path_));
    } else {
        last_folder = folder_of(path_);
        return true;
    }
    return false;
}

// True once a file is chosen.
bool FileChooser::show_dialog() {
    const Dialog dialog(request_.title.c_str(), 580);
    if (!dialog) return false;
    if (icon_button(icon::up, "The folder above", {}, false, 26)) enter(folder_ + "/..");
    ImGui::SameLine();
    if (icon_button(icon::home, "Your home folder", {}, false, 26)) enter(home_folder());
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    paragraph(folder_);

    bool accepted = show_entries();
    if (frames_to_focus_ > 0 && --frames_to_focus_ == 0) ImGui::SetKeyboardFocusHere();
    // ImGui would give a field with the last dialog's id and text that one's caret.
    ImGui::PushID(dialogs_made);
    accepted |= text_field("File name", name_, "A name or a path");
    ImGui::PopID();
    if (!problem_.empty()) paragraph(problem_, palette::warning);
    std::string kinds;
    for (const std::string& extension : request_.extensions) kinds += extension + "  ";
    ImGui::AlignTextToFramePadding();
    label(kinds, palette::faint);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 186);
    if (button("Cancel", Emphasis::normal, 90) || dialog.dismissed()) chosen_ = nullptr;
    ImGui::SameLine();
    accepted |= button(request_.saving ? "Save" : "Open", Emphasis::primary, 90);
    return chosen_ && accepted && accept();
}

bool FileChooser::show() {
    if (!chosen_) return false;
    if (show_dialog()) std::exchange(chosen_, nullptr)(std::string(path_));
    return true;
}

}  // namespace wobble::widgets
