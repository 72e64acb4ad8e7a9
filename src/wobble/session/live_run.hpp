#pragma once

#include <functional>

#include <wobble/session/document.hpp>
#include <wobble/session/history.hpp>

namespace wobble::session {

// A document and its run, kept in step: every edit goes to the one, and its Change to the other.
class LiveRun final : public Timeline {
public:
    explicit LiveRun(const scene::Scene& scene);

    // Another scene, with no undo: either with no past, or going on from a run of it.
    void open(const scene::Scene& scene, std::unique_ptr<History> history = {});
    // The same scene as saved again elsewhere. If only constants differ, the motion goes on.
    void reload(const scene::Scene& scene);
    // The run so far becomes the ghost if the scene has been edited since it began.
    void restart();

    // As Document::edit().
    Status edit(const scene::Edits& edits, bool continues = false, const Cuts& cuts = {});
    // An edit from a slider: a starting value restarts the run.
    Status tune(const scene::Edits& edits, bool continues = false);
    // Undoing a cut takes the run back to the moment before it.
    Status undo();
    void redo();
    // Changes the run but not the scene.
    void send(const scene::Commands& commands);

    Document& document() { return document_; }
    const Document& document() const { return document_; }
    History& history() { return *history_; }
    const History& history() const { return *history_; }
    // After a rewind, when the run will next repeat an edit. Until then scene() is ahead of the present.
    std::optional<double> next_edit_time() const;

    const Frames& frames() const override { return history_->frames(); }
    const scene::SharedFrame& present() const override { return history_->frame(); }
    const scene::Scene& scene() const override { return document_.scene(); }
    const scene::Scene& original() const override { return document_.original(); }
    std::span<const scene::TimedCommand> commands() const override { return history_->commands(); }
    std::uint64_t rewrites() const override { return history_->rewrites(); }
    // Once steps are slow they are made in the background, and commands that come meanwhile wait for them.
    Step step(Clock::time_point deadline) override;
    void finish_step() override;
    bool at_end() const override { return !history_->stepping() && present()->labels->ending.has_value(); }
    void start_over() override { restart(); }
    void seek(double time) override;

    std::function<void()> on_step = [] {};     // with the new frame as the present, before any command touches it
    std::function<void()> on_restart = [] {};  // but not after open()
    std::function<void(const scene::Edit&)> on_rename = [](const scene::Edit&) {};
    std::function<void(const Error&)> on_failure = [](const Error&) {};  // of a step or a command

private:
    void send(const Cuts& cuts, const scene::Commands& changes);
    bool complete_step();

    Document document_;
    std::unique_ptr<History> history_;
    scene::Commands waiting_;  // for the step under way
    bool edited_in_run_ = false;
    int slow_steps_ = 0;  // in a row
};

}  // namespace wobble::session
