#pragma once

#include <span>

#include <wobble/formats/table/cells.hpp>

// Telling a table's titles, headers and data apart.
namespace wobble::formats {

const std::string& cell_at(const Row& row, std::size_t column);
// The columns in which numbers outnumber words.
std::vector<std::size_t> numeric_columns(std::span<const Row> rows);

struct Tally {
    std::size_t numbers = 0, words = 0;
};
Tally tally(const Row& row, const std::vector<std::size_t>& columns);

struct Heading {
    std::vector<std::string> headers;  // empty if there are none
    std::size_t rows = 0;              // down to the header, which the data follow
    std::vector<std::string> symbols;  // short names, from a row of their own
};
Heading find_heading(std::span<const Row> rows, const std::vector<std::size_t>& columns, char separator);

// Called t, or with the word time. Each run may number its own: "t_{1}", "t2", "t mass A".
bool is_time_name(std::string_view name);

}  // namespace wobble::formats
