#pragma once

#include <wobble/formats/table.hpp>
#include <wobble/formats/table/cells.hpp>

// From rows of cells to columns of numbers. The errors name no file.
namespace wobble::formats {

Result<Table> table_of(std::vector<Row> all, char separator);
// Finds the separator first.
Result<Table> read_text_table(std::string_view text);

}  // namespace wobble::formats
