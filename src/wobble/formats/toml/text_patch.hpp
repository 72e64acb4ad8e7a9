#pragma once

#include <wobble/formats/toml/reader.hpp>

namespace wobble::formats {

// Changes to a TOML text, gathered in any order and made at once. New lines end as the text's own do.
class TextPatch {
public:
    using Part = Layout::Part;

    explicit TextPatch(std::string_view text) : text_(text) {}

    // As they are written.
    std::string_view value(const Part& part) const { return text_.substr(part.begin, end_of(part) - part.begin); }
    std::string_view key(const Part& part) const;

    void replace(const Part& part, std::string text) {
        changes_.push_back({part.begin, end_of(part), std::move(text)});
    }
    void insert(std::size_t at, std::string text) { changes_.push_back({at, at, std::move(text)}); }
    void insert_lines(std::size_t at, std::string lines) { changes_.push_back({at, at, std::move(lines), true}); }
    void append_lines(std::string lines) { appended_ += lines; }
    void remove_lines(const Part& part) { changes_.push_back({line_start(part.begin), after(part)}); }
    void remove_blank_line_before(const Part& part);
    // From a list, with its comma.
    void remove_element(const Part& part);

    std::size_t end_of(const Part& part) const;
    // The start of the line after the part's last.
    std::size_t after(const Part& part) const;
    // The start of its line, or of the comments just above it.
    std::size_t before(const Part& part) const;

    std::string result() &&;

private:
    struct Change {
        std::size_t begin = 0, end = 0;
        std::string text;
        bool whole_lines = false;
    };

    std::size_t line_start(std::size_t at) const { return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1; }

    std::string_view text_;
    std::vector<Change> changes_;
    std::string appended_;
};

}  // namespace wobble::formats
