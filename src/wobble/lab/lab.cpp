#include <wobble/lab/lab.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/lab/exports.hpp>
#include <wobble/lab/instruments.hpp>
#include <wobble/lab/play_on.hpp>
#include <wobble/lab/run_recorder.hpp>
#include <wobble/lab/scrubber.hpp>
#include <wobble/scene/compile.hpp>
#include <wobble/scene/parameters.hpp>
#include <wobble/scene/script.hpp>
#include <wobble/view/plot/energy_bars.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {
namespace {

namespace icon = widgets::icon;
namespace palette = view::palette;

constexpr float bar_height = 40, chips_height = 29, least_height = 190, clock_width = 66, margin = 10;

template <class T, class... Arguments>
void toggle(std::optional<T>& thing, const Arguments&... arguments) {
    if (thing) return thing.reset();
    thing.emplace(arguments...);
}

}  // namespace

class Lab::Dock {
public:
    Dock(workspace::Workspace& shared, AfterSaving saving) : workspace(shared), after_saving(std::move(saving)) {
        studies.on_finding = [this] { unfolded = true; };
        on_new_run();
    }

    void on_new_run() {
        recorder.stop();
        if (std::exchange(showings, workspace.showings()) != workspace.showings()) {
            resuming.cancel();
            plots.on_new_scene();
            studies.on_new_scene();
            unfolded = !workspace.scene().probes().empty();
            energy_shown = std::ranges::count(view_settings(workspace.scene()).show, "energy") > 0;
            ruler.reset();
        }
        energy = {};
        plots.on_new_run();
    }

    void watch(const std::string& path) {
        Result<recording::Playback> playback = recording::Playback::open(path);
        if (!playback) return workspace.notices.add(playback.error().message(), widgets::Tone::error);
        workspace.watch(*std::move(playback));
        if (const std::string& warning = workspace.recording()->warning(); !warning.empty())
            workspace.notices.add(warning, widgets::Tone::warning);
    }

    void toggle_recording() { recorder.recording_from() ? recorder.stop() : recorder.record(); }

    void take_keys(const widgets::Input& input) {
        if (input.typing || widgets::dialog_open()) return;
        for (const widgets::KeyEvent& event : input.keys) {
            if (!event.down || event.repeat || event.alt) continue;
            if (event.control && event.label == "e") exports.open();
            if (event.control || has_control(workspace.scene(), event.key)) continue;
            if (event.key == "f9") toggle_recording();
            if (event.key == "tab") unfolded = !unfolded;
            if (event.label == "m") toggle(ruler, workspace.camera);
            if (event.label == "w") toggle(stopwatch);
        }
    }

    void scrub(float width) {
        const std::optional<double> time = scrubber(workspace.timeline(), recorder.recording_from(), width);
        if (!time) return;
        workspace.player.set_paused(true);
        if (std::abs(*time - workspace.frame()->time) * workspace.scene().rate() > 0.5) workspace.player.seek(*time);
    }

    void resume() {
        std::optional<Result<Resumed>> done = resuming.poll();
        if (!done) return;
        if (!*done) return void(workspace.notices.report(done->error()));
        auto& [scene, history, warning] = **done;
        workspace.open(scene, std::move(history));
        if (!warning.empty()) workspace.notices.add(warning, widgets::Tone::warning);
    }

    // What the run's state offers, centred on the bar.
    void offers() {
        const auto next = [] {
            ImGui::SameLine(0, 8);
            ImGui::SetCursorPosY((bar_height - ImGui::GetFrameHeight()) / 2);
        };
        const auto show = [&](auto& job, const char* doing) {
            if (!job.running()) return;
            next();
            if (widgets::progress_bar(doing, job.progress)) job.cancel();
        };
        show(studies.job, studies.doing);
        show(exports.job, "Exporting");
        show(resuming, "Catching up");
        if (workspace.recording() && !resuming.running()) {
            next();
            if (widgets::button("Play on from here", widgets::Emphasis::primary)) {
                workspace.player.set_paused(true);
                after_saving([this, from = *workspace.recording(), frame = workspace.frame()] {
                    resuming.start(play_on(from, frame, resuming.progress));
                });
            }
            widgets::tooltip("Go on live from this frame, where you can change things");
            next();
            if (widgets::button("Close")) workspace.stop_watching();
            widgets::tooltip("Back to “" + workspace.own_title() + "”");
        } else if (!workspace.recording() && !recorder.saved().empty()) {
            next();
            if (widgets::button("Watch recording")) watch(recorder.saved());
            widgets::tooltip(recorder.saved());
        }
    }

