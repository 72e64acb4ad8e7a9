#pragma once

#include <memory>
#include <string>

#include <wobble/view/draw_list.hpp>
#include <wobble/widgets/input.hpp>
#include <wobble/workspace/workspace.hpp>

namespace wobble::lab {

// The dock under the scene: the timeline, plots, instruments, recording, studies and export.
class Lab {
public:
    // Calls its argument now, or once the user has saved or discarded their changes.
    using AfterSaving = std::function<void(std::function<void()>)>;
    Lab(workspace::Workspace& workspace, AfterSaving after_saving);
    ~Lab();

    // Of the dock as it is now; only the timeline while it is folded.
    float height(Vec2f window) const;
    // True if it took the pointer.
    bool update(const widgets::Input& input);
    void panels(view::Rect dock);
    // Into the dock, and the ruler over the scene.
    void draw(view::DrawList& list, view::Rect dock);

    // After each step of the live run.
    void on_frame();
    // After another scene was opened, or this one restarted.
    void on_new_run();
    // True if the file is a recording or a table of measurements.
    bool open(const std::string& path);
    // Whether work goes on in the background.
    bool busy() const;

private:
    class Dock;
    std::unique_ptr<Dock> dock_;
};

}  // namespace wobble::lab
