#include <wobble/app/lab/job.hpp>

#include <wobble/ui/theme.hpp>
#include <wobble/ui/widgets.hpp>

namespace wobble::app {

void Job::start(std::string label, Work work) {
    cancel();
    label_ = std::move(label);
    progress_.done = 0;
    progress_.cancelled = false;
    result_ = std::async(std::launch::async, std::move(work), std::ref(progress_));
}

void Job::cancel() {
    progress_.cancelled = true;
    result_ = {};
}

Status Job::poll() {
    if (!running() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return {};
    const Result<Finish> finish = result_.get();
    if (!finish) return finish.error();
    (*finish)();
    return {};
}

void Job::show() {
    if (!running()) return;
    ImGui::PushID(this);
    ImGui::AlignTextToFramePadding();
    ui::label(label_);
    ImGui::SameLine();
    ImGui::Dummy({90, ImGui::GetFrameHeight()});
    const view::Rect rect = ui::item_rect();
    const auto bar = [&](double share, view::Color color) {
        const float right = std::lerp(rect.low.x, rect.high.x, std::clamp(static_cast<float>(share), 0.04F, 1.0F));
        ImGui::GetWindowDrawList()->AddRectFilled({rect.low.x, rect.centre().y - 3}, {right, rect.centre().y + 3},
                                                  ui::to_imgui(color), 3);
    };
    bar(1, view::palette::border);
    bar(progress_.done, view::palette::accent);
    ImGui::SameLine();
    if (ui::button("Cancel")) cancel();
    ImGui::PopID();
}

}  // namespace wobble::app
