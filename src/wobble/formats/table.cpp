#include <wobble/formats/table.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/table/cells.hpp>
#include <wobble/formats/table/units.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::formats {
namespace {

using Rows = std::span<const Row>;

const std::string& cell_at(const Row& row, std::size_t column) {
    static const std::string blank;
    return column < row.cells.size() ? row.cells[column] : blank;
}

// The columns in which numbers outnumber words.
std::vector<std::size_t> numeric_columns(Rows rows) {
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

struct Tally {
    std::size_t numbers = 0, words = 0;
};

Tally tally(const Row& row, const std::vector<std::size_t>& columns) {
    Tally counts;
    for (const std::size_t column : columns) {
        if (column >= row.cells.size()) break;
        if (!row.cells[column].empty()) ++(readings_of(row.cells[column]).is_number() ? counts.numbers : counts.words);
    }
    return counts;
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

struct Heading {
    std::vector<std::string> headers;  // empty if there are none
    std::size_t rows = 0;              // down to the header, which the data follow
};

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

Heading find_heading(Rows rows, const std::vector<std::size_t>& columns, char separator) {
    const auto is_data = [&](const Row& row) {
        const Tally counts = tally(row, columns);
        return counts.numbers > counts.words;
    };
    const auto is_header = [&](const Row& row) {
        const Tally counts = tally(uncommented(row, separator), columns);
        return counts.words > counts.numbers && 2 * counts.words > columns.size();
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
    const bool units_row = names > 0 && is_header(rows[names - 1]) && std::ranges::any_of(rows[names].cells, is_unit) &&
                           2 * std::ranges::count_if(rows[names].cells, is_unit) > std::ssize(columns);
    names -= units_row;
    Heading heading{uncommented(rows[names], separator).cells, end};
    for (std::size_t i = 0; units_row && i < heading.headers.size(); ++i) {
        const std::string& unit = cell_at(rows[names + 1], i);
        if (!unit.empty()) heading.headers[i] += unit.find_first_of("([") == 0 ? " " + unit : " (" + unit + ")";
    }
    if (names > 0) add_run_names(heading.headers, rows[names - 1]);
    return heading;
}

// How many cells can be read with only one of the two decimal marks.
struct Marks {
    int points = 0, commas = 0;

    void count(const Readings& readings) {
        points += readings.point && !readings.comma;
        commas += readings.comma && !readings.point;
    }
    bool clear() const { return (points > 0) != (commas > 0); }
};

// A cell such as "1,234" goes by the others in its column, then by the table, then by what the separator implies.
Column read_column(Rows rows, std::size_t index, Marks in_table, char separator) {
    Marks marks;
    std::vector<Readings> cells;
    for (const Row& row : rows) marks.count(cells.emplace_back(readings_of(cell_at(row, index))));
    if (marks.points + marks.commas == 0) marks = in_table;

    Column column;
    std::optional<std::size_t> first_word;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const auto [point, comma] = cells[i];
        const std::string& text = cell_at(rows[i], index);
        if (!point && !comma && !text.empty() && !first_word) first_word = i;
        bool by_comma = !point;
        if (point && comma && *point != *comma) {
            const bool has_comma = text.find(',') != text.npos;
            by_comma = marks.clear() ? marks.commas > 0 : has_comma;
            if (!marks.clear() && has_comma && separator != ';' && !column.fault)
                column.fault = Error{fmt::format("'{}' could have a decimal comma or a thousands separator; save the "
                                                 "table with decimal points and no such separators",
                                                 text),
                                     {},
                                     rows[i].line};
        }
        column.values.push_back((by_comma ? comma : point).value_or(std::nan("")));
    }
    if (first_word && std::ranges::all_of(column.values, [](double v) { return std::isnan(v); })) {
        const Row& row = rows[*first_word];
        column.fault =
            Error{fmt::format("'{:.40}' is not a plain number, and nor is the rest of its column", row.cells[index]),
                  {},
                  row.line};
    }
    return column;
}

// Commas that both separate cells and mark decimals leave rows of whole numbers, longer than their header.
std::optional<Error> split_numbers(Rows rows, std::size_t header_width) {
    const auto is_long = [&](const Row& row) {
        return row.cells.size() > header_width && readings_of(row.cells.back()).is_number();
    };
    const auto has_point = [](const Row& row) {
        return std::ranges::any_of(row.cells, [](const std::string& cell) { return cell.find('.') != cell.npos; });
    };
    if (2 * std::ranges::count_if(rows, is_long) <= std::ssize(rows) || std::ranges::any_of(rows, has_point)) return {};
    const Row& row = *std::ranges::find_if(rows, is_long);
    return Error{fmt::format("this row has {} cells under {} headers, so commas seem to be both the separator and the "
                             "decimal mark; save the table with semicolons or tabs",
                             row.cells.size(), header_width),
                 {},
                 row.line};
}

Result<Table> read_separated(std::string_view text, char separator) {
    const std::vector<Row> all = TRY(split_rows(text, separator));
    const std::vector<std::size_t> numeric = numeric_columns(all);
    if (numeric.empty()) {
        if (all.empty()) return Error{"the table is empty"};
        const Row& row = all[all.size() / 2];
        return Error{
            fmt::format("no column holds plain numbers; this row begins '{:.40}'", row.cells.front()), {}, row.line};
    }
    const Heading heading = find_heading(all, numeric, separator);
    std::vector<Row> rows(all.begin() + static_cast<long>(heading.rows), all.end());
    std::erase_if(rows, [](const Row& row) { return row.cells.front().starts_with("# ") || row.cells.front() == "#"; });
    if (heading.headers.empty()) {
        const auto first = std::ranges::find_if(rows, [&](const Row& row) { return tally(row, numeric).numbers > 0; });
        if (separator == ',' && first != rows.begin())
            if (const auto error = split_numbers({first, rows.end()}, std::prev(first)->cells.size());
                error && std::prev(first)->cells.size() > 1)
                return *error;
        rows.erase(rows.begin(), first);
    } else if (separator == ',') {
        if (const auto error = split_numbers(rows, heading.headers.size())) return *error;
    }

    Table table{.has_header = !heading.headers.empty()};
    std::size_t width = heading.headers.size();
    Marks marks;
    for (const Row& row : rows) {
        table.lines.push_back(row.line);
        width = std::max(width, row.cells.size());
        for (const std::string& cell : row.cells) marks.count(readings_of(cell));
    }
    for (std::size_t i = 0; i < width; ++i) {
        table.columns.push_back(read_column(rows, i, marks, separator));
        if (i < heading.headers.size()) table.columns.back().header = heading.headers[i];
    }
    return table;
}

// One column of decimal commas splits into two of whole numbers, of which the first cannot be a time.
bool is_one_column(const Table& table) {
    if (table.has_header || table.columns.size() != 2) return false;
    const auto whole = [](double v) { return std::isnan(v) || v == std::floor(v); };
    const std::vector<double>&first = table.columns[0].values, &second = table.columns[1].values;
    return std::ranges::all_of(first, whole) && std::ranges::all_of(second, whole) &&
           std::ranges::none_of(second, [](double v) { return v < 0; }) &&
           std::ranges::adjacent_find(first, std::greater_equal{}) != first.end();
}

}  // namespace

Result<Table> read_table(std::string_view text, const std::string& file) {
    if (text.find('\0') != text.npos) return Error{"this is not UTF-8 text; save the table as CSV in UTF-8", file};
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    const char separator = find_separator(text);
    Table table = TRY(in_file(file, read_separated(text, separator)));
    if (separator == ',' && is_one_column(table)) table = TRY(in_file(file, read_separated(text, ';')));
    table.file = file;
    for (Column& column : table.columns)
        if (column.fault) column.fault->file = file;
    return table;
}

Result<Table> load_table(const std::string& path) {
    const std::string text = TRY(read_file(path, table_limits::file_bytes));
    return read_table(text, path);
}

}  // namespace wobble::formats
