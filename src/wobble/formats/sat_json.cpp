#include <wobble/formats/sat_json.hpp>

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <wobble/base/text.hpp>

namespace wobble::formats {
namespace {

using nlohmann::json;

constexpr int nesting_limit = 16;

// A list of positions or of axes, counted as its text goes by.
struct Tally {
    bool of_axes = false;
    int depth = 0;           // of its own brackets; 0 outside such a list
    std::size_t commas = 0;  // between its entries
    int dimensions = 0;      // of its first point; 0 if it is flat

    // `given` is the dimensions of a flat list, if they are known.
    Status check(int given) const {
        const bool is_3d = (dimensions > 0 ? dimensions : given) == 3;
        const std::size_t most = of_axes ? sat_limits::axes : is_3d ? sat_limits::points_3d : sat_limits::points_2d;
        if (commas < most * (dimensions > 0 ? 1 : is_3d ? 3 : 2)) return {};
        return Error{fmt::format("a shape has more than the limit of {} {}", most, of_axes ? "axes" : "positions")};
    }
};

// Just past the string that starts at `at`.
std::size_t string_end(std::string_view text, std::size_t at) {
    for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\';
    return std::min(at + 1, text.size());
}

// The line on which each pair starts, which the parser does not keep. Input that is too deep or too large is refused
// here, before the parser spends time on it.
Result<std::vector<int>> lines_of_pairs(std::string_view text, int dimensions) {
    std::vector<int> lines;
    int line = 1, depth = 0, objects_open = 0;
    std::string_view key;
    Tally list;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        line += c == '\n';
        if (c == '"') {
            key = text.substr(i, string_end(text, i) - i);
            i += key.size() - 1;
        } else if (c == '[' || c == '{') {
            if (++depth > nesting_limit) return Error{fmt::format("nested more than {} deep", nesting_limit), "", line};
            if (c == '{' && objects_open++ == 0) lines.push_back(line);
            if (list.depth > 0) {
                list.dimensions = std::max(list.dimensions, 1);
            } else if (c == '[' && objects_open == 2) {
                const std::string name = lower_case(std::exchange(key, {}));
                const bool of_axes = name == R"("separatingaxes")";
                if (of_axes || name == R"("positions")") list = {of_axes, depth};
            }
        } else if (c == ']' || c == '}') {
            objects_open -= c == '}';
            if (depth-- != list.depth || list.depth == 0) continue;
            if (const Status size = std::exchange(list, {}).check(dimensions); !size)
                return Error{size.error().cause, "", line};
        } else if (c == ',' && list.depth > 0) {
            list.dimensions += depth > list.depth && list.commas == 0;
            list.commas += depth == list.depth;
        }
    }
    return lines;
}

Result<json> parse(std::string_view text) {
    // The message starts "[json.exception.ID] ", and may go on to quote a whole line of the input.
    const auto cause = [](std::string_view message, std::string_view after) {
        message.remove_prefix(message.find(after) + after.size());
        return std::string(message.substr(0, std::min(message.find("; last read"), std::size_t{120})));
    };
    try {
        return json::parse(text);
    } catch (const json::parse_error& error) {
        const std::string_view before = text.substr(0, error.byte - 1);
        const bool not_finite =
            std::string_view("NI").find(text.substr(before.size(), 1)) < 2 && before.size() < text.size();
        return Error{not_finite ? "numbers must be finite" : "not JSON: " + cause(error.what(), ": "), "",
                     1 + static_cast<int>(std::ranges::count(before, '\n'))};
    } catch (const json::out_of_range& error) {
        return Error{"numbers must be finite: " + cause(error.what(), "] ")};
    }
}

// Two members of an object, whatever their case; null where missing. Others are ignored, unless they look like slips.
Result<std::array<const json*, 2>> members(const json& object, const std::array<std::string, 2>& names) {
    std::array<const json*, 2> found{};
    for (const auto& [key, value] : object.items()) {
        const auto matches = [name = lower_case(key)](const std::string& known) { return lower_case(known) == name; };
        const auto known = std::ranges::find_if(names, matches);
        if (known != names.end()) {
            found[known - names.begin()] = value.is_null() ? nullptr : &value;
        } else if (const std::string hint = suggestion(key, names); key.size() > 3 && !hint.empty()) {
            return Error{fmt::format("has the unknown key '{}'{}", key, hint)};
        }
    }
    return found;
}

// Appends the numbers of a nested or flat list. The first nested point settles `dimensions`, if that is 0.
Status read_numbers(const json& list, int& dimensions, std::vector<double>& numbers) {
    if (!list.is_array()) return Error{"must be a list"};
    const bool nested = !list.empty() && list[0].is_array();
    for (const json& entry : list) {
        if (entry.is_array() != nested) return Error{"must be a list of points or of numbers, not a mixture"};
        if (nested) {
            const int size = static_cast<int>(entry.size());
            if (size != 2 && size != 3) return Error{fmt::format("has a point with {} coordinates, not 2 or 3", size)};
            if (dimensions == 0) dimensions = size;
            if (size != dimensions)
                return Error{fmt::format("mixes dimensions: a {}D point in a {}D pair", size, dimensions)};
        }
        for (const json& number : nested ? std::span(entry.get_ref<const json::array_t&>()) : std::span(&entry, 1)) {
            if (!number.is_number()) return Error{fmt::format("has a {} where a number belongs", number.type_name())};
            numbers.push_back(number.get<double>());
        }
    }
    return {};
}

// The positions and axes of a, then of b.
using Numbers = std::array<std::vector<double>, 4>;

Result<Numbers> read_pair(const json& pair, int& dimensions) {
    const std::array<std::string, 2> shape_names{"a", "b"}, list_names{"positions", "separatingAxes"};
    const auto shapes = TRY(members(pair, shape_names));
    Numbers numbers;
    const auto about = [&](int list, const std::string& cause) {
        return Error{fmt::format("{}.{} {}", shape_names[list / 2], list_names[list % 2], cause)};
    };
    for (int s = 0; s < 2; ++s) {
        const json* shape = shapes[s];
        if (!shape || !shape->is_object())
            return Error{fmt::format(R"(needs "{}": {{"positions": [...]}})", shape_names[s])};
        const auto lists = TRY(prefixed(fmt::format("shape {} ", shape_names[s]), members(*shape, list_names)));
        if (!lists[0]) return about(2 * s, "is missing");
        for (int k = 0; k < 2; ++k)
            if (lists[k])
                TRY(prefixed(about(2 * s + k, "").cause, read_numbers(*lists[k], dimensions, numbers[2 * s + k])));
        if (numbers[2 * s].empty()) return about(2 * s, "is empty");
    }
    if (dimensions == 0) return Error{"flat coordinates need --dimensions 2 or 3"};
    for (int list = 0; list < 4; ++list) {
        const std::size_t count = numbers[list].size();
        if (count % dimensions != 0)
            return about(list, fmt::format("has {} numbers, which is not a multiple of {}", count, dimensions));
    }
    return numbers;
}

// Adding zero turns -0 into 0.
std::string written(Vec2d v) { return fmt::format("[{}, {}]", v.x + 0.0, v.y + 0.0); }
std::string written(Vec3d v) { return fmt::format("[{}, {}, {}]", v.x + 0.0, v.y + 0.0, v.z + 0.0); }

template <class Vec>
Result<std::string> answer(const Numbers& numbers, double epsilon) {
    const auto vectors = [](const std::vector<double>& flat) {
        std::vector<Vec> result;
        for (std::size_t i = 0; i < flat.size(); i += sizeof(Vec) / sizeof(double)) {
            result.push_back({flat[i], flat[i + 1]});
            if constexpr (std::is_same_v<Vec, Vec3d>) result.back().z = flat[i + 2];
        }
        return result;
    };
    const SatAnswer<Vec> found = sat(SatShape<Vec>{vectors(numbers[0]), vectors(numbers[1])},
                                     SatShape<Vec>{vectors(numbers[2]), vectors(numbers[3])}, epsilon);
    if (!found.error.empty()) return Error{found.error};
    std::vector<std::string> points;
    for (const Vec point : found.points) points.push_back(written(point));
    return fmt::format(R"({{"collides": {}, "mtv": {}, "depth": {}, "axis": {}, "points": [{}]}})", found.collides,
                       written(found.mtv()), found.depth + 0.0, written(found.axis), fmt::join(points, ", "));
}

Result<std::string> answer_pair(const json& pair, SatOptions options) {
    if (!pair.is_object()) return Error{R"(expected {"a": SHAPE, "b": SHAPE})"};
    const Numbers numbers = TRY(read_pair(pair, options.dimensions));
    return options.dimensions == 2 ? answer<Vec2d>(numbers, options.epsilon) : answer<Vec3d>(numbers, options.epsilon);
}

}  // namespace

Result<std::string> answer_sat(std::string_view text, const std::string& file, const SatOptions& options) {
    const std::vector<int> lines = TRY(in_file(file, lines_of_pairs(text, options.dimensions)));
    const json document = TRY(in_file(file, parse(text)));
    const bool is_list = document.is_array();
    std::vector<std::string> answers;
    for (const json& pair : is_list ? std::span(document.get_ref<const json::array_t&>()) : std::span(&document, 1)) {
        const std::size_t index = answers.size();
        Result<std::string> found = answer_pair(pair, options);
        if (!found)
            return Error{(is_list ? fmt::format("pair {}: ", index + 1) : "") + found.error().cause, file,
                         lines.empty() ? 1 : lines[std::min(index, lines.size() - 1)]};
        answers.push_back(*std::move(found));
    }
    return is_list ? fmt::format("[{}]\n", fmt::join(answers, ",\n ")) : answers[0] + "\n";
}

}  // namespace wobble::formats
