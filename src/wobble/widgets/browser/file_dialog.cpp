#include <wobble/widgets/file_dialog.hpp>

#include <wobble/platform/system.hpp>
#include <wobble/widgets/widgets.hpp>

// Opening is the browser's own picker. Saving only asks for a name, since the browser chooses the folder.
namespace wobble::widgets {

void FileChooser::open(FileRequest request, std::function<void(const std::string&)> chosen) {
    request_ = std::move(request);
    chosen_ = std::move(chosen);
    name_ = file_name_of(request_.suggestion);
    frames_to_focus_ = 2;
    if (!request_.saving) pick_file(request_.extensions);
}

bool FileChooser::show_dialog() {
    const Dialog dialog(request_.title.c_str(), 420);
    if (!dialog) return false;
    if (frames_to_focus_ > 0 && --frames_to_focus_ == 0) ImGui::SetKeyboardFocusHere();
    bool accepted = text_field("File name", name_, "A name");
    if (button("Cancel", Emphasis::normal, 90) || dialog.dismissed()) chosen_ = nullptr;
    ImGui::SameLine();
    accepted |= button("Download", Emphasis::primary, 110);
    path_ = trimmed(file_name_of(name_));
    if (!chosen_ || !accepted || path_.empty()) return false;
    if (std::ranges::count(request_.extensions, extension_of(path_)) == 0) path_ += request_.extensions.front();
    return true;
}

bool FileChooser::show() {
    if (!chosen_) return false;
    const std::optional<std::string> path = !request_.saving ? take_picked_file()
                                            : show_dialog()  ? std::optional(path_)
                                                             : std::nullopt;
    if (path) std::exchange(chosen_, nullptr)(*path);
    return request_.saving;
}

}  // namespace wobble::widgets
