#pragma once

#include <optional>

#include <wobble/formats/table.hpp>
#include <wobble/study/series.hpp>

namespace wobble::study {

// How to read a table's rows as a series.
struct RowChoice {
    std::string time;                // a column; empty to find it
    std::optional<double> rate;      // rows a second, for a table with no time
    std::optional<double> from, to;  // s, by the data's own time
    std::vector<std::string> units;  // COLUMN=UNIT, for a header that gives none
};

// One column against its time.
struct Measurement {
    std::size_t column = 0;
    Series series;
    std::string account;  // for the user: which columns and rows were taken, and how many were skipped
    std::vector<std::string> warnings;
    bool has_unit = false;  // its header or the user gave one
};

// The column in `unit`, and its times in seconds.
Result<Measurement> take_column(const formats::Table& table, std::size_t column, std::string_view unit,
                                const RowChoice& choice = {});

// The column that most likely measures this quantity: by its name, else by its unit, else the first that is not time.
std::optional<std::size_t> likely_column(const formats::Table& table, std::string_view quantity, std::string_view unit);

}  // namespace wobble::study
