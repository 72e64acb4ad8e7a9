#include <fmt/format.h>

#include <wobble/sandbox/panels/context_menu.hpp>
#include <wobble/sandbox/panels/drive_panel.hpp>
#include <wobble/sandbox/panels/tool_bar.hpp>
#include <wobble/sandbox/panels/top_bar.hpp>
#include <wobble/sandbox/sandbox.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/view/sat_view.hpp>
#include <wobble/view/scene_view.hpp>
#include <wobble/widgets/soft_keys.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {

using namespace widgets;

void Sandbox::lay_out() {
    constexpr float top_height = 44, side_width = 296;
    constexpr float strip_width = 770;  // that the tools and their options need
    const float tools_width = handout_ ? -1 : 58, strip_end = top_height + (handout_ ? 0 : 37);
    const Vec2f size = host_.size();
    const float right = std::floor(size.x) - (side_panel_ ? side_width : 0),
                bottom = std::floor(size.y - lab_.height(size));
    const bool is_narrow = right - tools_width < strip_width;
    // The panels stop a pixel short, which leaves the lines between them.
    layout_ = {.top_bar = {{}, {size.x, top_height}},
               .tools = {{0, top_height + 1}, {tools_width, size.y}},
               .strip = {{tools_width + 1, top_height + 1}, {is_narrow ? size.x : right, strip_end}},
               .scene = {{tools_width + 1, strip_end + 1}, {right, bottom}},
               .dock = {{tools_width + 1, bottom + 1}, {right, size.y}},
               .side_panel = {{right + 1, (is_narrow ? strip_end : top_height) + 1}, size}};
    rig_.set_viewport(layout_.scene);
}

void Sandbox::count_approximate(double seconds) {
    const std::ptrdiff_t count = std::ranges::count_if(workspace_.frame()->bodies, &physics::BodyState::approximate);
    approximate_.seconds_left -= seconds;
    if (count >= approximate_.count || approximate_.seconds_left <= 0 || workspace_.player.paused())
        approximate_ = {count, 1};
}

void Sandbox::show_top_bar() {
    const session::Document& document = workspace_.live.document();
    const bool live = !workspace_.recording();
    const std::string title = workspace_.title() + (live && files_.unsaved() && !handout_ ? " •" : "");
    host_.set_title(title + " – Wobble");
    const TopBarState state{title,
                            workspace_.player.paused(),
                            live && document.can_undo(),
                            live && document.can_redo(),
                            toolbox_.brush.snap,
                            side_panel_,
                            workspace_.player.speed,
                            files_.recent(),
                            handout_};
    const TopBarRequest request = sandbox::show_top_bar(layout_.top_bar, state);
    if (request.action) perform(*request.action);
    if (request.speed) workspace_.player.speed = *request.speed;
    if (!request.file.empty()) open_file(request.file);
}

void Sandbox::show_side_panel() {
    const view::Rect rect = layout_.side_panel;
    const float tabs_end = rect.low.y + (handout_ ? 0 : 40);
    if (!handout_) {
        const Panel tabs("tabs", {rect.low, {rect.high.x, tabs_end}}, Panel::Look::solid, {12, 6});
        if (tab("Tune", !seeing_, rect.size().x / 2 - 12)) seeing_ = false;
        ImGui::SameLine(0, 0);
        if (tab("See", seeing_, rect.size().x / 2 - 12)) seeing_ = true;
    }
    Requests requests;
    std::optional<Action> action;
    const char* id = seeing_                         ? "see"
                     : workspace_.selected().empty() ? "scene"
                                                     : "selection";  // each keeps its own scroll
    const Panel panel(id, {{rect.low.x, tabs_end}, rect.high}, Panel::Look::solid, {12, 6});
    if (seeing_) {
        show_see_panel(context(), times_, workspace_.overlays, sat_, requests);
    } else {
        const auto readings = [this](const std::string& item) {
            return workspace_.recording() ? Readings()
                                          : gauges_.read(workspace_.scene(), workspace_.live.history(), item);
        };
        const scene::Scene& original = workspace_.timeline().original();
        action = workspace_.selected().empty()
                     ? overview_.show(workspace_.scene(), original, readings, handout_, requests)
                     : inspector_.show(context(), original, readings, tour_ && tour_->wants_keys(), requests);
    }
    serve(workspace_, std::move(requests));
    if (action) perform(*action);
}

void Sandbox::panels() {
    panels_began_ = std::chrono::steady_clock::now();
    if (in_gallery_) return;
    show_top_bar();
    Requests requests;
    const Tool* const wanted = tour_ ? tour_->wanted_tool() : nullptr;
    if (!handout_) show_tool_bar(layout_.tools, toolbox_, wanted, requests);
    if (!handout_) show_tool_strip(layout_.strip, workspace_.scene(), toolbox_, wanted, requests);
    const std::optional<Action> action = show_context_menu(context(), std::exchange(menu_opens_, false), requests);
    serve(workspace_, std::move(requests));
    if (action) perform(*action);
    if (!dialog_open()) menu_at_.reset();
    // Until a student is known, the panel would show what is to be hidden.
    const bool is_asking = student_.show(workspace_, !handout_);
    if (side_panel_ && !is_asking) show_side_panel();
    if (tour_ && !tour_->show(layout_.scene)) tour_.reset();
    lab_.panels(layout_.dock);
    // One dialog at a time.
    if (is_asking || workspace_.file_chooser.show()) return;
    if (keys_shown_)
        keys_shown_ = show_keys();
    else
        files_.show_dialogs();
}

