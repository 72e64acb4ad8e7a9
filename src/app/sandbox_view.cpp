#include <fmt/format.h>

#include <wobble/app/sandbox.hpp>
#include <wobble/app/serve.hpp>
#include <wobble/ui/panels/top_bar.hpp>
#include <wobble/ui/theme.hpp>
#include <wobble/ui/tools/picking.hpp>
#include <wobble/ui/widgets.hpp>
#include <wobble/view/sat_view.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::app {

namespace palette = view::palette;

void Sandbox::lay_out() {
    constexpr float top_height = 44, tools_width = 48, side_width = 296;
    const Vec2f size = host_.size();
    const float right = std::floor(size.x) - (side_panel_ ? side_width : 0),
                bottom = std::floor(size.y - lab_.height(size));
    // The panels stop a pixel short, which leaves the lines between them.
    layout_ = {.top_bar = {{}, {size.x, top_height}},
               .tools = {{0, top_height + 1}, {tools_width, size.y}},
               .scene = {{tools_width + 1, top_height + 1}, {right, bottom}},
               .dock = {{tools_width + 1, bottom + 1}, {right, size.y}},
               .side_panel = {{right + 1, top_height + 1}, size}};
    view::Camera& camera = bench_.camera;
    // What was in view stays in view when the dock or the window changes size.
    if (const float before = camera.viewport.size().y; before > 0 && layout_.scene.size().y > 0)
        camera.scale *= layout_.scene.size().y / before;
    camera.viewport = layout_.scene;
}

void Sandbox::fit() {
    bench_.camera.fit(view::content_bounds(*bench_.frame()));
    followed_ = view::followed_centre(bench_.scene(), *bench_.frame());
}

void Sandbox::aim_camera(const ui::Input& input, double seconds) {
    view::Camera& camera = bench_.camera;
    const auto target = view::followed_centre(bench_.scene(), bench_.shown());
    if (std::exchange(showing_in_view_, bench_.showings()) != showing_in_view_) {
        lay_out();
        camera = view::first_camera(bench_.scene(), *bench_.frame(), layout_.scene);
        followed_ = target;
    }
    if (target && followed_) {
        // It lags a little, so that the picture does not shake with the body, but never by much.
        const Vec2d behind = *target - *followed_;
        const double slack = 0.2 * camera.visible().size().y, gap = length(behind);
        const double eased = run_is_new_ ? 1 : bench_.paused() ? 0 : 1 - std::exp(-5 * seconds);
        const Vec2d step = behind * std::max(eased, gap > slack ? 1 - slack / gap : 0);
        camera.centre += step;
        *followed_ += step;
    } else {
        if (target && !camera.visible().contains(*target)) camera.centre = *target;
        followed_ = target;
    }
    run_is_new_ = false;

    const ui::Mouse& mouse = input.mouse;
    if (pointer_ && mouse.wheel != 0) camera.zoom(std::pow(1.15, mouse.wheel), mouse.at);
    if (panning_) camera.pan(mouse.moved);
    panning_ = (mouse.right.down || mouse.middle.down) &&
               (panning_ || (pointer_ && (mouse.right.pressed || mouse.middle.pressed)));
}

void Sandbox::count_approximate(double seconds) {
    const std::ptrdiff_t count = std::ranges::count_if(bench_.frame()->bodies, &physics::BodyState::approximate);
    approximate_.seconds_left -= seconds;
    if (count >= approximate_.count || approximate_.seconds_left <= 0 || bench_.paused()) approximate_ = {count, 1};
}

void Sandbox::show_top_bar() {
    const session::Document& document = bench_.document();
    const bool live = !bench_.playback();
    const ui::TopBarState state{bench_.title(),
                                live && files_.unsaved(),
                                bench_.paused(),
                                live && document.can_undo(),
                                live && document.can_redo(),
                                toolbox_.brush.snap,
                                side_panel_,
                                bench_.speed,
                                files_.recent()};
    host_.set_title(fmt::format("{}{} – Wobble", state.title, state.modified ? " •" : ""));
    const ui::TopBarRequest request = ui::show_top_bar(layout_.top_bar, state);
    if (request.action) perform(*request.action);
    if (request.speed) bench_.speed = *request.speed;
    if (!request.file.empty()) open_file(request.file);
}

void Sandbox::show_side_panel() {
    const view::Rect rect = layout_.side_panel;
    const float tabs_end = rect.low.y + 40;
    {
        const ui::Panel tabs("tabs", {rect.low, {rect.high.x, tabs_end}}, ui::Panel::Look::solid, {12, 6});
        if (ui::tab("Tune", !seeing_, rect.size().x / 2 - 12)) seeing_ = false;
        ImGui::SameLine(0, 0);
        if (ui::tab("See", seeing_, rect.size().x / 2 - 12)) seeing_ = true;
    }
    ui::Requests requests;
    std::optional<ui::Action> action;
    const char* id = seeing_ ? "see" : bench_.selection().empty() ? "scene" : "selection";  // each keeps its own scroll
    const ui::Panel panel(id, {{rect.low.x, tabs_end}, rect.high}, ui::Panel::Look::solid, {12, 6});
    if (toolbox_.show_options(!bench_.selection().empty())) ImGui::Separator();
    if (seeing_) {
        ui::show_see_panel(context(), times_, bench_.overlays, sat_, requests);
    } else {
        const auto readings = [this](const std::string& item) {
            return bench_.playback() ? ui::Readings()
                                     : gauges_.read(bench_.scene(), bench_.history(), item, bench_.version());
        };
        action = inspector_.show(context(), bench_.original(), bench_.version(), readings, requests);
    }
    serve(bench_, std::move(requests));
    if (action) perform(*action);
}

