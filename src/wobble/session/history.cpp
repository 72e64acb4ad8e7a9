#include <wobble/session/history.hpp>

#include <set>

#include <wobble/session/command_log.hpp>
#include <wobble/session/footprint.hpp>

namespace wobble::session {
namespace {

// How the cap is shared out, in hundredths. The ghost takes as much as the frames.
constexpr std::size_t frames_share = 35, snapshots_share = 20, log_share = 10;

// A Session as a step left it, before that frame's commands.
struct Snapshot {
    Session session;
    std::size_t bytes = 0;

    std::int64_t frame() const { return session.frame_number(); }
};

bool is_edit(const scene::Command& command) { return change_in(command) != nullptr; }

// Whether it ends something that the user was holding.
bool lets_go(const scene::Command& command) {
    const auto* key = std::get_if<scene::Press>(&command);
    return key != nullptr ? !key->down : std::holds_alternative<scene::Release>(command);
}

}  // namespace

struct History::Parts {
    Parts(Session first, std::size_t bytes)
        : cap(bytes),
          session(std::move(first)),
          first_scene(session.scene()),
          present(look(false)),
          cache(share(frames_share)),

          snapshot_spacing(std::max<std::int64_t>(1, frames_in(0.5, first_scene.rate()))) {
        keep();
    }

    std::size_t share(std::size_t hundredths) const { return cap / 100 * hundredths; }
    std::int64_t newest() const { return cache.list().back()->frame; }
    scene::SharedFrame look(bool with_details) const {
        return std::make_shared<scene::Frame>(session.frame(with_details));
    }

    // Stores the present, which a step has just made.
    void keep() {
        scene::SharedFrame plain = present;
        if (present->details) {
            auto copy = std::make_shared<scene::Frame>(*present);
            copy->details.reset();
            plain = std::move(copy);
        }
        cache.add(std::move(plain));
        if (log.bytes() > share(log_share)) shorten_log();
        // A log that is still too long has only commands since the last snapshot, and a new one lets those go next.
        if (session.frame_number() % snapshot_spacing == 0 || log.bytes() > share(log_share)) take_snapshot();
    }

    void shorten_log() {
        log.forget_before(snapshots.front().frame());
        while (log.bytes() > share(log_share) * 3 / 4 && snapshots.size() > 1) {
            snapshots.pop_front();
            log.forget_before(snapshots.front().frame());
        }
        cache.cut_before(snapshots.front().frame());
    }

    void take_snapshot() {
        snapshots.push_back({session, session.world().bytes()});
        while (snapshots.size() > 1 && snapshots[1].frame() <= cache.list().front()->frame) snapshots.pop_front();
        while (snapshot_bytes() > share(snapshots_share) && snapshots.size() > 2) {
            snapshot_spacing *= 2;
            const auto off_spacing = [&](const Snapshot& each) { return each.frame() % snapshot_spacing != 0; };
            snapshots.erase(std::remove_if(snapshots.begin() + 1, snapshots.end() - 1, off_spacing),
                            snapshots.end() - 1);
        }
    }

    std::size_t snapshot_bytes() const {
        std::size_t bytes = 0;
        for (const Snapshot& snapshot : snapshots) bytes += snapshot.bytes;
        return bytes;
    }

    // Applies the logged commands of the session's frame, and says whether there were any.
    bool repeat_commands() {
        const std::span<const scene::TimedCommand> due = log.due(session.frame_number());
        session.repeat(due);
        return !due.empty();
    }

    // Brings the session to a frame from the snapshot before it, or from where it is if that is nearer and `trusted`.
    void resimulate(std::int64_t frame, bool trusted = true) {
        const Snapshot& snapshot = std::ranges::upper_bound(snapshots, frame, {}, &Snapshot::frame)[-1];
        trusted = trusted && session.world().report().not_finite == physics::BodyId::none;
        if (!trusted || session.frame_number() > frame || session.frame_number() < snapshot.frame()) {
            session = snapshot.session;
            log.go_to(snapshot.frame());
            repeat_commands();
        }
        while (session.frame_number() < frame && session.step()) repeat_commands();
        session.take_warnings();
    }

    // The slow part of a step. It changes only the session and the log's mark, so it can run on another thread.
    Task<Result<scene::SharedFrame>> simulate(std::int64_t from, bool catching_up, bool with_details) {
        if (catching_up) resimulate(from);
        if (Status made = session.step(); !made) co_return made.error();
        co_return look(with_details);
    }
    Task<Result<scene::SharedFrame>> simulation() {
        if (!present) present = look(details);
        return simulate(present->frame, std::exchange(behind, false), details);
    }

    bool is_stepping() const { return stepping.running() || stepped; }
    void abandon_step() {
        if (!is_stepping()) return;
        stepping.cancel();
        stepped.reset();
        behind = true;
    }

    // Brings the session to the present.
    void catch_up() {
        abandon_step();
        if (!std::exchange(behind, false)) return;
        resimulate(present->frame);
        present = look(details);
    }

    void forget_future_frames(bool as_ghost) {
        const std::int64_t now = session.frame_number();
        if (now >= newest()) return;
        if (as_ghost && !ghost_pinned) ghost = cache;
        cache.cut_after(now);
        while (snapshots.back().frame() > now) snapshots.pop_back();
        ++rewrites;
    }

    Status give(std::span<const scene::Command> commands) {
        present = nullptr;
        if (commands.empty()) return {};
        forget_future_frames(true);
        log.add(session.frame_number(), commands);
        return session.apply(commands);
    }

