#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <wobble/base/result.hpp>
#include <wobble/geometry/sat.hpp>

namespace wobble::formats {

inline constexpr std::size_t sat_file_bytes = 64 << 20;

struct SatOptions {
    int dimensions = 0;  // 2 or 3; 0 to tell from nested coordinates
    double epsilon = default_sat_epsilon;
};

// Reads a pair of shapes, or a list of pairs, and writes the answer, or a list with one answer on each line.
Result<std::string> answer_sat(std::string_view text, const std::string& file, const SatOptions& options = {});

}  // namespace wobble::formats
