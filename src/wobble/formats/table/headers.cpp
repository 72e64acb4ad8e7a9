#include <wobble/formats/table/headers.hpp>

#include <optional>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>

namespace wobble::formats {

bool is_unit_cell(std::string_view text) {
    return is_unit(text.size() > 2 && text.find_first_of("([") == 0 ? text.substr(1, text.size() - 2) : text);
}

HeaderParts split_header(std::string_view header, std::string_view wanted) {
    constexpr std::size_t longest_header = 256;
    if (header.size() > longest_header) return {std::string(header)};
    const auto without = [&](std::size_t from, std::size_t to, std::string_view unit, bool bracketed) {
        std::string_view before = trimmed(header.substr(0, from));
        const std::string_view after = trimmed(header.substr(to));
        if (before.ends_with(',') || before.ends_with('/')) before = trimmed(before.substr(0, before.size() - 1));
        if (!bracketed && lower_case(before).ends_with(" in")) before.remove_suffix(3);
        const std::string name =
            std::string(before) + (before.empty() || after.empty() ? "" : " ") + std::string(after);
        return HeaderParts{name, std::string(trimmed(unit)), bracketed};
    };

    std::optional<HeaderParts> unknown;  // such as "(px)"
    for (std::size_t open = header.find_first_of("(["); open != header.npos;
         open = header.find_first_of("([", open + 1)) {
        const std::size_t close = header.find_first_of(")]", open);
        if (close == header.npos) break;
        std::string_view inside = header.substr(open + 1, close - open - 1);
        if (inside.starts_with("in ")) inside.remove_prefix(3);
        if (is_unit(inside)) return without(open, close + 1, inside, true);
        unknown = without(open, close + 1, inside, true);
    }
    // A spaced stroke parts a symbol from its unit, as in "s / m".
    const std::size_t stroke = header.find(" / ");
    std::optional<HeaderParts> first;
    if (stroke != header.npos && is_unit(header.substr(stroke + 3)) &&
        header.substr(0, stroke).find(" in ") == header.npos)
        first = without(stroke, header.size(), header.substr(stroke + 3), false);
    if (first && (wanted.empty() || conversion(first->unit, wanted))) return *first;
    for (std::size_t cut = header.find_first_of(" _/,", 1); cut != header.npos;
         cut = header.find_first_of(" _/,", cut + 1)) {
        const std::string_view rest = trimmed(header.substr(cut + 1));
        if (lower_case(rest).starts_with("in ")) continue;
        // The unit runs to the end, or is one word in the middle.
        for (const std::string_view unit : {rest, rest.substr(0, rest.find_first_of(" _"))}) {
            const auto end = static_cast<std::size_t>(unit.data() + unit.size() - header.data());
            if (!is_unit(unit) || unit.starts_with('/')) continue;
            if (wanted.empty() || conversion(unit, wanted)) return without(cut, end, unit, false);
            if (!first) first = without(cut, end, unit, false);
        }
    }
    return first.value_or(unknown.value_or(HeaderParts{std::string(header)}));
}

}  // namespace wobble::formats
