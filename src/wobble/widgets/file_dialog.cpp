#include <wobble/widgets/file_dialog.hpp>

#include <fmt/format.h>

#include <cstdlib>

#include <wobble/base/text.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::widgets {
namespace {

namespace palette = view::palette;

std::string last_folder = ".";  // the next dialog starts where the last one ended
int dialogs_made = 0;

}  // namespace

FileDialog::FileDialog(FileRequest request) : request_(std::move(request)), serial_(++dialogs_made) {
    name_ = file_name_of(request_.suggestion);
    enter(name_ != request_.suggestion ? folder_of(request_.suggestion) : last_folder);
}

bool FileDialog::wanted(const std::string& name) const {
    const auto& extensions = request_.extensions;
    return extensions.empty() ||
           std::find(extensions.begin(), extensions.end(), extension_of(name)) != extensions.end();
}

void FileDialog::enter(const std::string& folder) {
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
bool FileDialog::show_entries() {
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

FileDialog::State FileDialog::accept() {
    frames_to_focus_ = 2;
    if (trimmed(name_).empty()) return State::open;
    path_ = absolute_path(name_.starts_with("~/") ? home_folder() + name_.substr(1) : name_, folder_);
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
        problem_ = fmt::format("{} already exists. Save again to replace it.", file_name_of(path_));
    } else {
        last_folder = folder_of(path_);
        return State::chosen;
    }
    return State::open;
}

FileDialog::State FileDialog::show() {
    const Dialog dialog(request_.title.c_str(), 580);
    if (!dialog) return State::open;
    if (icon_button(icon::up, "The folder above", {}, false, 26)) enter(folder_ + "/..");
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

void FileChooser::open(FileRequest request, std::function<void(const std::string&)> chosen) {
    dialog_.emplace(std::move(request));
    chosen_ = std::move(chosen);
}

bool FileChooser::show() {
    if (!dialog_) return false;
    const FileDialog::State state = dialog_->show();
    if (state == FileDialog::State::open) return true;
    const std::string path = dialog_->path();
    dialog_.reset();
    if (state == FileDialog::State::chosen) std::exchange(chosen_, nullptr)(path);
    return true;
}

}  // namespace wobble::widgets
