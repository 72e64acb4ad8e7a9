#include <wobble/workspace/workspace.hpp>

namespace wobble::workspace {
namespace {

constexpr const char* only_a_recording = "This is a recording. To change it, play on from one of its frames.";

}  // namespace

Workspace::Workspace(const scene::Scene& scene) : live(scene), overlays(view::overlays_of(scene)) {
    live.on_restart = [this] { start_player(player.paused()); };
    live.on_failure = [this](const Error& error) { notices.add(error.cause, widgets::Tone::error); };
}

void Workspace::open(const scene::Scene& scene, std::unique_ptr<session::History> history) {
    live.open(scene, std::move(history));
    ++scenes_opened_;
    playback_.reset();
    show(false);
}

void Workspace::watch(recording::Playback playback) {
    live.finish_step();
    playback_ = std::move(playback);
    show(false);
}

void Workspace::stop_watching() {
    playback_.reset();
    show(true);
}

void Workspace::show(bool paused) {
    selection.set({});
    notices.withdraw(only_a_recording);
    ++showings_;
    start_player(paused);
    overlays = view::overlays_of(scene());
}

void Workspace::start_player(bool paused) {
    const double speed = player.speed;
    player = playback_ ? session::Player(*playback_, paused) : session::Player(live, paused);
    player.speed = speed;
    on_new_run();
}

bool Workspace::editable() {
    if (playback_) notices.add(only_a_recording, widgets::Tone::warning);
    return !playback_;
}

std::string Workspace::title() const { return playback_ ? stem_of(recording()->path()) : own_title(); }

std::string Workspace::own_title() const {
    const std::string title = live.scene().title();
    return title.empty() ? "New scene" : title;
}

}  // namespace wobble::workspace
