#include <wobble/session/live_run.hpp>

#include <algorithm>

namespace wobble::session {
namespace {

constexpr double slow_step_ms = 8;
constexpr int slow_steps_to_hand_over = 2;  // one alone may have been the system's doing

bool changes_start(const scene::Commands& changes) {
    return std::ranges::any_of(changes, [](const scene::Command& command) {
        const scene::Change& change = *change_in(command);
        const auto* edit = std::get_if<scene::Edit>(&change.edit);
        return edit != nullptr &&
               change_of(*change.scene.find(change.what.item), edit->key).how == scene::ItemChange::reshaped;
    });
}

}  // namespace

LiveRun::LiveRun(const scene::Scene& scene) : document_(scene), history_(Session(scene, on_all_cores())) {}

void LiveRun::open(const scene::Scene& scene) { open(scene, History(Session(scene, on_all_cores()))); }

void LiveRun::open(const scene::Scene& scene, History history) {
    history_ = std::move(history);
    document_ = Document(scene);
    waiting_.clear();
    edited_in_run_ = false;
}

void LiveRun::reload(const scene::Scene& scene) {
    const std::optional<scene::Edits> edits = edits_between(document_.scene(), scene);
    const Result<scene::Commands> changes = edits ? document_.edit(*edits) : Error{};
    document_ = Document(scene);
    edited_in_run_ = true;
    changes && !changes_start(*changes) ? send(*changes) : restart();
}

void LiveRun::restart() {
    history_.restart(Session(document_.scene(), on_all_cores()), std::exchange(edited_in_run_, false));
    document_.forget_cuts();
    waiting_.clear();
    on_restart();
}

Status LiveRun::edit(const scene::Edits& edits, bool continues, const Cuts& cuts) {
    const Result<scene::Commands> changes = document_.edit(edits, continues, cuts);
    if (!changes) return changes.error();
    send(cuts, *changes);
    return {};
}

Status LiveRun::tune(const scene::Edits& edits, bool continues) {
    const Result<scene::Commands> changes = document_.edit(edits, continues);
    if (!changes) return changes.error();
    edited_in_run_ = edited_in_run_ || !changes->empty();
    changes_start(*changes) ? restart() : send(*changes);
    return {};
}

Status LiveRun::undo() {
    const auto [changes, cuts] = document_.undo();
    send(changes);
    if (cuts.empty()) return {};
    finish_step();
    return history_.uncut(cuts);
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
}

void LiveRun::send(const scene::Commands& commands) {
    edited_in_run_ = edited_in_run_ || std::ranges::any_of(commands, scene::change_in);
    if (history_.stepping())
        waiting_.insert(waiting_.end(), commands.begin(), commands.end());
    else if (const Status applied = history_.apply_all(commands); !applied)
        on_failure(applied.error());
}

std::optional<double> LiveRun::next_edit_time() const {
    if (!history_.rewound()) return std::nullopt;
    const std::span<const scene::TimedCommand> log = commands();
    const auto later = std::ranges::upper_bound(log, present()->frame, {}, &scene::TimedCommand::frame);
    const auto edit = std::ranges::find_if(later, log.end(), scene::change_in, &scene::TimedCommand::command);
    return edit != log.end() ? std::optional(static_cast<double>(edit->frame) / scene().rate()) : std::nullopt;
}

Timeline::Step LiveRun::step(Clock::time_point deadline) {
    if (slow_steps_ == slow_steps_to_hand_over) history_.begin_step();
    if (!history_.wait_for_step(deadline)) return Step::under_way;
    return complete_step() ? Step::done : Step::ended;
}

void LiveRun::finish_step() {
    if (history_.stepping()) complete_step();
}

bool LiveRun::complete_step() {
    const Status stepped = history_.step();
    if (stepped) {
        const physics::StepReport& report = history_.session().world().report();
        const bool slow = report.plan_ms + report.detect_ms + report.solve_ms + report.finish_ms > slow_step_ms;
        slow_steps_ = slow ? std::min(slow_steps_ + 1, slow_steps_to_hand_over) : 0;
    }
    stepped ? on_step() : on_failure(stepped.error());
    send(std::exchange(waiting_, {}));
    return static_cast<bool>(stepped);
}

void LiveRun::seek(double time) {
    finish_step();
    history_.seek(time);
}

}  // namespace wobble::session
