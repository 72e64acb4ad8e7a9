#include <wobble/game/scores/daily.hpp>

#include <array>
#include <chrono>
#include <set>

#include <fmt/chrono.h>

#include <wobble/base/text.hpp>
#include <wobble/geometry/random.hpp>

namespace wobble::game {
namespace {

// Since 1970.
std::optional<long> days_of(std::string_view text) {
    using namespace std::chrono;
    if (text.size() != 10 || text[4] != '-' || text[7] != '-') return std::nullopt;
    const auto part = [&](std::size_t at, std::size_t count) {
        return parse_whole<unsigned>(text.substr(at, count)).value_or(0);
    };
    const year_month_day date{year(static_cast<int>(part(0, 4))), month(part(5, 2)), day(part(8, 2))};
    if (!date.ok() || date.year() < year(1970)) return std::nullopt;
    return static_cast<long>(sys_days(date).time_since_epoch().count());
}

}  // namespace

std::string today() { return fmt::format("{:%Y-%m-%d}", local_time(std::time(nullptr))); }

Result<Daily> daily_of(std::string_view day) {
    // A change to this list would change past days' runs.
    constexpr std::array arenas{"classic", "lagoon", "pillars", "blobs", "gearworks", "elastic", "swarm", "loft"};
    const std::optional<long> number = days_of(day);
    if (!number) return Error{"a day is written YYYY-MM-DD, from 1970 on"};
    const auto index = static_cast<std::size_t>(*number);
    return Daily{std::string(day), arenas[index % arenas.size()], Random(index).bits() >> 32};
}

int streak(const ScoreTable& table, std::string_view day) {
    std::set<long> played;
    for (const Entry& entry : table.entries)
        if (const auto number = days_of(entry.day); number && entry.day == entry.date) played.insert(*number);
    long last = days_of(day).value_or(0);
    if (!played.contains(last)) --last;
    int count = 0;
    while (played.contains(last - count)) ++count;
    return count;
}

}  // namespace wobble::game