    void tools() {
        const auto tool = [](const char* glyph, std::string_view tip, std::string_view key = {}, bool on = false) {
            ImGui::SameLine(0, 2);
            ImGui::SetCursorPosY((bar_height - 30) / 2);
            return widgets::icon_button(glyph, tip, key, on);
        };
        session::History& history = workspace.live.history();
        ImGui::SameLine(0, 4);
        ImGui::Dummy({1, 1});
        if (!workspace.recording()) {
            if (!history.ghost().list().empty() && tool(icon::eraser, "Clear the ghost")) history.clear_ghost();
            if (tool(icon::pin, "Pin this run as the ghost", {}, history.ghost_pinned())) history.pin_ghost();
        }
        if (tool(icon::arrows, "Ruler", "M", ruler.has_value())) toggle(ruler, workspace.camera);
        if (tool(icon::clock, "Stopwatch", "W", stopwatch.has_value())) toggle(stopwatch);
        if (tool(icon::flask, "Sweep, fit or check")) studies.open_form();
        if (tool(icon::download, "Export", "Ctrl+E")) exports.open();
        if (tool(icon::chart, "Plots", "Tab", unfolded)) unfolded = !unfolded;
    }

    void bar(view::Rect rect) {
        const widgets::Panel panel("timeline", rect, widgets::Panel::Look::clear, {margin, (bar_height - 30) / 2});
        const bool recording = recorder.recording_from().has_value();
        if (widgets::icon_button("", recording ? "Stop recording" : "Record", "F9")) toggle_recording();
        const Vec2f centre = widgets::item_rect().centre();
        ImGui::GetWindowDrawList()->AddRectFilled(
            widgets::to_imgui(centre - Vec2f{6, 6}), widgets::to_imgui(centre + Vec2f{6, 6}),
            widgets::to_imgui(workspace.recording() ? palette::faint : palette::danger), recording ? 1.5F : 6);
        ImGui::SameLine(0, clock_width);
        scrub(ImGui::GetContentRegionAvail().x - right_of_scrubber);
        const float scrubber_end = widgets::item_rect().high.x;
        offers();
        tools();
        right_of_scrubber = widgets::item_rect().high.x - scrubber_end;
        if (unfolded) top_edge(rect);
    }

    void top_edge(view::Rect rect) {
        ImGui::SetCursorScreenPos(widgets::to_imgui(rect.low));
        ImGui::InvisibleButton("edge", {rect.size().x, 5});
        if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
        widgets::tooltip("Drag to resize");
        ImGui::GetForegroundDrawList()->AddRectFilled(widgets::to_imgui(rect.low), {rect.high.x, rect.low.y + 2},
                                                      widgets::to_imgui(palette::accent));
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsItemActive()) share = std::clamp(1 - (io.MousePos.y - 2) / io.DisplaySize.y, 0.1F, 0.75F);
    }

    void chips(view::Rect rect) {
        const widgets::Panel panel("plots", rect, widgets::Panel::Look::clear, {margin, 0});
        for (const auto& [kind, name] :
             {std::pair{PlotKind::time, "Time"}, {PlotKind::against_last, "X-Y"}, {PlotKind::spectrum, "Spectrum"}}) {
            if (widgets::chip(name, !studies.shown && plots.kind() == kind)) {
                plots.set_kind(kind);
                studies.shown = false;
            }
            ImGui::SameLine(0, 4);
        }
        if (studies.finding() && widgets::chip("Result", studies.shown)) studies.shown = true;
        if (studies.shown) return;
        if (studies.finding()) ImGui::SameLine(0, 4);
        ImGui::Dummy({8, 1});
        ImGui::SameLine(0, 4);
        plots.panel();
        const float row_end = widgets::item_rect().high.x - rect.low.x;
        ImGui::SameLine(std::max(rect.size().x - margin - ImGui::CalcTextSize("Energy").x - 18, row_end + 4));
        if (widgets::chip("Energy", energy_shown)) energy_shown = !energy_shown;
    }

    // The figure's part of the dock, and the part beside it.
    std::pair<view::Rect, view::Rect> split(view::Rect dock) const {
        const view::Rect body{dock.low + Vec2f{margin, bar_height + chips_height}, dock.high - Vec2f{margin, 4}};
        const float side = studies.shown ? std::min(320.0F, body.size().x * 0.4F) : energy_shown ? 215 : 0;
        return {{body.low, body.high - Vec2f{side > 0 ? side + 6 : 0, 0}},
                {{body.high.x - side, body.low.y}, body.high}};
    }

    workspace::Workspace& workspace;
    AfterSaving after_saving;
    RunRecorder recorder{workspace};
    Plots plots{workspace};
    Studies studies{workspace, plots};
    Job<Result<Resumed>> resuming;
    Exports exports{workspace, plots, studies};
    view::EnergyBars energy;
    std::optional<Ruler> ruler;
    std::optional<Stopwatch> stopwatch;
    bool unfolded = false, energy_shown = false;
    float right_of_scrubber = 200;  // px, as last laid out
    float share = 0.28F;            // of the window's height, unfolded
    int showings = -1;
};

