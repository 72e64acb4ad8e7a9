#include <wobble/sandbox/panels/parameter_rows.hpp>

#include <cctype>

#include <wobble/base/text.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;
using scene::Parameter;
using scene::Type;
using scene::Value;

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

void set_all(const scene::Scene& scene, const Row& row, const Value& value, Requests& requests) {
    scene::Path path = row.path;
    if (value.empty()) path.part = scene::Path::whole;
    for (const std::string& item : row.items) {
        path.name = item;
        Result<Value> whole = scene::whole_value(scene, path, value);
        if (!whole) {
            requests.edits.clear();
            requests.hint = whole.error().cause;
            return;
        }
        requests.edits.emplace_back(scene::Edit{item, path.key, *std::move(whole)});
    }
    requests.tuning = true;
}

void show_number(const scene::Scene& scene, const Row& row, Requests& requests) {
    const Parameter& parameter = *row.path.parameter;
    const std::string word = row.value.is_text() ? row.value.text()
                             : row.value.empty() ? std::string(parameter.unset)
                                                 : "";
    const bool can_be_rigid = parameter.words == "rigid";
    const bool endless = word == "rigid" || word == "never" || word == "no limit";
    double value = row.value.number(endless ? std::numeric_limits<double>::infinity() : row.track.low);
    const std::string_view unit = row.path.unit() == "deg" ? "°" : row.path.unit();
    const bool whole = parameter.type == Type::integer || parameter.type == Type::counts;
    const SliderResult result =
        slider({row.title, unit, parameter.help, row.track.low, row.track.high,
                parameter.log && row.path.part != scene::Path::angle, whole, word, !row.reset.empty()},
               value);
    if (result.reset) {
        requests.edits = row.reset;
        requests.tuning = true;
    } else if (result.changed) {
        const bool rigid = can_be_rigid && (value == std::numeric_limits<double>::infinity() ||
                                            (result.dragged && value >= row.track.high));
        set_all(scene, row, rigid ? Value("rigid") : std::isfinite(value) ? Value(value) : Value(), requests);
        requests.continues = !result.started;
    }
}

void show_title(const Row& row, Requests& requests) {
    label(row.title, palette::muted);
    tooltip(row.path.parameter->help);
    if (row.reset.empty()) return;
    ImGui::SameLine();
    if (!reset_button()) return;
    requests.edits = row.reset;
    requests.tuning = true;
}

std::optional<Value> show_swatches(const Value& current) {
    std::optional<Value> chosen;
    for (std::size_t i = 0; i < 8; ++i) {
        const view::Color color = i < 7 ? palette::series(i) : palette::text;
        const std::string text = view::to_hex(color);
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - 22 * static_cast<float>(8 - i), 0);
        if (ImGui::InvisibleButton(text.c_str(), {22, 18})) chosen = text;
        ImDrawList& ink = *ImGui::GetWindowDrawList();
        ink.AddCircleFilled(to_imgui(item_rect().centre()), ImGui::IsItemHovered() ? 8 : 7, to_imgui(color));
        if (current.text() == text)
            ink.AddCircle(to_imgui(item_rect().centre()), 9.5F, to_imgui(palette::white), 0, 1.5F);
    }
    return chosen;
}

std::optional<Value> show_other(const Row& row, Requests& requests) {
    const Parameter& parameter = *row.path.parameter;
    if (parameter.type == Type::flag) {
        bool on = row.value.flag();
        const bool flipped = toggle(row.title.c_str(), on);
        tooltip(parameter.help);
        return flipped ? std::optional<Value>(on) : std::nullopt;
    }
    show_title(row, requests);
    if (parameter.type == Type::color) return show_swatches(row.value);
    const std::string shown = row.value.is_text() ? row.value.text() : row.value.empty() ? "" : to_text(row.value);
    std::optional<std::string> text;
    if (parameter.type == Type::keyword) {
        const std::vector<std::string> words = scene::words_of(parameter.words);
        for (const std::string& word : words) {
            if (&word != words.data()) flow(word);
            if (chip(word, word == shown)) text = word;
        }
    } else {
        text = committed_text("text", shown, std::string(parameter.unset).c_str());
    }
    if (!text) return std::nullopt;
    if (trimmed(*text).empty()) return Value();
    if (parameter.type == Type::text) return *text;
    Result<Value> parsed = scene::typed_value(parameter, *text);
    if (!parsed) requests.hint = parsed.error().cause;
    return parsed ? std::optional(*std::move(parsed)) : std::nullopt;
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
    ImGui::PushID(row.path.text().c_str());
    if (has_slider(*row.path.parameter)) {
        show_number(scene, row, requests);
    } else if (const auto value = show_other(row, requests)) {
        set_all(scene, row, *value, requests);
    }
    ImGui::PopID();
}

std::optional<std::string> committed_text(const char* id, std::string text, const char* hint, float width) {
    // Kept here, because a click elsewhere can take the field away before it has handed its text back.
    static std::pair<ImGuiID, std::string> draft;
    const std::string before = text;
    text_field(id, text, hint, width);
    if (ImGui::IsItemEdited()) draft = {ImGui::GetID(id), text};
    if (ImGui::IsItemActive() || draft.first != ImGui::GetID(id)) return std::nullopt;
    text = std::exchange(draft, {}).second;
    return text != before && !key_pressed(ImGuiKey_Escape) ? std::optional(text) : std::nullopt;
}

}  // namespace wobble::sandbox
