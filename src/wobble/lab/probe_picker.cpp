#include <wobble/lab/probe_picker.hpp>

#include <algorithm>

#include <wobble/scene/quantities.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {

using namespace widgets;

void ProbePicker::choose_subject(const scene::Labels& labels, const std::string& selected) {
    constexpr std::size_t most = 10;  // of each kind; any other can be selected in the scene, or typed
    std::vector<std::string> names{"world"};
    const auto offer = [&](const std::string& name) {
        if (std::ranges::count(names, name) == 0) names.push_back(name);
    };
    if (!selected.empty()) offer(selected);
    for (std::size_t i = 0; i < std::min(labels.bodies.size(), most); ++i) offer(labels.bodies[i].name);
    for (std::size_t i = 0; i < std::min(labels.joints.size(), most); ++i) offer(labels.joints[i].name);
    for (std::size_t i = 0; i < std::min(labels.sensors.size(), most); ++i) offer(labels.sensors[i].name);
    if (std::ranges::count(names, subject_) == 0) subject_ = names.front();
    ImGui::PushID("subjects");
    for (const std::string& name : names) {
        if (&name != names.data()) flow(name);
        if (chip(name, name == subject_)) subject_ = name;
    }
    ImGui::PopID();
}

std::optional<std::string> ProbePicker::show(const scene::Scene& scene, const scene::Labels& labels,
                                             std::span<const std::string> plotted, const std::string& selected) {
    if (chip("+ Quantity", false)) {
        ImGui::OpenPopup("probes");
        if (!selected.empty()) subject_ = selected;
    }
    tooltip("Choose what to plot. Clicking a body or a joint plots it too");
    constexpr float width = 360;
    ImGui::SetNextWindowPos(to_imgui(item_rect().low - Vec2f{0, 4}), ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, 600});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {12, 10});
    const bool open = ImGui::BeginPopup("probes");
    ImGui::PopStyleVar();
    if (!open) return {};

    choose_subject(labels, selected);
    ImGui::Separator();
    using scene::Subject;
    const Subject kind = subject_ == "world"       ? Subject::world
                         : labels.body(subject_)   ? Subject::body
                         : labels.sensor(subject_) ? Subject::sensor
                                                   : Subject::joint;
    std::optional<std::string> chosen;
    bool first = true;
    for (const scene::Quantity& quantity : scene::quantities()) {
        if (quantity.subject != kind) continue;
        const std::string what(quantity.what), text = subject_ + "." + what;
        if (kind == Subject::joint && scene.find(subject_) && !scene::Probe::parse(scene, text)) continue;
        if (!std::exchange(first, false)) flow(what);
        if (chip(what, std::ranges::count(plotted, text) > 0)) chosen = text;
        tooltip(quantity.help, quantity.unit);
    }
    ImGui::Separator();
    if (text_field("Quantity", typed_, "Or type one, or a formula such as a.y - b.y") && !typed_.empty())
        chosen = std::exchange(typed_, {});
    if (key_pressed(ImGuiKey_Escape, false)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return chosen;
}

}  // namespace wobble::lab
