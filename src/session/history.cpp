#include <wobble/session/history.hpp>

#include <wobble/session/reel.hpp>

namespace wobble::session {
namespace {

// The cap is shared out as two fifths each for the frames and the ghost, and one for snapshots.
constexpr std::size_t fifths = 5;

// A Session as a step left it, before that frame's commands.
struct Snapshot {
    Session session;
    std::size_t bytes = 0;
};

std::size_t bytes_of(const scene::Scene& scene) {
    constexpr std::size_t each_field = 250;  // with its key and a typical value
    std::size_t bytes = 0;
    for (const scene::Item& item : scene.items) bytes += sizeof item + item.fields.size() * each_field;
    return bytes;
}

// Whether it ends something that the user was holding.
bool lets_go(const scene::Command& command) {
    const auto* key = std::get_if<scene::Key>(&command);
    return key != nullptr ? !key->down : std::holds_alternative<scene::Release>(command);
}

}  // namespace

struct History::Parts {
    Parts(Session first, std::size_t bytes)
        : cap(bytes),
          session(std::move(first)),
          first_scene(session.scene()),
          reel(2 * cap / fifths),
          ghost(0),
          snapshot_spacing(std::max<std::int64_t>(1, frames_in(0.5, first_scene.rate()))) {
        look();
        keep();
    }

    std::int64_t newest() const { return reel.frames().back()->frame; }

    void look() { present = std::make_shared<const scene::Frame>(session.frame(details)); }

    // Stores the present, which a step has just made.
    void keep() {
        SharedFrame plain = present;
        if (present->details) {
            auto copy = std::make_shared<scene::Frame>(*present);
            copy->details.reset();
            plain = std::move(copy);
        }
        reel.add(std::move(plain));
        if (session.frame_number() % snapshot_spacing == 0) take_snapshot();
    }

    void take_snapshot() {
        const bool scene_is_shared = !snapshots.empty() && &snapshots.back().session.scene() == &session.scene();
        snapshots.push_back({session, session.world().bytes() + (scene_is_shared ? 0 : 2 * bytes_of(session.scene()))});
        while (snapshots.size() > 1 && snapshots[1].session.frame_number() <= reel.frames().front()->frame)
            snapshots.pop_front();
        while (snapshot_bytes() > cap / fifths && snapshots.size() > 2) {
            snapshot_spacing *= 2;
            const auto off_spacing = [&](const Snapshot& each) {
                return each.session.frame_number() % snapshot_spacing != 0;
            };
            snapshots.erase(std::remove_if(snapshots.begin() + 1, snapshots.end(), off_spacing), snapshots.end());
        }
    }

    std::size_t snapshot_bytes() const {
        std::size_t bytes = 0;
        for (const Snapshot& snapshot : snapshots) bytes += snapshot.bytes;
        return bytes;
    }

    // Applies the logged commands of the session's frame, and says whether there were any.
    bool repeat_commands() {
        const std::size_t first = next;
        // One that an earlier change has made impossible is passed over.
        for (; next < log.size() && log[next].frame <= session.frame_number(); ++next)
            static_cast<void>(session.apply(log[next].command));
        return next > first;
    }

    // Brings the session to the present after a seek.
    void catch_up() {
        if (!std::exchange(behind, false)) return;
        const std::int64_t wanted = present->frame;
        const Session& snapshot =
            std::partition_point(snapshots.begin(), snapshots.end(),
                                 [&](const Snapshot& each) { return each.session.frame_number() <= wanted; })[-1]
                .session;
        if (session.frame_number() > wanted || session.frame_number() < snapshot.frame_number()) {
            session = snapshot;
            const auto is_past = [&](const scene::TimedCommand& each) { return each.frame < session.frame_number(); };
            next = static_cast<std::size_t>(std::partition_point(log.begin(), log.end(), is_past) - log.begin());
            repeat_commands();
        }
        while (session.frame_number() < wanted && session.step()) repeat_commands();
        session.take_warnings();
        look();
    }

    void forget_future_frames() {
        const std::int64_t now = session.frame_number();
        if (now >= newest()) return;
        if (!ghost_pinned) ghost = reel;
        reel.cut_after(now);
        while (snapshots.back().session.frame_number() > now) snapshots.pop_back();
    }

    void log_now(const scene::Command& command) {
        log.insert(log.begin() + static_cast<std::ptrdiff_t>(next++), {session.frame_number(), command});
    }

