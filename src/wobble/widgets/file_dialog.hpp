#pragma once

#include <functional>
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
class FileChooser {
public:
    // Calls `chosen` in a later frame, unless the user cancels.
    void open(FileRequest request, std::function<void(const std::string& path)> chosen);
    // Call once a frame. False if it is not open.
    bool show();

private:
    void enter(const std::string& folder);
    bool wanted(const std::string& name) const;
    bool show_entries();
    bool show_dialog();
    bool accept();

    FileRequest request_;
    std::function<void(const std::string&)> chosen_;  // empty while it is not open
    std::string folder_, name_, path_, problem_;
    std::string replacing_;  // the path that the user has been warned of
    std::vector<FolderEntry> entries_;
    int frames_to_focus_ = 0;
};

}  // namespace wobble::widgets
