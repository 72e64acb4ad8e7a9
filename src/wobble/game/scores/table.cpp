#include <wobble/game/scores/table.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/game/scores/lines.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::game {
namespace {

constexpr int format_version = 1;
constexpr std::string_view format_mark = "# wobble scores format";
constexpr std::string_view header = "arena\tname\tscore\tdate\tseed\tsolver\trules\tarena_version\tkeys";
constexpr std::size_t columns = 9;
constexpr std::size_t largest_file = 64 << 20;

std::optional<Entry> parse_entry(std::string_view line) {
    std::vector<std::string_view> cells = split(line, '\t');
    if (cells.size() < columns) return std::nullopt;
    // A spreadsheet may have added quotes, which no cell starts with otherwise, and a decimal comma.
    for (std::string_view& cell : cells)
        if (cell.size() > 1 && cell.front() == '"' && cell.back() == '"') cell = cell.substr(1, cell.size() - 2);
    std::string seconds(cells[2]);
    std::ranges::replace(seconds, ',', '.');
    const auto score = parse_number(seconds);
    const auto seed = parse_whole<std::uint64_t>(cells[4]);
    const auto solver = parse_whole<int>(cells[5]), rules = parse_whole<int>(cells[6]);
    if (!score || !std::isfinite(*score) || *score < 0 || !seed || !solver || !rules) return std::nullopt;
    cells.resize(columns + 2);
    const std::optional<Mode> mode = mode_named(trimmed(cells[9]));
    return Entry{unescaped(trimmed(cells[0])),
                 unescaped(cells[1]),
                 *score,
                 unescaped(cells[3]),
                 *seed,
                 *solver,
                 *rules,
                 std::string(trimmed(cells[7])),
                 std::string(trimmed(cells[8])),
                 mode.value_or(Mode::survive),
                 std::string(mode ? trimmed(cells[10]) : "")};
}

bool is_plain(const Board& board) { return board.mode == Mode::survive && board.day.empty(); }

Result<std::string> read_scores(const std::string& file) {
    return file_exists(file) ? read_file(file, largest_file) : std::string();
}

}  // namespace

std::vector<Entry> ScoreTable::best(const Board& board) const {
    std::vector<Entry> found;
    for (const Entry& entry : entries)
        if (entry.board() == board) found.push_back(entry);
    std::stable_sort(found.begin(), found.end(),
                     [&](const Entry& a, const Entry& b) { return is_better(board.mode, a.score, b.score); });
    found.resize(std::min(found.size(), places));
    return found;
}

std::size_t ScoreTable::rank(const Board& board, double score) const {
    return 1 + std::ranges::count_if(entries, [&](const Entry& entry) {
               return entry.board() == board && !is_better(board.mode, score, entry.score);
           });
}

std::vector<Board> ScoreTable::boards() const {
    std::vector<Board> found;
    std::set<std::tuple<std::string_view, Mode, std::string_view>> seen;
    for (const Entry& entry : entries)
        if (seen.emplace(entry.arena, entry.mode, entry.day).second) found.push_back(entry.board());
    return found;
}

std::string row_of(const Entry& entry) {
    return fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}{}", escaped(entry.arena), escaped(entry.name),
                       score_text(entry.mode, entry.score), entry.date, entry.seed, entry.solver_version,
                       entry.rules_version, entry.arena_version, entry.keys,
                       is_plain(entry.board()) ? "" : fmt::format("\t{}\t{}", name_of(entry.mode), entry.day));
}

std::string score_file(const Board& board) {
    return fmt::format("{}/{}.tsv", user_folder(UserFolder::data),
                       is_plain(board)     ? "scores"
                       : board.day.empty() ? name_of(board.mode)
                                           : "daily");
}

std::vector<std::string> score_files() {
    return {score_file(), score_file({.mode = Mode::hunt}), score_file({.mode = Mode::trial}),
            score_file({.day = "any"})};
}

Result<ScoreTable> parse_scores(std::string_view text, const std::string& file) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        return Error{"the scores were saved as UTF-16; save them again as UTF-8", file, 1};
    ScoreTable table;
    int number = 0;
    for (const std::string_view line : lines_of(text)) {
        ++number;
        const std::string_view content = trimmed(line);
        if (content.starts_with(format_mark) && parse_whole<int>(content.substr(format_mark.size())) > format_version)
            return Error{"the scores are in the format of a newer Wobble", file, number};
        if (content.empty() || content.starts_with('#') || content.starts_with(header)) continue;
        if (auto entry = parse_entry(line))
            table.entries.push_back(std::move(*entry));
        else
            table.unreadable.push_back(number);
    }
    return table;
}

Result<ScoreTable> load_scores(const std::string& file) {
    const auto text = TRY(read_scores(file));
    return parse_scores(text, file);
}

Result<std::size_t> add_score(const std::string& file, const Entry& entry) {
    TRY(make_folders(folder_of(file)));
    const auto lock = TRY(FileLock::acquire(file + ".lock"));
    auto text = TRY(read_scores(file));
    const auto table = TRY(parse_scores(text, file));
    const std::size_t rank = table.rank(entry.board(), entry.score);
    if (rank > places) return rank;

    const char* line_end = text.find("\r\n") == text.npos ? "\n" : "\r\n";
    if (text.empty())
        text = fmt::format("{} {}\n{}{}\n", format_mark, format_version, header,
                           is_plain(entry.board()) ? "" : "\tmode\tday");
    if (!text.ends_with('\n')) text += line_end;
    TRY(write_file(file, text + row_of(entry) + line_end));
    return rank;
}

}  // namespace wobble::game
