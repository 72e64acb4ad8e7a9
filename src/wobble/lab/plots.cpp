#include <wobble/lab/plots.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/scene/names.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {
namespace {

using namespace widgets;

constexpr double window_seconds = 10;
constexpr double path_seconds = 30;  // that an x-y plot and a spectrum take in
constexpr std::size_t most_quantities = 7;

// Adds the frames that come after those that it has. False if the deadline came first.
Result<bool> sample(const session::Frames& frames, Traces& traces, Clock::time_point deadline) {
    const double sampled = traces.times().empty() ? -1 : traces.times().back();
    if (sampled >= frames.end_time()) return true;
    const std::size_t first = TRY(frames.index_at(sampled));
    for (std::size_t i = first; i < frames.size(); ++i) {
        const scene::SharedFrame frame = TRY(frames.frame(i));
        if (frame->time <= sampled) continue;
        traces.add(*frame);
        if (Clock::now() > deadline) return i + 1 == frames.size();
    }
    return true;
}

// What a click on it most likely asks about.
std::string likely_quantity(const scene::Frame& frame, const std::string& name) {
    if (frame.labels->body(name)) return name + ".y";
    return frame.labels->joint(name) ? name + ".force" : frame.labels->sensor(name) ? name + ".inside" : "";
}

}  // namespace

void Plots::on_new_scene() {
    quantities_ = probes_ = workspace_.scene().probes();
    if (quantities_.empty()) quantities_ = {"world.kinetic"};
    borrowed_ = workspace_.scene().probes().empty() ? quantities_.front() : "";
    selected_.clear();
    overlay_ = {};
    kind_ = PlotKind::time;
    options_ = {};
    view_.reset();
}

void Plots::on_new_run() {
    const recording::Recording* recording = workspace_.recording();
    followed_ = {0, window_seconds};
    if (recording) followed_ = {recording->start_time(), std::max(recording->end_time(), recording->start_time() + 1)};
    std::erase_if(quantities_, [&](const std::string& quantity) { return !parse(quantity); });
    reload();
}

bool Plots::take_new_probes() {
    const std::vector<std::string> old = std::exchange(probes_, workspace_.scene().probes());
    if (old == probes_) return false;
    std::erase_if(quantities_, [&](const std::string& quantity) {
        return std::ranges::count(probes_, quantity) == 0 &&
               (quantity == borrowed_ || std::ranges::count(old, quantity) > 0);
    });
    borrowed_.clear();
    for (const std::string& probe : probes_)
        if (std::ranges::count(old, probe) + std::ranges::count(quantities_, probe) == 0) toggle(probe);
    reload();
    return probes_.size() > old.size();
}

void Plots::rename(std::string_view from, const std::string& to) {
    const auto follow = [&](std::string& quantity) {
        quantity = scene::with_names_changed(quantity, [&](const std::string& name) {
            return scene::named_in(name) == from ? to + name.substr(from.size()) : name;
        });
    };
    std::ranges::for_each(quantities_, follow);
    std::ranges::for_each(probes_, follow);
    follow(borrowed_);
    follow(overlay_.quantity);
    const Traces renamed = blank();
    if (renamed.probes().size() != traces_.probes().size()) return reload();
    for (Traces* traces : {&traces_, &ghost_}) traces->go_on_with(renamed.probes());
}

Result<scene::Probe> Plots::parse(const std::string& quantity) const {
    Result<scene::Probe> probe = scene::Probe::parse(*workspace_.frame()->labels, quantity);
    if (!probe) probe = scene::Probe::parse(workspace_.scene(), quantity);
    if (!probe) return probe;
    TRY(probe->check_visible(workspace_.scene()));
    probe->add_noise(workspace_.scene());
    return probe;
}

Traces Plots::blank() const {
    std::vector<scene::Probe> probes;
    for (const std::string& quantity : quantities_)
        if (Result<scene::Probe> probe = parse(quantity)) probes.push_back(std::move(*probe));
    return Traces(std::move(probes));
}

void Plots::reload() {
    traces_ = ghost_ = blank();
    ghost_end_.reset();
    rewrites_ = workspace_.timeline().rewrites();
    behind_ = true;
}

void Plots::catch_up(Clock::time_point deadline) {
    if (rewrites_ != workspace_.timeline().rewrites()) reload();
    const session::Frames& frames = workspace_.timeline().frames();
    const scene::FrameList& ghost = workspace_.live.history().ghost.frames.list();
    const scene::SharedFrame end = ghost.empty() || workspace_.recording() ? nullptr : ghost.back();
    if (std::exchange(ghost_end_, end) != end) ghost_ = blank();
    Result<bool> done = sample(frames, traces_, deadline);
    if (done && *done && end) done = sample(workspace_.live.history().ghost.frames, ghost_, deadline);
    if (!done && behind_) workspace_.notices.report(done.error());
    behind_ = done && !*done;
    if (!traces_.times().empty() && frames.start_time() - traces_.times().front() > window_seconds)
        traces_.forget_before(frames.start_time());
}

const Traces& Plots::traces() {
    catch_up(Clock::time_point::max());
    return traces_;
}

void Plots::toggle(const std::string& quantity) {
    if (quantity == borrowed_) borrowed_.clear();
    if (std::erase(quantities_, quantity) == 0) {
        if (const Result<scene::Probe> probe = parse(quantity); !probe)
            return workspace_.notices.add(probe.error().cause, Tone::warning);
        if (quantities_.size() >= most_quantities) quantities_.erase(quantities_.begin());
        quantities_.push_back(quantity);
    }
    reload();
}

