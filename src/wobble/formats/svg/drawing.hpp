#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <wobble/base/result.hpp>
#include <wobble/formats/svg/regions.hpp>
#include <wobble/geometry/aabb.hpp>

namespace wobble::formats::svg {

namespace limits {
inline constexpr int nesting = 100;
inline constexpr int elements = 100'000;  // counting each again for every <use> of it
inline constexpr std::size_t points = 1'000'000;
inline constexpr std::size_t loops = 5'000;
inline constexpr std::size_t attribute_bytes = 16 << 20;  // counted as elements are
inline constexpr std::size_t selectors = 20'000;
}  // namespace limits

struct FilledShape {
    std::string name;  // its id, or its group's, or else its tag
    int line = 0;
    std::optional<std::uint32_t> color;  // none where the drawing leaves it to the viewer
    Region region;                       // in the drawing's user units, y down
};

// Each kind of warning is given once, at its first line, with a count.
class Warnings {
public:
    void add(const std::string& what, int line);
    std::vector<std::string> messages(const std::string& file) const;

private:
    struct Kind {
        std::string what;
        int line, count;
    };
    std::vector<Kind> kinds_;
};

struct Drawing {
    std::vector<FilledShape> shapes;  // from the back to the front
    Aabbd page;
    Warnings warnings;
};

// The error names no file.
Result<Drawing> read_drawing(std::string_view text);

}  // namespace wobble::formats::svg
