#include <wobble/base/text.hpp>

#include <fmt/format.h>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <numeric>
#include <vector>

// libc++ before 20 cannot read a double.
#if __has_include(<fast_float/fast_float.h>) && !defined(__cpp_lib_to_chars)
#include <fast_float/fast_float.h>
namespace decimal = fast_float;
#else
namespace decimal = std;
#endif

namespace wobble {
namespace {

// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(old);
        old.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
    }
    return row.back();
}

bool starts_character(char byte) { return (byte & 0xc0) != 0x80; }

}  // namespace

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = decimal::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size() || std::isnan(number)) return std::nullopt;
    return number;
}

double to_figures(double number, int figures) {
    return parse_number(fmt::format("{:.{}g}", number, figures)).value_or(number);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != text.npos; text.remove_prefix(end + 1))
        parts.push_back(text.substr(0, end));
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> lines_of(std::string_view text) {
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    std::vector<std::string_view> lines;
    for (std::string_view line : split(text, '\n')) {
        if (line.ends_with('\r')) line.remove_suffix(1);
        std::ranges::copy(split(line, '\r'), std::back_inserter(lines));
    }
    return lines;
}

std::string printable(std::string_view name) {
    std::string shown(name);
    std::replace_if(
        shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }, ' ');
    return shown;
}

std::string as_utf8(const std::string& bytes) {
    return nlohmann::json::parse(nlohmann::json(bytes).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::string to_base64(std::string_view bytes) {
    namespace iterators = boost::archive::iterators;
    using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
    return {Encoder(bytes.data()), Encoder(bytes.data() + bytes.size())};
}

std::string_view first_characters(std::string_view text, std::size_t count) {
    std::size_t end = 0;
    while (end < text.size() && (!starts_character(text[end]) || count-- > 0)) ++end;
    return text.substr(0, end);
}

std::size_t character_count(std::string_view text) { return std::ranges::count_if(text, starts_character); }

std::string extension_of(const std::string& path) {
    return lower_case(std::filesystem::path(path).extension().string());
}
std::string stem_of(const std::string& path) { return std::filesystem::path(path).stem().string(); }

std::string folder_of(const std::string& path) {
    const std::string folder = std::filesystem::path(path).parent_path().string();
    return folder.empty() ? "." : folder;
}

std::string file_name_of(const std::string& path) { return std::filesystem::path(path).filename().string(); }

std::string nearest_name(std::string_view word, std::span<const std::string> names) {
    constexpr std::size_t longest_word = 64;
    if (word.size() > longest_word) return {};
    const std::string wanted = lower_case(word);
    const std::size_t allowed = std::max<std::size_t>(1, (word.size() + 1) / 3);
    std::string nearest;
    std::size_t least = allowed + 2;
    for (const std::string& name : names) {
        if (name.size() > longest_word) continue;
        const std::string known = lower_case(name);
        std::size_t distance = edit_distance(wanted, known);
        if (distance > allowed) {
            // A part of a name, such as "stiff", is the weakest kind of match.
            const bool part = std::min(wanted.size(), known.size()) >= 4 &&
                              (known.find(wanted) != known.npos || wanted.find(known) != wanted.npos);
            distance = allowed + (part ? 1 : 2);
        }
        if (distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

std::string suggestion(std::string_view word, std::span<const std::string> names) {
    const std::string nearest = nearest_name(word, names);
    return nearest.empty() ? "" : "; did you mean '" + nearest + "'?";
}

std::tm local_time(std::time_t time) {
    std::tm parts{};
    localtime_r(&time, &parts);
    return parts;
}

}  // namespace wobble
