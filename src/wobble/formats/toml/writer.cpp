#include <wobble/formats/toml/writer.hpp>

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <wobble/formats/scene_file.hpp>
#include <wobble/formats/toml/reader.hpp>

namespace wobble::formats {

using scene::Field;
using scene::Item;
using scene::Kind;

namespace {

std::string bare_or_quoted(const std::string& key) {
    const bool bare = std::ranges::all_of(key, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    });
    return bare ? key : scene::to_text(key);
}

}  // namespace

std::string value_text(scene::Key key, const scene::Value& value) {
    constexpr std::size_t width = 100;
    const bool one_a_line = key == key::rows;
    std::string text = to_text(value);
    if (value.list().empty() || (text.size() <= width && !one_a_line)) return text;
    text = "[";
    std::size_t line_start = 0;
    for (const scene::Value& element : value.list()) {
        const std::string next = to_text(element);
        if (line_start == 0 || one_a_line || text.size() - line_start + next.size() > width) {
            line_start = text.size();
            text += "\n ";
        }
        text += " " + next + ",";
    }
    return text + "\n]";
}

std::vector<std::string> assignments(std::span<const Field> fields, std::string_view prefix, const Spelling& spelling) {
    std::vector<std::string> lines, tables;
    for (const Field& field : fields) {
        const std::string whole = field.key.text();
        if (!whole.starts_with(prefix)) continue;
        const std::size_t dot = whole.find('.', prefix.size());
        const std::string key = whole.substr(prefix.size(), dot - prefix.size());
        if (dot == std::string::npos) {
            lines.push_back(bare_or_quoted(key) + " = " +
                            (spelling ? spelling(field) : value_text(field.key, field.value)));
        } else if (std::ranges::find(tables, key) == tables.end()) {
            tables.push_back(key);
            lines.push_back(key + " = " + in_braces(assignments(fields, whole.substr(0, dot + 1), spelling)));
        }
    }
    return lines;
}

std::string in_braces(std::span<const std::string> assignments) {
    std::string text;
    for (const std::string& assignment : assignments) text += (text.empty() ? "{ " : ", ") + assignment;
    return text.empty() ? "{}" : text + " }";
}

std::string header_text(const Item& item) {
    if (item.kind == Kind::scene) return fmt::format("format = {}", scene_format);
    if (is_single(item.kind)) return fmt::format("[{}]", name_of(item.kind));
    if (item.kind != Kind::material) return fmt::format("[[{}]]", name_of(item.kind));
    return fmt::format("[material.{}]", bare_or_quoted(item.name));
}

std::string item_text(const Item& item, bool with_name) {
    std::string text = header_text(item) + "\n";
    if (with_name && item.kind > Kind::material) text += "name = " + scene::to_text(item.name) + "\n";
    for (const std::string& line : assignments(item.fields, "")) text += line + "\n";
    return text;
}

std::string write_toml(const scene::Scene& scene) {
    std::string text = item_text(scene.single(Kind::scene), false);
    std::array<int, scene::kind_count> counts{};
    for (const Item* each : scene.items()) {
        const Item& item = *each;
        const int ordinal = ++counts[static_cast<std::size_t>(item.kind)];
        if (item.kind != Kind::scene) text += "\n" + item_text(item, item.name != automatic_name(item.kind, ordinal));
    }
    return text;
}

}  // namespace wobble::formats
