#include <cli/program.hpp>
#include <recording/rewriting.hpp>

namespace wobble::cli {
namespace {

using testing::HasSubstr;

using Replay = ProgramTest;

TEST_F(Replay, ASceneThatCannotBeReadRefusesOnlyWhatNeedsIt) {
    const std::string probes = " --probe bob.y --probe bob:0.vx --probe rod.force --until 'bob.x<0' --csv -";
    output("wobble run pendulum --seconds 1 --record a.wobble");
    const std::string whole = output("wobble replay a.wobble" + probes);
    recording::replace_in_chunks(scratch.path("a.wobble"), recording::ChunkKind::scene, "pinned", "hovers");

    EXPECT_EQ(output("wobble replay a.wobble" + probes), whole);
    output("wobble replay a.wobble --from 0.8 --image a.png --state a.jsonl --video a.gif --plot a.svg --plot-x bob.x");
    for (const std::string options : {"--verify", "--from 0.5 --seconds 1 --json", "--record b.wobble"})
        EXPECT_THAT(refusal("wobble replay a.wobble " + options), HasSubstr("cannot be simulated again"));
    EXPECT_THAT(shell("wobble replay a.wobble").err, HasSubstr("'hovers'"));
}

}  // namespace
}  // namespace wobble::cli
