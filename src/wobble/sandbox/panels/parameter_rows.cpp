#include <wobble/sandbox/panels/parameter_rows.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/sandbox/tools/arranging.hpp>
#include <wobble/sandbox/triggers.hpp>
#include <wobble/scene/attachments.hpp>
#include <wobble/scene/classroom.hpp>
#include <wobble/scene/transform.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;
using scene::Parameter;
using scene::Type;
using scene::Value;

constexpr std::string_view softness_help = "Divides all its spring constants. Each of them is under More";

bool has_slider(const Parameter& parameter) {
    const Type type = parameter.type;
    return parameter.slider.high > parameter.slider.low &&
           (type == Type::number || type == Type::integer || type == Type::vector || type == Type::counts);
}

// The table's track, moved so that the scene's own value lies well inside it. It must not change during a drag.
scene::Interval track_for(const scene::Path& path, const Value& original) {
    const Parameter& parameter = *path.parameter;
    if (path.part == scene::Path::angle) return {-180, 180};
    scene::Interval track{path.part == scene::Path::magnitude ? 0 : parameter.slider.low, parameter.slider.high};
    const double value = original.number(track.low);
    // A constant may be of any size, so its track goes by its own value alone.
    if (path.name == "constants" && value != 0) return {std::min(3 * value, 0.0), std::max(3 * value, 0.0)};
    if (value > 0.75 * track.high) track.high = std::min(value * (parameter.log ? 10 : 2), parameter.range.high);
    if (value < track.low) track.low = std::max(parameter.log ? value / 10 : 2 * value, parameter.range.low);
    if (parameter.log && parameter.key == key::stiffness && original.is_number() && value > 0) {
        track = {std::min(track.low, value / 20), std::max(track.high, value * 20)};
    }
    return track;
}

Result<scene::Edits> edits_for(const scene::Scene& scene, const Row& row, const Value& value) {
    scene::Path path = row.path;
    if (value.empty()) path.part = scene::Path::whole;
    scene::Edits edits;
    for (const std::string& item : row.items) {
        path.name = item;
        edits.emplace_back(scene::Edit{item, path.key, TRY(scene::whole_value(scene, path, value))});
        // What a trigger sets begins at the value that it has now.
        if (path.key == key::set) edits.emplace_back(scene::Edit{item, key::value, TRY(value_at(scene, value.text()))});
        if (path.key == key::set && std::get<scene::Edit>(edits.back()).value.empty())
            std::get<scene::Edit>(edits.back()).value = 0;
    }
    return row.is_literal ? edits : keeping_attachments(scene, edits);
}

void set_all(const scene::Scene& scene, const Row& row, const Value& value, Requests& requests) {
    requests.tuning = requests.take(edits_for(scene, row, value));
}

void reset(const scene::Scene& scene, const Row& row, Requests& requests) {
    requests.tuning = requests.take(row.is_literal ? row.reset : keeping_attachments(scene, row.reset));
}

void show_number(const scene::Scene& scene, const Row& row, Requests& requests) {
    const Parameter& parameter = *row.path.parameter;
    const std::string word = row.value.is_text() ? row.value.text()
                             : row.value.empty() ? std::string(parameter.unset)
                                                 : "";
    const bool can_be_rigid = parameter.words == "rigid";
    const bool endless = word == "rigid" || word == "never" || word == "no limit";
    double value = row.value.number(endless ? std::numeric_limits<double>::infinity() : row.track.low);
    if (row.is_reciprocal) value = 1 / value;
    const ShownUnit shown = shown_unit(row.path.unit() == "deg" ? "°" : row.path.unit(),
                                       scene.single(scene::Kind::view)[key::units].texts());
    value *= shown.factor;
    const bool whole = parameter.type == Type::integer || parameter.type == Type::counts;
    const SliderResult result =
        slider({row.title, shown.name, row.is_reciprocal ? softness_help : parameter.help, row.track.low * shown.factor,
                row.track.high * shown.factor, parameter.log && row.path.part != scene::Path::angle, whole, word,
                !row.reset.empty(), row.path.name == "constants"},
               value);
    if (shown.factor != 1 && std::isfinite(value)) value = to_figures(value / shown.factor, 14);
    if (result.reset) {
        reset(scene, row, requests);
    } else if (result.changed) {
        if (row.is_reciprocal) value = to_figures(1 / value, 6);
        const bool rigid = can_be_rigid && (value == std::numeric_limits<double>::infinity() ||
                                            (result.dragged && value >= row.track.high));
        set_all(scene, row, rigid ? Value("rigid") : std::isfinite(value) ? Value(value) : Value(), requests);
        requests.continues = !result.started;
    }
}

void show_title(const scene::Scene& scene, const Row& row, Requests& requests) {
    label(row.title, palette::muted);
    tooltip(row.path.parameter->help);
    if (row.reset.empty()) return;
    ImGui::SameLine();
    if (reset_button()) reset(scene, row, requests);
}

