#include <wobble/sandbox/panels/student_dialog.hpp>

#include <wobble/scene/classroom.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {

using namespace widgets;

bool StudentDialog::show(workspace::Workspace& workspace, bool offers_teacher) {
    if (workspace.recording() || answered_ == workspace.scenes_opened()) return false;
    if (!awaits_student(workspace.scene())) return answered_ = workspace.scenes_opened(), false;
    workspace.player.set_paused(true);
    const Dialog dialog("Whose experiment is this?", 420);
    if (!dialog) return true;
    paragraph("Each student gets their own values, and the same name always gets the same ones.");
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !ImGui::IsMouseReleased(0))
        ImGui::SetKeyboardFocusHere();
    bool starts = text_field("name", name_, "Your name");
    if (!problem_.empty()) paragraph(problem_, palette::danger);
    starts |= button("Start", Emphasis::primary, -1);
    if (offers_teacher && button("Open it as the teacher, with nothing hidden", Emphasis::quiet, -1))
        answered_ = workspace.scenes_opened();
    if (!starts) return true;
    Result<scene::Scene> own = dealt(workspace.scene(), name_);
    problem_ = own ? "" : own.error().cause;
    if (!own) return true;
    own->bundled = true;  // so that it cannot be saved over the teacher's
    workspace.open(*own);
    return true;
}

}  // namespace wobble::sandbox
