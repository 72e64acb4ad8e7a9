#include <wobble/formats/table/heading.hpp>

#include <algorithm>

#include <wobble/base/text.hpp>
#include <wobble/formats/table/headers.hpp>

namespace wobble::formats {
namespace {

bool has_word(std::string_view text, std::string_view word) {
    const auto letter_at = [&](std::size_t i) { return i < text.size() && text[i] >= 'a' && text[i] <= 'z'; };
    for (std::size_t at = text.find(word); at != text.npos; at = text.find(word, at + 1))
        if (!letter_at(at - 1) && !letter_at(at + word.size())) return true;
    return false;
}

// "# t x y", as programs write a header, without its mark.
Row uncommented(Row row, char separator) {
    std::string& first = row.cells.front();
    if (first.starts_with('#') && (first.size() > 1 || separator == ' ')) first = trimmed(first.substr(1));
    if (separator != ' ') return row;
    // Spaces also part a name from its unit.
    std::vector<std::string> cells;
    for (const std::string& cell : row.cells) {
        if (cell.find_first_of("([") == 0 && !cells.empty() && cells.back().find_first_of("([") != 0) {
            cells.back() += " " + cell;
        } else if (!cell.empty()) {
            cells.push_back(cell);
        }
    }
    return {row.line, cells};
}

bool names_a_measure(const std::string& cell) {
    const HeaderParts parts = split_header(cell);
    return is_time_name(parts.name) || is_unit_cell(cell) || parts.bracketed;
}

// A header may be lined up with spaces over data that have tabs.
Row as_header(const Row& row, char separator, const std::vector<std::size_t>& columns) {
    if (row.cells.size() > 1 || separator == ' ' || columns.size() < 2) return uncommented(row, separator);
    const std::string& line = row.cells.front();
    for (const std::string_view gap : {"  ", " "}) {
        Row spaced{row.line};
        for (std::size_t from = 0; from < line.size() && spaced.cells.size() <= 2 * columns.size() + 1;) {
            const std::size_t to = line.find(gap, from);
            spaced.cells.push_back(line.substr(from, to - from));
            from = line.find_first_not_of(' ', to);
        }
        if (spaced.cells.empty()) break;
        spaced = uncommented(std::move(spaced), ' ');
        if (spaced.cells.size() == columns.back() + 1 &&
            (gap.size() > 1 || std::ranges::any_of(spaced.cells, names_a_measure)))
            return spaced;
    }
    return uncommented(row, separator);
}

// Whether the row holds the full names of which these are the short ones, and not the names of runs.
bool spells_out(const Row& row, const std::vector<std::string>& symbols, const std::vector<std::size_t>& columns) {
    return std::ranges::all_of(columns, [&](std::size_t i) {
        const auto is_alike = [&](std::size_t j) {
            return j >= symbols.size() || (cell_at(row, i) == cell_at(row, j)) == (symbols[i] == symbols[j]);
        };
        return i < symbols.size() && cell_at(row, i).size() >= symbols[i].size() && character_count(symbols[i]) <= 8 &&
               std::ranges::all_of(columns, is_alike);
    });
}

// Runs side by side repeat their headers, and name themselves in the row above.
void add_run_names(std::vector<std::string>& headers, const Row& above) {
    if (above.cells.size() < 2) return;
    const std::vector<std::string> plain = headers;
    std::string run;
    for (std::size_t i = 0; i < headers.size(); ++i) {
        if (!cell_at(above, i).empty()) run = above.cells[i];
        if (!run.empty() && !plain[i].empty() && std::ranges::count(plain, plain[i]) > 1) headers[i] += " " + run;
    }
}

}  // namespace

const std::string& cell_at(const Row& row, std::size_t column) {
    static const std::string blank;
    return column < row.cells.size() ? row.cells[column] : blank;
}

std::vector<std::size_t> numeric_columns(std::span<const Row> rows) {
    std::vector<int> balance, numbers;
    for (const Row& row : rows) {
        balance.resize(std::max(balance.size(), row.cells.size()));
        numbers.resize(balance.size());
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            const bool number = readings_of(row.cells[i]).is_number();
            numbers[i] += number;
            balance[i] += number ? 2 : row.cells[i].empty() ? 0 : -1;
        }
    }
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < balance.size(); ++i)
        if (balance[i] > 0 && numbers[i] > 1) columns.push_back(i);
    return columns;
}

Tally tally(const Row& row, const std::vector<std::size_t>& columns) {
    Tally counts;
    for (const std::size_t column : columns) {
        if (column >= row.cells.size()) break;
        if (!row.cells[column].empty()) ++(readings_of(row.cells[column]).is_number() ? counts.numbers : counts.words);
    }
    return counts;
}

Heading find_heading(std::span<const Row> rows, const std::vector<std::size_t>& columns, char separator) {
    const auto is_data = [&](const Row& row) {
        const Tally counts = tally(row, columns);
        return counts.numbers > counts.words;
    };
    // A row that leaves some columns unnamed is a title, unless it has a time or a unit.
    const auto is_header = [&](const Row& row) {
        const Row header = as_header(row, separator, columns);
        const Tally counts = tally(header, columns);
        const bool fits = counts.words + counts.numbers == columns.size() &&
                          (separator != ' ' || header.cells.size() <= columns.back() + 1);
        return counts.words > counts.numbers && 2 * counts.words > columns.size() &&
               (fits || std::ranges::any_of(header.cells, names_a_measure));
    };
    // A title may hold a number, but data are several such rows in a run.
    constexpr std::size_t run_length = 5;
    std::size_t end = 0;
    while (end < rows.size() &&
           !std::ranges::all_of(rows.subspan(end, std::min(run_length, rows.size() - end)), is_data))
        ++end;
    // The header is the last row of words that the data follow. Words among the data have data above them.
    for (std::size_t i = 0, data = 0; i < end; ++i) {
        data = is_data(rows[i]) && tally(rows[i], columns).numbers == columns.size() ? data + 1 : 0;
        if (i > 0 && data == 1 && is_header(rows[i - 1]) && columns.size() > 1) end = i;
    }
    const auto is_rule = [](const Row& row) {
        return row.cells.front().find_first_not_of("-=_: ") == std::string::npos && row.cells.front().size() > 2;
    };
    while (end > 0 && (!is_header(rows[end - 1]) || is_rule(rows[end - 1]))) --end;
    if (end == 0) return {};

    std::size_t names = end - 1;
    const bool units_row = names > 0 && is_header(rows[names - 1]) &&
                           std::ranges::any_of(rows[names].cells, is_unit_cell) &&
                           2 * std::ranges::count_if(rows[names].cells, is_unit_cell) > std::ssize(columns);
    names -= units_row;
    Heading heading{as_header(rows[names], separator, columns).cells, end};
    if (units_row && names > 0 && spells_out(rows[names - 1], heading.headers, columns))
        heading.symbols = std::exchange(heading.headers, rows[--names].cells);
    for (std::size_t i = 0; units_row && i < heading.headers.size(); ++i) {
        const std::string& unit = cell_at(rows[end - 1], i);
        if (!unit.empty()) heading.headers[i] += unit.find_first_of("([") == 0 ? " " + unit : " (" + unit + ")";
    }
    if (names > 0) add_run_names(heading.headers, rows[names - 1]);
    return heading;
}

bool is_time_name(std::string_view written) {
    const std::string name = lower_case(written);
    return has_word(name, "time") || name.ends_with(" t") ||
           (name.starts_with('t') && name.find_first_not_of("_{}0123456789", 1) >= name.find(' '));
}

}  // namespace wobble::formats
