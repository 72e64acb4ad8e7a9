#include <gmock/gmock.h>

#include <wobble/formats/link.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/game/scores/challenge.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::game {
namespace {

using formats::LinkKind;
using formats::load_scene;
using testing::HasSubstr;

std::string refusal(const std::string& link) { return load_scene(link).error().message(); }

TEST(Links, HoldEveryBundledSceneWhole) {
    for (const formats::BundledScene& bundled : formats::bundled_scenes()) {
        const scene::Scene scene = load_scene(bundled.name)->scene;
        const std::string link = *formats::scene_link(scene);
        EXPECT_LT(link.size(), 4000) << bundled.name;
        EXPECT_TRUE(load_scene("https://example.org/a.wobble?b=1" + link)->scene == scene) << bundled.name;
    }
}

TEST(Links, SurviveMailButNoOtherChange) {
    const scene::Scene scene = load_scene("pendulum")->scene;
    const std::string link = *formats::scene_link(scene);
    EXPECT_TRUE(load_scene(" " + link.substr(0, 70) + "\r\n> " + link.substr(70) + ").\n")->scene == scene);
    for (std::size_t i = 8; i + 4 < link.size(); ++i) {
        EXPECT_THAT(refusal(link.substr(0, i)), HasSubstr("cut off or damaged"));
        std::string changed = link;
        changed[i] = changed[i] == 'A' ? 'z' : 'A';
        const Result<formats::LoadedScene> loaded = load_scene(changed);
        EXPECT_TRUE(!loaded || loaded->scene == scene) << i;
    }
    EXPECT_THAT(refusal("#scene2" + link.substr(7)), HasSubstr("newer"));
}

TEST(Links, HaveLimits) {
    EXPECT_THAT(refusal("#scene1=" + std::string(100'000, 'A')), HasSubstr("100000 characters"));
    EXPECT_THAT(refusal(*formats::pack_link(LinkKind::scene, R"(body = [{shape="sheet", grid=[300,300]}])")),
                HasSubstr("50000 points"));
    // A frame that is 1 GiB of one byte, by its header.
    EXPECT_THAT(refusal("#scene1=KLUv_aAAAABAAwAQAAAA"), HasSubstr("bytes of text"));
}

Entry run_in(const Arena& arena) {
    Chase chase(arena, 3);
    while (!chase.over() && chase.step({1, 0})) {
    }
    return entry_of(arena, chase, "Zoë");
}

TEST(Links, AScoreVerifiesAndAForgedOneDoesNot) {
    const Arena arena = *load_arena("pillars");
    Entry entry = run_in(arena);
    const Challenge honest = *read_challenge(*score_link(entry, arena));
    EXPECT_EQ(honest.entry, entry);
    EXPECT_EQ(verify(honest.entry, honest.arena).finish(), Verdict::verified);
    entry.score += 10;
    const Challenge forged = *read_challenge(*score_link(entry, arena));
    EXPECT_EQ(verify(forged.entry, forged.arena).finish(), Verdict::unverified);
}

TEST(Links, AScoreBringsItsOwnArenaAndReadsNoFile) {
    const Arena arena = *load_arena("scenes/arenas/classic.toml");
    const Entry entry = run_in(arena);
    const Challenge challenge = *read_challenge(*score_link(entry, arena));
    EXPECT_EQ(challenge.entry.arena, "classic");
    EXPECT_EQ(verify(challenge.entry, challenge.arena).finish(), Verdict::verified);
    EXPECT_FALSE(read_challenge(*formats::pack_link(LinkKind::score, row_of(entry))));
}

TEST(Links, ThoseOfFormat1StillOpen) {
    const std::string text = *read_file("tests/samples/link-1.txt", 1 << 20);
    EXPECT_EQ(load_scene(std::string(lines_of(text)[0]))->scene.title(), "Pendulum at large angles");
    EXPECT_THAT(*formats::unpack_link(lines_of(text)[1]), testing::StartsWith("classic\t"));
}

}  // namespace
}  // namespace wobble::game
