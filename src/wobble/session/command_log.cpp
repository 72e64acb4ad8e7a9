#include <wobble/session/command_log.hpp>

#include <algorithm>

#include <wobble/session/footprint.hpp>

namespace wobble::session {

CommandLog::Entries::iterator CommandLog::first_of(std::int64_t frame) {
    return std::ranges::lower_bound(entries_, frame, {}, &scene::TimedCommand::frame);
}

void CommandLog::add(std::int64_t frame, std::span<const scene::Command> commands) {
    auto entry = entries_.insert(mark(), commands.size(), {frame});
    for (const scene::Command& command : commands) {
        entry++->command = edit_in(command) != nullptr ? scene::Command(*edit_in(command)) : command;
        bytes_ += bytes_of(command);
    }
    mark_ += std::ssize(commands);
}

std::span<const scene::TimedCommand> CommandLog::due(std::int64_t frame) {
    const auto first = mark();
    while (mark() != entries_.end() && mark()->frame <= frame) ++mark_;
    return {first, mark()};
}

void CommandLog::go_to(std::int64_t frame) { mark_ = first_of(frame) - entries_.begin(); }

scene::Commands CommandLog::take_later(const std::function<bool(const scene::Command&)>& chosen) {
    const auto leaving = std::stable_partition(mark(), entries_.end(),
                                               [&](const scene::TimedCommand& each) { return !chosen(each.command); });
    scene::Commands taken;
    for (scene::TimedCommand& each : std::span(leaving, entries_.end()))
        bytes_ -= bytes_of(taken.emplace_back(std::move(each.command)));
    entries_.erase(leaving, entries_.end());
    return taken;
}

void CommandLog::forget_before(std::int64_t frame) {
    const std::span old(entries_.begin(), first_of(frame));
    for (const scene::TimedCommand& each : old) bytes_ -= bytes_of(each.command);
    whole_ = whole_ && old.empty();
    mark_ -= std::ssize(old);
    entries_.erase(entries_.begin(), entries_.begin() + std::ssize(old));
}

}  // namespace wobble::session
