#include <wobble/formats/table_writer.hpp>

#include <cmath>
#include <iterator>
#include <utility>

#include <csv.h>
#include <fmt/format.h>

namespace wobble::formats {

void CsvWriter::begin_cell() {
    if (std::exchange(in_row_, true)) bytes_ += ',';
}

void CsvWriter::number(double value) {
    begin_cell();
    if (std::isfinite(value)) fmt::format_to(std::back_inserter(bytes_), "{}", value);
}

void CsvWriter::text(std::string_view text) {
    begin_cell();
    const std::string safe = (text.find_first_of("=+-@\t\r") == 0 ? "'" : "") + std::string(text);
    if (safe.find_first_of(",\"\r\n") == safe.npos) {
        bytes_ += safe;
        return;
    }
    std::string quoted(2 * safe.size() + 2, '\0');
    quoted.resize(csv_write(quoted.data(), quoted.size(), safe.data(), safe.size()));
    bytes_ += quoted;
}

void CsvWriter::end_row() {
    bytes_ += '\n';
    in_row_ = false;
}

std::string CsvWriter::take() { return std::exchange(bytes_, {}); }

}  // namespace wobble::formats
