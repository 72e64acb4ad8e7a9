#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/base/result.hpp>

// From a table's text to its cells, and from a cell to its number.
namespace wobble::formats {

struct Row {
    int line = 0;
    std::vector<std::string> cells;  // trimmed, and without the empty ones at the end
};

// Trimmed, with typeset minus signs and spaces, and full-width characters, as plain ones.
std::string plain(std::string_view cell);

// Tab, semicolon, bar, comma or space: the one that leaves the most numbers whole.
char find_separator(std::string_view text);

// The rows that are not empty.
Result<std::vector<Row>> split_rows(std::string_view text, char separator);

// A cell's value if the decimal mark is a point, and if it is a comma. "1,234" has both, and they differ.
struct Readings {
    std::optional<double> point, comma;

    bool is_number() const { return point || comma; }
};
Readings readings_of(std::string_view cell);

}  // namespace wobble::formats
