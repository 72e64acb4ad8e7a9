#include <algorithm>
#include <array>

#include <wobble/formats/scene_file.hpp>
#include <wobble/formats/toml/scan.hpp>
#include <wobble/formats/toml/text_patch.hpp>
#include <wobble/formats/toml/writer.hpp>

namespace wobble::formats {
namespace {

using scene::Field;
using scene::Item;
using scene::Kind;
using scene::Scene;
using Part = Layout::Part;
using Form = Layout::Form;

std::string prefix_of(const Part& table) { return table.key.empty() ? "" : table.key + "."; }

// Makes one item's text say what `now` does. In both items the name, if it is written, is a field.
class ItemPatch {
public:
    ItemPatch(TextPatch& patch, const Layout& layout, const Item& was, const Item& now)
        : patch_(patch), parts_(layout.parts), was_(was), now_(now) {}

    void apply() {
        const Part* rewritten = nullptr;
        for (const Part& part : parts_) {
            if (part.form == Form::braces && !part.in_braces && keys_changed(part)) {
                rewritten = &part;
                rewrite(part);
            }
            const bool done = rewritten != nullptr && part.in_braces && part.key.starts_with(prefix_of(*rewritten));
            const std::optional<scene::Key> key =
                now_.kind == Kind::constants ? scene::Key::of_constant(part.key) : scene::Key::parse(part.key);
            if (part.form != Form::value || done || !key || was_[*key] == now_[*key]) continue;
            if (now_.has(*key))
                patch_.replace(part, value_text(*key, now_[*key]));
            else
                patch_.remove_lines(part);
        }
        for (const Part& table : parts_)
            if (table.form != Form::value && table.form != Form::braces && !table.in_braces) add_keys(table);
    }

private:
    bool keys_changed(const Part& table) const {
        const auto only_in = [&](const Item& a, const Item& b) {
            return std::ranges::any_of(a.fields, [&](const Field& field) {
                return field.key.text().starts_with(prefix_of(table)) && !b.has(field.key);
            });
        };
        return only_in(was_, now_) || only_in(now_, was_);
    }

