#include <wobble/cli/study_options.hpp>

namespace wobble::cli {

std::vector<Option> sweep_options(study::SweepRequest& request, bool required) {
    return {
        {"--vary", "PATH=VALUES",
         "A,B,C or FROM:TO:COUNT; PATH+PATH varies two together. Repeatable; the last varies fastest", &request.vary},
        {"--measure", "[NAME=]STAT:QUANTITY",
         "final, min, max, mean, rms, slope, amplitude, phase, period, damping_ratio or settle_time; repeatable",
         &request.measures, required},
        {"--derive", "NAME=FORMULA", "A column from the named measures and the varied paths; repeatable",
         &request.derived},
        {"--trend", "COLUMN", "Find the straight line through this column, with its errors", &request.trend},
        {"--against", "COLUMN", "Plot, and find the trend, against this instead of the last varied path",
         &request.against},
        {"--seconds", "S", "How long each run lasts; 10 by default", &request.seconds},
        {"--skip", "S", "Leave the start of each run out of the measures", &request.skip},
        {"--until", "CONDITION", "End each run when this comes true, such as \"ball.y<0\"", &request.until},
    };
}

std::vector<Option> fit_options(std::string& data, study::FitRequest& request, bool required) {
    return {
        {"--data", "FILE", "A table of measurements, as a lab program or a spreadsheet saves it", &data, required},
        {"--match", "COLUMN=QUANTITY", "A column, by header or by number from 1, and what it measures; repeatable",
         &request.matches, required},
        {"--free", "PATH[=START]", "A value to find, or COLUMN.offset or COLUMN.scale; repeatable", &request.free},
        {"--time", "COLUMN", "The time column, if it is not the nearest called t or time", &request.rows.time},
        {"--data-rate", "HZ", "Rows a second, for a table with no time column", &request.rows.rate},
        {"--unit", "COLUMN=UNIT", "The unit of a column whose header gives none, such as 2=rad; repeatable",
         &request.rows.units},
        {"--from", "T", "Use rows from this time, at which the scene then starts", &request.rows.from},
        {"--to", "T", "Use rows up to this time", &request.rows.to},
    };
}

}  // namespace wobble::cli
