#pragma once

#include <functional>
#include <optional>

#include <wobble/app/playback.hpp>
#include <wobble/session/document.hpp>
#include <wobble/session/history.hpp>
#include <wobble/ui/file_dialog.hpp>
#include <wobble/ui/notices.hpp>
#include <wobble/view/camera.hpp>
#include <wobble/view/overlays.hpp>

namespace wobble::app {

// The scene that is open in the sandbox, and the run of it that is on show.
class Workbench {
public:
    explicit Workbench(scene::Scene scene);

    // Another scene, with no undo and no past. `history` is a run of it to go on from.
    void open(scene::Scene scene, std::optional<session::History> history = {});
    // The same scene as saved again elsewhere. If only constants differ, the motion goes on.
    void reload(scene::Scene scene);
    // The run so far becomes the ghost if the scene has been edited since it began.
    void restart();

    // The scene on show, and as it was opened. During a playback these are the recording's.
    const scene::Scene& scene() const { return playback_ ? playback_->scene() : document_.scene(); }
    const scene::Scene& original() const { return playback_ ? recording()->scene() : original_; }
    std::string title() const;
    // Changes whenever scene() does.
    std::uint64_t version() const;

    // The user's own scene and its live run, which wait while a recording is on show.
    session::Document& document() { return document_; }
    std::string own_title() const;
    session::History& history() { return history_; }
    const session::History& history() const { return history_; }

    // False, with a notice, during a playback.
    bool editable();
    // One undo step, or part of the last one if it `continues`. False, with a notice, if it was refused.
    bool edit(const session::Commands& edits, bool continues = false);
    // An edit from a slider: a starting value restarts the run.
    void tune(const session::Commands& edits, bool continues = false);
    // Undoing a Cut takes the run back to the moment before it.
    void undo();
    void redo();
    // Changes the run but not the scene.
    void send(const scene::Command& command);

    // The present: the live run's, or the playback's.
    const session::SharedFrame& frame() const { return playback_ ? playback_->frame() : history_.frame(); }
    // What to draw: the present, less the part of a frame that real time has not yet reached.
    const scene::Frame& shown() const { return blending_ ? blended_ : *frame(); }

    bool paused() const { return paused_; }
    void set_paused(bool paused);
    // Pauses, and goes one frame on or back.
    void step(int direction = 1);
    // To a frame's number, or in a playback to its index.
    void seek(std::int64_t frame);
    // After a rewind, when the run will next repeat an edit. Until then scene() is ahead of what is on show.
    std::optional<double> next_edit_time() const;
    // Lets real time pass. Where the frames take too long to make, the scene slows and the window does not: each step
    // is then made on another thread, and commands that come meanwhile reach the run when it is done.
    void advance(double seconds);
    // Waits for such a step, after which frame() shows each command at once.
    void finish_step();
    // The fraction of the wanted speed that was lately reached.
    double pace() const { return pace_; }

    // Plays it with the same controls, until stop_watching() or open().
    void watch(Playback playback);
    void stop_watching();
    // Both are null while the live run is on show.
    const Playback* playback() const { return playback_ ? &*playback_ : nullptr; }
    recording::Recording* recording() const { return playback_ ? playback_->recording().get() : nullptr; }

    // Names of bodies (a copy by its own name, "crate_3"), joints and solids, or of one material.
    const std::vector<std::string>& selection() const { return selection_; }
    void select(std::vector<std::string> names);

    void notify(std::string text, ui::Tone tone = ui::Tone::plain) { notices.add(std::move(text), tone); }
    // Calls `chosen` in a later frame, unless the user cancels.
    void choose_file(ui::FileRequest request, std::function<void(const std::string& path)> chosen);
    // False if there is none.
    bool run_file_dialog();

    // The first rises with each open(), and the second also when a playback begins or ends.
    int scenes_opened() const { return scenes_opened_; }
    int showings() const { return showings_; }

    view::Camera camera;
    view::Overlays overlays;
    ui::Notices notices;
    double speed = 1;                  // simulated seconds to a real one
    std::function<void()> on_frame;    // after each step of the live run
    std::function<void()> on_new_run;  // after each showing and each restart

private:
    void show(std::optional<Playback> playback, bool paused);
    void note_as_original(const session::Commands& edits);
    void apply(const session::Commands& commands);
    void replace_document(scene::Scene scene);
    void begin_run(bool keep_as_ghost);
    void reset_clock();
    bool step_once();
    void report_warnings();

    scene::Scene original_;
    session::Document document_;
    std::uint64_t documents_ = 1;
    session::History history_;
    session::Commands waiting_;  // for the step under way
    bool edited_in_run_ = false;
    std::optional<Playback> playback_;
    session::SharedFrame previous_;
    scene::Frame blended_;
    bool blending_ = false, paused_ = false;
    double owed_ = 0;  // frames that real time is ahead of `previous_`
    double pace_ = 1;
    int slow_steps_ = 0;  // in a row
    std::vector<std::string> selection_;
    std::optional<ui::FileDialog> file_dialog_;
    std::function<void(const std::string&)> file_chosen_;
    int scenes_opened_ = 0, showings_ = 0;
};

}  // namespace wobble::app
