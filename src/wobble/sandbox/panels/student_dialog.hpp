#pragma once

#include <wobble/workspace/workspace.hpp>

namespace wobble::sandbox {

// Asks whose copy a scene with a [class] is, and deals it to them.
class StudentDialog {
public:
    // True while it is open. A handout has no way in for the teacher.
    bool show(workspace::Workspace& workspace, bool offers_teacher);

private:
    int answered_ = -1;  // the scene that was last asked about, by the workspace's count
    std::string name_, problem_;
};

}  // namespace wobble::sandbox
