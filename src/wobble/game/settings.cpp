#include <wobble/game/settings.hpp>

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include <wobble/game/scores/lines.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::game {
namespace {

constexpr int format_version = 1;
constexpr std::size_t largest_file = 1 << 20;

struct Setting {
    std::string_view key;
    std::string value;
};

// The key ends at the first tab or space.
Setting setting_in(std::string_view line) {
    line = trimmed(line);
    const std::size_t end = std::min(line.find_first_of("\t "), line.size());
    return {line.substr(0, end), std::string(trimmed(line.substr(end)))};
}

bool is_newer(std::string_view text) {
    return std::ranges::any_of(lines_of(text), [](std::string_view line) {
        const auto [key, value] = setting_in(line);
        return key == "format" && parse_whole<int>(value) > format_version;
    });
}

void read_keys(std::string_view text, KeySet& keys) {
    const std::vector<std::string_view> names = split(text, ' ');
    if (names.size() == keys.size()) std::ranges::copy(names, keys.begin());
}

std::array<Setting, 13> as_text(const Settings& settings) {
    const auto word = [](bool on) { return on ? "true" : "false"; };
    return {{{"volume", std::to_string(settings.volume)},
             {"full_screen", word(settings.full_screen)},
             {"less_motion", word(settings.less_motion)},
             {"name", escaped(settings.name)},
             {"arena", escaped(settings.arena)},
             {"page", escaped(settings.page)},
             {"theme", settings.light ? "light" : "dark"},
             {"lesson", escaped(settings.lesson)},
             {"music", std::to_string(settings.music)},
             {"mode", escaped(settings.mode)},
             {"look", escaped(settings.look)},
             {"keys", escaped(fmt::to_string(fmt::join(settings.keys[0], " ")))},
             {"second_keys", escaped(fmt::to_string(fmt::join(settings.keys[1], " ")))}}};
}

}  // namespace

std::string settings_file() { return user_folder(UserFolder::config) + "/settings.tsv"; }

Settings load_settings(const std::string& file) {
    Settings settings;
    const auto text = read_file(file, largest_file);
    if (!text || is_newer(*text)) return settings;
    for (const std::string_view line : lines_of(*text)) {
        const auto [key, value] = setting_in(line);
        if (key == "volume") settings.volume = std::clamp(parse_whole<int>(value).value_or(settings.volume), 0, 100);
        if (key == "full_screen") settings.full_screen = lower_case(value) == "true";
        if (key == "less_motion") settings.less_motion = lower_case(value) == "true";
        if (key == "name") settings.name = unescaped(value);
        if (key == "page") settings.page = unescaped(value);
        if (key == "theme") settings.light = lower_case(value) == "light";
        if (key == "lesson") settings.lesson = unescaped(value);
        if (key == "music") settings.music = std::clamp(parse_whole<int>(value).value_or(settings.music), 0, 100);
        if (key == "mode") settings.mode = unescaped(value);
        if (key == "look") settings.look = unescaped(value);
        if (key == "keys") read_keys(unescaped(value), settings.keys[0]);
        if (key == "second_keys") read_keys(unescaped(value), settings.keys[1]);
        if (key == "arena") settings.arena = unescaped(value);
    }
    return settings;
}

Status save_settings(const std::string& file, const Settings& before, const Settings& after) {
    if (before == after) return {};
    TRY(make_folders(folder_of(file)));
    const auto old =
        TRY(file_exists(file) ? read_file(file, largest_file) : "format\t" + std::to_string(format_version) + '\n');
    if (old.find('\0') != old.npos) return Error{"the settings are not UTF-8 text", file, 1};
    if (is_newer(old)) return Error{"the settings are in the format of a newer Wobble", file};

    std::vector<Setting> changed;
    const auto was = as_text(before), is = as_text(after);
    for (std::size_t i = 0; i < is.size(); ++i)
        if (is[i].value != was[i].value) changed.push_back(is[i]);
    std::string text;
    for (const std::string_view line : lines_of(old)) {
        const auto replaces = [key = setting_in(line).key](const Setting& setting) { return setting.key == key; };
        if (!line.empty() && std::ranges::none_of(changed, replaces)) text += std::string(line) + '\n';
    }
    for (const Setting& setting : changed) text += std::string(setting.key) + '\t' + setting.value + '\n';
    return write_file(file, text);
}

Status change_settings(const std::function<void(Settings&)>& change) {
    const Settings before = load_settings(settings_file());
    Settings after = before;
    change(after);
    return save_settings(settings_file(), before, after);
}

}  // namespace wobble::game
