#pragma once

#include <cstdlib>
#include <filesystem>
#include <set>

#include <wobble/platform/files.hpp>

namespace wobble {

// A folder for one test's files, removed with them afterwards.
class Scratch {
public:
    Scratch() : folder_((std::filesystem::temp_directory_path() / "wobble-test-XXXXXX").string()) {
        if (::mkdtemp(folder_.data()) == nullptr) std::abort();
    }
    Scratch(const Scratch&) = delete;
    ~Scratch() { std::filesystem::remove_all(folder_); }

    const std::string& folder() const { return folder_; }
    std::string path(const std::string& name) const { return folder_ + "/" + name; }

    // Returns its path.
    std::string write(const std::string& name, std::string_view text) const {
        if (!write_file(path(name), text)) std::abort();
        return path(name);
    }

    std::string read(const std::string& name) const {
        const Result<std::string> text = read_file(path(name), 1 << 28);
        return text ? *text : text.error().message();
    }

    std::set<std::string> names() const {
        std::set<std::string> found;
        for (const auto& entry : std::filesystem::directory_iterator(folder_)) found.insert(entry.path().filename());
        return found;
    }

private:
    std::string folder_;
};

}  // namespace wobble