void Sandbox::panels() {
    panels_began_ = std::chrono::steady_clock::now();
    if (in_gallery_) return;
    show_top_bar();
    ui::Requests requests;
    toolbox_.show_bar(layout_.tools, requests);
    serve(bench_, std::move(requests));
    if (side_panel_) show_side_panel();
    lab_.panels(layout_.dock);
    // One dialog at a time.
    if (bench_.run_file_dialog()) return;
    if (keys_shown_) {
        keys_shown_ = ui::show_keys();
    } else {
        files_.show_dialogs();
    }
}

void Sandbox::draw_scene(view::DrawList& list) {
    const ui::Context seen = context();
    const session::History& history = bench_.history();
    view::draw_frame(list, seen.frame, seen.camera, {bench_.overlays});
    list.push_clip(layout_.scene);
    if (!bench_.playback()) {
        if (bench_.overlays.trails) view::draw_trails(list, history.frames(), seen.frame, seen.camera);
        view::draw_ghost(list, history.ghost(), seen.frame.time, seen.camera);
    }
    toolbox_.draw(list, seen);
    std::string verdict;
    if (sat_ && seeing_ && seen.selection.size() == 2) {
        const physics::BodyInfo *a = ui::body_named(seen.frame, seen.selection[0]),
                                *b = ui::body_named(seen.frame, seen.selection[1]);
        if (a && b) {
            verdict =
                view::draw_sat(list, seen.camera, ui::outline_of(seen.frame, *a), view::body_color(seen.frame, *a),
                               ui::outline_of(seen.frame, *b), view::body_color(seen.frame, *b));
        }
    }
    draw_status(list, verdict);
    list.pop_clip();
}

void Sandbox::draw_status(view::DrawList& list, const std::string& verdict) const {
    const view::Rect area = layout_.scene.grown(-10);
    const view::Rect hint = ui::draw_plate(
        list, bench_.playback() ? "A recording. Click a body or a joint to see its values." : toolbox_.tool().hint,
        area.low - Vec2f{4, 4}, {.size = 12, .color = palette::muted, .wrap = area.size().x - 24});
    Vec2f anchor{area.centre().x, hint.high.y + 6};
    const auto banner = [&](std::string text, view::Color color) {
        const view::TextStyle style{
            .color = color, .align = view::Align::centre, .tabular = true, .wrap = area.size().x - 40};
        anchor.y = ui::draw_plate(list, std::move(text), anchor, style).high.y + 6;
    };
    if (!files_.problem().empty())
        banner(files_.problem() + "\nThe scene is running as it was before.", palette::danger);
    if (!bench_.paused() && bench_.pace() < 0.85) {
        const double percent = std::max(1.0, 5 * std::round(20 * bench_.pace()));
        banner(fmt::format("Too much for this computer to keep up: running at {:g}% speed", percent), palette::warning);
    }
    if (const std::optional<double> when = bench_.next_edit_time()) {
        banner(
            fmt::format("The sliders show a change that you made later, at {:.1f} s. Move one to apply it from here.",
                        *when),
            palette::text);
    }
    if (approximate_.count > 0) {
        ui::draw_plate(
            list, fmt::format("≈ {} approximate {}", approximate_.count, approximate_.count > 1 ? "bodies" : "body"),
            {area.high.x + 4, area.high.y + 4},
            {.size = 12,
             .color = palette::warning,
             .align = view::Align::right,
             .valign = view::VAlign::bottom,
             .tabular = true});
    }
    if (!verdict.empty()) banner(verdict, palette::text);
    bench_.notices.draw(list, area);
}

void Sandbox::draw(view::DrawList& list) {
    if (in_gallery_) return gallery_->draw(list);
    draw_scene(list);
    list.rect(layout_.dock, palette::panel);
    const view::Rect frame = layout_.scene.grown(0.5F);
    const auto rule = [&](Vec2f from, Vec2f to) { list.line(from, to, {palette::border}); };
    rule({0, frame.low.y}, {host_.size().x, frame.low.y});
    rule({frame.low.x, frame.high.y}, frame.high);
    for (const float x : {frame.low.x, frame.high.x}) rule({x, frame.low.y}, {x, host_.size().y});
    lab_.draw(list, layout_.dock);
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - panels_began_;
    times_.picture = std::lerp(times_.picture, took.count(), 0.05);
}

}  // namespace wobble::app
