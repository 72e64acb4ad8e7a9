#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/base/result.hpp>

// Measured data, as lab programs and spreadsheets save it.
namespace wobble::formats {

struct Column {
    std::string header;          // as written; empty in a table that has none
    std::vector<double> values;  // one a row; NaN where the cell is not a number
    // Why its numbers cannot be trusted, if they cannot. It matters only if the column is used.
    std::optional<Error> fault;
    std::string symbol;  // its short name, if it has one as well
};

struct Table {
    std::string file;
    bool has_header = false;
    std::vector<Column> columns;
    std::vector<int> lines;  // where each row is in the file
};

namespace table_limits {
inline constexpr std::size_t file_bytes = 32 << 20;
inline constexpr std::size_t unpacked_bytes = 64 << 20;  // of a workbook or an archive
inline constexpr std::size_t columns = 1000;
inline constexpr std::size_t cells = 8'000'000;
}  // namespace table_limits

inline const std::vector<std::string> text_table_extensions{".csv", ".tsv", ".txt", ".dat", ".tab"};
inline const std::vector<std::string> table_extensions{".csv",  ".tsv", ".txt", ".dat", ".tab",
                                                       ".xlsx", ".xls", ".ods", ".zip"};

// Finds the separator, the decimal mark and the header. Titles, comments and empty rows are left out. The
// sheets of a workbook, or the tables in a zip archive, stand side by side.
Result<Table> read_table(std::string_view bytes, const std::string& file);
Result<Table> load_table(const std::string& path);

// By its number from 1, or by its header in any case: exactly once the unit is set aside, or else a unique part.
Result<std::size_t> find_column(const Table& table, std::string_view text);

// The nearest column to this one, on its left if there is one, that is called t or has the word time. In a table
// with no header it is the first.
Result<std::size_t> time_column_for(const Table& table, std::size_t column);
bool is_time_column(const Table& table, std::size_t column);

// For messages: `column 2 "Position (m)"`.
std::string describe_column(const Table& table, std::size_t column);

}  // namespace wobble::formats
