#include <wobble/formats/toml/reader.hpp>

#include <fmt/format.h>
#include <toml++/toml.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/toml/scan.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/scene/names.hpp>

namespace wobble::formats {
namespace {

using scene::Item;
using scene::Kind;
using scene::Value;

int line_of(const toml::node& node) { return static_cast<int>(node.source().begin.line); }
Error fault(const toml::node& node, std::string cause) { return {std::move(cause), {}, line_of(node)}; }

using Entry = std::pair<std::string_view, const toml::node*>;

bool comes_first(const toml::node* a, const toml::node* b) { return a->source().begin < b->source().begin; }

// toml++ keeps keys sorted; people expect their own order.
std::vector<Entry> in_file_order(const toml::table& table) {
    std::vector<Entry> entries;
    for (const auto& [key, node] : table) entries.emplace_back(key.str(), &node);
    std::sort(entries.begin(), entries.end(),
              [](const Entry& a, const Entry& b) { return comes_first(a.second, b.second); });
    return entries;
}

std::optional<Kind> kind_named(std::string_view key) {
    for (int i = static_cast<int>(Kind::world); i < scene::kind_count; ++i)
        if (name_of(static_cast<Kind>(i)) == key) return static_cast<Kind>(i);
    return std::nullopt;
}

Result<Value> value_from(const toml::node& node, const std::string& key) {
    if (const auto* flag = node.as_boolean()) return Value(flag->get());
    if (const auto* whole = node.as_integer()) return Value(static_cast<double>(whole->get()));
    if (const auto* real = node.as_floating_point()) return Value(real->get());
    if (const auto* text = node.as_string()) return Value(text->get());
    if (!node.is_array())
        return fault(node,
                     fmt::format("{} cannot hold {}", key, node.is_table() ? "a list of tables" : "a date or a time"));
    Value::List list;
    list.reserve(node.as_array()->size());
    for (const toml::node& element : *node.as_array()) list.push_back(TRY(value_from(element, key)));
    return Value(std::move(list));
}

class Reader {
public:
    Reader(std::string_view text, std::vector<Layout>* layouts) : text_(text), layouts_(layouts) {
        line_starts_.push_back(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
        for (std::size_t at = 0; layouts != nullptr && at < text.size(); ++at)
            if (text[at] == '\n') line_starts_.push_back(at + 1);
    }

    Result<std::vector<Item>> read(const toml::table& root) {
        TRY(check_format(root));
        for (const auto& [key, node] : in_file_order(root)) TRY(find_tables(key, *node));
        std::stable_sort(tables_.begin(), tables_.end(),
                         [](const Table& a, const Table& b) { return comes_first(a.table, b.table); });
        tables_.insert(tables_.begin(), {Kind::scene, {}, &root});

        std::vector<Item> items;
        items.reserve(tables_.size());
        for (const Table& table : tables_) {
            Item& item = items.emplace_back(Item{table.kind, std::string(table.name), {}, line_of(*table.table)});
            item.origin = static_cast<int>(items.size());
            if (layouts_ != nullptr) layouts_->emplace_back();
            TRY(read_fields(item, *table.table, "", false));
            if (unknown_.second == nullptr) continue;
            standardise(item);  // which keys it might have meant depends on its shape
            return fault(*unknown_.second, unknown_key(item, unknown_.first));
        }
        return items;
    }

private:
    struct Table {
        Kind kind;
        std::string_view name;
        const toml::table* table;
    };

    static Status check_format(const toml::table& root) {
        const toml::node* format = root.get("format");
        if (format == nullptr || format->value<double>() == scene_format) return {};
        if (!format->is_number()) return fault(*format, "format must be a number");
        return fault(*format, fmt::format("this version of Wobble reads format {}, not {}", scene_format,
                                          *format->value<double>()));
    }

    Status find_tables(std::string_view key, const toml::node& node) {
        const std::optional<Kind> kind = kind_named(key);
        if (!kind) return check_top_key(key, node);
        if (is_single(*kind)) {
            if (!node.is_table()) return fault(node, fmt::format("there is one {0}: write it as [{0}]", key));
            tables_.push_back({*kind, {}, node.as_table()});
        } else if (*kind == Kind::material) {
            const std::string form = "write each material as [material.NAME]";
            if (!node.is_table()) return fault(node, form);
            for (const auto& [name, material] : *node.as_table()) {
                if (!material.is_table() || name.empty()) return fault(material, form);
                tables_.push_back({*kind, name.str(), material.as_table()});
            }
        } else {
            const std::string form = fmt::format("write each {0} as [[{0}]], with double brackets", key);
            if (!node.is_array()) return fault(node, form);
            for (const toml::node& each : *node.as_array()) {
                if (!each.is_table()) return fault(each, form);
                tables_.push_back({*kind, {}, each.as_table()});
            }
        }
        return {};
    }

    static Status check_top_key(std::string_view key, const toml::node& node) {
        const auto belongs_in = [known = scene::Key::parse(key)](Kind kind) {
            return known && find_parameter(scene::blank_single(kind), *known) != nullptr;
        };
        if (key == "format" || key == "class" || belongs_in(Kind::scene)) return {};
        if (key == "walls" || belongs_in(Kind::world))
            return fault(node, fmt::format("'{}' belongs under [world]", key));
        std::vector<std::string> known{"format"};
        for (const scene::Parameter& parameter : parameters(Kind::scene)) known.push_back(parameter.key.text());
        for (int i = static_cast<int>(Kind::world); i < scene::kind_count; ++i)
            known.emplace_back(name_of(static_cast<Kind>(i)));
        // Plurals are the likeliest slip, and this one is too far off to be found.
        const std::string_view word = key == "bodies" ? "body" : key;
        return fault(node, fmt::format("unknown key '{}'{}", key, suggestion(word, known)));
    }

    Status read_fields(Item& item, const toml::table& table, const std::string& path, bool in_braces) {
        note(path, table, in_braces);
        if (table.empty() && !path.empty() && !scene::has_subkeys(item, path))
            return fault(table, unknown_key(item, path));
        in_braces = in_braces || table.is_inline();
        for (const auto& [name, node] : in_file_order(table)) {
            const std::string key = path.empty() ? std::string(name) : path + "." + std::string(name);
            if (item.kind == Kind::scene && kind_named(key)) continue;
            if (name.find('.') != std::string_view::npos || name.empty())
                return fault(*node, fmt::format("unknown key \"{}\"; a dotted key takes no quotes", name));
            if (node->is_table()) {
                TRY(read_fields(item, *node->as_table(), key, in_braces));
                continue;
            }
            note(key, *node, in_braces);
            Value value = TRY(value_from(*node, key));
            if (key == "name" && item.kind > Kind::material) {
                if (value.text().empty()) return fault(*node, "name must be text in quotes, and not empty");
                item.name = value.text();
            } else if (key != "format" || item.kind != Kind::scene) {
                const std::optional<scene::Key> known =
                    item.kind == Kind::constants ? scene::Key::of_constant(key) : scene::Key::parse(key);
                if (known) item.fields.push_back({*known, std::move(value), line_of(*node)});
                if (known && known->is_any(key::law, key::when, key::probes))
                    item.fields.back().formulas = places_of(*node);
                if (!known && unknown_.second == nullptr) unknown_ = {key, node};
            }
        }
        return {};
    }

    // Of a text, or of each in a list. toml++ gives the place of the first quote, and of what follows the last.
    static std::vector<scene::Field::TextPlace> places_of(const toml::node& node) {
        std::vector<scene::Field::TextPlace> places;
        const auto add = [&](const toml::node& text) {
            const auto [begin, end, path] = text.source();
            const std::string value = text.value_or(std::string());
            const auto lines = static_cast<int>(end.line - begin.line);
            const bool starts_below = lines > std::ranges::count(value, '\n');
            const bool is_tripled = lines > 0 || end.column - begin.column == character_count(value) + 6;
            places.push_back({line_of(text) + starts_below,
                              starts_below ? 1 : static_cast<int>(begin.column) + (is_tripled ? 3 : 1)});
        };
        if (!node.is_array()) add(node);
        for (std::size_t i = 0; node.is_array() && i < node.as_array()->size(); ++i) add((*node.as_array())[i]);
        return places;
    }

    void note(const std::string& key, const toml::node& node, bool in_braces) {
        if (layouts_ == nullptr) return;
        using Form = Layout::Form;
        const bool root = &node == tables_.front().table;
        const std::size_t begin = root ? line_starts_.front() : offset_of(node.source().begin);
        Form form = node.is_table() ? Form::dotted : Form::value;
        if (root || (node.is_table() && text_[begin] == '[')) form = Form::header;
        if (!root && node.is_table() && text_[begin] == '{') form = Form::braces;
        // toml++ gives an implied table the place of the header that implies it.
        for (Layout::Part& outer : layouts_->back().parts)
            if (form == Form::header && outer.begin == begin) outer.form = Form::implied;
        layouts_->back().parts.push_back({key, form, begin, in_braces});
    }

    // Columns count code points. Going on from the last answer keeps a file of one long line from being slow.
    std::size_t offset_of(toml::source_position position) {
        if (position.line != last_position_.line) {
            last_position_ = {position.line, 1};
            last_offset_ = line_starts_[position.line - 1];
        }
        const auto starts_character = [&](std::size_t at) { return (text_[at] & 0xC0) != 0x80; };
        toml::source_index& column = last_position_.column;
        while (column < position.column && last_offset_ + 1 < text_.size()) column += starts_character(++last_offset_);
        while (column > position.column && last_offset_ > 0) column -= starts_character(--last_offset_);
        return last_offset_;
    }

    std::string_view text_;
    std::vector<Layout>* layouts_;
    std::vector<std::size_t> line_starts_;
    toml::source_position last_position_{};
    std::size_t last_offset_ = 0;
    std::vector<Table> tables_;
    std::pair<std::string, const toml::node*> unknown_;  // the first key that no table has
};

}  // namespace

Result<std::vector<Item>> parse_items(std::string_view text, std::vector<Layout>* layouts) {
    TRY(scan_limits(text));
    try {
        return Reader(text, layouts).read(toml::parse(text));
    } catch (const toml::parse_error& error) {
        return Error{std::string(error.description()), {}, static_cast<int>(error.source().begin.line)};
    }
}

}  // namespace wobble::formats
