#include <wobble/session/history.hpp>

#include <set>

namespace wobble::session {
namespace {

// How the cap is shared out, in hundredths. The ghost takes as much as the frames.
constexpr std::size_t frames_share = 35, snapshots_share = 20, log_share = 10;

bool is_edit(const scene::Command& command) { return edit_in(command) != nullptr; }

// Whether it ends something that the user was holding.
bool lets_go(const scene::Command& command) {
    const auto* key = std::get_if<scene::Press>(&command);
    return key != nullptr ? !key->down : std::holds_alternative<scene::Release>(command);
}

}  // namespace

History::History(Session session, std::size_t cap)
    : cap_(cap),
      session_(std::move(session)),
      first_scene_(session_.scene()),
      present_(look(false)),
      frames_(share(frames_share)),
      snapshot_spacing_(std::max<std::int64_t>(1, frames_in(0.5, first_scene_.rate()))) {
    keep();
}

// Stores the present, which a step has just made.
void History::keep() {
    scene::SharedFrame plain = present_;
    if (present_->details) {
        auto copy = std::make_shared<scene::Frame>(*present_);
        copy->details.reset();
        plain = std::move(copy);
    }
    frames_.add(std::move(plain));
    if (log_.bytes() > share(log_share)) shorten_log();
    // A log that is still too long has only commands since the last snapshot, and a new one lets those go next.
    if (session_.frame_number() % snapshot_spacing_ == 0 || log_.bytes() > share(log_share)) take_snapshot();
}

void History::shorten_log() {
    log_.forget_before(snapshots_.front().frame());
    while (log_.bytes() > share(log_share) * 3 / 4 && snapshots_.size() > 1) {
        snapshots_.pop_front();
        log_.forget_before(snapshots_.front().frame());
    }
    frames_.cut_before(snapshots_.front().frame());
}

void History::take_snapshot() {
    snapshots_.push_back({session_, session_.world().bytes()});
    while (snapshots_.size() > 1 && snapshots_[1].frame() <= frames_.list().front()->frame) snapshots_.pop_front();
    while (snapshot_bytes() > share(snapshots_share) && snapshots_.size() > 2) {
        snapshot_spacing_ *= 2;
        const auto off_spacing = [&](const Snapshot& each) { return each.frame() % snapshot_spacing_ != 0; };
        snapshots_.erase(std::remove_if(snapshots_.begin() + 1, snapshots_.end() - 1, off_spacing),
                         snapshots_.end() - 1);
    }
}

std::size_t History::snapshot_bytes() const {
    std::size_t bytes = 0;
    for (const Snapshot& snapshot : snapshots_) bytes += snapshot.bytes;
    return bytes;
}

// Applies the logged commands of the session's frame, and says whether there were any.
bool History::repeat_commands() {
    const std::span<const scene::TimedCommand> due = log_.due(session_.frame_number());
    session_.repeat(due);
    return !due.empty();
}

// Brings the session to a frame from the snapshot before it, or from where it is if that is nearer and `trusted`.
Task<> History::resimulate(std::int64_t frame, bool trusted) {
    const Snapshot& snapshot = std::ranges::upper_bound(snapshots_, frame, {}, &Snapshot::frame)[-1];
    trusted = trusted && session_.world().report().not_finite == physics::BodyId::none;
    if (!trusted || session_.frame_number() > frame || session_.frame_number() < snapshot.frame()) {
        session_ = snapshot.session;
        log_.go_to(snapshot.frame());
        repeat_commands();
    }
    while (session_.frame_number() < frame && session_.step()) {
        repeat_commands();
        co_await checkpoint;
    }
    session_.take_warnings();
    co_return {};
}

// The slow part of a step. It changes only the session and the log's mark, so it can run on another thread.
Task<Result<scene::SharedFrame>> History::simulate(std::int64_t from, bool catching_up, bool with_details) {
    if (catching_up) co_await resimulate(from);
    if (Status made = session_.step(); !made) co_return made.error();
    co_return look(with_details);
}

void History::abandon_step() {
    if (!stepping()) return;
    stepping_.cancel();
    stepped_.reset();
    behind_ = true;
}

Session& History::session() {
    abandon_step();
    if (std::exchange(behind_, false)) {
        resimulate(present_->frame).finish();
        present_ = look(details_);
    }
    return session_;
}

void History::forget_future_frames(bool as_ghost) {
    const std::int64_t now = session_.frame_number();
    if (now >= newest()) return;
    if (as_ghost && !ghost.pinned) ghost.frames = frames_;
    frames_.cut_after(now);
    while (snapshots_.back().frame() > now) snapshots_.pop_back();
    ++rewrites_;
}

Status History::give(std::span<const scene::Command> commands) {
    present_ = nullptr;
    if (commands.empty()) return {};
    forget_future_frames(true);
    log_.add(session_.frame_number(), commands);
    return session_.apply(commands);
}

// Takes the later edits, or else all the other later commands, out of the log, and gives now those that must not
// be lost.
void History::clear_later(bool edits) {
    scene::Commands taken = log_.take_later([&](const scene::Command& each) { return is_edit(each) == edits; });
    if (!taken.empty()) forget_future_frames(true);
    std::erase_if(taken, [](const scene::Command& each) { return !is_edit(each) && !lets_go(each); });
    static_cast<void>(give(taken));
}

Status History::apply(std::span<const scene::Command> commands) {
    if (commands.empty()) return {};
    session();
    if (!std::ranges::all_of(commands, is_edit)) clear_later(false);
    if (std::ranges::any_of(commands, is_edit)) clear_later(true);
    return give(commands);
}

Status History::uncut(std::span<const physics::JointId> joints) {
    const auto cuts_one = [ids = std::set(joints.begin(), joints.end())](const scene::Command& command) {
        const auto* cut = std::get_if<scene::Cut>(&command);
        return cut != nullptr && ids.contains(cut->joint);
    };
    const auto first = std::ranges::find_if(commands(), cuts_one, &scene::TimedCommand::command);
    if (first == commands().end() && whole()) return {};
    if (first == commands().end() || first->frame < frames().list().front()->frame)
        return Error{"That cut is too long ago to take back. Restarting mends it."};

    const std::int64_t then = std::min(first->frame, frame()->frame);
    abandon_step();
    log_.go_to(then);
    log_.take_later(cuts_one);
    resimulate(then, false).finish();
    behind_ = false;
    forget_future_frames(false);
    clear_later(false);
    clear_later(true);
    return {};
}

void History::begin_step() {
    if (!stepping()) stepping_.start(simulate(frame()->frame, std::exchange(behind_, false), details_));
}

bool History::wait_for_step(Clock::time_point deadline) {
    if (stepping_.running()) stepped_ = stepping_.poll(deadline);
    return !stepping_.running();
}

Status History::step() {
    wait_for_step(Clock::time_point::max());
    const Result<scene::SharedFrame> next =
        stepped_ ? *std::exchange(stepped_, std::nullopt)
                 : simulate(frame()->frame, std::exchange(behind_, false), details_).finish();
    if (!next) {
        behind_ = true;  // the present stays the last finite frame, from where the user can change something
        return next.error();
    }
    present_ = *next;
    if (session_.frame_number() > newest()) keep();
    if (repeat_commands()) present_ = nullptr;
    return {};
}

void History::seek(double time) {
    abandon_step();
    present_ = *frames_.frame(*frames_.index_at(time));
    behind_ = true;
    // Edits made since the last step are in no stored frame.
    if (!rewound()) session();
}

void History::set_details(bool wanted) {
    if (std::exchange(details_, wanted) != wanted && !behind_ && !stepping()) present_ = nullptr;
}

}  // namespace wobble::session
