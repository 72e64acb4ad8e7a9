#include <wobble/session/live_run.hpp>

#include <algorithm>

namespace wobble::session {
namespace {

constexpr double slow_step_ms = 8;
constexpr int slow_steps_to_hand_over = 2;  // one alone may have been the system's doing

bool changes_start(const scene::Commands& changes) {
    return std::ranges::any_of(changes, [](const scene::Command& command) {
        const scene::Change& change = *std::get<scene::SharedChange>(command);
        const auto* edit = std::get_if<scene::Edit>(&change.edit);
        return edit != nullptr &&
               change_of(*change.scene.find(change.what.item), edit->key).how == scene::ItemChange::reshaped;
    });
}

std::unique_ptr<History> run_of(const scene::Scene& scene) {
    return std::make_unique<History>(Session(scene, on_all_cores()));
}

}  // namespace

LiveRun::LiveRun(const scene::Scene& scene) : document_(scene), history_(run_of(scene)) {}

void LiveRun::open(const scene::Scene& scene, std::unique_ptr<History> history) {
    history_ = history ? std::move(history) : run_of(scene);
    document_ = Document(scene);
    waiting_.clear();
    edited_in_run_ = false;
}

void LiveRun::reload(const scene::Scene& scene) {
    const std::optional<scene::Edits> edits = edits_between(document_.scene(), scene);
    const Result<scene::Commands> changes = edits ? document_.edit(*edits) : Error{};
    const bool goes_on = changes && !changes_start(*changes);
    // The run's log counts places in the order that the items have had so far, which the file need not keep.
    document_ = Document(goes_on ? scene.in_order_of(document_.scene()) : scene);
    edited_in_run_ = true;
    goes_on ? send(*changes) : restart();
}

void LiveRun::restart() {
    // A slider that is dragged restarts over and over, and those brief runs are not worth comparing with.
    constexpr double shortest_ghost = 0.25;  // s
    const std::unique_ptr<History> old = std::exchange(history_, run_of(document_.scene()));
    history_->ghost = std::move(old->ghost);
    if (std::exchange(edited_in_run_, false) && !history_->ghost.pinned && old->frames().end_time() >= shortest_ghost)
        history_->ghost.frames = old->frames();
    document_.forget_cuts();
    waiting_.clear();
    on_restart();
}

Status LiveRun::edit(const scene::Edits& edits, bool continues, const Cuts& cuts) {
    const scene::Commands changes = TRY(document_.edit(edits, continues, cuts));
    send(cuts, changes);
    return {};
}

Status LiveRun::tune(const scene::Edits& edits, bool continues) {
    const scene::Commands changes = TRY(document_.edit(edits, continues));
    edited_in_run_ = edited_in_run_ || !changes.empty();
    changes_start(changes) ? restart() : send({}, changes);
    return {};
}

Status LiveRun::undo() {
    const auto [changes, cuts] = document_.undo();
    send({}, changes);
    if (cuts.empty()) return {};
    finish_step();
    return history_->uncut(cuts);
}

void LiveRun::redo() {
    const auto [changes, cuts] = document_.redo();
    send(cuts, changes);
}

void LiveRun::send(const Cuts& cuts, const scene::Commands& changes) {
    scene::Commands commands;
    for (const physics::JointId joint : cuts) commands.emplace_back(scene::Cut{joint});
    commands.insert(commands.end(), changes.begin(), changes.end());
    send(commands);
    for (const scene::Command& change : changes)
        if (const scene::Edit* edit = renaming_in(change)) on_rename(*edit);
}

void LiveRun::send(const scene::Commands& commands) {
    edited_in_run_ = edited_in_run_ || std::ranges::any_of(commands, scene::edit_in);
    if (history_->stepping())
        waiting_.insert(waiting_.end(), commands.begin(), commands.end());
    else if (const Status applied = history_->apply(commands); !applied)
        on_failure(applied.error());
}

std::optional<double> LiveRun::next_edit_time() const {
    if (!history_->rewound()) return std::nullopt;
    const std::span<const scene::TimedCommand> log = commands();
    const auto later = std::ranges::upper_bound(log, present()->frame, {}, &scene::TimedCommand::frame);
    const auto edit = std::ranges::find_if(later, log.end(), scene::edit_in, &scene::TimedCommand::command);
    return edit != log.end() ? std::optional(static_cast<double>(edit->frame) / scene().rate()) : std::nullopt;
}

Timeline::Step LiveRun::step(Clock::time_point deadline) {
    if (at_end()) return Step::ended;
    if (slow_steps_ == slow_steps_to_hand_over) history_->begin_step();
    if (!history_->wait_for_step(deadline)) return Step::under_way;
    return complete_step() ? Step::done : Step::ended;
}

void LiveRun::finish_step() {
    if (history_->stepping()) complete_step();
}

bool LiveRun::complete_step() {
    const Status stepped = history_->step();
    if (stepped) {
        const physics::StepReport& report = history_->session().world().report();
        const bool slow = report.plan_ms + report.detect_ms + report.solve_ms + report.finish_ms > slow_step_ms;
        slow_steps_ = slow ? std::min(slow_steps_ + 1, slow_steps_to_hand_over) : 0;
    }
    stepped ? on_step() : on_failure(stepped.error());
    send(std::exchange(waiting_, {}));
    return static_cast<bool>(stepped);
}

void LiveRun::seek(double time) {
    finish_step();
    history_->seek(time);
}

}  // namespace wobble::session
