#include <wobble/sandbox/tools/toolbox.hpp>

#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/scene/parameters.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;
using Lines = std::vector<std::vector<Vec2f>>;

// A closed curve whose radius swells `lobes` times round.
std::vector<Vec2f> round_line(Vec2f centre, float radius, int lobes = 0, float swell = 0) {
    std::vector<Vec2f> line;
    for (int i = 0; i <= 24; ++i) {
        const float angle = static_cast<float>(i % 24) * 0.2618F;
        line.push_back(centre + Vec2f{std::cos(angle), std::sin(angle)} *
                                    (radius + swell * std::sin(static_cast<float>(lobes) * angle)));
    }
    return line;
}

bool line_button(const Lines& lines, std::string_view name, std::string_view key, bool on, float side) {
    const bool clicked = icon_button("", name, key, on, side);
    const Vec2f centre = item_rect().centre();
    const view::Color color = on ? palette::accent : ImGui::IsItemHovered() ? palette::text : palette::muted;
    ImDrawList& ink = *ImGui::GetWindowDrawList();
    for (const auto& line : lines) {
        const bool closed = line.front() == line.back();
        for (const Vec2f p : std::span(line).subspan(closed)) ink.PathLineTo(to_imgui(centre + p * 8));
        ink.PathStroke(to_imgui(color), closed ? ImDrawFlags_Closed : ImDrawFlags_None, 1.6F);
    }
    return clicked;
}

}  // namespace

const std::vector<Tool>& tools() {
    using enum Tool::Aim;
    // clang-format off
    static const std::vector<Tool> all{
        {"Grab", "G", "Drag a body to pull it, and let go to throw. Click one to tune it.", grab_gesture, thing, icon::hand},
        {"Select and move", "V", "Drag something to where it should start, or drag a box round several. Shift adds.", move_gesture, thing, icon::pointer},
        {"Rotate", "R", "Drag round a body, or round the selection, to turn it.", rotate_gesture, thing, icon::redo},
        {"Triangle", "T", "Drag from the centre to the tip.", triangle_gesture, material, "", {{{0, -0.9F}, {1, 0.8F}, {-1, 0.8F}, {0, -0.9F}}}, true},
        {"Box", "B", "Drag from corner to corner.", box_gesture, material, "", {{{-0.9F, -0.8F}, {0.9F, -0.8F}, {0.9F, 0.8F}, {-0.9F, 0.8F}, {-0.9F, -0.8F}}}},
        {"Blob", "O", "Drag out from the centre. A blob makes a good wheel.", blob_gesture, material, "", {round_line({}, 0.95F)}},
        {"Freehand shape", "F", "Draw a loop.", freehand_gesture, material, "", {round_line({}, 0.85F, 3, 0.25F)}},
        {"Rope", "L", "Drag between bodies or places. Shift pins both ends.", rope_gesture, point, "", {{{-1, -0.7F}, {-0.8F, 0.05F}, {-0.45F, 0.55F}, {0, 0.72F}, {0.45F, 0.55F}, {0.8F, 0.05F}, {1, -0.7F}}}},
        {"Sheet", "H", "Drag from corner to corner. It hangs from the top two.", sheet_gesture, nothing, "", {{{-1, -0.4F}, {1, -0.4F}}, {{-1, 0.4F}, {1, 0.4F}}, {{-0.4F, -1}, {-0.4F, 1}}, {{0.4F, -1}, {0.4F, 1}}}},
        {"Spring", "S", "Drag between two points. A body's centre counts: two joints to a wheel's centre make an axle.", spring_gesture, point, "", {{{-1.2F, 0}, {-0.8F, 0}, {-0.6F, -0.7F}, {-0.2F, 0.7F}, {0.2F, -0.7F}, {0.6F, 0.7F}, {0.8F, 0}, {1.2F, 0}}}, true},
        {"Rod", "D", "Drag between two points. A body's centre counts: two joints to a wheel's centre make an axle.", rod_gesture, point, "", {{{-0.5F, 0.5F}, {0.5F, -0.5F}}, round_line({-0.72F, 0.72F}, 0.3F), round_line({0.72F, -0.72F}, 0.3F)}},
        {"Pin", "N", "Click a point to hold it still, or a pin to free it.", pin_gesture, point, icon::pin},
        {"Solid", "U", "Drag out scenery that nothing can push.", solid_gesture, solid, "", {{{-1, -0.7F}, {1, 0.8F}, {-1, 0.8F}, {-1, -0.7F}}, {{-1, 0.35F}, {-0.5F, -0.3F}}, {{-0.6F, 0.8F}, {0, 0.05F}}, {{0.2F, 0.8F}, {0.5F, 0.4F}}}, true},
        {"Tile brush", "I", "Paint tiles. Choose their shape on the right.", tile_gesture, tile, icon::tiles},
        {"Knife", "K", "Drag across a shape, a rope or a joint to cut it.", knife_gesture, nothing, icon::scissors, {}, true},
        {"Erase", "E", "Click or drag over whatever should go.", erase_gesture, thing, icon::eraser},
    };
    // clang-format on
    return all;
}

