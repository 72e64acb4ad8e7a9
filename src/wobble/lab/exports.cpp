#include <wobble/lab/exports.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/lab/report.hpp>
#include <wobble/lab/run_recorder.hpp>
#include <wobble/paint/video.hpp>
#include <wobble/platform/system.hpp>
#include <wobble/recording/resimulate.hpp>
#include <wobble/view/painter.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {
namespace {

Task<Status> film(std::unique_ptr<paint::Video> video, view::Painter painter, view::Extent span,
                  std::shared_ptr<const session::Frames> frames, double rate, Progress& progress) {
    for (std::int64_t i = 0; i <= session::frames_in(span.size(), rate); ++i) {
        const double time = static_cast<double>(i) / rate;
        const Result<std::size_t> index = frames->index_at(span.low + time);
        const Result<scene::SharedFrame> frame = index ? frames->frame(*index) : index.error();
        if (!frame) co_return frame.error();
        painter.remember(**frame);
        while (video->wants(time))
            if (Status added = video->add(painter.draw(**frame)); !added) co_return added;
        progress = time / span.size();
        co_await checkpoint;
    }
    co_return video->finish();
}

Task<Status> check_and_write(Report report, std::vector<std::string> quantities, std::string path, Progress& progress) {
    constexpr double least_seconds = 2, most_seconds = 60;
    report.check = co_await study::check(report.scene, quantities,
                                         std::clamp(report.seconds, least_seconds, most_seconds), progress, 1);
    co_return write_file(path, to_html(report));
}

// Of what the window shows, on another size of picture.
view::Painter painter_of(const workspace::Workspace& workspace, paint::PictureSize size) {
    view::Painter painter(workspace.scene(), workspace.overlays, size.extent());
    painter.aim(*workspace.frame(), &workspace.camera);
    return painter;
}

}  // namespace

void Exports::offer(const char* title, const std::string& about, const std::vector<std::string>& extensions,
                    Write write) {
    constexpr float button_width = 62;
    ImGui::PushID(title);
    ImGui::Separator();
    ImGui::BeginGroup();
    widgets::label(title);
    widgets::label(about, palette::muted);
    ImGui::EndGroup();
    float x = ImGui::GetWindowContentRegionMax().x - (button_width + 6) * static_cast<float>(extensions.size()) + 6;
    for (const std::string& extension : extensions) {
        ImGui::SameLine(std::exchange(x, x + button_width + 6));
        const bool clicked = widgets::button(extension, widgets::Emphasis::normal, button_width);
        if (!clicked) continue;
        open_ = false;
        const std::string stem = workspace_.scene().file.empty() ? "scene" : stem_of(workspace_.scene().file);
        std::vector<std::string> accepted = extensions;
        std::iter_swap(accepted.begin(), std::ranges::find(accepted, extension));
        workspace_.file_chooser.open(
            {"Export " + lower_case(title), accepted, true, stem + extension}, [this, write](const std::string& path) {
                const auto& table = plots_.overlay().table;
                if (table && same_file(path, table->file))
                    return report(Error{"these are the measurements; choose another name", path}, path);
                (this->*write)(path);
            });
    }
    ImGui::PopID();
}

void Exports::dialog() {
    if (!open_) return;
    const widgets::Dialog dialog("Export", 500);
    if (!dialog) return;
    if (dialog.dismissed()) open_ = false;
    show_settings();
    const bool finding = studies_.shown;
    if (finding ? !studies_.finding()->csv.empty() : plots_.has_probes())
        offer("Table", finding ? "The result, as numbers" : "The plotted quantities, a row a frame", {".csv"},
              &Exports::write_table);
    if (finding || !plots_.figure().plots.empty())
        offer("Plot", "As it is on show", {".png", ".svg", ".pdf"}, &Exports::write_plot);
    offer("Picture", "The scene at this moment", {".png", ".svg", ".pdf"}, &Exports::write_picture);
    ImGui::BeginDisabled(job.running());
    const view::Extent span = film_span();
    offer("Animation", fmt::format("From {:.1f} to {:.1f} s, as the plot shows", span.low, span.high),
          in_browser ? std::vector<std::string>{".gif"} : std::vector<std::string>{".gif", ".mp4"},
          &Exports::write_video);
    if (can_record(workspace_)) offer("Recording", "The whole run so far", {".wobble"}, &Exports::write_recording);
    offer("Report", "The scene, plots, results and checks", {".html"}, &Exports::write_report);
    ImGui::EndDisabled();
}

