#include <wobble/formats/toml/lexer.hpp>

#include <array>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/scene/scene.hpp>

namespace wobble::formats {
namespace {

std::size_t string_end(std::string_view text, std::size_t at) {
    const char quote = text[at];
    const bool triple = at + 2 < text.size() && text[at + 1] == quote && text[at + 2] == quote;
    const std::string_view fence = text.substr(at, triple ? 3 : 1);
    for (at += fence.size(); at < text.size(); ++at) {
        if (text[at] == '\\' && quote == '"') {
            ++at;
        } else if (text[at] == quote && text.substr(at).starts_with(fence)) {
            // Quotes just inside a closing triple belong to the string.
            return fence.size() == 1 ? at + 1 : std::min(text.find_first_not_of(quote, at), text.size());
        }
    }
    return text.size();
}

// Just past the string or comment that starts at `at`, or else past its one character.
inline std::size_t token_end(std::string_view text, std::size_t at) {
    if (text[at] == '#') return std::min(text.find('\n', at), text.size());
    return text[at] == '"' || text[at] == '\'' ? string_end(text, at) : at + 1;
}

bool is_blank(char c) { return c == ' ' || c == '\n' || c == ',' || c == '\t' || c == '\r' || c == '#'; }

// The characters that tell nothing of a text's structure, which are most of them.
constexpr auto is_inert = [] {
    std::array<bool, 256> inert{};
    inert.fill(true);
    for (const char c : std::string_view("[]{}.=,\n")) inert[static_cast<unsigned char>(c)] = false;
    return inert;
}();

int depth_change(char c) { return c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0; }

}  // namespace

Status check_extent(std::string_view text) {
    namespace limits = scene::limits;
    int depth = 0, dots = 0, lists = 0;
    for (std::size_t at = 0; at < text.size(); at = token_end(text, at)) {
        const auto here = [&](std::string cause) { return Error{std::move(cause), {}, line_at(text, at)}; };
        const char c = text[at];
        if (is_inert[static_cast<unsigned char>(c)]) continue;
        depth = std::max(0, depth + depth_change(c));
        dots = c == '.' ? dots + 1 : c == '=' || c == ',' || c == '\n' ? 0 : dots;
        if (depth > limits::nesting || dots >= limits::nesting)
            return here(fmt::format("keys or brackets nest past the limit of {}", limits::nesting));
        if (c == '[' && ++lists > limits::points)
            return here(fmt::format("the points and other lists in the file are past the limit of {}", limits::points));
    }
    return {};
}

int line_at(std::string_view text, std::size_t at) {
    return 1 + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n'));
}

std::size_t blanks_end(std::string_view text, std::size_t at) {
    while (at < text.size() && is_blank(text[at])) at = token_end(text, at);
    return at;
}

std::size_t value_end(std::string_view text, std::size_t begin) {
    std::size_t at = begin;
    if (text[at] != '"' && text[at] != '\'' && depth_change(text[at]) <= 0) {
        while (at < text.size() && !is_blank(text[at]) && depth_change(text[at]) >= 0) ++at;
        return at;
    }
    int depth = 0;
    do {
        depth += depth_change(text[at]);
        at = token_end(text, at);
    } while (depth > 0 && at < text.size());
    return at;
}

ListMeasure measure_list(std::string_view value, std::size_t most) {
    ListMeasure measure;
    if (!value.starts_with('[')) return measure;
    for (std::size_t at = blanks_end(value, 1); at < value.size() && depth_change(value[at]) >= 0; ++measure.length) {
        if (measure.length > most) break;
        const std::string_view element = value.substr(at, value_end(value, at) - at);
        const bool is_text =
            element.size() > 2 && (element[0] == '"' || element[0] == '\'') && element[1] != element[0];
        if (is_text && element.find('\\') == std::string_view::npos)
            measure.longest_text = std::max(measure.longest_text, element.size() - 2);
        at = blanks_end(value, at + element.size());
    }
    return measure;
}

std::string comments_in(std::string_view text) {
    std::string comments;
    for (std::size_t at = 0; at < text.size(); at = token_end(text, at))
        if (text[at] == '#') comments.append(trimmed(text.substr(at, token_end(text, at) - at))) += '\n';
    return comments;
}

}  // namespace wobble::formats
