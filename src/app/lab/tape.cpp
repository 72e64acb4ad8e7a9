#include <wobble/app/lab/tape.hpp>

#include <algorithm>

#include <fmt/chrono.h>

#include <wobble/base/text.hpp>

namespace wobble::app {
namespace {

std::string new_path(const std::string& folder, const scene::Scene& scene) {
    const std::string name = scene.file.empty() ? "scene" : stem_of(scene.file);
    const std::string stem = fmt::format("{}/{}-{:%Y%m%d-%H%M%S}", folder, name, local_time(std::time(nullptr)));
    std::string path = stem + ".wobble";
    for (int n = 2; file_exists(path); ++n) path = fmt::format("{}-{}.wobble", stem, n);
    return path;
}

}  // namespace

Status can_record(const Workbench& bench) {
    if (bench.playback()) return Error{"This is a recording already. Play on from it to make another."};
    if (!bench.history().whole()) return Error{"This run has had too many changes to record. Restart it first."};
    return {};
}

void Tape::record() {
    if (const Status can = can_record(bench_); !can) return bench_.notify(can.error().cause, ui::Tone::warning);
    const std::string folder = user_folder(UserFolder::data) + "/recordings";
    path_ = new_path(folder, bench_.scene());
    const Status made = make_folders(folder);
    Result<recording::Recorder> recorder =
        made ? recording::Recorder::create(path_, bench_.history().first_scene()) : made.error();
    if (!recorder) return bench_.notify(recorder.error().message(), ui::Tone::error);

    recorder_ = std::move(*recorder);
    saved_.clear();
    last_frame_ = 0;
    first_frame_ = bench_.frame()->frame;
    // A frame is stored as its step left it, so one that a command has touched since is left out.
    const auto commands = bench_.history().commands();
    const bool touched = std::ranges::binary_search(commands, first_frame_, {}, &scene::TimedCommand::frame);
    if (!write_commands(first_frame_) || (!touched && !write_present())) stop();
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
    // Watching the past again changes nothing, but a recording cannot hold two futures.
    const bool is_past = bench_.frame()->frame <= last_frame_;
    if (is_past ? bench_.history().rewrites() != rewrites_ : !write_present()) stop();
}

Status Tape::write_commands(std::int64_t until) {
    const auto commands = bench_.history().commands();
    const auto first_of = [&](std::int64_t frame) {
        return std::ranges::lower_bound(commands, frame, {}, &scene::TimedCommand::frame);
    };
    for (const scene::TimedCommand& command : std::span(first_of(last_frame_), first_of(until)))
        if (Status written = recorder_->write(command); !written) return written;
    last_frame_ = until;
    rewrites_ = bench_.history().rewrites();
    return {};
}

Status Tape::write_present() {
    const scene::Frame& frame = *bench_.frame();
    if (Status written = write_commands(frame.frame); !written) return written;
    return recorder_->write(frame);
}

}  // namespace wobble::app