std::optional<Value> show_swatches(const Value& current) {
    std::optional<Value> chosen;
    for (std::size_t i = 0; i < 8; ++i) {
        const view::Color color = i < 7 ? palette::swatch(i) : view::rgb(0xe8ebf2);
        const std::string text = view::to_hex(color);
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 22 * static_cast<float>(8 - i), 0);
        if (ImGui::InvisibleButton(text.c_str(), {22, 18})) chosen = text;
        ImDrawList& ink = *ImGui::GetWindowDrawList();
        ink.AddCircleFilled(to_imgui(item_rect().centre()), ImGui::IsItemHovered() ? 8 : 7, to_imgui(color));
        if (current.text() == text)
            ink.AddCircle(to_imgui(item_rect().centre()), 9.5F, to_imgui(palette::highlight), 0, 1.5F);
    }
    return chosen;
}

// One text of the row's value, which `whole` puts in its place. A name is chosen from a list, and the rest is typed.
void show_text(const scene::Scene& scene, const Row& row, const std::string& text, const char* hint, Requests& requests,
               const std::function<Value(const std::string&)>& whole) {
    const scene::Refers refers = row.path.parameter->refers;
    if (refers == scene::Refers::nothing || refers >= scene::Refers::path) {
        const auto edits = [&](const std::string& typed) {
            return edits_for(scene, row, whole(std::string(trimmed(typed))));
        };
        if (checked_text(scene, "text", text, hint, requests, edits)) requests.tuning = true;
        return;
    }
    const auto choices = [&] {
        const scene::Item* const item = scene.find(row.path.name);
        const bool is_trigger = item != nullptr && scene::is_trigger(item->kind);
        std::vector<std::string> names = refers == scene::Refers::material
                                             ? materials_for(scene, is_trigger ? added_body(*item) : *item, true)
                                             : names_for(scene, refers);
        if (!is_trigger && !text.empty()) names.insert(names.begin(), "none");
        return names;
    };
    if (const auto name = drop_down("name", text.empty() ? hint : text, choices, -1))
        set_all(scene, row, whole(*name == "none" && scene.find("none") == nullptr ? "" : *name), requests);
}

// A line for each, and one more to add by unless they are a pair.
void show_texts(const scene::Scene& scene, const Row& row, Requests& requests) {
    const std::vector<std::string> texts = row.value.texts();
    for (std::size_t i = 0; i < texts.size() + (row.path.key.is_any(key::touch, key::merge) ? 0 : 1); ++i) {
        ImGui::PushID(static_cast<int>(i));
        show_text(scene, row, i < texts.size() ? texts[i] : "", "Add one", requests, [&](const std::string& text) {
            std::vector<std::string> changed = texts;
            changed.resize(std::max(texts.size(), i + 1));
            changed[i] = text;
            std::erase(changed, "");
            return changed.empty() ? Value() : Value(changed);
        });
        ImGui::PopID();
    }
}

void show_other(const scene::Scene& scene, const Row& row, Requests& requests) {
    const Parameter& parameter = *row.path.parameter;
    if (parameter.type == Type::flag) {
        if (bool on = row.value.flag(); toggle(row.title.c_str(), on)) set_all(scene, row, on, requests);
        return tooltip(parameter.help);
    }
    show_title(scene, row, requests);
    const std::string shown = row.value.is_text() ? row.value.text() : row.value.empty() ? "" : to_text(row.value);
    if (parameter.type == Type::color) {
        if (const std::optional<Value> color = show_swatches(row.value)) set_all(scene, row, *color, requests);
    } else if (parameter.type == Type::keyword) {
        const std::vector<std::string> words = scene::words_of(parameter.words);
        for (const std::string& word : words) {
            const std::string title = word == "true" ? "yes" : word == "false" ? "no" : word;
            if (&word != words.data()) flow(title);
            if (chip(title, word == shown)) set_all(scene, row, word, requests);
        }
    } else if (parameter.type == Type::texts && !parameter.words.empty()) {
        std::vector<std::string> chosen = row.value.texts();
        for (const std::string& word : scene::words_of(parameter.words)) {
            flow(word);
            if (!chip(word, std::ranges::count(chosen, word) > 0)) continue;
            if (std::erase(chosen, word) == 0) chosen.insert(chosen.begin(), word);
            set_all(scene, row, chosen.empty() ? Value() : Value(chosen), requests);
        }
    } else if (parameter.type == Type::texts) {
        show_texts(scene, row, requests);
    } else {
        const std::string hint(parameter.unset.empty() && parameter.refers != scene::Refers::nothing ? "none"
                                                                                                     : parameter.unset);
        show_text(scene, row, shown, hint.c_str(), requests, [&](const std::string& text) {
            const Result<Value> parsed =
                parameter.type == Type::text ? Value(text) : scene::typed_value(parameter, text);
            return text.empty() ? Value() : parsed ? *parsed : Value(text);
        });
    }
}