    // Takes out of the log the later commands that cannot stay there once `command` is given, and applies those of
    // them that must not be lost.
    void make_way_for(const scene::Command& command) {
        const bool editing = is_edit(command);
        const auto future = log.begin() + static_cast<std::ptrdiff_t>(next);
        const auto leaving = std::stable_partition(
            future, log.end(), [&](const scene::TimedCommand& each) { return is_edit(each.command) != editing; });
        const std::vector<scene::TimedCommand> taken(leaving, log.end());
        log.erase(leaving, log.end());
        for (const scene::TimedCommand& each : taken)
            if ((editing || lets_go(each.command)) && session.apply(each.command)) log_now(each.command);
        if (!taken.empty()) forget_future_frames();
    }

    std::size_t cap;
    Session session;  // has had the first `next` commands of the log
    scene::Scene first_scene;
    std::vector<scene::TimedCommand> log;
    std::size_t next = 0;
    SharedFrame present;
    bool behind = false;  // the session is not at the present
    Reel reel, ghost;
    std::deque<Snapshot> snapshots;  // the first is at or before the reel's first frame
    std::int64_t snapshot_spacing;   // frames
    bool details = false, ghost_pinned = false;
};

History::History(Session session, std::size_t cap) : parts_(std::make_unique<Parts>(std::move(session), cap)) {}
History::History(History&& other) noexcept = default;
History& History::operator=(History&& other) noexcept = default;
History::~History() = default;

Status History::apply(const scene::Command& command) {
    Parts& p = *parts_;
    p.catch_up();
    p.make_way_for(command);
    Status applied = p.session.apply(command);
    if (applied) {
        p.forget_future_frames();
        p.log_now(command);
    }
    p.present = nullptr;
    return applied;
}

Status History::step() {
    Parts& p = *parts_;
    p.catch_up();
    const SharedFrame last_good = frame();
    if (Status stepped = p.session.step(); !stepped) {
        // Go back to the last finite frame, from where the user can change something.
        p.present = last_good;
        p.behind = true;
        return stepped;
    }
    p.look();
    if (p.session.frame_number() > p.newest()) p.keep();
    if (p.repeat_commands()) p.present = nullptr;
    return {};
}

void History::seek(std::int64_t frame_number) {
    Parts& p = *parts_;
    p.present = p.reel.nearest(frame_number);
    p.behind = true;
    // Edits made since the last step are in no stored frame.
    if (!rewound()) p.catch_up();
}

void History::restart(Session session, bool keep_as_ghost) {
    auto fresh = std::make_unique<Parts>(std::move(session), parts_->cap);
    // A slider that is dragged restarts over and over, and those brief runs are not worth comparing with.
    constexpr double shortest_ghost = 0.25;  // s
    const bool replaces = keep_as_ghost && !parts_->ghost_pinned && frames().back()->time >= shortest_ghost;
    fresh->ghost = std::move(replaces ? parts_->reel : parts_->ghost);
    fresh->ghost_pinned = parts_->ghost_pinned;
    const bool details = parts_->details;
    parts_ = std::move(fresh);
    set_details(details);
}

const SharedFrame& History::frame() const {
    if (!parts_->present) parts_->look();
    return parts_->present;
}

Session& History::session() {
    parts_->catch_up();
    return parts_->session;
}

void History::set_details(bool wanted) {
    if (std::exchange(parts_->details, wanted) != wanted && !parts_->behind) parts_->present = nullptr;
}

void History::pin_ghost() {
    parts_->ghost = parts_->reel;
    parts_->ghost_pinned = true;
}

void History::clear_ghost() {
    parts_->ghost = Reel(0);
    parts_->ghost_pinned = false;
}

const Frames& History::frames() const { return parts_->reel.frames(); }
bool History::rewound() const { return frame()->frame < parts_->newest(); }
std::vector<std::string> History::take_warnings() { return parts_->session.take_warnings(); }
const scene::Scene& History::first_scene() const { return parts_->first_scene; }
std::span<const scene::TimedCommand> History::commands() const { return parts_->log; }
const Frames& History::ghost() const { return parts_->ghost.frames(); }
bool History::ghost_pinned() const { return parts_->ghost_pinned; }
std::size_t History::bytes() const { return parts_->reel.bytes() + parts_->ghost.bytes() + parts_->snapshot_bytes(); }

}  // namespace wobble::session
