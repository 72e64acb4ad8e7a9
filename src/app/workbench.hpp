#pragma once

#include <functional>
#include <optional>

#include <wobble/session/document.hpp>
#include <wobble/session/history.hpp>
#include <wobble/ui/file_dialog.hpp>
#include <wobble/ui/notices.hpp>
#include <wobble/view/camera.hpp>
#include <wobble/view/overlays.hpp>

namespace wobble::app {

// Frames that were made earlier, to be played in place of the live run.
struct Playback {
    std::string title;
    std::int64_t count = 0;
    std::function<session::SharedFrame(std::int64_t index)> frame;  // null for one that cannot be read
};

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

    const scene::Scene& scene() const { return document_.scene(); }
    // As it was opened.
    const scene::Scene& original() const { return original_; }
    std::string title() const;
    // Changes whenever scene() does.
    std::uint64_t version() const { return (documents_ << 40) + document_.revision(); }
    session::Document& document() { return document_; }
    session::History& history() { return history_; }
    const session::History& history() const { return history_; }

    // One undo step, or part of the last one if it `continues`. False, with a notice, if it was refused.
    bool edit(const session::Commands& edits, bool continues = false);
    // An edit from a slider: a starting value restarts the run.
    void tune(const session::Commands& edits, bool continues = false);
    void undo();
    void redo();
    // Changes the run but not the scene.
    void send(const scene::Command& command);

    // The present: the live run's, or the playback's.
    const session::SharedFrame& frame() const { return playback_ ? played_ : history_.frame(); }
    // What to draw: the present, less the part of a frame that real time has not yet reached.
    const scene::Frame& shown() const { return blending_ ? blended_ : *frame(); }

    bool paused() const { return paused_; }
    void set_paused(bool paused);
    // Pauses, and goes one frame on or back.
    void step(int direction = 1);
    // To a frame's number, or in a playback to its index.
    void seek(std::int64_t frame);
    // Lets real time pass. Where the frames take too long to make, the scene slows and the window does not.
    void advance(double seconds);
    // The fraction of the wanted speed that was lately reached.
    double pace() const { return pace_; }

    // Plays these frames with the same controls, until open() is called. Nothing can be edited meanwhile.
    void show_recording(scene::Scene scene, Playback playback);
    const Playback* playback() const { return playback_ ? &*playback_ : nullptr; }
    std::int64_t playback_index() const { return played_index_; }

    // Names of bodies (a copy by its own name, "crate_3"), joints and solids, or of one material.
    const std::vector<std::string>& selection() const { return selection_; }
    void select(std::vector<std::string> names);

    void notify(std::string text, ui::Tone tone = ui::Tone::plain) { notices.add(std::move(text), tone); }
    // Calls `chosen` in a later frame, unless the user cancels.
    void choose_file(ui::FileRequest request, std::function<void(const std::string& path)> chosen);
    // False if there is none.
    bool run_file_dialog();

    // Rises whenever another scene or a recording is opened.
    int scenes_opened() const { return scenes_opened_; }

    view::Camera camera;
    view::Overlays overlays;
    ui::Notices notices;
    double speed = 1;                  // simulated seconds to a real one
    std::function<void()> on_frame;    // after each step of the live run
    std::function<void()> on_new_run;  // after open(), show_recording() and any restart

private:
    bool editable();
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
    std::uint64_t version_at_start_ = version();
    std::optional<Playback> playback_;
    session::SharedFrame played_, previous_;
    std::int64_t played_index_ = 0;
    scene::Frame blended_;
    bool blending_ = false, paused_ = false;
    double owed_ = 0;  // frames that real time is ahead of `previous_`
    double pace_ = 1;
    std::vector<std::string> selection_;
    std::optional<ui::FileDialog> file_dialog_;
    std::function<void(const std::string&)> file_chosen_;
    int scenes_opened_ = 0;
};

}  // namespace wobble::app
