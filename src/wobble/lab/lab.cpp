#include <wobble/lab/lab.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/lab/scrubber.hpp>
#include <wobble/scene/compile.hpp>
#include <wobble/scene/parameters.hpp>
#include <wobble/scene/script.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {
namespace {

using namespace widgets;

constexpr float bar_height = 40, least_height = 190, clock_width = 66, margin = 10;

template <class T, class... Arguments>
void put_or_take(std::optional<T>& thing, const Arguments&... arguments) {
    if (thing) return thing.reset();
    thing.emplace(arguments...);
}

}  // namespace

Lab::Lab(workspace::Workspace& workspace, AfterSaving after_saving)
    : workspace_(workspace), after_saving_(std::move(after_saving)) {
    workspace.live.on_rename = [this](const scene::Edit& edit) { plots_.rename(edit.name, edit.value.text()); };
    on_new_run();
}

void Lab::on_new_run() {
    recorder_.stop();
    if (std::exchange(showings_, workspace_.showings()) != workspace_.showings()) {
        resuming_.cancel();
        plots_.on_new_scene();
        studies_.on_new_scene();
        unfolded_ = !workspace_.scene().probes().empty();
        energy_shown_ = std::ranges::count(view_settings(workspace_.scene()).show, "energy") > 0;
        ruler_.reset();
    }
    energy_ = {};
    plots_.on_new_run();
}

void Lab::watch(const std::string& path) {
    Result<recording::Playback> playback = recording::Playback::open(path);
    if (!playback) return workspace_.notices.add(playback.error().message(), Tone::error);
    workspace_.watch(*std::move(playback));
    if (const std::string& warning = workspace_.recording()->warning(); !warning.empty())
        workspace_.notices.add(warning, Tone::warning);
}

void Lab::toggle_recording() { recorder_.recording_from() ? recorder_.stop() : recorder_.record(); }

void Lab::take_keys(const Input& input) {
    if (input.typing || dialog_open()) return;
    for (const KeyEvent& event : input.keys) {
        if (!event.down || event.repeat || event.alt) continue;
        if (event.control && event.label == "e") exports_.open();
        if (event.control || has_control(workspace_.scene(), event.key)) continue;
        if (event.key == "f9") toggle_recording();
        if (event.key == "tab") unfolded_ = !unfolded_;
        if (event.label == "m") put_or_take(ruler_, workspace_.camera);
        if (event.label == "w") put_or_take(stopwatch_);
    }
}

void Lab::scrub(float width) {
    const std::optional<double> time = scrubber(workspace_.timeline(), recorder_.recording_from(), width);
    if (!time) return;
    workspace_.player.set_paused(true);
    if (std::abs(*time - workspace_.frame()->time) * workspace_.scene().rate() > 0.5) workspace_.player.seek(*time);
}

void Lab::resume() {
    std::optional<Result<Resumed>> done = resuming_.poll();
    if (!done) return;
    if (!*done) return void(workspace_.notices.report(done->error()));
    auto& [scene, history, warning] = **done;
    workspace_.open(scene, std::move(history));
    if (!warning.empty()) workspace_.notices.add(warning, Tone::warning);
}

// What the run's state offers, centred on the bar.
void Lab::offers() {
    const auto next = [] {
        ImGui::SameLine(0, 8);
        ImGui::SetCursorPosY((bar_height - ImGui::GetFrameHeight()) / 2);
    };
    const auto show = [&](auto& job, const char* doing) {
        if (!job.running()) return;
        next();
        if (progress_bar(doing, job.progress)) job.cancel();
    };
    show(studies_.job, studies_.doing);
    show(exports_.job, "Exporting");
    show(resuming_, "Catching up");
    if (workspace_.recording() && !resuming_.running()) {
        next();
        if (button("Play on from here", Emphasis::primary)) {
            workspace_.player.set_paused(true);
            after_saving_([this, from = *workspace_.recording(), frame = workspace_.frame()] {
                resuming_.start(play_on(from, frame, resuming_.progress));
            });
        }
        tooltip("Go on live from this frame, where you can change things");
        next();
        if (button("Close")) workspace_.stop_watching();
        tooltip("Back to “" + workspace_.own_title() + "”");
    } else if (!workspace_.recording() && !recorder_.saved().empty()) {
        next();
        if (button("Watch recording")) watch(recorder_.saved());
        tooltip(recorder_.saved());
    }
}

void Lab::tools() {
    const auto tool = [](const char* glyph, std::string_view tip, std::string_view key = {}, bool on = false) {
        ImGui::SameLine(0, 2);
        ImGui::SetCursorPosY((bar_height - 30) / 2);
        return icon_button(glyph, tip, key, on);
    };
    session::History& history = workspace_.live.history();
    ImGui::SameLine(0, 4);
    ImGui::Dummy({1, 1});
    if (!workspace_.recording()) {
        if (!history.ghost.frames.list().empty() && tool(icon::eraser, "Clear the ghost")) history.ghost = {};
        if (tool(icon::pin, "Pin this run as the ghost", {}, history.ghost.pinned))
            history.ghost = {history.frames(), true};
    }
    if (tool(icon::arrows, "Ruler", "M", ruler_.has_value())) put_or_take(ruler_, workspace_.camera);
    if (tool(icon::clock, "Stopwatch", "W", stopwatch_.has_value())) put_or_take(stopwatch_);
    if (tool(icon::flask, "Sweep, fit or check")) studies_.open_form();
    if (tool(icon::download, "Export", "Ctrl+E")) exports_.open();
    if (tool(icon::chart, "Plots", "Tab", unfolded_)) unfolded_ = !unfolded_;
}

