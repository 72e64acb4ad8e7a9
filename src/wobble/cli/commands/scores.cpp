#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <wobble/cli/console.hpp>
#include <wobble/cli/subcommand.hpp>
#include <wobble/game/scores/daily.hpp>
#include <wobble/game/scores/verify.hpp>

namespace wobble::cli {
namespace {

struct ScoresArguments {
    std::string arena, mode = "survive", daily;
    bool json = false;
};

struct Row {
    game::Entry entry;
    std::size_t rank = 0;
    game::Verdict verdict{};
};

std::string as_json(std::vector<Row> rows) {
    std::stable_sort(rows.begin(), rows.end(),
                     [](const Row& a, const Row& b) { return is_better(a.entry.mode, a.entry.score, b.entry.score); });
    auto list = nlohmann::ordered_json::array();
    for (const auto& [entry, rank, verdict] : rows)
        list.push_back({{"name", entry.name},
                        {"score", entry.score},
                        {"arena", entry.arena},
                        {"verified", verdict == game::Verdict::verified},
                        {"status", describe(verdict)},
                        {"rank", rank},
                        {"date", entry.date},
                        {"seed", entry.seed}});
    return list.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

// The name comes last, since no padding lines up every script.
std::string as_text(const std::vector<Row>& rows) {
    if (rows.empty()) return "No scores yet. `wobble play` starts a run.\n";
    std::string text;
    for (const auto& [entry, rank, verdict] : rows) {
        if (rank == 1) text += (text.empty() ? "" : "\n") + printable(entry.arena) + '\n';
        text += fmt::format("{:3}  {:>9}  {}  {:13}  {}\n", rank, score_with_unit(entry.mode, entry.score),
                            printable(entry.date), describe(verdict), printable(entry.name));
    }
    return text;
}

Task<Status> verify_all(std::vector<Row>& rows, Progress& progress) {
    for (Row& row : rows) {
        row.verdict = co_await game::verify(row.entry);
        progress += 1 / static_cast<double>(rows.size());
    }
    co_return {};
}

Result<int> show_scores(const ScoresArguments& arguments) {
    const std::optional<game::Mode> mode = game::mode_named(arguments.mode);
    if (!mode) return Error{"--mode must be survive, hunt or trial"};
    game::Board wanted{arguments.arena, *mode, arguments.daily == "today" ? game::today() : arguments.daily};
    if (!wanted.day.empty()) TRY(prefixed("--daily: ", game::daily_of(wanted.day)));
    const Result<game::Arena> arena = wanted.arena.empty() ? Error{} : game::load_arena(wanted.arena);
    if (arena && game::Rules::of(arena->scene).mode == game::Mode::trial) wanted.mode = game::Mode::trial;
    const auto table = TRY(game::load_scores(score_file(wanted)));
    for (const int line : table.unreadable)
        warn(Error{"this line is not a score, with tabs between its cells, and is kept as it is", score_file(wanted),
                   line}
                 .message());

    std::vector<game::Board> boards = table.boards();
    if (!wanted.arena.empty() && std::ranges::count(boards, wanted) == 0)
        wanted.arena = TRY(Result<game::Arena>(arena)).name;
    std::erase_if(boards, [&](const game::Board& board) {
        return board.mode != wanted.mode || board.day != wanted.day ||
               (!wanted.arena.empty() && board.arena != wanted.arena);
    });
    std::vector<Row> rows;
    for (const game::Board& board : boards) {
        std::size_t rank = 0;
        for (game::Entry& entry : table.best(board)) rows.push_back({std::move(entry), ++rank});
    }
    TRY(run_watched("Verifying", [&](Progress& progress) { return verify_all(rows, progress); }));
    TRY(print(arguments.json ? as_json(rows) : as_text(rows)));
    return 0;
}

}  // namespace

Subcommand scores_command() {
    const auto arguments = std::make_shared<ScoresArguments>();
    return {"scores",
            "List the chase game's top ten, playing each run again to verify it",
            {"wobble scores", "wobble scores pillars --json"},
            {{"ARENA", "", "An arena's name or file; without it, every arena", &arguments->arena},
             {"--mode", "survive|hunt|trial", "Whose tables to list; survive by default", &arguments->mode},
             {"--daily", "[DAY]", "List the daily runs of today, or of YYYY-MM-DD", &arguments->daily},
             {"--json", "", "Print one JSON list, best first", &arguments->json}},
            [arguments] { return show_scores(*arguments); }};
}

}  // namespace wobble::cli
