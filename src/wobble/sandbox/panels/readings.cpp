#include <wobble/sandbox/panels/readings.hpp>

#include <wobble/scene/classroom.hpp>
#include <wobble/widgets/theme.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;

void show_readings(const Readings& readings) {
    if (readings.rows.empty() && readings.note.empty()) return;
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    const Vec2f corner = from_imgui(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    constexpr float line = 19, margin = 9;
    const float note_height =
        readings.note.empty() ? 0
                              : ImGui::CalcTextSize(readings.note.c_str(), nullptr, false, width - 2 * margin).y + 3;
    const Vec2f size{width, line * static_cast<float>(readings.rows.size()) + note_height + 11};
    ink.AddRectFilled(to_imgui(corner), to_imgui(corner + size), to_imgui(palette::background), 6);
    float y = corner.y + 7;
    for (const auto& row : readings.rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            const float right = corner.x + width - margin - 72 * static_cast<float>(row.size() - 1 - i);
            const view::Color color = &row == readings.rows.data() ? palette::faint
                                      : i == 0                     ? palette::muted
                                                                   : palette::text;
            ink.AddText({i == 0 ? corner.x + margin : right - ImGui::CalcTextSize(row[i].c_str()).x, y},
                        to_imgui(color), row[i].c_str());
        }
        y += line;
    }
    ink.AddText(nullptr, 0, {corner.x + margin, y}, to_imgui(palette::faint), readings.note.c_str(), nullptr,
                width - 2 * margin);
    ImGui::Dummy(to_imgui(size));
}

}  // namespace

void show_rows(const scene::Scene& scene, std::span<const Row> rows, const ReadingsOf& readings_of,
               Requests& requests) {
    bool readings_shown = !readings_of || hides_anything(scene);  // a predicted period would give it away
    for (const Row& row : rows) {
        show_row(scene, row, requests);
        const bool springy = row.path.key.is_any(key::stiffness, key::firmness, key::young, key::angular_stiffness);
        if (springy && !std::exchange(readings_shown, true)) show_readings(readings_of(row.path.name));
    }
}

}  // namespace wobble::sandbox
