#include <wobble/app/lab/studies.hpp>

#include <fmt/format.h>

#include <wobble/base/process.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/ui/theme.hpp>
#include <wobble/ui/widgets.hpp>
#include <wobble/view/plot/reports.hpp>
#include <wobble/view/plot/ticks.hpp>

namespace wobble::app {
namespace {

using Finding = Studies::Finding;
using Kind = ui::StudyForm::Kind;

// One core is the window's.
int spare_cores() { return std::max(all_cores() - 1, 1); }

Result<Finding> swept(const scene::Scene& scene, const study::SweepRequest& request, study::Progress& progress) {
    const Result<study::SweepResult> result = study::sweep(scene, request, progress, spare_cores());
    if (!result) return result.error();
    Finding finding{view::figure_of(*result),
                    fmt::format("{} by {}\n", request.measures.front(), result->varied.front().name), to_csv(*result),
                    result->warnings};
    finding.figure.title = scene.title();
    constexpr std::size_t most_rows = 200;
    for (const study::SweepRow& row : std::span(result->rows).first(std::min(result->rows.size(), most_rows))) {
        const scene::Value& value = row.values.front();
        finding.report +=
            fmt::format("{}  →  {}\n", value.is_number() ? view::number_text(value.number()) : study::value_text(value),
                        view::number_text(row.measures.front().value_or(std::nan("")), 6));
    }
    return finding;
}

Result<Finding> fitted(const scene::Scene& scene, const formats::Table& table, const study::FitRequest& request,
                       study::Progress& progress) {
    const Result<study::FitResult> result = study::fit(scene, table, request, progress, spare_cores());
    if (!result) return result.error();
    Finding finding{view::figure_of(*result), report(*result), to_csv(*result), result->warnings};
    finding.figure.title = view::title_of(*result);
    const study::FittedCurve& curve = result->curves.front();
    finding.quantity = curve.quantity;
    for (std::size_t i = 0; curve.scale != 0 && i < curve.data.size(); ++i)
        finding.measured.add(curve.data.time[i] - curve.data.time.front(),
                             (curve.data.value[i] - curve.offset) / curve.scale);
    for (const study::FittedValue& value : result->values) {
        const Result<scene::Path> path = scene::parse_path(result->scene, value.name);
        if (path)
            finding.edits.emplace_back(
                scene::Edit{path->name, path->key, (*result->scene.find(path->name))[path->key]});
    }
    return finding;
}

Result<Finding> checked(const scene::Scene& scene, const std::vector<std::string>& quantities, double seconds,
                        study::Progress& progress) {
    const Result<study::CheckResult> result = study::check(scene, quantities, seconds, progress, spare_cores());
    if (!result) return result.error();
    Finding finding{view::figure_of(*result), report(*result), {}, result->warnings};
    finding.figure.title = scene.title();
    return finding;
}

}  // namespace

void Studies::open_form() {
    form_open_ = !plots_.quantities().empty();
    if (!form_open_) bench_.notify("Plot a quantity first: click a body or a joint", ui::Tone::warning);
}

void Studies::open_data(const std::string& path) {
    Result<formats::Table> table = formats::load_table(path);
    const Status laid = table ? plots_.lay_over(std::move(*table)) : table.error();
    if (!laid) bench_.notify(laid.error().message(), ui::Tone::error);
    if (!plots_.overlay().table) return;
    form_.match(bench_.scene(), plots_.overlay().column, plots_.overlay().quantity);
    shown = false;
}

void Studies::on_new_scene() {
    job_.cancel();
    finding_.reset();
    form_ = {};
    shown = form_open_ = false;
}

Result<Studies::Task> Studies::task() const {
    const scene::Scene& scene = bench_.scene();
    if (form_.kind == Kind::sweep) {
        const Result<study::SweepRequest> request = form_.sweep_request();
        if (!request) return request.error();
        return Task([scene, request](study::Progress& progress) { return swept(scene, *request, progress); });
    }
    if (form_.kind == Kind::fit) {
        const auto table = plots_.overlay().table;
        const Result<study::FitRequest> request = form_.fit_request(*table);
        if (!request) return request.error();
        return Task(
            [scene, table, request](study::Progress& progress) { return fitted(scene, *table, *request, progress); });
    }
    const Result<double> seconds = form_.seconds();
    if (!seconds) return seconds.error();
    return Task([scene, quantities = plots_.quantities(), seconds](study::Progress& progress) {
        return checked(scene, quantities, *seconds, progress);
    });
}

void Studies::run() {
    const Result<Task> made = task();
    form_.problem = made ? "" : made.error().cause;
    if (!made) return;
    form_open_ = false;
    constexpr std::array labels{"Sweeping", "Fitting", "Checking"};
    job_.start(labels[static_cast<std::size_t>(form_.kind)],
               [this, work = *made](study::Progress& progress) -> Result<Job::Finish> {
                   Result<Finding> finding = work(progress);
                   if (!finding) return finding.error();
                   return Job::Finish([this, found = std::move(*finding)] {
                       finding_ = found;
                       view_.reset();
                       shown = true;
                       on_finding();
                   });
               });
}

bool Studies::update(const ui::Input& input, bool visible) {
    if (const Status done = job_.poll(); !done) {
        form_.problem = done.error().message();
        open_form();
    }
    return visible && shown && view_.update(input).took_pointer;
}

void Studies::dialog() {
    if (!form_open_ || plots_.quantities().empty()) return;
    using Action = ui::StudyForm::Action;
    const Action action = form_.show({bench_.scene(), plots_.quantities(), plots_.overlay().table.get()});
    if (action == Action::run) run();
    if (action == Action::close || action == Action::open_data) form_open_ = false;
    if (action != Action::open_data) return;
    bench_.choose_file({"Open measurements", {".csv", ".tsv", ".txt", ".dat"}}, [this](const std::string& path) {
        open_data(path);
        open_form();
    });
}

void Studies::panel(view::Rect rect) {
    const ui::Panel panel("finding", rect, ui::Panel::Look::solid, {8, 4});
    if (!finding_->edits.empty() && ui::button("Use these values", ui::Emphasis::primary, -1) &&
        bench_.edit(finding_->edits)) {
        bench_.restart();
        plots_.show_measured(finding_->quantity, finding_->measured);
        shown = false;
    }
    if (view_.zoomed() && ui::button("Reset zoom", ui::Emphasis::normal, -1)) view_.reset();
    for (const std::string& warning : finding_->warnings) ui::paragraph(warning, view::palette::warning);
    ui::paragraph(finding_->report, view::palette::text);
}

view::Figure Studies::figure() const {
    view::Figure figure = finding_->figure;
    view_.frame(figure);
    return figure;
}

void Studies::draw(view::DrawList& list, view::Rect rect) {
    view_.draw(list, {{}, finding_->figure.plots}, rect, false);
}

}  // namespace wobble::app
