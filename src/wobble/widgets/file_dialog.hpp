#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <wobble/platform/files.hpp>

namespace wobble::widgets {

struct FileRequest {
    std::string title;
    std::vector<std::string> extensions;  // such as ".toml". A name to save that has none of them gets the first
    bool saving = false;
    std::string suggestion;  // a name, or a whole path
};

// Lets the user browse for a file, or type its path. It asks before replacing one.
class FileDialog {
public:
    explicit FileDialog(FileRequest request);

    enum class State { open, chosen, cancelled };
    // Call once a frame until it is no longer open.
    State show();
    const std::string& path() const { return path_; }

private:
    void enter(const std::string& folder);
    bool wanted(const std::string& name) const;
    bool show_entries();
    State accept();

    FileRequest request_;
    int serial_;
    std::string folder_, name_, path_, problem_;
    std::string replacing_;  // the path that the user has been warned of
    std::vector<FolderEntry> entries_;
    int frames_to_focus_ = 2;
};

// At most one FileDialog, and what to do with its answer.
class FileChooser {
public:
    // Calls `chosen` in a later frame, unless the user cancels.
    void open(FileRequest request, std::function<void(const std::string& path)> chosen);
    // Call once a frame. False if there is no dialog.
    bool show();

private:
    std::optional<FileDialog> dialog_;
    std::function<void(const std::string&)> chosen_;
};

}  // namespace wobble::widgets