void Sandbox::draw_scene(view::DrawList& list) {
    const Context seen = context();
    const session::History& history = workspace_.live.history();
    view::draw_frame(list, seen.frame, seen.camera, {workspace_.overlays});
    list.push_clip(layout_.scene);
    if (!workspace_.recording()) {
        if (workspace_.overlays.trails) view::draw_trails(list, history.frames().list(), seen.frame, seen.camera);
        view::draw_ghost(list, history.ghost.frames.list(), seen.frame.time, seen.camera);
    }
    if (tour_) tour_->draw(list, seen.camera);
    toolbox_.draw(list, seen);
    std::string verdict;
    if (sat_ && seeing_ && seen.selection.size() == 2) {
        const physics::BodyInfo *a = body_named(seen.frame, seen.selection[0]),
                                *b = body_named(seen.frame, seen.selection[1]);
        if (a && b)
            verdict = view::draw_sat(list, seen.camera, outline_of(seen.frame, *a), view::body_color(seen.frame, *a),
                                     outline_of(seen.frame, *b), view::body_color(seen.frame, *b));
    }
    draw_status(list, verdict);
    if (by_touch_ && !workspace_.recording()) draw_soft_keys(list);
    list.pop_clip();
}

// The scene's own keys, along the bottom of the picture.
void Sandbox::draw_soft_keys(view::DrawList& list) const {
    constexpr float side = 60;
    std::vector<std::string> keys;
    for (const scene::Item* control : workspace_.scene().all(scene::Kind::control))
        if (const std::string& own = (*control)[key::key].text(); std::ranges::count(keys, own) == 0)
            keys.push_back(own);
    std::ranges::stable_sort(keys, {}, [](const std::string& own) {
        return own == "left" ? 0 : own == "right" ? 1 : 2;
    });
    Vec2f corner{layout_.scene.low.x + 12, layout_.scene.high.y - side - 12};
    for (const std::string& own : keys) {
        const std::string name = key_title(own);
        const view::Rect rect = view::rect_at(corner, {character_count(name) > 1 ? 1.6F * side : side, side});
        draw_soft_key(list, rect, own, name);
        corner.x = rect.high.x + 10;
    }
}

void Sandbox::draw_status(view::DrawList& list, const std::string& verdict) const {
    const view::Rect area = layout_.scene.grown(-10);
    const char* const hint = workspace_.recording() ? "A recording. Click a body or a joint to see its values."
                             : handout_             ? "Drag a body to pull it."
                                                    : toolbox_.tool().hint;
    Vec2f anchor{area.centre().x, area.low.y + 100};  // under the tour's card
    const bool is_in_strip = hint == toolbox_.tool().hint && group_of(toolbox_.tool()).tools.size() == 1;
    if (!tour_ && is_in_strip) anchor.y = area.low.y;
    if (!tour_ && !is_in_strip)
        anchor.y = 6 + draw_plate(list, hint, area.low - Vec2f{4, 4},
                                  {.size = 12, .color = palette::muted, .wrap = area.size().x - 24})
                           .high.y;
    const auto banner = [&](std::string text, view::Color color) {
        const view::TextStyle style{
            .color = color, .align = view::Align::centre, .tabular = true, .wrap = area.size().x - 40};
        anchor.y = draw_plate(list, std::move(text), anchor, style).high.y + 6;
    };
    if (!files_.problem().empty())
        banner(files_.problem() + "\nThe scene is running as it was before.", palette::danger);
    if (!workspace_.player.paused() && workspace_.player.pace() < 0.85) {
        const double percent = std::max(1.0, 5 * std::round(20 * workspace_.player.pace()));
        banner(fmt::format("Too much for this computer to keep up: running at {:g}% speed", percent), palette::warning);
    }
    if (const std::optional<double> when = workspace_.recording() ? std::nullopt : workspace_.live.next_edit_time())
        banner(
            fmt::format("The sliders show a change that you made later, at {:.1f} s. Move one to apply it from here.",
                        *when),
            palette::text);
    if (approximate_.count > 0)
        draw_plate(list,
                   fmt::format("≈ {} approximate {}", approximate_.count, approximate_.count > 1 ? "bodies" : "body"),
                   {area.high.x + 4, area.high.y + 4},
                   {.size = 12,
                    .color = palette::warning,
                    .align = view::Align::right,
                    .valign = view::VAlign::bottom,
                    .tabular = true});
    if (!verdict.empty()) banner(verdict, palette::text);
    workspace_.notices.draw(list, area);
}

void Sandbox::draw(view::DrawList& list) {
    if (in_gallery_) return gallery_->draw(list);
    draw_scene(list);
    list.rect(layout_.dock, palette::panel);
    const view::Rect frame = layout_.scene.grown(0.5F);
    const auto rule = [&](Vec2f from, Vec2f to) { list.line(from, to, {palette::border}); };
    rule({0, frame.low.y}, {host_.size().x, frame.low.y});
    rule({0, layout_.top_bar.high.y + 0.5F}, {host_.size().x, layout_.top_bar.high.y + 0.5F});
    rule({frame.low.x, frame.high.y}, frame.high);
    for (const float x : {frame.low.x, frame.high.x}) rule({x, layout_.top_bar.high.y}, {x, host_.size().y});
    lab_.draw(list, layout_.dock);
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - panels_began_;
    times_.picture = std::lerp(times_.picture, took.count(), 0.05);
}

}  // namespace wobble::sandbox
