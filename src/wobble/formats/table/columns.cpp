#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/table.hpp>
#include <wobble/formats/table/cells.hpp>
#include <wobble/formats/table/headers.hpp>
#include <wobble/formats/table/heading.hpp>

namespace wobble::formats {
namespace {

using Indices = std::vector<std::size_t>;

Indices columns_where(const Table& table, const auto& holds) {
    Indices found;
    for (std::size_t i = 0; i < table.columns.size(); ++i)
        if (holds(i)) found.push_back(i);
    return found;
}

std::string listed(const Table& table, const Indices& columns) {
    constexpr std::size_t most = 12;
    std::string list;
    for (std::size_t i = 0; i < std::min(columns.size(), most); ++i)
        list += (i > 0 ? ", " : "") + describe_column(table, columns[i]);
    return columns.size() > most ? list + ", ..." : list;
}

std::string all_listed(const Table& table) {
    return listed(table, columns_where(table, [&](std::size_t i) { return !table.columns[i].header.empty(); }));
}

// In lower case, with any run of white space as one space.
std::string folded(std::string_view text) {
    std::string result;
    for (const char c : lower_case(plain(text))) {
        const bool blank = c == ' ' || c == '\t' || c == '\n';
        if (!blank || !result.ends_with(' ')) result += blank ? ' ' : c;
    }
    return result;
}

std::string name_of(const Column& column) { return folded(split_header(column.header).name); }

}  // namespace

std::string describe_column(const Table& table, std::size_t column) {
    const std::string& header = table.columns[column].header;
    return header.empty() ? fmt::format("column {}", column + 1)
                          : fmt::format("column {} \"{:.60}\"", column + 1, header);
}

Result<std::size_t> find_column(const Table& table, std::string_view text) {
    const std::string wanted = folded(text);
    if (!wanted.empty() && wanted.find_first_not_of("0123456789") == wanted.npos) {
        const double number = parse_number(wanted).value_or(0);
        if (number >= 1 && number <= static_cast<double>(table.columns.size()))
            return static_cast<std::size_t>(number) - 1;
        return Error{fmt::format("there is no column {}; they are numbered from 1 to {}", wanted, table.columns.size()),
                     table.file};
    }
    if (!table.has_header)
        return Error{fmt::format("the table has no header, so give a column's number in place of '{}'", text),
                     table.file};

    const auto header = [&](std::size_t i) { return folded(table.columns[i].header); };
    const auto name = [&](std::size_t i) { return name_of(table.columns[i]); };
    Indices found = columns_where(table, [&](std::size_t i) {
        return header(i) == wanted || name(i) == wanted || folded(table.columns[i].symbol) == wanted;
    });
    if (found.empty()) found = columns_where(table, [&](std::size_t i) { return name(i).find(wanted) != wanted.npos; });
    if (found.empty())
        found = columns_where(table, [&](std::size_t i) { return header(i).find(wanted) != wanted.npos; });
    if (found.size() == 1) return found.front();
    for (const Column& column : table.columns)
        if (found.empty() && column.fault && column.header.find(replacement_character) != std::string::npos)
            return *column.fault;
    if (found.empty())
        return Error{fmt::format("no column is called '{}'; there are {}", text, all_listed(table)), table.file};
    return Error{fmt::format("'{}' is ambiguous: it could be {}; give its number or more of its name", text,
                             listed(table, found)),
                 table.file};
}

bool is_time_column(const Table& table, std::size_t column) {
    if (!table.has_header) return column == 0;
    return is_time_name(name_of(table.columns[column])) || is_time_name(table.columns[column].symbol);
}

Result<std::size_t> time_column_for(const Table& table, std::size_t column) {
    Indices found = columns_where(table, [&](std::size_t i) { return i != column && is_time_column(table, i); });
    // A clock's time, such as 12:04:31, may stand beside the time that was measured.
    const auto unreadable = [&](std::size_t i) { return table.columns[i].fault.has_value(); };
    if (!std::ranges::all_of(found, unreadable)) std::erase_if(found, unreadable);
    if (found.empty()) {
        return Error{
            fmt::format("no time column goes with {}; name one with --time, or give the rows a second with --data-rate",
                        describe_column(table, column)),
            table.file};
    }
    const auto right = std::ranges::upper_bound(found, column);
    return right == found.begin() ? *right : *std::prev(right);
}

}  // namespace wobble::formats