void Exports::show_settings() {
    if (view::theme() == view::Theme::dark && widgets::chip("Light, for paper", light_)) light_ = !light_;
    if (view::theme() == view::Theme::dark) ImGui::SameLine();
    if (workspace_.timeline().frames().start_time() > 0) {
        if (widgets::chip("Clock from 0", from_zero_)) from_zero_ = !from_zero_;
        ImGui::SameLine();
    }
    widgets::text_field("size", size_, "Size, such as 16x10cm");
    if (const auto parsed = size(); !parsed) widgets::paragraph(parsed.error().cause, palette::warning);
}

Result<std::optional<paint::PictureSize>> Exports::size() const {
    return trimmed(size_).empty() ? std::nullopt : std::optional(TRY(paint::parse_size(size_)));
}

double Exports::origin() const { return from_zero_ ? workspace_.timeline().frames().start_time() : 0; }

view::Figure Exports::figure() const {
    if (studies_.shown) return studies_.figure();
    view::Figure figure = plots_.figure(origin());
    figure.title = workspace_.scene().title();
    return figure;
}

view::Extent Exports::film_span() const {
    const double first = workspace_.timeline().frames().start_time(), last = workspace_.timeline().frames().end_time();
    const view::Extent window = plots_.window();
    return {std::clamp(window.low, first, last), std::clamp(window.high, first, last)};
}

void Exports::report(const Status& written, const std::string& path) {
    if (workspace_.notices.report(written)) workspace_.notices.add("Exported " + path);
}

void Exports::update() {
    if (const std::optional<Status> written = job.poll()) report(*written, writing_);
}

void Exports::write_table(const std::string& path) {
    report(write_file(path, studies_.shown ? studies_.finding()->csv : to_csv(plots_.traces(), origin())), path);
}

void Exports::write_plot(const std::string& path) {
    const view::ThemeScope scope(theme());
    report(size() ? paint::save_figure(figure(), path, *size()) : size().error(), path);
}

void Exports::write_picture(const std::string& path) {
    if (!size()) return report(size().error(), path);
    const view::ThemeScope scope(theme());
    const paint::PictureSize extent = size()->value_or(paint::PictureSize{.scale = 1.5F});
    view::Painter painter = painter_of(workspace_, extent);
    const double now = workspace_.frame()->time;
    for (const scene::SharedFrame& frame : workspace_.live.history().frames().list())
        if (!workspace_.recording() && frame->time <= now && frame->time >= now - view::longest_trail)
            painter.remember(*frame);
    report(save_picture(painter.draw(*workspace_.frame()), extent, path), path);
}

void Exports::write_video(const std::string& path) {
    Result<std::unique_ptr<paint::Video>> video = paint::Video::create(writing_ = path);
    if (!video) return report(video.error(), path);
    const view::ThemeScope scope(theme());
    const view::Painter painter = painter_of(workspace_, (*video)->size());
    job.start(film(*std::move(video), painter, film_span(), workspace_.timeline().frames().snapshot(),
                   workspace_.scene().rate(), job.progress));
}

void Exports::write_report(const std::string& path) {
    const view::ThemeScope paper(view::Theme::light);
    const scene::Frame& frame = *workspace_.frame();
    Report report{.scene = workspace_.scene(),
                  .picture = painter_of(workspace_, {report_picture.x, report_picture.y}).draw(frame),
                  .plots = plots_.whole_figure(origin()),
                  .seconds = frame.time,
                  .ledger = frame.ledger,
                  .alterations = workspace_.recording()
                                     ? alterations(*workspace_.recording())
                                     : recording::alterations(workspace_.live.history().first_scene(),
                                                              workspace_.live.commands())};
    if (studies_.finding() != nullptr) report.findings.emplace_back(*studies_.finding()).figure = studies_.figure();
    job.start(check_and_write(std::move(report), plots_.quantities(), writing_ = path, job.progress));
}

// The history's own frames may have been thinned or dropped, so the run is made again.
void Exports::write_recording(const std::string& path) {
    const session::History& history = workspace_.live.history();
    job.start(recording::save_run(writing_ = path, history.first_scene(),
                                  {history.commands().begin(), history.commands().end()},
                                  history.frames().list().back()->frame, job.progress));
}

}  // namespace wobble::lab
