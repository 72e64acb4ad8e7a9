#include <wobble/formats/toml/text_patch.hpp>

#include <tuple>

#include <wobble/base/text.hpp>
#include <wobble/formats/toml/scan.hpp>

namespace wobble::formats {

std::string_view TextPatch::key(const Part& part) const {
    const std::size_t start = line_start(part.begin);
    return trimmed(text_.substr(start, text_.rfind('=', part.begin) - start));
}

void TextPatch::remove_blank_line_before(const Part& part) {
    const std::size_t end = line_start(part.begin), begin = end > 0 ? line_start(end - 1) : 0;
    if (text_.find_first_not_of(" \t\r\n", begin) >= end) changes_.push_back({begin, end});
}

void TextPatch::remove_element(const Part& part) {
    const auto skip_spaces = [&](std::size_t at) {
        return std::min(text_.find_first_not_of(" \t\r", at), text_.size());
    };
    std::size_t end = skip_spaces(end_of(part));
    if (text_.substr(end).starts_with(',')) end = skip_spaces(end + 1);
    if (skip_spaces(line_start(part.begin)) == part.begin && text_.substr(end).starts_with('\n'))
        return remove_lines(part);
    changes_.push_back({part.begin, text_[end - 1] == '\r' ? end - 1 : end});
}

std::size_t TextPatch::end_of(const Part& part) const { return value_end(text_, part.begin); }

std::size_t TextPatch::after(const Part& part) const {
    return std::min(text_.find('\n', end_of(part)), text_.size() - 1) + 1;
}

std::size_t TextPatch::before(const Part& part) const {
    std::size_t at = line_start(part.begin);
    while (at > 0 && text_[text_.find_first_not_of(" \t", line_start(at - 1))] == '#') at = line_start(at - 1);
    return at;
}

std::string TextPatch::result() && {
    if (!appended_.empty()) insert_lines(text_.size(), appended_);
    std::stable_sort(changes_.begin(), changes_.end(), [](const Change& a, const Change& b) {
        return std::tie(a.begin, a.end) < std::tie(b.begin, b.end);
    });
    const bool crlf = text_.find("\r\n") != std::string_view::npos;
    std::string out;
    std::size_t done = 0;
    for (const Change& change : changes_) {
        if (change.begin > done) out += text_.substr(done, change.begin - done);
        const bool unended = change.whole_lines && change.begin == text_.size() && !out.empty() && out.back() != '\n';
        for (const char c : (unended ? "\n" : "") + change.text) {
            if (c == '\n' && crlf && !out.ends_with('\r')) out += '\r';
            out += c;
        }
        done = std::max(done, change.end);
    }
    return out.append(text_.substr(done));
}

}  // namespace wobble::formats
