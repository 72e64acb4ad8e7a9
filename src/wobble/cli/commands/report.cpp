#include <fmt/format.h>

#include <wobble/cli/console.hpp>
#include <wobble/cli/study_options.hpp>
#include <wobble/lab/report.hpp>
#include <wobble/lab/traces.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/recording/resimulate.hpp>
#include <wobble/study/trial.hpp>
#include <wobble/view/painter.hpp>

namespace wobble::cli {
namespace {

using recording::Recording;

struct ReportOptions {
    SceneOptions scene{.takes_recording = true};
    std::string output, data, plot_x;
    std::vector<std::string> probes;
    study::SweepRequest sweep{.seconds = 10};
    study::FitRequest fit;
    AxesOptions axes;
    int threads = 0;

    int thread_count() const { return threads > 0 ? threads : all_cores(); }
};

// Takes in the run's frames, and leaves its picture, plots and ledger in the report.
class Observer {
public:
    Observer(lab::Report& report, std::vector<scene::Probe> probes)
        : report_(report),
          traces_(std::move(probes)),
          painter_(report.scene, view::overlays_of(report.scene), lab::report_picture.as<float>()) {}

    bool wants_details() const { return painter_.overlays().need_details(); }
    void see(const scene::Frame& frame) {
        if (traces_.times().empty()) painter_.aim(frame);
        traces_.add(frame);
        painter_.remember(frame);
    }
    void finish(const scene::Frame& last, lab::PlotKind kind) {
        report_.picture = painter_.draw(last);
        report_.plots = figure_of(traces_, kind);
        if (kind == lab::PlotKind::time)
            report_.plots = lab::counted_from(std::move(report_.plots), traces_.times().front());
        report_.seconds = last.time;
        report_.ledger = last.ledger;
    }

private:
    lab::Report& report_;
    lab::Traces traces_;
    view::Painter painter_;
};

Task<Result<scene::Frame>> simulate(const scene::Scene& scene, std::int64_t frames, Observer& observer,
                                    Progress& progress) {
    session::Session session(scene, session::on_all_cores());
    for (std::int64_t i = 0;; ++i) {
        const scene::Frame frame = session.frame(observer.wants_details());
        observer.see(frame);
        if (i == frames || session.has_ended()) co_return frame;
        if (const Status stepped = session.step(); !stepped) co_return stepped.error();
        progress = static_cast<double>(i) / static_cast<double>(frames);
        co_await checkpoint;
    }
}

Result<scene::Frame> replay(const std::string& file, Observer& observer, lab::Report& report) {
    const Recording recording = TRY(Recording::open(file));
    for (std::size_t i = 0; i < recording.size(); ++i) observer.see(*TRY(recording.frame(i)));
    report.alterations = alterations(recording);
    const auto difference = TRY(run_watched("verifying", [&](Progress& progress) {
        return recording::verify(recording, session::on_all_cores(), progress);
    }));
    report.verification =
        difference ? fmt::format("The recording does not verify: at {:.3f} s, {}.", difference->time, difference->what)
                   : fmt::format("The recording verifies: all {} frames are repeated exactly.", recording.size());
    return *TRY(recording.frame(recording.size() - 1));
}

Status add_run(const ReportOptions& options, lab::Report& report) {
    std::vector<std::string> texts = !options.probes.empty() ? options.probes : report.scene.probes();
    if (texts.empty()) texts = {"world.kinetic", "world.potential", "world.elastic"};
    if (!options.plot_x.empty()) std::erase(texts, options.plot_x), texts.push_back(options.plot_x);
    std::vector<scene::Probe> probes = TRY(scene::parse_probes(report.scene, texts));
    for (scene::Probe& probe : probes) {
        TRY(probe.check_visible(report.scene));
        probe.add_noise(report.scene);
    }
    Observer observer(report, std::move(probes));
    TRY(study::check_duration(options.sweep.seconds, report.scene.rate()));
    const auto run = [&](Progress& progress) {
        return simulate(report.scene, session::frames_in(options.sweep.seconds, report.scene.rate()), observer,
                        progress);
    };
    const scene::Frame last =
        TRY(extension_of(options.scene.file) == ".wobble" ? replay(options.scene.file, observer, report)
                                                          : run_watched("simulating", run));
    observer.finish(last, options.plot_x.empty() ? lab::PlotKind::time : lab::PlotKind::against_last);
    report.check = run_watched("checking", [&](Progress& progress) {
        return study::check(report.scene, texts, last.time, progress, options.thread_count());
    });
    return interrupted() ? Error{"interrupted"} : Status();
}

Result<int> write_report(const ReportOptions& options) {
    TRY(StudyOptions{.threads = options.threads}.check({options.scene.file, options.data}, {options.output}));
    if (options.data.empty() != options.fit.matches.empty()) return Error{"--data and --match go together"};
    const lab::PlotOptions axes = TRY(options.axes.parsed());
    view::set_theme(view::Theme::light);
    lab::Report report{TRY(options.scene.load())};
    for (const std::string& assignment : options.scene.assignments)
        report.paths.emplace_back(trimmed(assignment.substr(0, assignment.find('='))));
    if (!options.data.empty()) {
        const formats::Table table = TRY(formats::load_table(options.data));
        const study::FitResult fit = TRY(run_watched("fitting", [&](Progress& progress) {
            return study::fit(report.scene, table, options.fit, progress, options.thread_count());
        }));
        report.findings.push_back(lab::finding_of(fit));
        report.findings.back().figure = lab::restyled(report.findings.back().figure, report.scene, {});
        report.scene = fit.scene;
    }
    const bool sweeps = !options.sweep.vary.empty() || !options.sweep.measures.empty();
    if (sweeps) {
        report.findings.push_back(lab::finding_of(TRY(run_watched("sweeping", [&](Progress& progress) {
            return study::sweep(report.scene, options.sweep, progress, options.thread_count());
        }))));
        report.findings.back().figure = lab::restyled(report.findings.back().figure, report.scene, axes);
    }
    TRY(add_run(options, report));
    report.plots = lab::restyled(std::move(report.plots), report.scene, sweeps ? lab::PlotOptions{} : axes);
    for (const lab::Finding& finding : report.findings) std::ranges::for_each(finding.warnings, warn);
    TRY(write_file(options.output, to_html(report)));
    return 0;
}

}  // namespace

Subcommand report_command() {
    const auto options = std::make_shared<ReportOptions>();
    Subcommand command{"report",
                       "Write one HTML page on a scene or a recording, with any sweep or fit",
                       {"wobble report mass-on-a-spring --vary bob.mass=0.5:3:6 --measure T=period:bob.y --derive "
                        "T2=T^2 --trend T2 -o report.html",
                        "wobble report run.wobble -o report.html"},
                       options->scene.options(),
                       [options] { return write_report(*options); }};
    command.add(
        {{"-o,--output", "FILE", "The page to write", &options->output, true},
         {"--probe", "QUANTITY", "What to plot and check, instead of the scene's probes; repeatable", &options->probes},
         {"--plot-x", "QUANTITY", "Plot against this instead of time", &options->plot_x},
         {"--threads", "N", "The most runs at once, by default one a core", &options->threads}});
    command.add(sweep_options(options->sweep, false));
    command.add(fit_options(options->data, options->fit, false));
    command.add(options->axes.options());
    return command;
}

}  // namespace wobble::cli
