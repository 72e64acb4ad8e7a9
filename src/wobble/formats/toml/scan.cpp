#include <wobble/formats/toml/scan.hpp>

#include <array>
#include <map>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/names.hpp>

namespace wobble::formats {
namespace {

namespace limits = scene::limits;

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

int depth_change(char c) { return c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0; }

std::size_t blanks_end(std::string_view text, std::size_t at) {
    while (at < text.size() && is_blank(text[at])) at = token_end(text, at);
    return at;
}

// The last part of the key that is given a value by the '=' at `at`.
std::string_view key_before(std::string_view text, std::size_t at) {
    const auto is_spare = [](char c) { return c == ' ' || c == '\t' || c == '"' || c == '\''; };
    while (at > 0 && is_spare(text[at - 1])) --at;
    std::size_t begin = at;
    while (begin > 0 && (text[begin - 1] >= '0' && text[begin - 1] != '=' && text[begin - 1] != '{')) --begin;
    return text.substr(begin, at - begin);
}

bool is_too_large(const scene::Item& body) {
    return std::ranges::any_of(body.fields, [&](const scene::Field& field) {
        const scene::Parameter* parameter = find_parameter(body, field.key);
        const Vec2d pair = field.value.vector();
        return parameter != nullptr && std::max({field.value.number(), pair.x, pair.y}) > parameter->range.high;
    });
}

// The keys of one table that decide its size, as they are written. A solid counts as the body of its shape.
class TableSize {
public:
    void note(std::string_view key, std::string_view text, std::size_t at) {
        understood_ = understood_ && key.find('\\') == key.npos;
        const auto found = static_cast<std::size_t>(std::ranges::find(names, key) - names.begin());
        if (found < names.size() && (at = blanks_end(text, at)) < text.size())
            values_[found] = text.substr(at, value_end(text, at) - at);
    }

    // Starts the next table. Those of a large file are mostly alike, so each sort is measured once.
    Result<scene::Census> take() {
        Values values = std::exchange(values_, {});
        if (!std::exchange(understood_, true) || (values[shape].empty() && values[rows].empty()))
            return scene::Census{};
        // Only a meshed body's count of points depends on where its corners are.
        if (values[spacing].empty()) values[size] = {};
        std::array<std::size_t, names.size()> lengths{};
        for (const Index list : {points, outline, joints, rows}) {
            const bool has_pairs = values[list].find('[', 1) != std::string_view::npos;  // unlike drive.points
            lengths[list] = list != points || has_pairs ? length_of(values[list], list == rows) : 0;
            if (list != points || values[spacing].empty() || !has_pairs || lengths[list] > limits::outline_points)
                values[list] = {};
        }
        TRY(scene::check_tile_count(lengths[rows]));
        const auto sort = std::pair(values, lengths);
        if (const auto known = known_.find(sort); known != known_.end()) return known->second;
        Result<scene::Census> census = measure(values, lengths);
        constexpr std::size_t most_remembered = 1000;
        if (census && known_.size() < most_remembered) known_.emplace(sort, *census);
        return census;
    }

private:
    enum Index : std::uint8_t { shape, segments, grid, shear, count, spacing, size, points, outline, joints, rows };
    static constexpr std::array<std::string_view, 11> names{
        "shape", "segments", "grid", "shear", "count", "spacing", "size", "points", "outline", "joints", "rows"};
    using Values = std::array<std::string_view, names.size()>;
    using Lengths = std::array<std::size_t, names.size()>;

    // Of a list, in elements or in the characters of its plain strings.
    static std::size_t length_of(std::string_view list, bool in_characters) {
        std::size_t length = 0;
        for (std::size_t at = blanks_end(list, 1);
             list.starts_with('[') && at < list.size() && depth_change(list[at]) >= 0;) {
            const std::string_view element = list.substr(at, value_end(list, at) - at);
            const bool plain = element.size() > 2 && element[1] != element[0] && element.find('\\') == element.npos;
            length += !in_characters ? 1 : plain ? element.size() - 2 : 0;
            at = blanks_end(list, at + element.size());
        }
        return length;
    }

