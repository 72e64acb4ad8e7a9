#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <wobble/cli/console.hpp>
#include <wobble/cli/subcommand.hpp>
#include <wobble/game/scores/verify.hpp>

namespace wobble::cli {
namespace {

struct ScoresArguments {
    std::string arena;
    bool json = false;
};

struct Row {
    game::Entry entry;
    std::size_t rank = 0;
    game::Verdict verdict{};
};

std::string as_json(std::vector<Row> rows) {
    std::stable_sort(rows.begin(), rows.end(),
                     [](const Row& a, const Row& b) { return a.entry.score > b.entry.score; });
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
        text += fmt::format("{:3}  {:7.2f} s  {}  {:13}  {}\n", rank, entry.score, printable(entry.date),
                            describe(verdict), printable(entry.name));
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
    const auto table = TRY(game::load_scores(game::score_file()));
    for (const int line : table.unreadable)
        warn(Error{"this line is not a score, with tabs between its cells, and is kept as it is", game::score_file(),
                   line}
                 .message());

    std::vector<std::string> arenas = table.arenas();
    if (std::ranges::find(arenas, arguments.arena) != arenas.end()) {
        arenas = {arguments.arena};
    } else if (!arguments.arena.empty()) {
        const auto arena = TRY(game::load_arena(arguments.arena));
        arenas = {arena.name};
    }
    std::vector<Row> rows;
    for (const std::string& arena : arenas) {
        std::size_t rank = 0;
        for (game::Entry& entry : table.best(arena)) rows.push_back({std::move(entry), ++rank});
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
             {"--json", "", "Print one JSON list, best first", &arguments->json}},
            [arguments] { return show_scores(*arguments); }};
}

}  // namespace wobble::cli
