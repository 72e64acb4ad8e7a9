#include <wobble/formats/table/rows.hpp>

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/table/heading.hpp>

namespace wobble::formats {
namespace {

using Rows = std::span<const Row>;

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

Result<Table> table_of(std::vector<Row> all, char separator) {
    const std::vector<std::size_t> numeric = numeric_columns(all);
    if (numeric.empty()) {
        if (all.empty()) return Error{"the table is empty"};
        const Row& row = all[all.size() / 2];
        return Error{
            fmt::format("no column holds plain numbers; this row begins '{:.40}'", row.cells.front()), {}, row.line};
    }
    const Heading heading = find_heading(all, numeric, separator);
    const int header_line = heading.rows > 0 ? all[heading.rows - 1].line : 0;
    std::vector<Row> rows(std::make_move_iterator(all.begin() + static_cast<long>(heading.rows)),
                          std::make_move_iterator(all.end()));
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
        Column& column = table.columns.emplace_back(read_column(rows, i, marks, separator));
        if (i < heading.headers.size()) column.header = heading.headers[i];
        if (i < heading.symbols.size()) column.symbol = heading.symbols[i];
        // What was lost may be the power or the prefix of its unit.
        if (std::string decoded = as_utf8(column.header); decoded != column.header) {
            column.header = std::move(decoded);
            column.fault = Error{
                fmt::format(
                    "the header of column {}, \"{:.60}\", is not in the UTF-8 encoding, so its name and unit cannot be "
                    "read; save the table as CSV UTF-8",
                    i + 1, column.header),
                {},
                header_line};
        }
    }
    return table;
}

Result<Table> read_text_table(std::string_view text) {
    if (text.find('\0') != text.npos) return Error{"this is not UTF-8 text; save the table as CSV in UTF-8"};
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    const char separator = find_separator(text);
    Table table = TRY(table_of(TRY(split_rows(text, separator)), separator));
    return separator == ',' && is_one_column(table) ? table_of(TRY(split_rows(text, ';')), ';') : table;
}

}  // namespace wobble::formats
