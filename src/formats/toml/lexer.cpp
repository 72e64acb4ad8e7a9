#include <wobble/formats/toml/lexer.hpp>

#include <fmt/core.h>

#include <wobble/base/text.hpp>
#include <wobble/scene/scene.hpp>

namespace wobble::formats {
namespace {

// Just past the string or comment that starts at `at`, or else past its one character.
std::size_t token_end(std::string_view text, std::size_t at) {
    const char quote = text[at];
    if (quote == '#') return std::min(text.find('\n', at), text.size());
    if (quote != '"' && quote != '\'') return at + 1;
    const std::string triple(3, quote);
    const std::string_view fence = text.substr(at, text.substr(at).starts_with(triple) ? 3 : 1);
    for (at += fence.size(); at < text.size(); ++at) {
        if (text[at] == '\\' && quote == '"') {
            ++at;
        } else if (text.substr(at).starts_with(fence)) {
            // Quotes just inside a closing triple belong to the string.
            return fence.size() == 1 ? at + 1 : std::min(text.find_first_not_of(quote, at), text.size());
        }
    }
    return text.size();
}

int depth_change(char c) { return c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0; }

}  // namespace

Status check_extent(std::string_view text) {
    namespace limits = scene::limits;
    int depth = 0, dots = 0, lists = 0;
    for (std::size_t at = 0; at < text.size(); at = token_end(text, at)) {
        const auto here = [&](std::string cause) {
            return Error{std::move(cause), {}, 1 + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n'))};
        };
        const char c = text[at];
        depth = std::max(0, depth + depth_change(c));
        dots = c == '.' ? dots + 1 : c == '=' || c == ',' || c == '\n' ? 0 : dots;
        if (depth > limits::nesting || dots >= limits::nesting)
            return here(fmt::format("keys or brackets nest past the limit of {}", limits::nesting));
        if (c == '[' && ++lists > limits::points)
            return here(fmt::format("the points and other lists in the file are past the limit of {}", limits::points));
    }
    return {};
}

std::size_t value_end(std::string_view text, std::size_t begin) {
    if (std::string_view("\"'[{").find(text[begin]) == std::string_view::npos)
        return std::min(text.find_first_of(" \t\r\n,]}#", begin), text.size());
    std::size_t at = begin;
    int depth = 0;
    do {
        depth += depth_change(text[at]);
        at = token_end(text, at);
    } while (depth > 0 && at < text.size());
    return at;
}

std::string comments_in(std::string_view text) {
    std::string comments;
    for (std::size_t at = 0; at < text.size(); at = token_end(text, at))
        if (text[at] == '#') comments.append(trimmed(text.substr(at, token_end(text, at) - at))) += '\n';
    return comments;
}

}  // namespace wobble::formats
