#include <wobble/lab/run_recorder.hpp>

#include <fmt/chrono.h>

#include <wobble/base/text.hpp>
#include <wobble/platform/system.hpp>

namespace wobble::lab {
namespace {

std::string new_path(const std::string& folder, const scene::Scene& scene) {
    const std::string name = scene.file.empty() ? "scene" : stem_of(scene.file);
    const std::string stem = fmt::format("{}/{}-{:%Y%m%d-%H%M%S}", folder, name, local_time(std::time(nullptr)));
    std::string path = stem + ".wobble";
    for (int n = 2; file_exists(path); ++n) path = fmt::format("{}-{}.wobble", stem, n);
    return path;
}

}  // namespace

Status can_record(const workspace::Workspace& workspace) {
    if (workspace.recording()) return Error{"This is a recording already. Play on from it to make another."};
    if (!workspace.live.history().whole())
        return Error{"This run has had too many changes to record. Restart it first."};
    return {};
}

void RunRecorder::record() {
    if (const Status can = can_record(workspace_); !can)
        return workspace_.notices.add(can.error().cause, widgets::Tone::warning);
    const std::string folder = user_folder(UserFolder::data) + "/recordings";
    path_ = new_path(folder, workspace_.scene());
    const Status made = make_folders(folder);
    Result<std::unique_ptr<recording::Recorder>> recorder =
        made ? recording::Recorder::create(path_, workspace_.live.history().first_scene()) : made.error();
    if (!recorder) return workspace_.notices.add(recorder.error().message(), widgets::Tone::error);

    recorder_ = std::move(*recorder);
    saved_.clear();
    start_time_ = workspace_.frame()->time;
    last_frame_ = workspace_.frame()->frame;
    rewrites_ = workspace_.live.rewrites();
    // A frame is stored as its step left it, so one that a command has touched since is left out.
    if (between(workspace_.live.commands(), last_frame_, last_frame_ + 1).empty() && !write_present()) stop();
}

void RunRecorder::stop() {
    if (!recorder_) return;
    const Status finished = recorder_->finish();
    recorder_.reset();
    saved_ = path_;
    if (finished) return workspace_.notices.add("Recorded to " + (in_browser ? file_name_of(path_) : path_));
    workspace_.notices.add(finished.error().message() + "; what was recorded until then is kept", widgets::Tone::error);
}

void RunRecorder::on_frame() {
    if (!recorder_) return;
    // Watching the past again changes nothing, but a recording cannot hold two futures.
    const bool is_past = workspace_.frame()->frame <= last_frame_;
    if (is_past ? workspace_.live.history().rewrites() != rewrites_ : !write_present()) stop();
}

Status RunRecorder::write_present() {
    last_frame_ = workspace_.frame()->frame;
    rewrites_ = workspace_.live.rewrites();
    return recorder_->write(*workspace_.frame(), workspace_.live.commands());
}

}  // namespace wobble::lab
