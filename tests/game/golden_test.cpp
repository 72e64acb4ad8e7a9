#include <gtest/gtest.h>

#include <map>

#include <fmt/format.h>

#include <scene/scenes.hpp>
#include <wobble/game/bots/bots.hpp>
#include <wobble/game/scores/lines.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/scene/parameters.hpp>

// A stored score or recording is trusted to repeat for as long as its versions are the present ones. So a change to a
// default, a material, a builder or a chaser must raise a version, just as one to the solver must.
namespace wobble::game {
namespace {

constexpr const char* table_file = "tests/game/golden.tsv";
constexpr const char* how_to_refresh =
    "refresh the table: WOBBLE_UPDATE_GOLDEN=1 build/test_game --gtest_filter='Golden.*'";

struct Row {
    std::string versions, outcome;
    std::string keys;  // of a chase: stored, as a score's are, so that a change to the bots is no change to the rules
};
using Table = std::map<std::string, Row>;

Table stored_table() {
    Table table;
    const std::string text = *read_file(table_file, 1 << 20);
    for (const std::string_view line : lines_of(text))
        if (const std::vector<std::string_view> cells = split(line, '\t'); cells.size() == 4)
            table[std::string(cells[0])] = {std::string(cells[1]), std::string(cells[2]), std::string(cells[3])};
    return table;
}

Row after_a_second(const scene::Scene& scene) {
    session::Session session(scene);
    for (const char* key : {"right", "space"}) EXPECT_TRUE(session.apply(scene::Press{key}));
    for (int frame = 0; frame < 60; ++frame) EXPECT_TRUE(session.step());
    // Commands are stored with ids, so those count too.
    const scene::Frame last = session.frame();
    std::uint64_t hash = state_hash(last);
    for (const physics::BodyInfo& body : last.topology->bodies) hash = hash * 31 + static_cast<std::uint64_t>(body.id);
    for (const physics::JointInfo& joint : last.topology->joints)
        for (const std::uint32_t word : {static_cast<std::uint32_t>(joint.id), joint.ends[0], joint.ends[1]})
            hash = hash * 31 + word;
    return {fmt::format("solver {}", physics::solver_version), fmt::format("{:016x}", hash), "-"};
}

// Every shape with all its defaults, thrown along the floor.
scene::Scene shapes_of(const std::string& material) {
    std::string text = "world.walls.bottom = 0\n";
    double x = 0;
    for (const char* shape : {"'point'", "'triangle'", "'box'", "'box'\nspacing = 0.5", "'blob'", "'blob'\nhub = true",
                              "'sheet'", "'ragdoll'", "'rope'\nfrom = [0, 0]\nto = [1, 0.5]",
                              "'polygon'\npoints = [[0, 0], [1, 0], [0.4, 0.3], [0, 1]]",
                              "'blob'\npoints = [[0, 0], [1, 0], [1, 0.5], [0, 1]]",
                              "'mesh'\npoints = [[0, 0], [1, 1]]\njoints = [[0, 1]]"}) {
        text += fmt::format("[[body]]\nshape = {}\nat = [{}, 1.3]\nangle = 10\nvelocity = [2, -4]\n", shape, x += 4);
        if (!material.empty()) text += "material = '" + material + "'\n";
    }
    return scene_from(text);
}

// With no keys, a bot finds some.
Row chase_in(const Arena& arena, const std::string& keys, Mode mode = Mode::survive) {
    Chase chase(arena, 1, mode);
    // Enough for lunges, for the swarm to grow, and for every breed of a hunt.
    const double seconds = std::array{20, 90, 2}[static_cast<std::size_t>(chase.mode())];
    const Bot bot = keys.empty() ? *make_bot(chase.mode() == Mode::trial ? "driver" : "hunter", chase)
                                 : repeater(decode_keys(keys, 1 << 20).value());
    while (!chase.over() && chase.sight().time < seconds - 1e-6) EXPECT_TRUE(chase.step(bot(chase.sight())));
    return {fmt::format("solver {}, rules {}, arena {}", physics::solver_version, rules_version, arena.version),
            fmt::format("{:.2f} s, {:016x}", chase.score(), state_hash(chase.frame())), encode(chase.keys())};
}

Table present_table(Table keys_from) {
    Table table{{"scene sample", after_a_second(formats::load_scene("tests/samples/scene-1.toml")->scene)},
                {"scene of defaults", after_a_second(shapes_of(""))}};
    for (const scene::Item& material : scene::predefined_materials())
        table["scene of " + material.name] = after_a_second(shapes_of(material.name));
    const auto add = [&](const Arena& arena) {
        table["arena " + arena.name] = chase_in(arena, keys_from["arena " + arena.name].keys);
    };
    for (const formats::BundledScene& bundled : formats::bundled_scenes())
        if (is_for_the_game(bundled)) add(*load_arena(bundled.name));
    table["arena classic, hunt"] = chase_in(*load_arena("classic"), keys_from["arena classic, hunt"].keys, Mode::hunt);
    add(*make_arena("of defaults", scene_from(R"(world = { gravity = [0, 0], drag = 4 }
        body = [{ name = "player", shape = "triangle", mass = 1 },
                { name = "chaser", shape = "triangle", mass = 1, at = [6, 0] }]
        [game])")));
    return table;
}

TEST(Golden, ARunChangesOnlyWithAVersion) {
    if (std::getenv("WOBBLE_UPDATE_GOLDEN") != nullptr) {
        std::string text;
        for (const auto& [name, row] : present_table({}))
            text += fmt::format("{}\t{}\t{}\t{}\n", name, row.versions, row.outcome, row.keys);
        ASSERT_TRUE(write_file(table_file, text));
    }
    Table stored = stored_table();
    std::string changes;
    bool scene_changed = false, chase_changed = false;
    for (const auto& [name, row] : present_table(stored)) {
        const Row& old = stored[name];
        if (row.versions == old.versions && row.outcome == old.outcome) continue;
        changes +=
            fmt::format("{}: {} ({}), was {} ({})\n", name, row.outcome, row.versions, old.outcome, old.versions);
        if (row.versions == old.versions) (name.starts_with("scene") ? scene_changed : chase_changed) = true;
    }
    const char* remedy =
        scene_changed   ? "Scenes run differently. Raise solver_version in src/wobble/physics/world.hpp, and "
        : chase_changed ? "Only chases run differently. Raise rules_version in src/wobble/game/rules.hpp (or "
                          "solver_version, if the change is outside src/wobble/game), and "
                        : "The versions have changed already, so just ";
    EXPECT_TRUE(changes.empty()) << changes << remedy << how_to_refresh;
}

}  // namespace
}  // namespace wobble::game