Lab::Lab(workspace::Workspace& workspace, AfterSaving after_saving)
    : dock_(std::make_unique<Dock>(workspace, std::move(after_saving))) {}
Lab::~Lab() = default;

float Lab::height(Vec2f window) const {
    if (!dock_->unfolded) return bar_height;
    const float share = dock_->studies.shown ? std::max(dock_->share, 0.48F) : dock_->share;
    return std::round(std::max(window.y * share, least_height));
}

bool Lab::update(const widgets::Input& input) {
    Dock& dock = *dock_;
    dock.exports.update();
    dock.resume();
    if (dock.workspace.player.paused()) dock.recorder.flush();
    dock.take_keys(input);
    const bool by_ruler = dock.ruler && dock.ruler->update(input, dock.workspace.camera);
    const bool by_finding = dock.studies.update(input, dock.unfolded);
    return dock.plots.update(input, dock.unfolded && !dock.studies.shown) || by_finding || by_ruler;
}

void Lab::panels(view::Rect rect) {
    Dock& dock = *dock_;
    dock.bar(view::rect_at(rect.low, {rect.size().x, bar_height}));
    if (dock.unfolded && rect.size().y > bar_height) {
        dock.chips(view::rect_at(rect.low + Vec2f{0, bar_height}, {rect.size().x, chips_height}));
        if (dock.studies.shown) dock.studies.panel(dock.split(rect).second);
    }
    const view::Rect& scene = dock.workspace.camera.viewport;
    if (dock.stopwatch)
        dock.stopwatch->panel(dock.workspace.frame()->time, {scene.high.x - margin, scene.low.y + margin});
    dock.studies.dialog();
    dock.exports.dialog();
}

void Lab::draw(view::DrawList& list, view::Rect rect) {
    Dock& dock = *dock_;
    if (dock.ruler) dock.ruler->draw(list, dock.workspace.camera);
    list.text(fmt::format("{:.2f} s", dock.workspace.frame()->time),
              rect.low + Vec2f{margin + 26 + clock_width, bar_height / 2},
              {.align = view::Align::right, .valign = view::VAlign::middle, .tabular = true});
    dock.plots.follow();
    if (!dock.unfolded || rect.size().y <= bar_height) return;
    const auto [figure, side] = dock.split(rect);
    if (dock.studies.shown) return dock.studies.draw(list, figure);
    dock.plots.draw(list, figure);
    if (dock.energy_shown) dock.energy.draw(list, dock.workspace.frame()->ledger, side);
}

void Lab::on_frame() { dock_->recorder.on_frame(); }

void Lab::on_new_run() { dock_->on_new_run(); }

bool Lab::open(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension == ".wobble") {
        dock_->watch(path);
    } else if (scene::has_word(".csv .tsv .txt .dat .tab", extension)) {
        dock_->studies.open_data(path);
        dock_->unfolded = true;
    } else {
        return false;
    }
    return true;
}

bool Lab::busy() const {
    const Dock& dock = *dock_;
    return dock.plots.busy() || dock.studies.job.running() || dock.exports.job.running() || dock.resuming.running();
}

}  // namespace wobble::lab
