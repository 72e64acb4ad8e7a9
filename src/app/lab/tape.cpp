#include <wobble/app/lab/tape.hpp>

#include <algorithm>
#include <set>

#include <fmt/chrono.h>

#include <wobble/recording/resimulate.hpp>

namespace wobble::app {
namespace {

std::string new_path(const std::string& folder, const scene::Scene& scene) {
    const std::string name = scene.file.empty() ? "scene" : stem_of(scene.file);
    const std::string stem = fmt::format("{}/{}-{:%Y%m%d-%H%M%S}", folder, name, fmt::localtime(std::time(nullptr)));
    std::string path = stem + ".wobble";
    for (int n = 2; file_exists(path); ++n) path = fmt::format("{}-{}.wobble", stem, n);
    return path;
}

// Saving it must ask for a name, and never replace the recording.
scene::Scene detached(scene::Scene scene) {
    scene.file = stem_of(scene.file) + ".toml";
    scene.bundled = true;
    return scene;
}

// What ends the drag and the key presses that these commands leave going.
std::vector<scene::Command> letting_go(std::span<const scene::TimedCommand> commands, const scene::Frame& frame) {
    std::set<std::string> down;
    for (const scene::TimedCommand& timed : commands) {
        const auto* key = std::get_if<scene::Key>(&timed.command);
        if (key && key->down) down.insert(key->key);
        if (key && !key->down) down.erase(key->key);
    }
    std::vector<scene::Command> result;
    for (const std::string& key : down) result.emplace_back(scene::Key{key, false});
    if (frame.hand.point != physics::PointId::none) result.emplace_back(scene::Release{});
    return result;
}

}  // namespace

void Tape::record() {
    if (playing_)
        return bench_.notify("This is a recording already. Play on from it to make another.", ui::Tone::warning);
    const std::string folder = user_folder(UserFolder::data) + "/recordings";
    path_ = new_path(folder, bench_.scene());
    const Status made = make_folders(folder);
    Result<recording::Recorder> recorder =
        made ? recording::Recorder::create(path_, bench_.history().first_scene()) : made.error();
    if (!recorder) return bench_.notify(recorder.error().message(), ui::Tone::error);

    recorder_ = std::move(*recorder);
    saved_.clear();
    commands_.clear();
    first_frame_ = bench_.frame()->frame;
    last_frame_ = -1;
    // A frame is stored as its step left it, so one that a command has touched since is left out.
    const auto commands = bench_.history().commands();
    if (!std::ranges::binary_search(commands, first_frame_, {}, &scene::TimedCommand::frame)) on_frame();
}

void Tape::stop() {
    if (!recorder_) return;
    const Status finished = recorder_->finish();
    recorder_.reset();
    saved_ = path_;
    if (finished) return bench_.notify("Recorded to " + path_);
    bench_.notify(finished.error().message() + "; what was recorded until then is kept", ui::Tone::error);
}

void Tape::on_frame() {
    if (!recorder_) return;
    if (bench_.frame()->frame <= last_frame_) {
        const auto commands = bench_.history().commands();
        const auto end = std::ranges::lower_bound(commands, last_frame_, {}, &scene::TimedCommand::frame);
        // Watching the past again changes nothing, but a recording cannot hold two futures.
        if (!std::ranges::equal(std::span(commands.begin(), end), commands_)) stop();
    } else if (!write_present()) {
        stop();
    }
}

Status Tape::write_present() {
    const scene::Frame& frame = *bench_.frame();
    for (const scene::TimedCommand& command : bench_.history().commands().subspan(commands_.size())) {
        if (command.frame >= frame.frame) break;
        if (Status written = recorder_->write(command); !written) return written;
        commands_.push_back(command);
    }
    last_frame_ = frame.frame;
    return recorder_->write(frame);
}

void Tape::on_new_run() {
    stop();
    if (!bench_.playback()) playing_.reset();
}

void Tape::open(const std::string& path) {
    stop();
    Result<recording::Recording> opened = recording::Recording::open(path);
    if (!opened) return bench_.notify(opened.error().message(), ui::Tone::error);
    const auto recording = std::make_shared<recording::Recording>(std::move(*opened));
    if (const auto first = recording->frame(0); !first) return bench_.notify(first.error().message(), ui::Tone::error);
    if (!recording->warning().empty()) bench_.notify(recording->warning(), ui::Tone::warning);
    playing_ = recording;
    saved_.clear();
    bench_.show_recording(
        detached(recording->scene()),
        {stem_of(recording->path()), static_cast<std::int64_t>(recording->size()), [recording](std::int64_t index) {
             const Result<session::SharedFrame> frame = recording->frame(static_cast<std::size_t>(index));
             return frame ? *frame : nullptr;
         }});
}

Job::Work Tape::play_on() const {
    // The other thread reads only the recording's scene and commands, which never change.
    return [&bench = bench_, recording = playing_,
            target = bench_.frame()](study::Progress& progress) -> Result<Job::Finish> {
        const auto history = std::make_shared<session::History>(session::Session(detached(recording->scene())));
        std::span<const scene::TimedCommand> pending = recording->commands();
        for (std::int64_t frame = 0; frame < target->frame; ++frame) {
            if (progress.cancelled) return study::cancellation();
            progress.done = static_cast<double>(frame) / static_cast<double>(target->frame);
            for (; !pending.empty() && pending.front().frame <= frame; pending = pending.subspan(1))
                static_cast<void>(history->apply(pending.front().command));
            if (Status stepped = history->step(); !stepped) return stepped.error();
        }
        std::vector<scene::Command> commands = recording::corrections(*history->frame(), *target);
        const std::string warning = commands.empty() ? "" : correction_warning(*recording);
        for (scene::Command& command : letting_go(history->commands(), *target)) commands.push_back(std::move(command));
        for (const scene::Command& command : commands)
            if (Status applied = history->apply(command); !applied) return applied.error();

        return Job::Finish([&bench, history, warning] {
            scene::Scene scene = history->session().scene();
            bench.open(std::move(scene), std::move(*history));
            if (!warning.empty()) bench.notify(warning, ui::Tone::warning);
        });
    };
}

}  // namespace wobble::app
