#include <wobble/app/lab/lab.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/app/lab/exports.hpp>
#include <wobble/app/lab/play_on.hpp>
#include <wobble/app/lab/tape.hpp>
#include <wobble/app/scene_files.hpp>
#include <wobble/scene/parameters.hpp>
#include <wobble/ui/icons.hpp>
#include <wobble/ui/lab/instruments.hpp>
#include <wobble/ui/lab/timeline.hpp>
#include <wobble/ui/theme.hpp>
#include <wobble/ui/widgets.hpp>
#include <wobble/view/plot/energy_bars.hpp>

namespace wobble::app {
namespace {

namespace icon = ui::icon;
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
    Dock(Workbench& workbench, SceneFiles& scene_files) : bench(workbench), files(scene_files) {
        studies.on_finding = [this] { unfolded = true; };
        on_new_run();
    }

    void on_new_run() {
        tape.stop();
        if (std::exchange(showings, bench.showings()) != bench.showings()) {
            resuming.cancel();
            plots.on_new_scene();
            studies.on_new_scene();
            unfolded = !bench.scene().probes().empty();
            energy_shown = std::ranges::count(bench.scene().single(scene::Kind::view)["show"].texts(), "energy") > 0;
            ruler.reset();
        }
        energy = {};
        plots.on_new_run();
    }

    void watch(const std::string& path) {
        Result<Playback> playback = Playback::open(path);
        if (!playback) return bench.notify(playback.error().message(), ui::Tone::error);
        bench.watch(*std::move(playback));
        if (const std::string& warning = bench.recording()->warning(); !warning.empty())
            bench.notify(warning, ui::Tone::warning);
    }

    void toggle_recording() { tape.recording_from() ? tape.stop() : tape.record(); }

    void take_keys(const ui::Input& input) {
        if (input.typing || ui::dialog_open()) return;
        for (const ui::KeyEvent& event : input.keys) {
            if (!event.down || event.repeat || event.alt) continue;
            if (event.control && event.label == "e") exports.open();
            const auto is_bound = [&](const scene::Item* control) { return (*control)["key"].text() == event.key; };
            if (event.control || std::ranges::any_of(bench.scene().all(scene::Kind::control), is_bound)) continue;
            if (event.key == "f9") toggle_recording();
            if (event.key == "tab") unfolded = !unfolded;
            if (event.label == "m") toggle(ruler, bench.camera);
            if (event.label == "w") toggle(stopwatch);
        }
    }

    void scrub(float width) {
        const session::Frames& frames = bench.history().frames();
        ui::Timeline timeline{frames.front()->frame, frames.back()->frame, bench.frame()->frame,
                              bench.history().commands(), tape.recording_from()};
        if (const Playback* playback = bench.playback()) {
            timeline.first = timeline.now - playback->index();
            timeline.last = timeline.first + playback->count() - 1;
            timeline.commands = playback->recording()->commands();
        }
        if (const std::optional<std::int64_t> frame = ui::scrubber(timeline, width)) {
            bench.set_paused(true);
            if (*frame != timeline.now) bench.seek(*frame - (bench.playback() ? timeline.first : 0));
        }
    }

    // What the run's state offers, centred on the bar.
    void offers() {
        const auto next = [] {
            ImGui::SameLine(0, 8);
            ImGui::SetCursorPosY((bar_height - ImGui::GetFrameHeight()) / 2);
        };
        for (Job* job : {&studies.job(), &exporting, &resuming}) {
            if (!job->running()) continue;
            next();
            ImGui::BeginGroup();
            job->show();
            ImGui::EndGroup();
        }
        if (bench.playback() && !resuming.running()) {
            next();
            if (ui::button("Play on from here", ui::Emphasis::primary)) {
                bench.set_paused(true);
                files.after_saving([this] { resuming.start("Catching up", play_on(bench)); });
            }
            ui::tooltip("Go on live from this frame, where you can change things");
            next();
            if (ui::button("Close")) bench.stop_watching();
            ui::tooltip("Back to “" + bench.own_title() + "”");
        } else if (!bench.playback() && !tape.saved().empty()) {
            next();
            if (ui::button("Watch recording")) watch(tape.saved());
            ui::tooltip(tape.saved());
        }
    }

    void tools() {
        const auto tool = [](const char* glyph, std::string_view tip, std::string_view key = {}, bool on = false) {
            ImGui::SameLine(0, 2);
            ImGui::SetCursorPosY((bar_height - 30) / 2);
            return ui::icon_button(glyph, tip, key, on);
        };
        session::History& history = bench.history();
        ImGui::SameLine(0, 4);
        ImGui::Dummy({1, 1});
        if (!bench.playback()) {
            if (!history.ghost().empty() && tool(icon::eraser, "Clear the ghost")) history.clear_ghost();
            if (tool(icon::pin, "Pin this run as the ghost", {}, history.ghost_pinned())) history.pin_ghost();
        }
        if (tool(icon::arrows, "Ruler", "M", ruler.has_value())) toggle(ruler, bench.camera);
        if (tool(icon::clock, "Stopwatch", "W", stopwatch.has_value())) toggle(stopwatch);
        if (tool(icon::flask, "Sweep, fit or check")) studies.open_form();
        if (tool(icon::download, "Export", "Ctrl+E")) exports.open();
        if (tool(icon::chart, "Plots", "Tab", unfolded)) unfolded = !unfolded;
    }

