#include <wobble/app/lab/plots.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/ui/theme.hpp>
#include <wobble/ui/widgets.hpp>

namespace wobble::app {
namespace {

using view::PlotKind;

constexpr double window_seconds = 10;
constexpr double path_seconds = 30;  // that an x-y plot and a spectrum take in
constexpr std::size_t most_quantities = 7;

// What a click on it most likely asks about.
std::string likely_quantity(const scene::Frame& frame, const std::string& name) {
    if (frame.labels->body(name)) return name + ".y";
    return frame.labels->joint(name) ? name + ".force" : "";
}

}  // namespace

void Plots::on_new_scene() {
    quantities_ = bench_.scene().probes();
    if (quantities_.empty()) quantities_ = {"world.kinetic"};
    borrowed_ = bench_.scene().probes().empty() ? quantities_.front() : "";
    selected_.clear();
    overlay_ = {};
    kind_ = PlotKind::time;
    view_.reset();
}

void Plots::on_new_run() {
    const recording::Recording* recording = bench_.recording();
    followed_ = {0, window_seconds};
    if (recording) followed_ = {recording->start_time(), std::max(recording->end_time(), recording->start_time() + 1)};
    std::erase_if(quantities_, [&](const std::string& quantity) { return !parse(quantity); });
    reload();
}

Result<scene::Probe> Plots::parse(const std::string& quantity) const {
    Result<scene::Probe> probe = scene::Probe::parse(*bench_.frame()->labels, quantity);
    return probe ? probe : scene::Probe::parse(bench_.scene(), quantity);
}

view::Traces Plots::blank() const {
    std::vector<scene::Probe> probes;
    for (const std::string& quantity : quantities_)
        if (Result<scene::Probe> probe = parse(quantity)) probes.push_back(std::move(*probe));
    return view::Traces(std::move(probes));
}

void Plots::reload() {
    loading_.cancel();
    traces_ = ghost_ = blank();
    ghost_end_.reset();
    if (!bench_.recording()) return catch_up();
    loading_.start("Reading",
                   [this, traces = traces_,
                    path = bench_.recording()->path()](study::Progress& progress) mutable -> Result<Job::Finish> {
                       Result<recording::Recording> recording = recording::Recording::open(path);
                       if (!recording) return recording.error();
                       for (std::size_t i = 0; i < recording->size() && !progress.cancelled; ++i) {
                           const Result<session::SharedFrame> frame = recording->frame(i);
                           if (!frame) return frame.error();
                           traces.add(**frame);
                       }
                       return Job::Finish([this, read = std::move(traces)] { traces_ = read; });
                   });
}

// Samples the frames that are new since the last call.
void Plots::catch_up() {
    const session::Frames &frames = bench_.history().frames(), &ghost = bench_.history().ghost();
    if (frames.empty()) return;
    if (!traces_.times().empty() && traces_.times().back() > frames.back()->time) traces_ = blank();
    const double sampled = traces_.times().empty() ? -1 : traces_.times().back();
    const auto first = std::ranges::partition_point(frames, [&](const auto& frame) { return frame->time <= sampled; });
    std::for_each(first, frames.end(), [&](const session::SharedFrame& frame) { traces_.add(*frame); });
    if (frames.front()->time - traces_.times().front() > window_seconds) traces_.forget_before(frames.front()->time);

    const session::SharedFrame end = ghost.empty() ? nullptr : ghost.back();
    if (std::exchange(ghost_end_, end) == end) return;
    ghost_ = blank();
    for (const session::SharedFrame& frame : ghost) ghost_.add(*frame);
}

void Plots::on_frame() {
    // A step to a time that was sampled before, with no future left, is on a new course.
    if (!bench_.history().rewound() && !traces_.times().empty() && bench_.frame()->time <= traces_.times().back())
        traces_ = blank();
}

void Plots::toggle(const std::string& quantity) {
    if (quantity == borrowed_) borrowed_.clear();
    if (std::erase(quantities_, quantity) == 0) {
        if (const Result<scene::Probe> probe = parse(quantity); !probe)
            return bench_.notify(probe.error().cause, ui::Tone::warning);
        if (quantities_.size() >= most_quantities) quantities_.erase(quantities_.begin());
        quantities_.push_back(quantity);
    }
    reload();
}

void Plots::follow_selection() {
    const std::string selected = bench_.selection().size() == 1 ? bench_.selection().front() : "";
    if (std::exchange(selected_, selected) == selected) return;
    const std::string quantity = likely_quantity(*bench_.frame(), selected);
    if (quantity.empty()) selected_.clear();
    const auto is_of_it = [&](const std::string& plotted) { return plotted.starts_with(selected + "."); };
    if (quantity.empty() || kind_ == PlotKind::against_last || std::ranges::any_of(quantities_, is_of_it)) return;
    if (borrowed_ != overlay_.quantity) std::erase(quantities_, borrowed_);
    toggle(quantity);
    borrowed_ = quantity;
}

void Plots::seek_to(double time) {
    if (recording::Recording* recording = bench_.recording()) {
        if (const Result<std::size_t> index = recording->index_at(time)) bench_.seek(static_cast<std::int64_t>(*index));
    } else if (const session::SharedFrame frame = session::frame_at(bench_.history().frames(), time)) {
        bench_.seek(frame->frame);
    } else {
        return;
    }
    bench_.set_paused(true);
}

bool Plots::update(const ui::Input& input, bool visible) {
    if (const Status loaded = loading_.poll(); !loaded) bench_.notify(loaded.error().message(), ui::Tone::error);
    follow_selection();
    if (!visible) return false;
    const ui::PlotView::Response response = view_.update(input);
    if (response.clicked && kind_ == PlotKind::time) seek_to(*response.clicked);
    return response.took_pointer;
}

void Plots::set_kind(PlotKind kind) {
    if (std::exchange(kind_, kind) != kind) view_.reset();
}

view::Extent Plots::window() const { return kind_ == PlotKind::time ? view_.x().value_or(followed_) : followed_; }

view::Figure Plots::figure() const {
    const double now = bench_.frame()->time;
    view::Extent span = window();
    if (kind_ == PlotKind::against_last) span = {now - path_seconds, now};
    if (kind_ == PlotKind::spectrum && !traces_.times().empty()) {
        span.high = std::min(traces_.times().back(), std::max(now, traces_.times().front() + path_seconds));
        span.low = span.high - path_seconds;
    }
    if (traces_.probes().size() < (kind_ == PlotKind::against_last ? 2U : 1U)) return {};
    const view::Traces ghost = ghost_.around(span.low, span.high);
    view::Figure figure = figure_of(traces_.around(span.low, span.high), kind_, &ghost);
    if (kind_ == PlotKind::time) {
        figure.plots.front().x = span;
        for (view::Plot& plot : figure.plots) {
            if (std::ranges::count(plot.curves, overlay_.quantity, &view::Curve::label) == 0) continue;
            const study::Series data = overlay_.series.between(span.low, span.high);
            plot.curves.insert(plot.curves.begin(), {"data", data.time, data.value, view::palette::text.faded(0.8F),
                                                     view::Curve::Look::dots});
        }
    }
    view_.frame(figure);
    return figure;
}

void Plots::panel() {
    ImGui::PushID("quantities");
    std::optional<std::string> toggled;
    for (const std::string& quantity : quantities_) {
        const bool across = kind_ == PlotKind::against_last && quantity == quantities_.back();
        if (ui::chip((across ? "against " : "") + quantity + "  ×", false)) toggled = quantity;
        ui::tooltip("Stop plotting this");
        ImGui::SameLine(0, 4);
    }
    ImGui::PopID();
    if (const auto picked = picker_.show(*bench_.frame()->labels, quantities_, selected_)) toggled = picked;
    if (toggled) toggle(*toggled);

    const auto extra = [](const char* text, const char* tip) {
        ImGui::SameLine(0, 4);
        const bool clicked = ui::chip(text, false);
        ui::tooltip(tip);
        return clicked;
    };
    if (kind_ == PlotKind::against_last && quantities_.size() > 1 &&
        extra("Swap axes", "Put the next quantity across")) {
        std::ranges::rotate(quantities_, quantities_.begin() + 1);
        view_.reset();
        reload();
    }
    if (overlay_.table && extra("data  ×", "Take the measurements off the plot")) overlay_ = {};
    if (view_.zoomed() && extra("Reset zoom", "The wheel zooms, with Ctrl upward; a drag pans")) view_.reset();
}

void Plots::follow() {
    if (bench_.recording()) return;
    catch_up();
    const double now = bench_.frame()->time, low = std::clamp(followed_.low, now - window_seconds, now);
    followed_ = {low, low + window_seconds};
}

void Plots::draw(view::DrawList& list, view::Rect rect) {
    const double now = bench_.frame()->time;
    view::Figure shown = figure();
    if (shown.plots.empty()) {
        list.text(kind_ == PlotKind::against_last ? "Add two quantities to plot one against the other"
                                                  : "Click a body or a joint to plot it",
                  rect.centre(),
                  {.color = view::palette::muted, .align = view::Align::centre, .valign = view::VAlign::middle});
    }
    view_.draw(list, std::move(shown), rect, true);
    for (const view::Axes& axes : view_.axes()) {
        const float x = axes.to_screen({now, 0}).x;
        if (kind_ == PlotKind::time && x >= axes.area.low.x && x < axes.area.high.x - 1)
            list.line({x, axes.area.low.y}, {x, axes.area.high.y}, {view::palette::text.faded(0.55F), 1});
    }
}

void Plots::show_measured(std::string quantity, study::Series series) {
    if (!overlay_.table) return;
    overlay_.quantity = std::move(quantity);
    overlay_.series = std::move(series);
}

Status Plots::lay_over(formats::Table table) {
    if (traces_.probes().empty()) return Error{"Plot a quantity first, to lay the data over it"};
    for (const scene::Probe& probe : traces_.probes()) {
        const std::optional<std::size_t> column = study::likely_column(table, probe.text(), probe.unit());
        if (!column) continue;
        Result<study::Measurement> taken = study::take_column(table, *column, probe.unit());
        overlay_ = {std::make_shared<const formats::Table>(std::move(table)), probe.text(), *column};
        // The table stays open all the same: the fit's dialog can give it a data rate.
        if (!taken) return taken.error();
        overlay_.series = std::move(taken->series);
        const double start = overlay_.series.time.front();
        for (double& time : overlay_.series.time) time -= start;
        bench_.notify(fmt::format("Over {}: {}", probe.text(), taken->account));
        for (const std::string& warning : taken->warnings) bench_.notify(warning, ui::Tone::warning);
        set_kind(PlotKind::time);
        view_.show({0, overlay_.series.time.back()});
        return {};
    }
    return Error{"no column has numbers in the unit of a plotted quantity", table.file};
}

}  // namespace wobble::app
