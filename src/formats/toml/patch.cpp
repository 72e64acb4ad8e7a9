#include <array>
#include <unordered_set>

#include <wobble/formats/scene_file.hpp>
#include <wobble/formats/toml/lexer.hpp>
#include <wobble/formats/toml/reader.hpp>
#include <wobble/formats/toml/writer.hpp>
#include <wobble/scene/names.hpp>

namespace wobble::formats {
namespace {

using scene::Field;
using scene::Item;
using scene::Kind;
using scene::Scene;
using Part = Layout::Part;
using Form = Layout::Form;

std::string prefix_of(const Part& table) { return table.key.empty() ? "" : table.key + "."; }

// The changes to a text, gathered in any order and made at once.
class Patch {
public:
    explicit Patch(std::string_view text) : text_(text), crlf_(text.find("\r\n") != std::string_view::npos) {}

    std::string_view value(const Part& part) const { return text_.substr(part.begin, end_of(part) - part.begin); }
    void replace(const Part& part, std::string text) {
        changes_.push_back({part.begin, end_of(part), std::move(text)});
    }
    void insert(std::size_t at, std::string lines) { changes_.push_back({at, at, std::move(lines), true}); }
    void remove_lines(const Part& part) { changes_.push_back({line_start(part.begin), after(part)}); }

    void remove_blank_line_before(const Part& part) {
        const std::size_t end = line_start(part.begin), begin = end > 0 ? line_start(end - 1) : 0;
        if (text_.find_first_not_of(" \t\r\n", begin) >= end) changes_.push_back({begin, end});
    }

    // The start of the line after the part's last.
    std::size_t after(const Part& part) const { return std::min(text_.find('\n', end_of(part)), text_.size() - 1) + 1; }

    // The start of its line, or of the comments just above it.
    std::size_t before(const Part& part) const {
        std::size_t at = line_start(part.begin);
        while (at > 0 && text_[text_.find_first_not_of(" \t", line_start(at - 1))] == '#') at = line_start(at - 1);
        return at;
    }

    std::string result() {
        std::stable_sort(changes_.begin(), changes_.end(), [](const Change& a, const Change& b) {
            return std::tie(a.begin, a.end) < std::tie(b.begin, b.end);
        });
        std::string out;
        std::size_t done = 0;
        for (const Change& change : changes_) {
            if (change.begin > done) out += text_.substr(done, change.begin - done);
            const bool unended =
                change.whole_lines && change.begin == text_.size() && !out.empty() && out.back() != '\n';
            for (const char c : (unended ? "\n" : "") + change.text)
                out += c == '\n' && crlf_ && !out.ends_with('\r') ? "\r\n" : std::string(1, c);
            done = std::max(done, change.end);
        }
        return out.append(text_.substr(done));
    }

private:
    struct Change {
        std::size_t begin = 0, end = 0;
        std::string text;
        bool whole_lines = false;
    };

    std::size_t end_of(const Part& part) const { return value_end(text_, part.begin); }
    std::size_t line_start(std::size_t at) const { return at == 0 ? 0 : text_.rfind('\n', at - 1) + 1; }

    std::string_view text_;
    bool crlf_;
    std::vector<Change> changes_;
};

// Makes one item's text say what `now` does. In both items the name, if it is written, is a field.
class ItemPatch {
public:
    ItemPatch(Patch& patch, const Layout& layout, const Item& was, const Item& now)
        : patch_(patch), parts_(layout.parts), was_(was), now_(now) {}

    void apply() {
        std::vector<const Part*> rewritten;
        for (const Part& part : parts_) {
            if (part.form == Form::braces && !part.in_braces && keys_changed(part)) {
                rewritten.push_back(&part);
                rewrite(part);
            }
            const bool done =
                !rewritten.empty() && part.in_braces && part.key.starts_with(prefix_of(*rewritten.back()));
            if (part.form != Form::value || done || was_[part.key] == now_[part.key]) continue;
            if (now_.has(part.key))
                patch_.replace(part, value_text(part.key, now_[part.key]));
            else
                patch_.remove_lines(part);
        }
        for (const Part& table : parts_)
            if (table.form == Form::header || (table.form == Form::dotted && !table.in_braces)) add_keys(table);
    }

private:
    bool keys_changed(const Part& table) const {
        const auto only_in = [&](const Item& a, const Item& b) {
            return std::any_of(a.fields.begin(), a.fields.end(), [&](const Field& field) {
                return field.key.starts_with(prefix_of(table)) && !b.has(field.key);
            });
        };
        return only_in(was_, now_) || only_in(now_, was_);
    }

    void rewrite(const Part& table) {
        const std::vector<std::string> inside = assignments(now_.fields, prefix_of(table), [&](const Field& field) {
            for (const Part& part : parts_)
                if (part.key == field.key && was_[field.key] == field.value) return std::string(patch_.value(part));
            return value_text(field.key, field.value);
        });
        if (inside.empty() && !table.key.empty()) return patch_.remove_lines(table);
        patch_.replace(table, in_braces(inside));
    }