    void bar(view::Rect rect) {
        const ui::Panel panel("timeline", rect, ui::Panel::Look::clear, {margin, (bar_height - 30) / 2});
        const bool recording = tape.recording_from().has_value();
        if (ui::icon_button("", recording ? "Stop recording" : "Record", "F9")) toggle_recording();
        const Vec2f centre = ui::item_rect().centre();
        ImGui::GetWindowDrawList()->AddRectFilled(
            ui::to_imgui(centre - Vec2f{6, 6}), ui::to_imgui(centre + Vec2f{6, 6}),
            ui::to_imgui(bench.playback() ? palette::faint : palette::danger), recording ? 1.5F : 6);
        ImGui::SameLine(0, clock_width);
        scrub(ImGui::GetContentRegionAvail().x - right_of_scrubber);
        const float scrubber_end = ui::item_rect().high.x;
        offers();
        tools();
        right_of_scrubber = ui::item_rect().high.x - scrubber_end;
        if (unfolded) top_edge(rect);
    }

    void top_edge(view::Rect rect) {
        ImGui::SetCursorScreenPos(ui::to_imgui(rect.low));
        ImGui::InvisibleButton("edge", {rect.size().x, 5});
        ui::landmark("Dock's edge");
        if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
        ui::tooltip("Drag to resize");
        ImGui::GetForegroundDrawList()->AddRectFilled(ui::to_imgui(rect.low), {rect.high.x, rect.low.y + 2},
                                                      ui::to_imgui(palette::accent));
        const ImGuiIO& io = ImGui::GetIO();
        if (ImGui::IsItemActive()) share = std::clamp(1 - (io.MousePos.y - 2) / io.DisplaySize.y, 0.1F, 0.75F);
    }

    void chips(view::Rect rect) {
        const ui::Panel panel("plots", rect, ui::Panel::Look::clear, {margin, 0});
        using view::PlotKind;
        for (const auto& [kind, name] :
             {std::pair{PlotKind::time, "Time"}, {PlotKind::against_last, "X-Y"}, {PlotKind::spectrum, "Spectrum"}}) {
            if (ui::chip(name, !studies.shown && plots.kind() == kind)) {
                plots.set_kind(kind);
                studies.shown = false;
            }
            ImGui::SameLine(0, 4);
        }
        if (studies.finding() && ui::chip("Result", studies.shown)) studies.shown = true;
        if (studies.shown) return;
        if (studies.finding()) ImGui::SameLine(0, 4);
        ImGui::Dummy({8, 1});
        ImGui::SameLine(0, 4);
        plots.panel();
        const float row_end = ui::item_rect().high.x - rect.low.x;
        ImGui::SameLine(std::max(rect.size().x - margin - ImGui::CalcTextSize("Energy").x - 18, row_end + 4));
        if (ui::chip("Energy", energy_shown)) energy_shown = !energy_shown;
    }

    // The figure's part of the dock, and the part beside it.
    std::pair<view::Rect, view::Rect> split(view::Rect dock) const {
        const view::Rect body{dock.low + Vec2f{margin, bar_height + chips_height}, dock.high - Vec2f{margin, 4}};
        const float side = studies.shown ? std::min(320.0F, body.size().x * 0.4F) : energy_shown ? 215 : 0;
        return {{body.low, body.high - Vec2f{side > 0 ? side + 6 : 0, 0}},
                {{body.high.x - side, body.low.y}, body.high}};
    }

    Workbench& bench;
    SceneFiles& files;
    Tape tape{bench};
    Plots plots{bench};
    Studies studies{bench, plots};
    Job exporting, resuming;
    Exports exports{bench, plots, studies, exporting};
    view::EnergyBars energy;
    std::optional<ui::Ruler> ruler;
    std::optional<ui::Stopwatch> stopwatch;
    bool unfolded = false, energy_shown = false;
    float right_of_scrubber = 200;  // px, as last laid out
    float share = 0.28F;            // of the window's height, unfolded
    int showings = -1;
};

Lab::Lab(Workbench& bench, SceneFiles& files) : dock_(std::make_unique<Dock>(bench, files)) {}
Lab::~Lab() = default;

float Lab::height(Vec2f window) const {
    if (!dock_->unfolded) return bar_height;
    const float share = dock_->studies.shown ? std::max(dock_->share, 0.48F) : dock_->share;
    return std::round(std::max(window.y * share, least_height));
}

bool Lab::update(const ui::Input& input) {
    Dock& dock = *dock_;
    for (Job* job : {&dock.exporting, &dock.resuming})
        if (const Status done = job->poll(); !done) dock.bench.notify(done.error().message(), ui::Tone::error);
    dock.take_keys(input);
    const bool by_ruler = dock.ruler && dock.ruler->update(input, dock.bench.camera);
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
    const view::Rect& scene = dock.bench.camera.viewport;
    if (dock.stopwatch) dock.stopwatch->panel(dock.bench.frame()->time, {scene.high.x - margin, scene.low.y + margin});
    dock.studies.dialog();
    dock.exports.dialog();
}

void Lab::draw(view::DrawList& list, view::Rect rect) {
    Dock& dock = *dock_;
    if (dock.ruler) dock.ruler->draw(list, dock.bench.camera);
    list.text(fmt::format("{:.2f} s", dock.bench.frame()->time),
              rect.low + Vec2f{margin + 26 + clock_width, bar_height / 2},
              {.align = view::Align::right, .valign = view::VAlign::middle, .tabular = true});
    dock.plots.follow();
    if (!dock.unfolded || rect.size().y <= bar_height) return;
    const auto [figure, side] = dock.split(rect);
    if (dock.studies.shown) return dock.studies.draw(list, figure);
    dock.plots.draw(list, figure);
    if (dock.energy_shown) dock.energy.draw(list, dock.bench.frame()->ledger, side);
}

void Lab::on_frame() {
    dock_->tape.on_frame();
    dock_->plots.on_frame();
}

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
    return dock.plots.busy() || dock.studies.job().running() || dock.exporting.running() || dock.resuming.running();
}

}  // namespace wobble::app
