#pragma once

#include <wobble/scene/scene.hpp>
#include <wobble/study/least_squares.hpp>
#include <wobble/study/measurement.hpp>

// Finds the constants with which a scene follows measured data.
namespace wobble::study {

// In the words of the command line.
struct FitRequest {
    std::vector<std::string> matches;  // COLUMN=QUANTITY
    std::vector<std::string> free;     // PATH, PATH=START, COLUMN.offset or COLUMN.scale
    RowChoice rows;
};

struct FittedValue {
    std::string name, unit;
    Estimate estimate;
};

// All in the quantity's unit, against the data's own time.
struct FittedCurve {
    std::string quantity, unit;
    std::string account;  // which columns and rows were taken
    Series data, model, residuals;
    double scale = 1, offset = 0;  // data = scale * quantity + offset
    double rms = 0;
    bool poor = false;
};

struct FitResult {
    std::vector<FittedValue> values;  // in the order asked for
    std::vector<FittedCurve> curves;
    double rms = 0;      // of all residuals
    scene::Scene scene;  // with the fitted values
    std::vector<std::string> warnings;
};

// The table must outlive the task.
Task<Result<FitResult>> fit(scene::Scene scene, const formats::Table& table, FitRequest request, Progress& progress,
                            int threads);

// "spring.stiffness = 7.261 ± 0.012 N/m", with as many digits as the error bar earns.
std::string to_text(const FittedValue& value);
// A line for each value, and one for each curve's residuals.
std::string report(const FitResult& result);

// A row for each measurement: its quantity, time, value, the model's value and the residual.
std::string to_csv(const FitResult& result);

}  // namespace wobble::study
