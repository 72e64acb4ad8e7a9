#include <wobble/formats/table/cells.hpp>

#include <algorithm>
#include <cmath>

#include <csv.h>
#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/table.hpp>

namespace wobble::formats {
namespace {

constexpr std::string_view digits = "0123456789";

// The first line of the text, which is then left without it.
std::string_view take_line(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

void replace_all(std::string& text, std::string_view from, char to) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < text.size(); ++kept) {
        const bool found = std::string_view(text).substr(at).starts_with(from);
        text[kept] = found ? to : text[at];
        at += found ? from.size() : 1;
    }
    text.resize(kept);
}

// U+FF01 to U+FF5E, which Chinese and Japanese keyboards type, are ASCII's '!' to '~' in the same order.
std::string without_full_width(std::string_view text) {
    std::string narrow;
    while (!text.empty()) {
        const std::string_view three = text.substr(0, 3);
        const bool wide = three.size() == 3 && three >= "\uff01" && three <= "\uff5e";
        narrow += wide ? static_cast<char>(' ' + ((text[1] & 1) << 6) + (text[2] & 0x3f)) : text[0];
        text.remove_prefix(wide ? 3 : 1);
    }
    return narrow;
}

// Any other mark must separate thousands, in groups of three.
std::optional<double> read_with(std::string text, char decimal_mark) {
    const char other_mark = decimal_mark == '.' ? ',' : '.';
    const std::size_t first = text.find_first_not_of("+-");
    const std::size_t lead = std::min(text.find_first_not_of(digits, first), text.size());
    if (lead < text.size() && lead > first && lead - first <= 3 && text[first] != '0') {
        const char group = text[lead];
        for (std::size_t at = lead; (group == other_mark || group == ' ' || group == '\'') && text[at] == group;
             at += 3) {
            if (std::min(text.find_first_not_of(digits, at + 1), text.size()) != at + 4) return {};
            text.erase(at, 1);
        }
    }
    if (text.find(other_mark) != text.npos) return {};
    std::ranges::replace(text, decimal_mark, '.');
    const std::optional<double> number = parse_number(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

// CASSY quotes only a part of each header, as in `DEF="Zeit" t / s`, which a reader of CSV would take for an open
// quote.
std::string without_inner_quotes(std::string_view line, char separator) {
    const auto cells = split(line.starts_with("DEF=") ? line.substr(4) : line, separator);
    const auto is_part_quoted = [](std::string_view cell) {
        return std::ranges::count(cell, '"') == 2 && !trimmed(cell).ends_with('"') && cell.find("\"\"") == cell.npos;
    };
    const auto is_closed = [](std::string_view cell) { return std::ranges::count(cell, '"') % 2 == 0; };
    std::string text(line);
    if (std::ranges::none_of(cells, is_part_quoted) || !std::ranges::all_of(cells, is_closed)) return text;
    std::erase(text, '"');
    return text.substr(line.starts_with("DEF=") ? 4 : 0);
}

// libcsv, fed a line at a time so that each row knows its line.
class Splitter {
public:
    // With `count_only` it leaves no rows, and so finds a table past a limit far sooner.
    explicit Splitter(char separator, bool count_only = false) : separator_(separator), count_only_(count_only) {
        csv_init(&parser_, 0);
        csv_set_delim(&parser_, static_cast<unsigned char>(separator));
        csv_set_blk_size(&parser_, 1 << 16);
    }
    ~Splitter() { csv_free(&parser_); }
    Splitter(const Splitter&) = delete;

    Status feed(std::string_view text) {
        for (int number = 1; !text.empty(); ++number) {
            const std::string_view line = take_line(text);
            if (trimmed(line).empty()) continue;
            constexpr std::size_t longest_header = 1 << 16;
            const bool may_be_header = row_.line == 0 && line.size() < longest_header && line.find('"') != line.npos;
            TRY(may_be_header ? feed_line(without_inner_quotes(line, separator_), number) : feed_line(line, number));
        }
        if (row_.line != 0) return Error{"a quotation mark is never closed", {}, row_.line};
        return {};
    }

    std::vector<Row> rows;

private:
    // Fails once the table is past a limit.
    Status feed_line(std::string_view line, int number) {
        if (row_.line == 0) row_.line = number;
        constexpr std::size_t piece = 1 << 16;
        for (std::size_t at = 0; at < line.size() && cells_ <= table_limits::columns; at += piece)
            parse(line.substr(at, piece));
        if (cells_ >= table_limits::columns)
            return Error{fmt::format("the table is over the limit of {} columns", table_limits::columns), {}, number};
        parse("\n");
        if (widest_ * row_count_ > table_limits::cells)
            return Error{fmt::format("the table is over the limit of {} cells", table_limits::cells), {}, number};
        return {};
    }

    void parse(std::string_view bytes) { csv_parse(&parser_, bytes.data(), bytes.size(), on_cell, on_row, this); }

    static void on_cell(void* bytes, std::size_t size, void* self) {
        auto& splitter = *static_cast<Splitter*>(self);
        if (size == 0 && splitter.separator_ == ' ') return;
        ++splitter.cells_;
        if (size > 0) splitter.width_ = splitter.cells_;
        if (splitter.count_only_) return;
        std::string cell = plain({static_cast<const char*>(bytes), size});
        if (!cell.empty() || splitter.separator_ != ' ') splitter.row_.cells.push_back(std::move(cell));
    }
    static void on_row(int, void* self) {
        auto& splitter = *static_cast<Splitter*>(self);
        Row row = std::exchange(splitter.row_, {});
        while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
        splitter.widest_ = std::max(splitter.widest_, splitter.width_);
        splitter.row_count_ += splitter.width_ > 0;
        splitter.cells_ = splitter.width_ = 0;
        if (!row.cells.empty()) splitter.rows.push_back(std::move(row));
    }

    csv_parser parser_{};
    char separator_;
    bool count_only_;
    Row row_;
    std::size_t cells_ = 0, width_ = 0;  // of this row: all its cells, and those up to the last that is not empty
    std::size_t widest_ = 0, row_count_ = 0;
};

}  // namespace

std::string plain(std::string_view cell) {
    if (std::ranges::none_of(cell, [](unsigned char c) { return c > 127; })) return std::string(trimmed(cell));
    std::string text = without_full_width(cell);
    for (const char* minus : {"\u2212", "\u2013"}) replace_all(text, minus, '-');
    for (const char* space : {"\u00a0", "\u202f", "\u2009", "\u3000"}) replace_all(text, space, ' ');
    replace_all(text, "\u2019", '\'');
    return std::string(trimmed(text));
}

Readings readings_of(std::string_view cell) {
    constexpr std::size_t longest_number = 64;
    if (cell.size() > longest_number || cell.find_first_of(digits) == cell.npos) return {};
    return {read_with(std::string(cell), '.'), read_with(std::string(cell), ',')};
}

char find_separator(std::string_view text) {
    // The end of the file, where there are no titles to mislead.
    constexpr std::size_t sample_bytes = 1 << 15;
    if (text.size() > sample_bytes) {
        text.remove_prefix(text.size() - sample_bytes);
        take_line(text);
    }
    char best = ',';
    std::pair<double, std::size_t> best_score;
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        // A fault is for the real reading to report: the rows before it still count.
        Splitter splitter(separator);
        if (!splitter.feed(text) && best_score.second == 0) best = separator;
        // A typical row decides, by its share of whole numbers among the cells with digits, and then by their count.
        std::vector<std::pair<double, std::size_t>> scores;
        for (const Row& row : splitter.rows) {
            std::size_t numbers = 0, with_digits = 0;
            for (const std::string& cell : row.cells) {
                numbers += readings_of(cell).is_number();
                with_digits += cell.find_first_of(digits) != cell.npos;
            }
            if (with_digits > 0)
                scores.emplace_back(static_cast<double>(numbers) / static_cast<double>(with_digits), numbers);
        }
        if (scores.empty()) continue;
        std::ranges::sort(scores);
        if (const auto score = scores[scores.size() * 2 / 3]; score > best_score) {
            best_score = score;
            best = separator;
        }
    }
    return best;
}

Result<std::vector<Row>> split_rows(std::string_view text, char separator) {
    TRY(Splitter(separator, true).feed(text));
    Splitter splitter(separator);
    TRY(splitter.feed(text));
    return std::move(splitter.rows);
}

}  // namespace wobble::formats
