#pragma once

#include <wobble/recording/playback.hpp>
#include <wobble/session/live_run.hpp>
#include <wobble/session/player.hpp>
#include <wobble/view/overlays.hpp>
#include <wobble/widgets/file_dialog.hpp>
#include <wobble/widgets/notices.hpp>
#include <wobble/workspace/selection.hpp>

namespace wobble::workspace {

// What the sandbox and the lab under it both work on. Its own job is only to say which timeline is on show: the live
// run, or a recording, while which the live run waits.
class Workspace {
public:
    explicit Workspace(const scene::Scene& scene);
    Workspace(const Workspace&) = delete;

    // `history` is a run of the scene to go on from.
    void open(const scene::Scene& scene, std::unique_ptr<session::History> history = {});
    void watch(recording::Playback playback);
    void stop_watching();
    // Null while the live run is on show.
    const recording::Recording* recording() const { return playback_ ? &playback_->recording() : nullptr; }
    // False, with a notice, while a recording is.
    bool editable();

    // Of what is on show.
    session::Timeline& timeline() const { return player.timeline(); }
    const scene::Scene& scene() const { return timeline().scene(); }
    const scene::SharedFrame& frame() const { return timeline().present(); }
    const std::vector<std::string>& selected() const { return selection.in(timeline()); }
    std::string title() const;
    std::string own_title() const;  // the live run's

    // The first rises with each open(), and the second also when a recording comes or goes.
    int scenes_opened() const { return scenes_opened_; }
    int showings() const { return showings_; }

    session::LiveRun live;
    session::Player player{live};
    Selection selection;
    view::Camera camera;
    view::Overlays overlays;
    widgets::Notices notices;
    widgets::FileChooser file_chooser;
    std::function<void()> on_new_run = [] {};  // after each showing and each restart

private:
    void show(bool paused);
    void start_player(bool paused);

    std::optional<recording::Playback> playback_;
    int scenes_opened_ = 0, showings_ = 0;
};

}  // namespace wobble::workspace
