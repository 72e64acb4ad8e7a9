#include <wobble/lab/exports.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/lab/run_recorder.hpp>
#include <wobble/paint/figure.hpp>
#include <wobble/paint/video.hpp>
#include <wobble/recording/resimulate.hpp>
#include <wobble/view/scene_view.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {
namespace {

// What the window shows, on another size of picture and at other times.
struct Shot {
    explicit Shot(const workspace::Workspace& workspace)
        : scene(workspace.scene()),
          camera(workspace.camera),
          overlays(workspace.overlays),
          followed(view::followed_centre(scene, *workspace.frame())) {}

    view::DrawList picture(const scene::Frame& frame, const scene::FrameList& past, paint::PictureSize size) const {
        view::Camera framed = camera;
        framed.viewport = {{0, 0}, Vec2<int>{size.width, size.height}.as<float>()};
        framed.fit(camera.visible(), 0);
        if (const auto centre = view::followed_centre(scene, frame); centre && followed)
            framed.centre += *centre - *followed;
        view::DrawList list;
        draw_frame(list, frame, framed, {overlays});
        if (overlays.trails) view::draw_trails(list, past, frame, framed);
        return list;
    }

    scene::Scene scene;
    view::Camera camera;
    view::Overlays overlays;
    std::optional<Vec2d> followed;
};

Task<Status> film(std::string path, Shot shot, view::Extent span, std::shared_ptr<const session::Frames> frames,
                  Progress& progress) {
    const Result<std::unique_ptr<paint::Video>> made = paint::Video::create(path);
    if (!made) co_return made.error();
    paint::Video& video = **made;
    const double rate = shot.scene.rate();
    constexpr double trail_seconds = 6;
    scene::FrameList past;
    for (std::int64_t i = 0; i <= session::frames_in(span.size(), rate); ++i) {
        const double time = static_cast<double>(i) / rate;
        const Result<std::size_t> index = frames->index_at(span.low + time);
        const Result<scene::SharedFrame> frame = index ? frames->frame(*index) : index.error();
        if (!frame) co_return frame.error();
        if (shot.overlays.trails) past.push_back(*frame);
        while (!past.empty() && past.front()->time < (*frame)->time - trail_seconds) past.pop_front();
        while (video.wants(time))
            if (Status added = video.add(shot.picture(**frame, past, video.size())); !added) co_return added;
        progress = time / span.size();
        co_await checkpoint;
    }
    co_return video.finish();
}

}  // namespace

void Exports::offer(const char* title, const std::string& about, const std::vector<std::string>& extensions,
                    Write write) {
    constexpr float button_width = 62;
    ImGui::PushID(title);
    ImGui::Separator();
    ImGui::BeginGroup();
    widgets::label(title);
    widgets::label(about, view::palette::muted);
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
    const bool finding = studies_.shown;
    if (finding ? !studies_.finding()->csv.empty() : plots_.has_probes())
        offer("Table", finding ? "The result, as numbers" : "The plotted quantities, a row a frame", {".csv"},
              &Exports::write_table);
    if (finding || !plots_.figure().plots.empty())
        offer("Plot", "As it is on show", {".png", ".svg"}, &Exports::write_plot);
    offer("Picture", "The scene at this moment", {".png", ".svg"}, &Exports::write_picture);
    ImGui::BeginDisabled(job.running());
    const view::Extent span = film_span();
    offer("Animation", fmt::format("From {:.1f} to {:.1f} s, as the plot shows", span.low, span.high), {".gif", ".mp4"},
          &Exports::write_video);
    if (can_record(workspace_)) offer("Recording", "The whole run so far", {".wobble"}, &Exports::write_recording);
    ImGui::EndDisabled();
}

view::Figure Exports::figure() const {
    if (studies_.shown) return studies_.figure();
    view::Figure figure = plots_.figure();
    figure.title = workspace_.scene().title();
    return figure;
}

view::Extent Exports::film_span() const {
    const double first = workspace_.timeline().frames().start_time(), last = workspace_.timeline().frames().end_time();
    const view::Extent window = plots_.window();
    return {std::clamp(window.low, first, last), std::clamp(window.high, first, last)};
}

void Exports::report(const Status& written, const std::string& path) {
    workspace_.notices.add(written ? "Exported " + path : written.error().message(),
                           written ? widgets::Tone::plain : widgets::Tone::error);
}

void Exports::update() {
    if (const std::optional<Status> written = job.poll()) report(*written, writing_);
}

void Exports::write_table(const std::string& path) {
    report(write_file(path, studies_.shown ? studies_.finding()->csv : to_csv(plots_.traces())), path);
}

void Exports::write_plot(const std::string& path) { report(paint::save_figure(figure(), path), path); }

void Exports::write_picture(const std::string& path) {
    const paint::PictureSize size{.scale = 1.5F};
    const scene::FrameList past =
        workspace_.recording() ? scene::FrameList() : workspace_.live.history().frames().list();
    const Result<std::string> bytes = to_picture(Shot(workspace_).picture(*workspace_.frame(), past, size), size, path);
    report(bytes ? write_file(path, *bytes) : bytes.error(), path);
}

void Exports::write_video(const std::string& path) {
    job.start(
        film(writing_ = path, Shot(workspace_), film_span(), workspace_.timeline().frames().snapshot(), job.progress));
}

// The history's own frames may have been thinned or dropped, so the run is made again.
void Exports::write_recording(const std::string& path) {
    const session::History& history = workspace_.live.history();
    job.start(recording::save_run(writing_ = path, history.first_scene(),
                                  {history.commands().begin(), history.commands().end()},
                                  history.frames().list().back()->frame, job.progress));
}

}  // namespace wobble::lab
