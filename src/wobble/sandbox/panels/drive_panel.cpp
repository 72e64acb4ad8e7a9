#include <wobble/sandbox/panels/drive_panel.hpp>

#include <wobble/sandbox/drives.hpp>
#include <wobble/sandbox/panels/parameter_rows.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;
using scene::Item;
using Keys = std::vector<std::string>;
using SetKey = void (*)(scene::Revision&, const std::string&, const std::string&, bool);

// Each chip gives its keys to all the items, or takes them away.
void show_keys(const scene::Scene& scene, const scene::Items& items, std::vector<Keys> offers, const Keys& bound,
               SetKey set_key, bool points_out, Requests& requests) {
    const auto set = [&](const Keys& keys, bool on) {
        scene::Revision revision(scene);
        for (const Item* item : items)
            for (const std::string& key : keys) set_key(revision, item->name, key, on);
        requests.take(revision.edits());
    };
    const auto is_on = [&](const Keys& keys) {
        return std::ranges::all_of(keys, [&](const auto& key) { return std::ranges::count(bound, key) > 0; });
    };
    for (const std::string& key : bound)
        if (std::ranges::none_of(offers,
                                 [&](const Keys& keys) { return is_on(keys) && std::ranges::count(keys, key) > 0; }))
            offers.push_back({key});
    for (const Keys& keys : offers) {
        std::string title;
        for (const std::string& key : keys) title += (title.empty() ? "" : " ") + key_title(key);
        flow(title);
        if (chip(title, is_on(keys))) set(keys, !is_on(keys));
        if (points_out && &keys == offers.data()) point_out();
    }
    flow("Other key    ");
    if (const auto key = choose_key("Other key")) set({*key}, true);
}

void show_effort(const scene::Scene& scene, const scene::Items& items, Requests& requests) {
    const Item& first = *items.front();
    const Drive drive = drive_of(scene, first);
    const scene::Value effort = effort_of(scene, first);
    const auto edits_for = [&](const scene::Value& value) {
        scene::Revision revision(scene);
        for (const Item* item : items) set_effort(revision, item->name, value);
        return revision.edits();
    };
    for (std::size_t i = 0; i < effort.list().size(); ++i) {
        const char* const title = effort.list().size() == 1 ? "Attraction (N)"
                                  : i == 0                  ? "Force along x (N)"
                                                            : "Force along y (N)";
        label(title, palette::muted);
        tooltip(find_parameter(first, key::law)->help);
        checked_text(scene, title, effort.list()[i].text(), "A number or a formula", requests,
                     [&](const std::string& text) -> Result<scene::Edits> {
                         scene::Value::List law = effort.list();
                         law[i] = text;
                         // A key's value is not checked until it is pressed, so it is tried on the force itself first.
                         TRY(try_edits(scene, {scene::Edit{first.name, key::law, law}}));
                         return edits_for(law);
                     });
    }
    if (drive == Drive::force) return;
    const double length = drive == Drive::muscle ? value_of(scene, first, key::length).number() : 0;
    const SliderSpec spec =
        drive == Drive::push ? SliderSpec{"Push", "N", "While a key is down", 0.1, 1000, true}
        : drive == Drive::muscle
            ? SliderSpec{"Length on a key", "m", "While a forward key is down. A backward one stretches it as much", 0,
                         2 * length}
        : first.variety() == "hinge"
            ? SliderSpec{"Speed", "°/s", "Negative is clockwise. ← ↓ A and S turn it the other way", -1080, 1080}
            : SliderSpec{"Speed", "m/s", "Along its axis. ← ↓ A and S slide it the other way", -5, 5};
    double value = effort.number();
    if (const SliderResult result = slider(spec, value); result.changed && std::isfinite(value)) {
        requests.take(edits_for(value));
        requests.continues = !result.started;
    }
}

}  // namespace

std::optional<std::string> choose_key(const std::string& shown, float width) {
    const auto keys = [] { return scene::words_of(find_parameter(Item{scene::Kind::control}, key::key)->words); };
    return drop_down("key", shown, keys, width);
}

void show_drive(const scene::Scene& scene, const scene::Items& items, bool points_out, Requests& requests) {
    const Item& first = *items.front();
    const Drive drive = drive_of(scene, first);
    const bool always = runs_always(scene, first);
    const Keys bound = driving_keys(scene, first);
    ImGui::PushID("drive");
    ImGui::AlignTextToFramePadding();
    label(drive == Drive::motor    ? "Motor"
          : drive == Drive::muscle ? "Muscle"
          : drive == Drive::force  ? "Acts"
                                   : "Pushed by",
          palette::muted);
    if (drive != Drive::push) {
        flow("Always on");
        if (chip("Always on", always)) {
            scene::Revision revision(scene);
            for (const Item* item : items) set_always(revision, item->name, !always);
            requests.take(revision.edits());
        }
    }
    show_keys(scene, items, {{"left", "right"}, {"up", "down"}, {"a", "d"}, {"enter"}}, bound, set_driving_key,
              points_out, requests);
    if (!bound.empty() || (always && drive != Drive::muscle)) show_effort(scene, items, requests);
    ImGui::PopID();
}

void show_release(const scene::Scene& scene, const scene::Items& joints, Requests& requests) {
    ImGui::PushID("release");
    ImGui::AlignTextToFramePadding();
    label("Lets go on", palette::muted);
    tooltip("A key that cuts it, as a catapult's latch is cut");
    show_keys(scene, joints, {{"enter"}}, releasing_keys(scene, *joints.front()), set_releasing_key, false, requests);
    ImGui::PopID();
}

}  // namespace wobble::sandbox
