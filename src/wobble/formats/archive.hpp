#pragma once

#include <functional>
#include <string>
#include <vector>

#include <wobble/base/result.hpp>

// Compressed files, which are refused as soon as they unpack to more than a limit.
namespace wobble::formats {

// Bytes that are not gzip's come back as they are.
Result<std::string> gunzipped(std::string bytes, std::size_t limit);

struct ZipEntry {
    std::string name, bytes;
};
bool is_zip(std::string_view bytes);
// Those whose names are wanted, in the archive's order. The limit is on all of them together.
Result<std::vector<ZipEntry>> unzip(std::string_view bytes, const std::function<bool(const std::string&)>& is_wanted,
                                    std::size_t limit);

inline constexpr std::size_t most_zip_entries = 10'000;

}  // namespace wobble::formats