void Lab::bar(view::Rect rect) {
    const Panel panel("timeline", rect, Panel::Look::clear, {margin, (bar_height - 30) / 2});
    const bool recording = recorder_.recording_from().has_value();
    if (icon_button("", recording ? "Stop recording" : "Record", "F9")) toggle_recording();
    const Vec2f centre = item_rect().centre();
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(centre - Vec2f{6, 6}), to_imgui(centre + Vec2f{6, 6}),
                                              to_imgui(workspace_.recording() ? palette::faint : palette::danger),
                                              recording ? 1.5F : 6);
    ImGui::SameLine(0, clock_width);
    scrub(ImGui::GetContentRegionAvail().x - right_of_scrubber_);
    const float scrubber_end = item_rect().high.x;
    offers();
    tools();
    right_of_scrubber_ = item_rect().high.x - scrubber_end;
    if (unfolded_) top_edge(rect);
}

void Lab::top_edge(view::Rect rect) {
    ImGui::SetCursorScreenPos(to_imgui(rect.low));
    ImGui::InvisibleButton("edge", {rect.size().x, 5});
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
    tooltip("Drag to resize");
    ImGui::GetForegroundDrawList()->AddRectFilled(to_imgui(rect.low), {rect.high.x, rect.low.y + 2},
                                                  to_imgui(palette::accent));
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive()) share_ = std::clamp(1 - (io.MousePos.y - 2) / io.DisplaySize.y, 0.1F, 0.75F);
}

void Lab::chips(view::Rect rect) {
    const Panel panel("plots", rect, Panel::Look::clear, {margin, 0});
    for (const auto& [kind, name] :
         {std::pair{PlotKind::time, "Time"}, {PlotKind::against_last, "X-Y"}, {PlotKind::spectrum, "Spectrum"}}) {
        if (chip(name, !studies_.shown && plots_.kind() == kind)) {
            plots_.set_kind(kind);
            studies_.shown = false;
        }
        ImGui::SameLine(0, 4);
    }
    if (studies_.finding() && chip("Result", studies_.shown)) studies_.shown = true;
    if (studies_.finding()) ImGui::SameLine(0, 4);
    const auto note_height = [&] { chips_height_ = std::min(item_rect().high.y - rect.low.y + 5, 120.0F); };
    if (studies_.shown) return studies_.options_chip(), note_height();
    ImGui::Dummy({8, 1});
    plots_.panel();
    flow("Energy");
    ImGui::SetCursorPosX(
        std::max(rect.size().x - margin - ImGui::CalcTextSize("Energy").x - 18, ImGui::GetCursorPosX()));
    if (chip("Energy", energy_shown_)) energy_shown_ = !energy_shown_;
    note_height();
}

// The figure's part of the dock, and the part beside it.
std::pair<view::Rect, view::Rect> Lab::split(view::Rect dock) const {
    const view::Rect body{dock.low + Vec2f{margin, bar_height + chips_height_}, dock.high - Vec2f{margin, 4}};
    const float side = studies_.shown ? std::min(320.0F, body.size().x * 0.4F) : energy_shown_ ? 215 : 0;
    return {{body.low, body.high - Vec2f{side > 0 ? side + 6 : 0, 0}}, {{body.high.x - side, body.low.y}, body.high}};
}

float Lab::height(Vec2f window) const {
    if (!unfolded_) return bar_height;
    return std::round(std::max(window.y * (studies_.shown ? std::max(share_, 0.48F) : share_), least_height));
}

bool Lab::update(const Input& input) {
    exports_.update();
    resume();
    if (workspace_.player.paused()) recorder_.flush();
    take_keys(input);
    const bool by_ruler = ruler_ && ruler_->update(input, workspace_.camera);
    if (std::exchange(studies_.has_news, false)) unfolded_ = true;
    if (plots_.take_new_probes()) unfolded_ = true;
    const bool by_finding = studies_.update(input, unfolded_);
    return plots_.update(input, unfolded_ && !studies_.shown) || by_finding || by_ruler;
}

void Lab::panels(view::Rect rect) {
    bar(view::rect_at(rect.low, {rect.size().x, bar_height}));
    if (unfolded_ && rect.size().y > bar_height) {
        chips(view::rect_at(rect.low + Vec2f{0, bar_height}, {rect.size().x, chips_height_}));
        if (studies_.shown) studies_.panel(split(rect).second);
    }
    const view::Rect& scene = workspace_.camera.viewport;
    if (stopwatch_) stopwatch_->panel(workspace_.frame()->time, {scene.high.x - margin, scene.low.y + margin});
    studies_.dialog();
    exports_.dialog();
}

void Lab::draw(view::DrawList& list, view::Rect rect) {
    if (ruler_) ruler_->draw(list, workspace_.camera);
    list.text(fmt::format("{:.2f} s", workspace_.frame()->time),
              rect.low + Vec2f{margin + 26 + clock_width, bar_height / 2},
              {.align = view::Align::right, .valign = view::VAlign::middle, .tabular = true});
    plots_.follow();
    if (!unfolded_ || rect.size().y <= bar_height) return;
    const auto [figure, side] = split(rect);
    if (studies_.shown) return studies_.draw(list, figure);
    plots_.draw(list, figure);
    if (energy_shown_) energy_.draw(list, workspace_.frame()->ledger, side);
}

bool Lab::open(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension == ".wobble") {
        watch(path);
    } else if (std::ranges::count(formats::table_extensions, extension) > 0) {
        studies_.open_data(path);
        unfolded_ = true;
    } else {
        return false;
    }
    return true;
}

}  // namespace wobble::lab