void Toolbox::choose(const Tool& tool, Requests& requests) {
    cancel(requests);
    tool_ = &tool;
}

bool Toolbox::cancel(Requests& requests) {
    if (gesture_) gesture_->cancel(requests);
    return std::exchange(gesture_, nullptr) != nullptr;
}

void Toolbox::update(const Context& context, const Input& input, bool free, Requests& requests) {
    const Mouse& mouse = input.mouse;
    hovering_ = free ? std::optional(mouse.at) : std::nullopt;
    if (!gesture_) {
        if (!free || !mouse.left.pressed) return;
        gesture_ = tool_->begin();
        gesture_->path = {context.camera.to_world(mouse.at)};
        gesture_->shift = input.held("shift");
        pressed_at_ = mouse.at;
        return gesture_->press(context, requests);
    }
    for (const Vec2f pixel : mouse.track) {
        gesture_->path.push_back(context.camera.to_world(pixel));
        gesture_->dragged |= distance(pixel, pressed_at_) > 4;
    }
    // The camera may have moved under a still pointer.
    if (gesture_->dragged) gesture_->path.back() = context.camera.to_world(mouse.at);
    gesture_->moved = mouse.moved;
    gesture_->drag(context, requests);
    if (!mouse.left.down) std::exchange(gesture_, nullptr)->release(context, requests);
}

void Toolbox::draw(view::DrawList& list, const Context& context) const {
    highlight(list, context, context.selection, {palette::white, 2.5F});
    if (gesture_) return gesture_->draw(list, context);
    if (!hovering_) return;
    const Vec2d pointer = context.camera.to_world(*hovering_);
    if (tool_->aim == Tool::Aim::point) draw_attachment(list, context, pointer);
    if (tool_->aim != Tool::Aim::thing) return;
    const bool erasing = tool_->begin == erase_gesture;
    if (const Pick found = pick(context, pointer))
        highlight(list, context, erasing ? items_of(context.frame, {found.name}) : std::vector{found.name},
                  {erasing ? palette::danger : palette::white.faded(0.55F), 2});
}

void Toolbox::show_bar(view::Rect rect, Requests& requests) {
    constexpr float group_gap = 9, padding = 6;
    const float side =
        std::floor(std::min(36.0F, (rect.size().y - 2 * padding - 4 * group_gap) / static_cast<float>(tools().size())));
    const Panel panel("tools", rect, Panel::Look::solid, {(rect.size().x - side) / 2, padding});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const Tool& tool : tools()) {
        if (tool.starts_group) {
            ImGui::Dummy({side, group_gap});
            const Vec2f middle = item_rect().centre();
            ImGui::GetWindowDrawList()->AddLine({middle.x - 11, middle.y - 0.5F}, {middle.x + 11, middle.y - 0.5F},
                                                to_imgui(palette::border));
        }
        const bool on = &tool == tool_;
        if (tool.lines.empty() ? icon_button(tool.glyph, tool.name, tool.key, on, side)
                               : line_button(tool.lines, tool.name, tool.key, on, side)) {
            choose(tool, requests);
        }
    }
    ImGui::PopStyleVar();
}

bool Toolbox::show_options(bool something_selected) {
    const auto choose_among = [](const char* title, const std::vector<std::string>& choices, std::string& chosen) {
        label(title, palette::muted);
        ImGui::PushID(title);
        for (const std::string& choice : choices) {
            if (&choice != choices.data()) flow(choice);
            if (chip(choice, choice == chosen)) chosen = choice;
        }
        ImGui::PopID();
    };
    if (tool_->aim == Tool::Aim::material && !something_selected) {
        std::vector<std::string> materials;
        for (const scene::Item& material : scene::predefined_materials()) materials.push_back(material.name);
        choose_among("Draw the next shape in", materials, brush.material);
    } else if (tool_->aim == Tool::Aim::solid) {
        choose_among("Draw the next solid as", {"box", "circle", "freehand"}, brush.solid);
    } else if (tool_->aim == Tool::Aim::tile) {
        label("Paint with", palette::muted);
        int column = 0;
        for (const char symbol : std::string_view("#1234ABCDabcd.")) {
            Lines lines;
            for (const auto& outline : tile_outlines(symbol)) {
                std::vector<Vec2f>& line = lines.emplace_back();
                for (const Vec2d p : outline) line.push_back(Vec2d{2 * p.x - 1, 1 - 2 * p.y}.as<float>());
                line.push_back(line.front());
            }
            if (column++ % 7 > 0) ImGui::SameLine();
            if (line_button(lines, symbol == '.' ? "No tile" : std::string("Tile ") + symbol, {}, brush.tile == symbol,
                            32))
                brush.tile = symbol;
        }
    } else {
        return false;
    }
    return true;
}

}  // namespace wobble::sandbox