void show_guarded(const scene::Scene& scene, const Row& row, scene::Guard guard) {
    const auto [unit, factor] = shown_unit(row.path.unit(), scene.single(scene::Kind::view)[key::units].texts());
    const std::string value = guard == scene::Guard::hidden ? "?"
                              : row.value.is_number() ? fmt::format("{:.4g} {}", row.value.number() * factor, unit)
                                                      : to_text(row.value);
    label(row.title, palette::muted);
    const std::string text = value + "  " + icon::lock;
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(text.c_str()).x - 5);
    label(text, palette::muted);
    tooltip(guard == scene::Guard::hidden ? "Your teacher has hidden this" : "Your teacher has locked this");
}

}  // namespace

std::vector<Row> rows_for(const scene::Scene& scene, const scene::Scene& original, std::vector<std::string> items,
                          const scene::Path& path, const std::string& title) {
    Row row{std::move(items), path, title};
    const scene::Names now(scene), before(original);
    for (const std::string& name : row.items) {
        const scene::Item *item = now.item(name), *old = before.item(name);
        const Value first = old ? (*old)[path.key] : Value();
        // An item that was renamed has no earlier place or size to go back to.
        const bool has_default = old || (!path.parameter->starting && path.key != key::color);
        if (item && (*item)[path.key] != first && has_default)
            row.reset.emplace_back(scene::Edit{name, path.key, first});
    }
    const Type type = path.parameter->type;
    const bool pair = (type == Type::vector || type == Type::counts) && path.part == scene::Path::whole &&
                      has_slider(*path.parameter);
    std::vector<Row> rows(pair ? 2 : 1, row);
    for (Row& each : rows) {
        if (pair) {
            each.path.part = &each == rows.data() ? scene::Path::x : scene::Path::y;
            if (path.key == key::size) {
                each.title = title == "Size" ? "" : title + ", ";
                each.title += &each == rows.data() ? "Width" : "Height";
            } else
                each.title += path.key == key::limits ? (&each == rows.data() ? ", least" : ", most")
                              : &each == rows.data()  ? " x"
                                                      : " y";
        }
        each.value = scene::value_at(scene, each.path);
        const scene::Item* old = before.item(path.name);
        const bool comparable = old && old->has(path.key) && scene::find_parameter(*old, path.key) == path.parameter;
        each.track = track_for(each.path, comparable ? scene::value_at(original, each.path) : Value());
    }
    return rows;
}

void show_row(const scene::Scene& scene, const Row& row, Requests& requests) {
    scene::Guard guard = scene::Guard::none;
    for (const std::string& item : row.items) guard = std::max(guard, guard_of(scene, item, row.path.key));
    if (guard != scene::Guard::none) return show_guarded(scene, row, guard);
    ImGui::PushID(row.path.text().c_str());
    if (has_slider(*row.path.parameter)) {
        show_number(scene, row, requests);
    } else {
        show_other(scene, row, requests);
    }
    ImGui::PopID();
}

void show_extent(const scene::Scene& scene, const scene::Item& item, Requests& requests) {
    const Vec2d size = own_bounds(item).size();
    for (const bool is_width : {true, false}) {
        const double old = is_width ? size.x : size.y;
        double value = old;
        const SliderResult result =
            old > 0 ? slider({is_width ? "Width" : "Height", "m", "Stretches its points", 0.02, 20, true}, value)
                    : SliderResult{};
        if (!result.changed || !(value > 0 && std::isfinite(value))) continue;
        scene::Revision revision(scene);
        revision.put(stretched(item, is_width ? Vec2d{value / old, 1} : Vec2d{1, value / old}));
        keep_attachments(revision, scene);
        requests.tuning = requests.take(revision.edits());
        requests.continues = !result.started;
    }
}

Status try_edits(const scene::Scene& scene, const scene::Edits& edits) {
    TRY(session::Document(scene).edit(edits));
    return {};
}

bool checked_text(const scene::Scene& scene, const char* id, const std::string& text, const char* hint,
                  Requests& requests, const std::function<Result<scene::Edits>(const std::string&)>& edits_for,
                  float width) {
    // Kept here, because a click elsewhere can take the field away before it has handed its text back.
    static struct {
        ImGuiID field = 0;
        std::string over, text, refusal;
        bool is_new = false;
    } draft;
    const ImGuiID field = ImGui::GetID(id);
    const auto is_drafted = [&] { return draft.field == field && draft.over == text; };
    std::string shown = is_drafted() ? draft.text : text;
    text_field(id, shown, hint, width);
    if (ImGui::IsItemEdited()) draft = {field, text, shown, is_drafted() ? draft.refusal : "", true};
    if (is_drafted() && draft.is_new && !ImGui::IsItemActive()) {
        const bool is_dropped = draft.text == text || key_pressed(ImGuiKey_Escape);
        const Result<scene::Edits> edits = is_dropped ? scene::Edits() : edits_for(draft.text);
        const Status sound = edits ? try_edits(scene, *edits) : edits.error();
        if (sound) return draft = {}, !is_dropped && requests.take(edits);
        draft.is_new = false;
        draft.refusal = sound.error().cause;
    }
    if (is_drafted() && !draft.refusal.empty()) paragraph(draft.refusal, palette::danger);
    return false;
}

}  // namespace wobble::sandbox