void Plots::follow_selection() {
    const std::string selected = workspace_.selected().size() == 1 ? workspace_.selected().front() : "";
    if (std::exchange(selected_, selected) == selected) return;
    const std::string quantity = likely_quantity(*workspace_.frame(), selected);
    if (quantity.empty()) selected_.clear();
    const auto is_of_it = [&](const std::string& plotted) { return plotted.starts_with(selected + "."); };
    if (quantity.empty() || kind_ == PlotKind::against_last || std::ranges::any_of(quantities_, is_of_it)) return;
    if (borrowed_ != overlay_.quantity) std::erase(quantities_, borrowed_);
    toggle(quantity);
    borrowed_ = quantity;
}

bool Plots::update(const Input& input, bool visible) {
    follow_selection();
    if (!visible) return false;
    const PlotView::Response response = view_.update(input);
    const session::Frames& frames = workspace_.timeline().frames();
    if (kind_ == PlotKind::time && !options_.log_x && response.clicked >= frames.start_time() &&
        response.clicked <= frames.end_time()) {
        workspace_.player.set_paused(true);
        workspace_.player.seek(*response.clicked);
    }
    return response.took_pointer;
}

void Plots::set_kind(PlotKind kind) {
    if (std::exchange(kind_, kind) != kind) view_.reset();
}

view::Extent Plots::window() const {
    return kind_ == PlotKind::time && !options_.log_x ? view_.x().value_or(followed_) : followed_;
}

view::Figure Plots::whole_figure(double origin) {
    if (traces().probes().size() < (kind_ == PlotKind::against_last ? 2U : 1U)) return {};
    return restyled(counted_from(figure_of(traces_, kind_), kind_ == PlotKind::time ? origin : 0), workspace_.scene(),
                    options_);
}

view::Figure Plots::figure(double origin) const {
    const double now = workspace_.frame()->time;
    view::Extent span = window();
    if (kind_ == PlotKind::against_last) span = {now - path_seconds, now};
    if (kind_ == PlotKind::spectrum && !traces_.times().empty()) {
        span.high = std::min(traces_.times().back(), std::max(now, traces_.times().front() + path_seconds));
        span.low = span.high - path_seconds;
    }
    if (traces_.probes().size() < (kind_ == PlotKind::against_last ? 2U : 1U)) return {};
    const Traces ghost = ghost_.around(span.low, span.high);
    view::Figure figure = figure_of(traces_.around(span.low, span.high), kind_, &ghost);
    if (kind_ == PlotKind::time) {
        figure.plots.front().x = span;
        for (view::Plot& plot : figure.plots) {
            if (std::ranges::count(plot.curves, overlay_.quantity, &view::Curve::label) == 0) continue;
            const study::Series data = overlay_.series.between(span.low, span.high);
            plot.curves.insert(plot.curves.begin(),
                               {"data", data.time, data.value, palette::text.faded(0.8F), view::Curve::Look::dots});
        }
    }
    if (kind_ != PlotKind::time || options_.log_x) origin = 0;
    figure = restyled(counted_from(std::move(figure), origin), workspace_.scene(), options_);
    view_.frame(figure);
    for (view::Plot& plot : origin != 0 && view_.x() ? std::span(figure.plots) : std::span<view::Plot>())
        plot.x = {span.low - origin, span.high - origin};
    return figure;
}

void Plots::panel() {
    ImGui::PushID("quantities");
    std::optional<std::string> toggled;
    for (const std::string& quantity : quantities_) {
        const bool across = kind_ == PlotKind::against_last && quantity == quantities_.back();
        const std::string text = (across ? "against " : "") + quantity + "  ×";
        flow(text);
        if (chip(text, false)) toggled = quantity;
        tooltip("Stop plotting this");
    }
    ImGui::PopID();
    flow("+ Quantity");
    if (const auto picked = picker_.show(workspace_.scene(), *workspace_.frame()->labels, quantities_, selected_))
        toggled = picked;
    if (toggled) toggle(*toggled);
    flow("Axes");
    if (choose_options(options_)) view_.reset();

    const auto extra = [](const char* text, const char* tip) {
        flow(text);
        const bool clicked = chip(text, false);
        tooltip(tip);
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
    constexpr std::chrono::milliseconds budget{8};
    catch_up(Clock::now() + budget);
    if (workspace_.recording()) return;
    const double now = workspace_.frame()->time, low = std::clamp(followed_.low, now - window_seconds, now);
    followed_ = {low, low + window_seconds};
}

void Plots::draw(view::DrawList& list, view::Rect rect) {
    const double now = workspace_.frame()->time;
    view::Figure shown = figure();
    if (shown.plots.empty())
        list.text(kind_ == PlotKind::against_last ? "Add two quantities to plot one against the other"
                                                  : "Click a body or a joint to plot it",
                  rect.centre(),
                  {.color = palette::muted, .align = view::Align::centre, .valign = view::VAlign::middle});
    view_.draw(list, std::move(shown), rect, true);
    for (const view::Axes& axes : view_.axes()) {
        const float x = axes.to_screen({now, 0}).x;
        if (kind_ == PlotKind::time && !options_.log_x && x >= axes.area.low.x && x < axes.area.high.x - 1)
            list.line({x, axes.area.low.y}, {x, axes.area.high.y}, {palette::text.faded(0.55F), 1});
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
        workspace_.notices.add(fmt::format("Over {}: {}", probe.text(), taken->account));
        for (const std::string& warning : taken->warnings) workspace_.notices.add(warning, Tone::warning);
        set_kind(PlotKind::time);
        view_.show({0, overlay_.series.time.back()});
        return {};
    }
    return Error{"no column has numbers in the unit of a plotted quantity", table.file};
}

}  // namespace wobble::lab
