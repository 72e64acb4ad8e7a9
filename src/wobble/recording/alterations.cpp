#include <wobble/recording/alterations.hpp>

#include <fmt/format.h>

#include <wobble/scene/check.hpp>
#include <wobble/scene/paths.hpp>

namespace wobble::recording {
namespace {

std::string shown(const scene::Value& value) {
    constexpr std::size_t longest = 60;
    const std::string text = value.is_number() ? fmt::format("{:.6g}", value.number()) : to_text(value);
    return text.size() > longest ? "a long list" : text;
}

}  // namespace

std::vector<Alteration> alterations(scene::Scene scene, std::span<const scene::TimedCommand> commands) {
    constexpr double longest_pause = 1;  // s, within one drag
    std::vector<Alteration> all;
    struct {
        std::string path, from;
        double time = 0;
    } drag;
    bool is_pulling = false;
    for (const auto& [frame, command] : commands) {
        const double time = static_cast<double>(frame) / scene.rate();
        if (std::holds_alternative<scene::Grab>(command) && !std::exchange(is_pulling, true))
            all.push_back({time, "a body was pulled by hand"}), drag = {};
        if (std::holds_alternative<scene::Release>(command)) is_pulling = false;
        if (std::holds_alternative<scene::Cut>(command)) all.push_back({time, "a strand was cut"}), drag = {};
        const scene::SceneEdit* const edit = edit_in(command);
        Result<scene::Change> change = edit != nullptr ? apply_edit(scene, *edit) : Error{};
        if (!change) continue;
        const scene::Scene before = std::exchange(scene, std::move(change->scene));
        const auto* const set = std::get_if<scene::Edit>(edit);
        if (set == nullptr || set->key == key::name) {
            const auto* const insert = std::get_if<scene::Insert>(edit);
            all.push_back({time, set != nullptr      ? set->name + " was renamed " + set->value.text()
                                 : insert != nullptr ? insert->item.name + " was added"
                                                     : std::get<scene::Erase>(*edit).name + " was erased"});
            drag = {};
            continue;
        }
        const scene::Path path{set->name, set->key};
        if (drag.path != path.text() || time - drag.time > longest_pause) {
            drag = {path.text(), shown(value_at(before, path))};
            all.push_back({time});
        }
        drag.time = time;
        const Result<scene::Path> known = resolve(scene, path);
        const std::string unit = known && !known->unit().empty() ? fmt::format(" {}", known->unit()) : "";
        all.back().what = fmt::format("{} from {} to {}{}", drag.path, drag.from, shown(value_at(scene, path)), unit);
    }
    return all;
}

Result<scene::Scene> first_scene(const Recording& recording) {
    TRY(recording.repeatable());
    scene::Scene scene = recording.scene();
    for (const scene::TimedCommand& timed : between(recording.commands(), 0, TRY(recording.frame(0))->frame + 1))
        if (Result<scene::Change> change =
                edit_in(timed.command) ? apply_edit(scene, *edit_in(timed.command)) : Error{})
            scene = std::move(change->scene);
    TRY(in_file(recording.path(), check_references(scene)));
    return scene;
}

Result<Stretch> last_stretch(const Recording& recording, std::span<const std::string> paths) {
    TRY(recording.repeatable());
    Stretch last{recording.start_time(), recording.scene()};
    for (const auto& [frame, command] : recording.commands()) {
        const double time = static_cast<double>(frame) / last.scene.rate();
        if (time >= recording.end_time()) break;
        bool disturbs = std::holds_alternative<scene::Grab>(command) || std::holds_alternative<scene::Release>(command);
        if (Result<scene::Change> change = edit_in(command) ? apply_edit(last.scene, *edit_in(command)) : Error{}) {
            disturbs = std::ranges::any_of(paths, [&](const std::string& path) {
                const Result<scene::Value> was = value_at(last.scene, path), is = value_at(change->scene, path);
                return !was || !is ? !was != !is : *was != *is;
            });
            last.scene = std::move(change->scene);
        }
        if (disturbs) last.from = std::max(last.from, time);
    }
    TRY(in_file(recording.path(), check_references(last.scene)));
    return last;
}

}  // namespace wobble::recording
