#pragma once

#include <span>

#include <wobble/formats/archive.hpp>
#include <wobble/formats/table/cells.hpp>

// The cells of an .xlsx workbook (ECMA-376).
namespace wobble::formats {

struct Sheet {
    std::string name;
    std::vector<Row> rows;  // a row's `line` is its number in the sheet
};

bool is_workbook_part(const std::string& name);
// Those that are not hidden. A formula gives its last result, and a time or a date gives seconds.
Result<std::vector<Sheet>> read_workbook(std::span<ZipEntry> parts);

}  // namespace wobble::formats