    // Takes the later edits, or else all the other later commands, out of the log, and gives now those that must not
    // be lost.
    void clear_later(bool edits) {
        scene::Commands taken = log.take_later([&](const scene::Command& each) { return is_edit(each) == edits; });
        if (!taken.empty()) forget_future_frames(true);
        std::erase_if(taken, [](const scene::Command& each) { return !is_edit(each) && !lets_go(each); });
        static_cast<void>(give(taken));
    }

    std::size_t cap;
    Session session;  // has had the commands before the log's mark
    scene::Scene first_scene;
    CommandLog log;
    scene::SharedFrame present;  // null until it is next wanted, after a command
    bool behind = false;         // the session is not at the present
    FrameCache cache, ghost;
    std::deque<Snapshot> snapshots;  // the first is at or before the cache's first frame
    std::int64_t snapshot_spacing;   // frames
    std::uint64_t rewrites = 0;
    bool details = false, ghost_pinned = false;
    std::optional<Result<scene::SharedFrame>> stepped;
    Job<Result<scene::SharedFrame>> stepping;  // last, so that the rest outlives it
};

History::History(Session session, std::size_t cap) : parts_(std::make_unique<Parts>(std::move(session), cap)) {}
History::History(History&& other) noexcept = default;
History& History::operator=(History&& other) noexcept = default;
History::~History() = default;

Status History::apply_all(std::span<const scene::Command> commands) {
    if (commands.empty()) return {};
    Parts& p = *parts_;
    p.catch_up();
    if (!std::ranges::all_of(commands, is_edit)) p.clear_later(false);
    if (std::ranges::any_of(commands, is_edit)) p.clear_later(true);
    return p.give(commands);
}

Status History::uncut(std::span<const physics::JointId> joints) {
    Parts& p = *parts_;
    const auto cuts_one = [ids = std::set(joints.begin(), joints.end())](const scene::Command& command) {
        const auto* cut = std::get_if<scene::Cut>(&command);
        return cut != nullptr && ids.contains(cut->joint);
    };
    const auto first = std::ranges::find_if(commands(), cuts_one, &scene::TimedCommand::command);
    if (first == commands().end() && whole()) return {};
    if (first == commands().end() || first->frame < frames().list().front()->frame)
        return Error{"That cut is too long ago to take back. Restarting mends it."};

    const std::int64_t then = std::min(first->frame, frame()->frame);
    p.abandon_step();
    p.log.go_to(then);
    p.log.take_later(cuts_one);
    p.resimulate(then, false);
    p.behind = false;
    p.forget_future_frames(false);
    p.clear_later(false);
    p.clear_later(true);
    return {};
}

void History::begin_step() {
    if (!stepping()) parts_->stepping.start(parts_->simulation());
}

bool History::stepping() const { return parts_->is_stepping(); }

bool History::wait_for_step(Clock::time_point deadline) {
    if (parts_->stepping.running()) parts_->stepped = parts_->stepping.poll(deadline);
    return !parts_->stepping.running();
}

Status History::step() {
    Parts& p = *parts_;
    wait_for_step(Clock::time_point::max());
    const Result<scene::SharedFrame> next =
        p.stepped ? *std::exchange(p.stepped, std::nullopt) : p.simulation().finish();
    if (!next) {
        p.behind = true;  // the present stays the last finite frame, from where the user can change something
        return next.error();
    }
    p.present = *next;
    if (p.session.frame_number() > p.newest()) p.keep();
    if (p.repeat_commands()) p.present = nullptr;
    return {};
}

void History::seek(double time) {
    Parts& p = *parts_;
    p.abandon_step();
    p.present = *p.cache.frame(*p.cache.index_at(time));
    p.behind = true;
    // Edits made since the last step are in no stored frame.
    if (!rewound()) p.catch_up();
}

void History::restart(Session session, bool keep_as_ghost) {
    auto fresh = std::make_unique<Parts>(std::move(session), parts_->cap);
    // A slider that is dragged restarts over and over, and those brief runs are not worth comparing with.
    constexpr double shortest_ghost = 0.25;  // s
    const bool replaces = keep_as_ghost && !parts_->ghost_pinned && frames().end_time() >= shortest_ghost;
    fresh->ghost = std::move(replaces ? parts_->cache : parts_->ghost);
    fresh->ghost_pinned = parts_->ghost_pinned;
    const bool details = parts_->details;
    parts_ = std::move(fresh);
    set_details(details);
}

const scene::SharedFrame& History::frame() const {
    if (!parts_->present) parts_->present = parts_->look(parts_->details);
    return parts_->present;
}

Session& History::session() {
    parts_->catch_up();
    return parts_->session;
}

std::vector<std::string> History::take_warnings() {
    return stepping() ? std::vector<std::string>() : parts_->session.take_warnings();
}

void History::set_details(bool wanted) {
    if (std::exchange(parts_->details, wanted) != wanted && !parts_->behind && !stepping()) parts_->present = nullptr;
}

void History::pin_ghost() {
    parts_->ghost = parts_->cache;
    parts_->ghost_pinned = true;
}

void History::clear_ghost() {
    parts_->ghost = FrameCache();
    parts_->ghost_pinned = false;
}

std::size_t History::bytes() const {
    return parts_->cache.bytes() + parts_->ghost.bytes() + parts_->snapshot_bytes() + parts_->log.bytes();
}

const FrameCache& History::frames() const { return parts_->cache; }
bool History::rewound() const { return frame()->frame < parts_->newest(); }
std::uint64_t History::rewrites() const { return parts_->rewrites; }
const scene::Scene& History::first_scene() const { return parts_->first_scene; }
std::span<const scene::TimedCommand> History::commands() const { return parts_->log.all(); }
bool History::whole() const { return parts_->log.whole(); }
const FrameCache& History::ghost() const { return parts_->ghost; }
bool History::ghost_pinned() const { return parts_->ghost_pinned; }

}  // namespace wobble::session