    // What is not plainly a body has no size here. A long list stands in the item as so many empty values.
    static Result<scene::Census> measure(const Values& values, const Lengths& lengths) {
        const auto key_at = [](std::size_t i) { return i == count ? key::repeat_count : *scene::Key::parse(names[i]); };
        scene::Item body;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values[i].empty()) continue;
            const Result<scene::Value> value = scene::parse_value(values[i]);
            if (!value || values[i].find('#') != std::string_view::npos) return scene::Census{};
            body.set(key_at(i), *value);
        }
        standardise(body);
        // A value of the wrong form may belong to another table, but one that is too large is a fault anywhere.
        if (const Status fits = check_fields(body); !fits)
            return is_too_large(body) ? fits.error() : Result(scene::Census{});
        for (const Index list : {points, outline, joints})
            if (lengths[list] > 0 && values[list].empty())
                body.set(key_at(list), scene::Value::List(std::min<std::size_t>(lengths[list], limits::points + 1)));
        TRY(check_size(body));
        return total_size(body.set(key::outline, {}));
    }

    Values values_;
    bool understood_ = true;
    std::map<std::pair<Values, Lengths>, scene::Census> known_;
};

}  // namespace

Status scan_limits(std::string_view text) {
    // A short text is soon parsed, and its faults of size are then found in their order and at their own lines.
    const bool is_long = text.size() > 1 << 18;
    TableSize table;
    scene::Census total;
    std::size_t table_start = 0, keys = 0;
    int depth = 0, dots = 0, lists = 0;
    bool in_value = false, dots_start_tables = true;
    const auto refuse = [&](std::size_t at, std::string cause) {
        return Error{std::move(cause), {}, 1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'))};
    };
    const auto end_table = [&](std::size_t at) -> Status {
        const Result<scene::Census> size = table.take();
        if (size) total.add(*size);
        const Status fits = size ? check_total(total) : size.error();
        const std::size_t start = std::exchange(table_start, at);
        return fits ? fits : refuse(start, fits.error().cause);
    };
    for (std::size_t at = 0; at < text.size(); at = token_end(text, at)) {
        const char c = text[at];
        if (c > '9' && c != '=' && depth_change(c) == 0) continue;
        if (c == '[' && depth == 0 && !in_value) {
            const std::string_view header = text.substr(at, text.find(']', at) - at);
            dots_start_tables = header.find("material") != header.npos && header.find('.') == header.npos;
            keys = 0;
            TRY(header.find('.') == header.npos ? end_table(at) : Status());
        }
        // In a list of tables, such as body = [{ ... }, { ... }].
        const bool is_listed = c == '{' && depth == 1 && text[text.find_last_not_of(" \t", at - 1)] != '=';
        TRY(is_listed ? end_table(at) : Status());
        if (c == '{') keys = 0;
        if (c == '=' && (dots == 0 || !dots_start_tables) && ++keys > limits::keys)
            return refuse(at, fmt::format("the keys of this table are past the limit of {}", limits::keys));
        if (c == '=' && is_long) table.note(key_before(text, at), text, at + 1);
        in_value = c == '=' || (in_value && (c != '\n' || depth > 0));
        depth = std::max(0, depth + depth_change(c));
        dots = c == '.' ? dots + 1 : c == '=' || c == ',' || c == '\n' ? 0 : dots;
        if (depth > limits::nesting || dots >= limits::nesting)
            return refuse(at, fmt::format("keys or brackets nest past the limit of {}", limits::nesting));
        if (c == '[' && ++lists > limits::points)
            return refuse(
                at, fmt::format("the points and other lists in the file are past the limit of {}", limits::points));
    }
    return end_table(0);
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

std::string comments_in(std::string_view text) {
    std::string comments;
    for (std::size_t at = 0; at < text.size(); at = token_end(text, at))
        if (text[at] == '#') comments.append(trimmed(text.substr(at, token_end(text, at) - at))) += '\n';
    return comments;
}

}  // namespace wobble::formats
