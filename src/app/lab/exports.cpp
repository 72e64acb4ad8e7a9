#include <wobble/app/lab/exports.hpp>

#include <fmt/format.h>

#include <wobble/app/lab/tape.hpp>
#include <wobble/base/text.hpp>
#include <wobble/paint/figure.hpp>
#include <wobble/paint/video.hpp>
#include <wobble/recording/resimulate.hpp>
#include <wobble/ui/theme.hpp>
#include <wobble/ui/widgets.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::app {
namespace {

// What the window shows, on another size of picture and at other times.
struct Shot {
    explicit Shot(const Workbench& bench)
        : scene(bench.scene()),
          camera(bench.camera),
          overlays(bench.overlays),
          followed(view::followed_centre(scene, *bench.frame())) {}

    view::DrawList picture(const scene::Frame& frame, const session::Frames& past, paint::PictureSize size) const {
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

using FrameAt = std::function<Result<session::SharedFrame>(double time)>;

Status film(const std::string& path, const Shot& shot, view::Extent span, const FrameAt& frame_at,
            study::Progress& progress) {
    const Result<std::unique_ptr<paint::Video>> made = paint::Video::create(path);
    if (!made) return made.error();
    paint::Video& video = **made;
    const double rate = shot.scene.rate();
    constexpr double trail_seconds = 6;
    session::Frames past;
    for (std::int64_t i = 0; i <= session::frames_in(span.size(), rate); ++i) {
        if (progress.cancelled) return study::cancellation();
        const double time = static_cast<double>(i) / rate;
        const Result<session::SharedFrame> frame = frame_at(span.low + time);
        if (!frame) return frame.error();
        if (shot.overlays.trails) past.push_back(*frame);
        while (!past.empty() && past.front()->time < (*frame)->time - trail_seconds) past.pop_front();
        while (video.wants(time))
            if (Status added = video.add(shot.picture(**frame, past, video.size())); !added) return added;
        progress.done = time / span.size();
    }
    return video.finish();
}

}  // namespace

void Exports::offer(const char* title, const std::string& about, const std::vector<std::string>& extensions,
                    Write write) {
    constexpr float button_width = 62;
    ImGui::PushID(title);
    ImGui::Separator();
    ImGui::BeginGroup();
    ui::label(title);
    ui::label(about, view::palette::muted);
    ImGui::EndGroup();
    float x = ImGui::GetWindowContentRegionMax().x - (button_width + 6) * static_cast<float>(extensions.size()) + 6;
    for (const std::string& extension : extensions) {
        ImGui::SameLine(std::exchange(x, x + button_width + 6));
        const bool clicked = ui::button(extension, ui::Emphasis::normal, button_width);
        ui::landmark(title + extension);
        if (!clicked) continue;
        open_ = false;
        const std::string stem = bench_.scene().file.empty() ? "scene" : stem_of(bench_.scene().file);
        std::vector<std::string> accepted = extensions;
        std::iter_swap(accepted.begin(), std::ranges::find(accepted, extension));
        bench_.choose_file({"Export " + lower_case(title), accepted, true, stem + extension},
                           [this, write](const std::string& path) {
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
    const ui::Dialog dialog("Export", 500);
    if (!dialog) return;
    if (dialog.dismissed()) open_ = false;
    const bool finding = studies_.shown;
    if (finding ? !studies_.finding()->csv.empty() : !plots_.traces().probes().empty())
        offer("Table", finding ? "The result, as numbers" : "The plotted quantities, a row a frame", {".csv"},
              &Exports::write_table);
    if (finding || !plots_.figure().plots.empty())
        offer("Plot", "As it is on show", {".png", ".svg"}, &Exports::write_plot);
    offer("Picture", "The scene at this moment", {".png", ".svg"}, &Exports::write_picture);
    ImGui::BeginDisabled(job_.running());
    const view::Extent span = film_span();
    offer("Animation", fmt::format("From {:.1f} to {:.1f} s, as the plot shows", span.low, span.high), {".gif", ".mp4"},
          &Exports::write_video);
    if (can_record(bench_)) offer("Recording", "The whole run so far", {".wobble"}, &Exports::write_recording);
    ImGui::EndDisabled();
}

view::Figure Exports::figure() const {
    if (studies_.shown) return studies_.figure();
    view::Figure figure = plots_.figure();
    figure.title = bench_.scene().title();
    return figure;
}

view::Extent Exports::film_span() const {
    const recording::Recording* recording = bench_.recording();
    const session::Frames& frames = bench_.history().frames();
    const double first = recording ? recording->start_time() : frames.front()->time;
    const double last = recording ? recording->end_time() : frames.back()->time;
    const view::Extent window = plots_.window();
    return {std::clamp(window.low, first, last), std::clamp(window.high, first, last)};
}

void Exports::report(const Status& written, const std::string& path) {
    bench_.notify(written ? "Exported " + path : written.error().message(),
                  written ? ui::Tone::plain : ui::Tone::error);
}

void Exports::start(const std::string& path, std::function<Status(study::Progress&)> write) {
    job_.start("Exporting", [this, path, work = std::move(write)](study::Progress& progress) -> Result<Job::Finish> {
        return Job::Finish([this, path, written = work(progress)] { report(written, path); });
    });
}

void Exports::write_table(const std::string& path) {
    report(write_file(path, studies_.shown ? studies_.finding()->csv : to_csv(plots_.traces())), path);
}

void Exports::write_plot(const std::string& path) { report(paint::save_figure(figure(), path), path); }

void Exports::write_picture(const std::string& path) {
    const paint::PictureSize size{.scale = 1.5F};
    const session::Frames past = bench_.recording() ? session::Frames() : bench_.history().frames();
    const Result<std::string> bytes = to_picture(Shot(bench_).picture(*bench_.frame(), past, size), size, path);
    report(bytes ? write_file(path, *bytes) : bytes.error(), path);
}

void Exports::write_video(const std::string& path) {
    const Shot shot(bench_);
    const view::Extent span = film_span();
    if (!bench_.recording()) {
        return start(path, [=, frames = bench_.history().frames()](study::Progress& progress) {
            const auto nearest = [&](double time) {
                return session::frame_at(
                    frames, std::clamp(time + 0.5 / shot.scene.rate(), frames.front()->time, frames.back()->time));
            };
            return film(path, shot, span, nearest, progress);
        });
    }
    start(path, [=, source = bench_.recording()->path()](study::Progress& progress) -> Status {
        Result<recording::Recording> recording = recording::Recording::open(source);
        if (!recording) return recording.error();
        const auto nearest = [&](double time) -> Result<session::SharedFrame> {
            const Result<std::size_t> index = recording->index_at(time);
            return index ? recording->frame(*index) : index.error();
        };
        return film(path, shot, span, nearest, progress);
    });
}

// The history's own frames may have been thinned or dropped, so the run is made again.
void Exports::write_recording(const std::string& path) {
    const session::History& history = bench_.history();
    start(path,
          [path, scene = history.first_scene(), last = history.frames().back()->frame,
           commands = std::vector(history.commands().begin(), history.commands().end())](study::Progress& progress) {
              return recording::save_run(path, scene, commands, last, [&](double done) {
                  progress.done = done;
                  return !progress.cancelled;
              });
          });
}

}  // namespace wobble::app
