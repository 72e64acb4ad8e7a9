#pragma once

#include <string>
#include <string_view>

namespace wobble::formats {

// CSV, cell by cell.
class CsvWriter {
public:
    // With the fewest digits that read back exactly; an empty cell if it is not finite.
    void number(double value);
    // Quoted where need be, and kept from being run as a spreadsheet's formula.
    void text(std::string_view text);
    void end_row();

    // What has been written since the last call.
    std::string take();

private:
    void begin_cell();

    std::string bytes_;
    bool in_row_ = false;
};

}  // namespace wobble::formats
