#include <wobble/game/scores/challenge.hpp>

#include <wobble/base/text.hpp>
#include <wobble/formats/link.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/game/settings.hpp>
#include <wobble/platform/system.hpp>

namespace wobble::game {
namespace {

// Empty if there is none.
std::string_view bundled_arena(const std::string& name) {
    for (const formats::BundledScene& bundled : formats::bundled_scenes())
        if (is_for_the_game(bundled) && bundled.name == name) return bundled.text;
    return {};
}

}  // namespace

Result<std::string> score_link(const Entry& entry, const Arena& arena) {
    if (!same_version(entry, arena))
        return Error{"This run was made with another version, so it cannot be played again"};
    if (!bundled_arena(entry.arena).empty()) return formats::pack_link(formats::LinkKind::score, row_of(entry));
    Entry shared = entry;
    shared.arena = stem_of(entry.arena);  // its folder is nobody else's business
    return formats::pack_link(formats::LinkKind::score, row_of(shared) + "\n" + formats::write_toml(arena.scene));
}

Result<Challenge> read_challenge(std::string_view link) {
    const std::string content = TRY(formats::unpack_link(link));
    const std::size_t row_end = std::min(content.find('\n'), content.size());
    const ScoreTable table = TRY(parse_scores(std::string_view(content).substr(0, row_end), "the link"));
    if (table.entries.size() != 1) return Error{"this link holds no score"};
    Entry entry = table.entries[0];
    entry.name = printable(first_characters(entry.name, longest_name));
    entry.date = printable(first_characters(entry.date, 10));
    const std::string_view toml =
        row_end < content.size() ? std::string_view(content).substr(row_end + 1) : bundled_arena(entry.arena);
    const Error other_version{"this run was made with another version of Wobble, so it cannot be played again"};
    if (toml.empty()) return other_version;
    scene::Scene scene = TRY(formats::read_linked_scene(toml));
    scene.file = printable(first_characters(entry.arena, longest_name));  // for its title
    Arena arena = TRY(make_arena(entry.arena, std::move(scene)));
    if (!same_version(entry, arena)) return other_version;
    if (Rules::of(arena.scene, entry.mode).mode != entry.mode || !replayer(entry, arena))
        return Error{"the keys of this run are damaged"};
    return Challenge{std::move(entry), std::move(arena)};
}

std::string full_address(const std::string& link) {
    const std::string page = in_browser ? own_location() : load_settings(settings_file()).page;
    return page.substr(0, page.find('#')) + link;
}

}  // namespace wobble::game