    void rewrite(const Part& table) {
        const std::vector<std::string> inside = assignments(now_.fields, prefix_of(table), [&](const Field& field) {
            for (const Part& part : parts_)
                if (part.key == field.key.text() && was_[field.key] == field.value)
                    return std::string(patch_.value(part));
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
            if (!was_.has(field.key) && &table_of(field.key.text()) == &table) added.push_back(field);
        if (added.empty()) return;

        std::string lines;
        const Part* last = last_assignment(table);
        // Under no header of its own, a key takes the same leading parts as its neighbours.
        std::string_view lead;
        if (table.form == Form::dotted && last != nullptr) {
            lead = patch_.key(*last);
            lead.remove_suffix(std::min(lead.size(), last->key.size() - prefix_of(table).size()));
        }
        for (const std::string& line : assignments(added, prefix_of(table))) lines.append(lead).append(line) += '\n';

        if (table.form == Form::implied) return patch_.append_lines("\n" + header_text(now_) + "\n" + lines);
        const std::size_t top = now_.kind == Kind::scene ? table.begin : patch_.after(table);
        patch_.insert_lines(last != nullptr ? patch_.after(*last) : top, lines);
    }

    // The last "key = value" of the table's that is not under a deeper header.
    const Part* last_assignment(const Part& table) const {
        const Part* last = nullptr;
        for (const Part& part : parts_) {
            const bool assigns = (part.form == Form::value || part.form == Form::braces) && !part.in_braces;
            if (assigns && part.key.starts_with(prefix_of(table)) &&
                table_of(part.key, true).key.size() <= table.key.size())
                if (last == nullptr || part.begin > last->begin) last = &part;
        }
        return last;
    }

    TextPatch& patch_;
    const std::vector<Part>& parts_;
    const Item& was_;
    const Item& now_;
};

Item with_name_field(Item item, bool named) {
    if (named && item.kind > Kind::material) item.fields.insert(item.fields.begin(), {key::name, item.name});
    return item;
}

// An element of a list such as `body = [{ ... }]`, rather than a [[body]].
bool is_listed(const Item& item, const Part& table) { return item.kind > Kind::material && table.form == Form::braces; }

std::string listed_text(const Item& item) { return in_braces(assignments(with_name_field(item, true).fields, "")); }

void remove_item(TextPatch& patch, const Item& item, const Layout& layout) {
    if (item.kind == Kind::scene) return ItemPatch(patch, layout, item, blank_single(Kind::scene)).apply();
    if (is_listed(item, layout.parts.front())) return patch.remove_element(layout.parts.front());
    for (const Part& part : layout.parts) {
        if (part.form == Form::header) patch.remove_blank_line_before(part);
        if (part.form != Form::dotted && part.form != Form::implied && !part.in_braces) patch.remove_lines(part);
    }
}

void add_before(TextPatch& patch, const Item& item, const Part& next) {
    if (is_listed(item, next)) return patch.insert(next.begin, listed_text(item) + ",\n  ");
    patch.insert_lines(patch.before(next), item_text(item, true) + "\n");
}

// `last` is the text's last table of the item's kind, if it has one.
void add_at_end(TextPatch& patch, const Item& item, const Part* last, bool last_is_kept) {
    if (last == nullptr || !is_listed(item, *last)) return patch.append_lines("\n" + item_text(item, true));
    if (!last_is_kept) return add_before(patch, item, *last);
    patch.insert(patch.end_of(*last), ",\n  " + listed_text(item));
}

// `original` is what the text holds.
std::string patched(const Scene& scene, const scene::Items& original, const std::vector<Layout>& layouts) {
    TextPatch patch(*scene.text);

    std::vector<bool> kept(layouts.size());
    std::array<int, scene::kind_count> counts{};
    std::array<std::vector<const Item*>, scene::kind_count> waiting;  // new items, until the next old one of their kind
    for (const Item* each : scene.items()) {
        const Item& item = *each;
        const auto kind = static_cast<std::size_t>(item.kind);
        const bool automatic = item.name == automatic_name(item.kind, ++counts[kind]);
        const auto index = static_cast<std::size_t>(item.kind == Kind::scene ? 0 : item.origin - 1);
        if (index >= layouts.size() || kept[index] || original[index]->kind != item.kind) {
            waiting[kind].push_back(&item);
            continue;
        }
        kept[index] = true;
        const Item& was = *original[index];
        const Part& table = layouts[index].parts.front();
        for (const Item* added : std::exchange(waiting[kind], {})) add_before(patch, *added, table);
        if (item.kind == Kind::material && item.name != was.name) patch.replace(table, header_text(item));
        const std::vector<Part>& parts = layouts[index].parts;
        const bool was_named = std::ranges::any_of(parts, [](const Part& part) { return part.key == "name"; });
        const bool named = was_named || (!automatic && (item.name != was.name || !scene.mentioning(item.id()).empty()));
        ItemPatch(patch, layouts[index], with_name_field(was, was_named), with_name_field(item, named)).apply();
    }
    std::array<std::pair<const Part*, bool>, scene::kind_count> last{};
    for (std::size_t i = 0; i < kept.size(); ++i) {
        if (!kept[i]) remove_item(patch, *original[i], layouts[i]);
        last[static_cast<std::size_t>(original[i]->kind)] = {&layouts[i].parts.front(), kept[i]};
    }
    for (std::size_t kind = 0; kind < waiting.size(); ++kind)
        for (const Item* added : waiting[kind]) add_at_end(patch, *added, last[kind].first, last[kind].second);
    return std::move(patch).result();
}

// Items that the text leaves unnamed may be numbered afresh.
bool reads_as(const std::string& text, const Scene& scene) {
    const Result<Scene> read = read_toml(text, scene.file);
    return read && read->equals(scene, false);
}

}  // namespace

std::string patched_toml(const Scene& scene) {
    if (!scene.text) return write_toml(scene);
    std::vector<Layout> layouts;
    Result<std::vector<Item>> items = parse_items(*scene.text, &layouts);
    if (const Result<Scene> original = items ? scene::Draft{*std::move(items)}.complete() : items.error())
        if (std::string text = patched(scene, original->items(), layouts); reads_as(text, scene)) return text;
    // Some layouts, such as an empty `body = []`, leave no place for a change. The comments at least are kept.
    return comments_in(*scene.text) + write_toml(scene);
}

}  // namespace wobble::formats
