#include <wobble/sandbox/panels/tool_bar.hpp>

#include <wobble/sandbox/tools/arranging.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;

constexpr float strip_side = 28;

view::Color ink_of(bool on) { return on ? palette::accent : ImGui::IsItemHovered() ? palette::text : palette::muted; }

void draw_lines(const IconLines& lines, Vec2f centre, view::Color color) {
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    for (const auto& line : lines) {
        const bool closed = line.front() == line.back();
        for (const Vec2f p : std::span(line).subspan(closed)) ink.PathLineTo(to_imgui(centre + p * 8));
        ink.PathStroke(to_imgui(color), closed ? ImDrawFlags_Closed : ImDrawFlags_None, 1.6F);
    }
}

void draw_centred(const char* text, Vec2f centre, view::Color color, float scale = 1) {
    need_glyphs(text);
    const Vec2f corner = centre - from_imgui(ImGui::CalcTextSize(text)) * (scale / 2);
    ImGui::GetWindowDrawList()->AddText(nullptr, ImGui::GetFontSize() * scale, to_imgui(corner), to_imgui(color), text);
}

// The name is beside the icon, or under it in a tall button.
bool tool_button(const Tool& tool, const char* name, Vec2f size, bool on, bool is_wanted) {
    const bool clicked = blank_button(name, size, on), is_tall = size.y > 40;
    const view::Rect rect = item_rect();
    const Vec2f icon = is_tall ? rect.centre() - Vec2f{0, 8} : Vec2f{rect.low.x + 16, rect.centre().y};
    draw_lines(tool.lines, icon, ink_of(on));
    draw_centred(tool.glyph, icon, ink_of(on));
    draw_centred(name, rect.centre() + (is_tall ? Vec2f{0, 13} : Vec2f{11, 0}), ink_of(on), is_tall ? 0.82F : 1);
    if (is_wanted) point_out();
    return clicked;
}

void choose_among(const std::vector<std::string>& choices, std::string& chosen) {
    for (const std::string& choice : choices) {
        ImGui::SameLine(0, 4);
        ImGui::SetCursorPosY(6);
        if (chip(choice, choice == chosen)) chosen = choice;
    }
}

void choose_tile(char& chosen) {
    for (const char symbol : std::string_view("#1234ABCDabcd.")) {
        IconLines lines;
        for (const auto& outline : tile_outlines(symbol)) {
            std::vector<Vec2f>& line = lines.emplace_back();
            for (const Vec2d p : outline) line.push_back(Vec2d{2 * p.x - 1, 1 - 2 * p.y}.as<float>());
            line.push_back(line.front());
        }
        ImGui::SameLine(0, 0);
        if (icon_button("", symbol == '.' ? "No tile" : std::string("Tile ") + symbol, {}, chosen == symbol,
                        strip_side))
            chosen = symbol;
        draw_lines(lines, item_rect().centre(), ink_of(chosen == symbol));
    }
}

void show_options(const scene::Scene& scene, std::string_view option, Brush& brush) {
    const auto title = [](const char* text) {
        ImGui::SameLine(0, 16);
        ImGui::SetCursorPosY(6);
        ImGui::AlignTextToFramePadding();
        label(text, palette::faint);
    };
    if (option == "tile") {
        title("");
        choose_tile(brush.tile);
    } else if (option == "solid") {
        title("Shape");
        choose_among({"box", "ramp", "circle", "freehand"}, brush.solid);
    } else if (option == "road") {
        title("A road");
        tooltip("Bodies rest on a road, and pass through any other beam");
        choose_among({"if level", "always", "never"}, brush.road);
    } else if (option == "suspension") {
        title("Suspension");
        std::string chosen = brush.suspension ? "on" : "off";
        choose_among({"on", "off"}, chosen);
        brush.suspension = chosen == "on";
    } else if (!option.empty()) {
        title("Made of");
        ImGui::SameLine(0, 6);
        ImGui::SetCursorPosY(5);
        std::string& material = brush.materials[std::string(option)];
        const auto choices = [&] {
            return materials_for(scene, scene::Item{}.set(key::shape, std::string(option)), true);
        };
        material = drop_down("material", material, choices, 110).value_or(material);
    }
}

}  // namespace

void show_tool_bar(view::Rect rect, Toolbox& toolbox, const Tool* wanted, Requests& requests) {
    constexpr float padding = 3;
    const Vec2f size{
        rect.size().x - 2 * padding,
        std::floor(std::min(54.0F, (rect.size().y - 2 * padding) / static_cast<float>(tool_groups().size())))};
    const Panel panel("tools", rect, Panel::Look::solid, {padding, padding});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const ToolGroup& group : tool_groups()) {
        const bool on = &group == &group_of(toolbox.tool());
        if (tool_button(toolbox.tool_in(group), group.name, size, on,
                        !on && wanted != nullptr && &group == &group_of(*wanted)))
            toolbox.choose(toolbox.tool_in(group), requests);
        std::string names;
        for (const Tool& tool : group.tools) names += (names.empty() ? "" : ", ") + std::string(tool.name);
        if (!on) tooltip(names, group.tools.size() == 1 ? group.tools[0].key : "");
    }
    ImGui::PopStyleVar();
}

void show_tool_strip(view::Rect rect, const scene::Scene& scene, Toolbox& toolbox, const Tool* wanted,
                     Requests& requests) {
    const Panel panel("tool strip", rect, Panel::Look::solid, {6, 0});
    ImGui::Dummy({});
    for (const Tool& tool : group_of(toolbox.tool()).tools) {
        const bool on = &tool == &toolbox.tool();
        ImGui::SameLine(0, 2);
        ImGui::SetCursorPosY((rect.size().y - strip_side) / 2);
        if (tool_button(tool, tool.name, {ImGui::CalcTextSize(tool.name).x + 40, strip_side}, on,
                        !on && &tool == wanted))
            toolbox.choose(tool, requests);
        if (!on) tooltip(tool.hint, tool.key);
    }
    // A tool with no fellows leaves room for its hint, which then covers none of the scene.
    if (group_of(toolbox.tool()).tools.size() == 1) {
        ImGui::SameLine(0, 12);
        ImGui::SetCursorPosY(6);
        ImGui::AlignTextToFramePadding();
        label(toolbox.tool().hint, palette::muted);
    }
    show_options(scene, toolbox.tool().option, toolbox.brush);
}

}  // namespace wobble::sandbox
