#pragma once

#include <optional>

#include <wobble/platform/files.hpp>
#include <wobble/scene/scene.hpp>

namespace wobble::sandbox {

// A copy of unsaved work, which outlives a kill. Each window holds a lock on its own, so any that is not locked was
// left behind.
class Autosave {
public:
    // One that no window holds, if there is any.
    static std::optional<Autosave> abandoned();

    Status write(const scene::Scene& scene);
    // The scene, whose `file` is the one that it was opened from.
    Result<scene::Scene> read() const;
    // For one that was abandoned: which scene it holds, and from when.
    const std::string& account() const { return account_; }
    void discard();

private:
    std::string path_, account_;
    std::optional<FileLock> lock_;
};

}  // namespace wobble::sandbox