    // The deepest table in the text that holds this key, of any form or only with a header.
    const Part& table_of(std::string_view key, bool with_header = false) const {
        const Part* deepest = &parts_.front();
        for (const Part& part : parts_)
            if ((with_header ? part.form == Form::header : part.form != Form::value) &&
                key.starts_with(prefix_of(part)))
                deepest = &part;
        return *deepest;
    }

    void add_keys(const Part& table) {
        std::vector<Field> added;
        for (const Field& field : now_.fields)
            if (!was_.has(field.key) && &table_of(field.key) == &table) added.push_back(field);
        if (added.empty()) return;

        const Part& section = table_of(prefix_of(table), true);
        const bool top = now_.kind == Kind::scene;
        std::size_t end = top ? section.begin : patch_.after(section);
        for (const Part& part : parts_)
            if ((part.form == Form::value || part.form == Form::braces) && &table_of(part.key, true) == &section)
                end = std::max(end, patch_.after(part));
        for (const std::string& line : assignments(added, prefix_of(table)))
            patch_.insert(end, prefix_of(table).substr(prefix_of(section).size()) + line + "\n");
    }

    Patch& patch_;
    const std::vector<Part>& parts_;
    const Item& was_;
    const Item& now_;
};

Item with_name_field(Item item, bool named) {
    if (named && item.kind > Kind::material) item.fields.insert(item.fields.begin(), {"name", item.name});
    return item;
}

void remove_item(Patch& patch, const Item& item, const Layout& layout) {
    if (item.kind == Kind::scene) return ItemPatch(patch, layout, item, blank_single(Kind::scene)).apply();
    for (const Part& part : layout.parts) {
        if (part.form == Form::header) patch.remove_blank_line_before(part);
        if (part.form != Form::dotted && !part.in_braces) patch.remove_lines(part);
    }
}

std::unordered_set<std::string_view> referred_to(const Scene& scene) {
    std::unordered_set<std::string_view> names;
    for (const Item& item : scene.items)
        for_each_reference(item, [&](const Field&, scene::Refers, const std::string& text) {
            const std::string_view name = scene::named_in(text);
            names.insert({name, name.substr(0, name.rfind('_'))});
        });
    return names;
}

// `original` is what the text holds.
std::string patched(const Scene& scene, const Scene& original, const std::vector<Layout>& layouts) {
    Patch patch(*scene.text);
    const std::unordered_set<std::string_view> referred = referred_to(scene);
    std::vector<bool> kept(layouts.size());
    std::array<int, scene::kind_count> counts{};
    std::array<std::vector<const Item*>, scene::kind_count> waiting;  // new items, until the next old one of their kind
    for (const Item& item : scene.items) {
        const auto kind = static_cast<std::size_t>(item.kind);
        const bool automatic = item.name == automatic_name(item.kind, ++counts[kind]);
        const auto index = static_cast<std::size_t>(item.kind == Kind::scene ? 0 : item.origin - 1);
        if (index >= layouts.size() || kept[index] || original.items[index].kind != item.kind) {
            waiting[kind].push_back(&item);
            continue;
        }
        kept[index] = true;
        const Item& was = original.items[index];
        const Part& table = layouts[index].parts.front();
        for (const Item* added : std::exchange(waiting[kind], {}))
            patch.insert(patch.before(table), item_text(*added, true) + "\n");
        if (item.kind == Kind::material && item.name != was.name) patch.replace(table, header_text(item));
        const std::vector<Part>& parts = layouts[index].parts;
        const bool was_named =
            std::any_of(parts.begin(), parts.end(), [](const Part& part) { return part.key == "name"; });
        const bool named = was_named || (!automatic && (item.name != was.name || referred.contains(item.name)));
        ItemPatch(patch, layouts[index], with_name_field(was, was_named), with_name_field(item, named)).apply();
    }
    for (std::size_t i = 0; i < kept.size(); ++i)
        if (!kept[i]) remove_item(patch, original.items[i], layouts[i]);
    for (const std::vector<const Item*>& items : waiting)
        for (const Item* added : items) patch.insert(scene.text->size(), "\n" + item_text(*added, true));
    return patch.result();
}

// Items that the text leaves unnamed may be numbered afresh.
bool reads_as(const std::string& text, const Scene& scene) {
    Result<Scene> read = read_toml(text, scene.file);
    if (!read) return false;
    Scene wanted = scene;
    for (Scene* each : {&*read, &wanted})
        for (Item& item : each->items)
            if (item.kind > Kind::material) item.name.clear();
    return *read == wanted;
}

}  // namespace

std::string patched_toml(const Scene& scene) {
    if (!scene.text) return write_toml(scene);
    std::vector<Layout> layouts;
    Result<std::vector<Item>> items = parse_items(*scene.text, &layouts);
    if (Scene original{items ? *std::move(items) : std::vector<Item>{}}; !original.items.empty() && complete(original))
        if (std::string text = patched(scene, original, layouts); reads_as(text, scene)) return text;
    // Some layouts, such as all bodies in one inline list, leave no place for a change. The comments at least are kept.
    return comments_in(*scene.text) + write_toml(scene);
}

}  // namespace wobble::formats
