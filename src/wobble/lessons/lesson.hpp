#pragma once

#include <span>
#include <string_view>

namespace wobble::lessons {

class Figure;

struct Lesson {
    std::string_view name;  // as `wobble learn` takes it
    std::string_view title;
    std::string_view text;
    std::string_view to_try;
    // Called for every picture. It asks the figure where its handles are, works out the rest, and draws.
    void (*draw)(Figure&);
};

// In the order of the course. Each is one file in topics/.
std::span<const Lesson> all_lessons();

}  // namespace wobble::lessons
