#include <wobble/game/arena.hpp>

#include <algorithm>

#include <xxhash.h>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/game/rules.hpp>
#include <wobble/game/scores/medals.hpp>
#include <wobble/geometry/aabb.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/scene/check.hpp>
#include <wobble/session/session.hpp>

namespace wobble::game {
namespace {

using scene::Kind;

std::string version_of(const scene::Scene& scene) {
    std::string text;
    for (const scene::Item* each : scene.items()) {
        scene::Item item = *each;
        if (item.kind == Kind::scene || item.kind == Kind::view) continue;
        for (const scene::Key look : std::array<scene::Key, 4>{key::color, key::floor, key::medals, key::hunt_medals})
            item.set(look, {});
        std::sort(item.fields.begin(), item.fields.end(),
                  [](const auto& a, const auto& b) { return a.key.text() < b.key.text(); });
        text += item.name + '\n';
        for (const scene::Field& field : item.fields) text += field.key.text() + '=' + to_text(field.value) + '\n';
    }
    return fmt::format("h{:08x}", XXH32(text.data(), text.size(), 0));  // the letter keeps it text in a spreadsheet
}

// With an open side, the player could leave the picture.
void close_open_sides(scene::Scene& scene, const scene::Frame& first, const Rules& rules) {
    Aabbd room{{-8, -4.5}, {8, 4.5}};
    for (const Vec2f point : first.positions) room.include(Aabbd{point.as<double>(), point.as<double>()}.grown(1));
    for (const Vec2d start : rules.starts) room.include(Aabbd{start, start}.grown(1));
    scene::Item world = scene.single(Kind::world);
    for (const auto& [key, place] : {std::pair<scene::Key, double>{key::walls_left, room.low.x},
                                     {key::walls_right, room.high.x},
                                     {key::walls_bottom, room.low.y},
                                     {key::walls_top, room.high.y}})
        if (!world.has(key)) world.set(key, place);
    scene.put(std::move(world));
}

Status check_cast(const scene::Scene& scene, const scene::Labels& labels, const Rules& rules) {
    const auto refuse = [&](std::string cause) {
        return Error{std::move(cause), scene.file, scene.single(Kind::game).line};
    };
    if (rules.chasers.empty() &&
        std::ranges::none_of(scene.all(Kind::event), [](const scene::Item* event) { return event->has(key::finish); }))
        return refuse("an arena needs at least one of 'chasers', or else an event with 'finish'");
    for (const Mode mode : {Mode::survive, Mode::hunt}) {
        const Rules own = Rules::of(scene, mode);
        const auto is_easier = [&](double a, double b) { return is_better(own.mode, b, a); };
        if ((mode == Mode::hunt && own.mode != mode) ||
            (own.medals.size() <= medal_names.size() && std::ranges::is_sorted(own.medals, is_easier)))
            continue;
        return refuse("there are at most four medals, from the easiest to the hardest");
    }
    for (const std::string& name : rules.hazards)
        if (const scene::Item* item = scene.find(name);
            !labels.body(name) &&
            (item == nullptr || (item->kind != Kind::body && item->kind != Kind::solid && item->kind != Kind::tiles)))
            return refuse(fmt::format("a hazard must be a solid or a body of the scene, and '{}' is neither", name));
    std::vector<std::string> bodies, cast = rules.chasers;
    for (const scene::BodyLabel& body : labels.bodies) bodies.push_back(body.name);
    cast.push_back(rules.player);
    for (const std::string& name : cast) {
        if (!labels.body(name)) return refuse(fmt::format("there is no body '{}'{}", name, suggestion(name, bodies)));
        if (std::ranges::count(cast, name) > 1)
            return refuse(fmt::format("'{}' is named twice among the player and the chasers", name));
    }
    return {};
}

}  // namespace

bool is_for_the_game(const formats::BundledScene& bundled) {
    return bundled.folder == "arenas" || bundled.folder == "trials";
}

std::string user_arena_folder() { return user_folder(UserFolder::data) + "/arenas"; }

Result<Arena> make_arena(std::string name, scene::Scene scene) {
    if (!scene.find("game")) return Error{"not an arena: the scene has no [game] table", scene.file};
    const Rules rules = Rules::of(scene);
    const scene::Frame first = session::Session(scene).frame();
    TRY(check_cast(scene, *first.labels, rules));
    close_open_sides(scene, first, rules);
    TRY(in_file(scene.file, check_item(scene.single(Kind::world))));
    return Arena{std::move(name), version_of(scene), std::move(scene)};
}

Result<Arena> load_arena(const std::string& file_or_name) {
    const std::string name = file_or_name.empty() ? default_arena : file_or_name;
    const std::vector<std::string> names = arena_names();
    const bool listed = std::ranges::find(names, name) != names.end();
    // An arena's name comes before a file, so that a row of the score table means the same in every folder.
    for (const formats::BundledScene& bundled : formats::bundled_scenes()) {
        if (bundled.name != name || (!is_for_the_game(bundled) && (listed || file_exists(name)))) continue;
        auto scene = TRY(formats::read_toml(bundled.text, name));
        return make_arena(name, std::move(scene));
    }
    if (!listed && !file_exists(name)) return Error{"no such arena or file" + suggestion(name, names), name};
    auto loaded = TRY(formats::load_scene(listed ? user_arena_folder() + "/" + name + ".toml" : name));
    return make_arena(listed ? name : real_path(name), std::move(loaded.scene));
}

std::vector<std::string> arena_names() {
    std::vector<std::string> names{default_arena};
    for (const formats::BundledScene& bundled : formats::bundled_scenes())
        if (is_for_the_game(bundled) && bundled.name != default_arena) names.push_back(bundled.name);
    const std::size_t built_in = names.size();
    const Result<std::vector<FolderEntry>> files = list_folder(user_arena_folder());
    for (const FolderEntry& file : files ? *files : std::vector<FolderEntry>()) {
        const std::string name = stem_of(file.name);
        if (file.name.ends_with(".toml") && std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
    std::sort(names.begin() + static_cast<std::ptrdiff_t>(built_in), names.end());
    return names;
}

}  // namespace wobble::game
