#include <wobble/lab/studies.hpp>

#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {
namespace {

using namespace widgets;
using Kind = StudyForm::Kind;

// One core is the window's.
int spare_cores() { return std::max(all_cores() - 1, 1); }

template <class Study>
Result<Finding> found(const Result<Study>& result, const scene::Scene& scene) {
    Finding finding = finding_of(TRY(result));
    if (finding.figure.title.empty()) finding.figure.title = scene.title();
    return finding;
}

Task<Result<Finding>> swept(scene::Scene scene, study::SweepRequest request, Progress& progress) {
    co_return found(co_await study::sweep(scene, request, progress, spare_cores()), scene);
}

Task<Result<Finding>> fitted(scene::Scene scene, std::shared_ptr<const formats::Table> table, study::FitRequest request,
                             Progress& progress) {
    co_return found(co_await study::fit(scene, *table, request, progress, spare_cores()), scene);
}

Task<Result<Finding>> checked(scene::Scene scene, std::vector<std::string> quantities, double seconds,
                              Progress& progress) {
    co_return found(co_await study::check(scene, quantities, seconds, progress, spare_cores()), scene);
}

}  // namespace

void Studies::open_form() {
    form_open_ = !plots_.quantities().empty();
    if (!form_open_) workspace_.notices.add("Plot a quantity first: click a body or a joint", Tone::warning);
}

void Studies::open_data(const std::string& path) {
    Result<formats::Table> table = formats::load_table(path);
    const Status laid = table ? plots_.lay_over(std::move(*table)) : table.error();
    if (!laid) workspace_.notices.add(laid.error().message(), Tone::error);
    if (!plots_.overlay().table) return;
    form_.match(workspace_.scene(), plots_.overlay().column, plots_.overlay().quantity);
    shown = false;
}

void Studies::on_new_scene() {
    job.cancel();
    finding_.reset();
    form_ = {};
    shown = form_open_ = false;
}

Status Studies::start() {
    const scene::Scene& scene = workspace_.scene();
    if (form_.kind == Kind::sweep) {
        job.start(swept(scene, TRY(form_.sweep_request()), job.progress));
    } else if (form_.kind == Kind::fit) {
        const study::FitRequest request = TRY(form_.fit_request(*plots_.overlay().table));
        job.start(fitted(scene, plots_.overlay().table, request, job.progress));
    } else {
        job.start(checked(scene, plots_.quantities(), TRY(form_.seconds()), job.progress));
    }
    doing = std::array{"Sweeping", "Fitting", "Checking"}[static_cast<std::size_t>(form_.kind)];
    return {};
}

bool Studies::update(const Input& input, bool visible) {
    if (std::optional<Result<Finding>> done = job.poll(); done && *done) {
        finding_ = **std::move(done);
        view_.reset();
        options_ = {};
        shown = has_news = true;
    } else if (done) {
        form_.problem = done->error().message();
        open_form();
    }
    return visible && shown && view_.update(input).took_pointer;
}

void Studies::dialog() {
    if (!form_open_ || plots_.quantities().empty()) return;
    using Action = StudyForm::Action;
    const Action action = form_.show({workspace_.scene(), plots_.quantities(), plots_.overlay().table.get()});
    if (action == Action::run) {
        const Status started = start();
        form_.problem = started ? "" : started.error().cause;
        form_open_ = !started;
    }
    if (action == Action::close || action == Action::open_data) form_open_ = false;
    if (action != Action::open_data) return;
    workspace_.file_chooser.open({"Open measurements", formats::table_extensions}, [this](const std::string& path) {
        open_data(path);
        open_form();
    });
}

void Studies::panel(view::Rect rect) {
    const Panel panel("finding", rect, Panel::Look::solid, {8, 4});
    if (!finding_->edits.empty() && button("Use these values", Emphasis::primary, -1) && workspace_.editable() &&
        workspace_.notices.report(workspace_.live.edit(finding_->edits))) {
        workspace_.live.restart();
        plots_.show_measured(finding_->quantity, finding_->measured);
        shown = false;
    }
    if (view_.zoomed() && button("Reset zoom", Emphasis::normal, -1)) view_.reset();
    for (const std::string& warning : finding_->warnings) paragraph(warning, palette::warning);
    for (std::string line : finding_->results) {
        // Left to itself it would be broken at a decimal point.
        for (const char* joint : {" ± ", " = "})
            if (const std::size_t at = line.find(joint);
                at != line.npos && ImGui::CalcTextSize(line.c_str()).x > ImGui::GetContentRegionAvail().x)
                line[at] = '\n';
        paragraph(line, palette::text);
    }
    const TextTable& table = finding_->table;
    const Vec2f size{0, ImGui::GetTextLineHeightWithSpacing() * static_cast<float>(table.size() + 1)};
    if (table.empty() || !ImGui::BeginTable("rows", static_cast<int>(std::min<std::size_t>(table[0].size(), 64)),
                                            ImGuiTableFlags_SizingFixedFit | ImGuiTableFlags_ScrollX, to_imgui(size)))
        return;
    for (const std::vector<std::string>& row : table)
        for (const std::string& cell : row)
            ImGui::TableNextColumn(), label(cell, &row == table.data() ? palette::muted : palette::text);
    ImGui::EndTable();
}

view::Figure Studies::figure() const {
    view::Figure figure = restyled(finding_->figure, workspace_.scene(), options_);
    view_.frame(figure);
    return figure;
}

void Studies::draw(view::DrawList& list, view::Rect rect) { view_.draw(list, {{}, figure().plots}, rect, false); }

void Studies::options_chip() {
    if (choose_options(options_)) view_.reset();
}

}  // namespace wobble::lab
