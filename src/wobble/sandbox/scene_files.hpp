#pragma once

#include <chrono>

#include <wobble/sandbox/autosave.hpp>
#include <wobble/workspace/workspace.hpp>

namespace wobble::sandbox {

// A floor and nothing else.
scene::Scene blank_scene();

// The workspace's scene as a file: opening, saving, reloading, and seeing that no work is lost.
class SceneFiles {
public:
    explicit SceneFiles(workspace::Workspace& workspace);
    // Work that the user has not chosen to discard stays in the autosave.
    ~SceneFiles();
    SceneFiles(const SceneFiles&) = delete;
    SceneFiles& operator=(const SceneFiles&) = delete;

    bool unsaved() const { return recovered_ || workspace_.live.document().modified(); }
    // Calls `next` now, or once the user has saved or discarded the changes.
    void after_saving(std::function<void()> next);

    // A file or a bundled scene's name. It does not ask about changes.
    Status open(const std::string& name);
    void save(std::function<void()> next = {});
    void save_as(std::function<void()> next = {});
    std::span<const std::string> recent() const { return recent_; }

    // From now on it neither autosaves nor offers what was autosaved.
    void keep_nothing() { abandoned_.reset(), autosaves_ = false; }
    // Autosaves, and looks for changes on disk. True if there is something new to show.
    bool poll();
    void show_dialogs();
    // Why the file on disk has not been loaded; empty if it has.
    const std::string& problem() const { return problem_; }

private:
    const scene::Scene& scene() const { return workspace_.live.document().scene(); }
    bool has_own_file() const;
    void adopt_scene();
    void write(const std::string& path, const std::function<void()>& next);
    void keep_autosave();
    bool reload();
    void ask_to_save();
    void ask_to_reload();
    void ask_to_recover();

    workspace::Workspace& workspace_;
    int scenes_opened_ = -1;
    std::optional<std::int64_t> stamp_, stamp_seen_;  // of the file as loaded, and as last looked at
    std::string problem_;
    std::vector<std::string> recent_;
    std::function<void()> waiting_;
    std::optional<scene::Scene> changed_on_disk_;

    Autosave autosave_;
    scene::Scene autosaved_;
    std::chrono::steady_clock::time_point next_poll_;
    bool autosaves_ = true, autosave_failed_ = false;
    std::optional<Autosave> abandoned_;
    bool recovered_ = false;
};

}  // namespace wobble::sandbox
