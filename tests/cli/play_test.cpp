#include <cli/program.hpp>

#include <filesystem>

#include <nlohmann/json.hpp>

namespace wobble::cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;

struct Play : ProgramTest {
    static std::string at_home(const std::string& script) { return "export XDG_DATA_HOME=$PWD\n" + script; }
    json result(const std::string& script) const { return json::parse(output(at_home(script))); }
};

TEST_F(Play, OnlyANamedRunEntersTheTableAndAnEditShows) {
    const std::string run = "wobble play pillars --bot circle --seed 4 --headless --json";
    const json unnamed = result(run);
    EXPECT_EQ(result("wobble scores --json"), json::array());
    EXPECT_EQ(result(run + " --name $'=Zo\\xeb\\t%s'")["score"], unnamed["score"]);
    EXPECT_EQ(result("wobble scores classic --json"), json::array());

    const json row = result("wobble scores pillars --json").at(0);
    EXPECT_EQ(row["name"], "=Zo\ufffd\t%s");
    EXPECT_EQ(row["score"], unnamed["score"]);
    EXPECT_EQ(row["verified"], true);
    EXPECT_EQ(result("sed -Ei 's/\\t([0-9]+\\.)/\\t9\\1/' wobble/scores.tsv; wobble scores --json").at(0)["status"],
              "unverified");
}

TEST_F(Play, ARecordingOfARunVerifies) {
    output("wobble play swarm --bot idle --seed 1 --headless --record run.wobble && wobble replay run.wobble --verify");
}

TEST_F(Play, ARecordingThatCannotBeWrittenIsReportedOnce) {
    const std::string said = refusal("ulimit -f 4; wobble play --bot circle --seed 1 --headless --record run.wobble");
    ASSERT_NE(said.find("cannot write"), std::string::npos) << said;
    EXPECT_EQ(said.find("cannot write"), said.rfind("cannot write")) << said;
}

TEST_F(Play, TheManualsArenaPlaysAndIsFiledUnderItsPath) {
    const std::string manual = std::filesystem::absolute("docs/playing.md");
    const json row =
        result("sed -n '/^```toml/,/^```$/p' '" + manual +
               "' | grep -v '```' > mill.toml\n"
               "wobble play mill.toml --bot idle --headless --name Ada >/dev/null; cd /; wobble scores --json")
            .at(0);
    EXPECT_THAT(row["arena"].get<std::string>(), testing::EndsWith("/mill.toml"));
    EXPECT_EQ(row["verified"], true);
}

TEST_F(Play, AScoreThatCannotBeSavedIsStillPrinted) {
    const Outcome outcome = shell(at_home("touch wobble; wobble play --bot idle --headless --json --name Ada"));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_GT(json::parse(outcome.out)["score"], 0);
    EXPECT_THAT(outcome.err, HasSubstr("the score was not saved"));
}

TEST_F(Play, BadUsageIsRefusedWithItsCause) {
    EXPECT_THAT(refusal("wobble play --headless"), HasSubstr("needs --bot"));
    EXPECT_THAT(refusal("wobble play --headless --bot clever"), HasSubstr("idle, circle, dodge"));
    EXPECT_THAT(refusal("wobble play --headless --bot idle --seed 1.5"), HasSubstr("whole number"));
    EXPECT_THAT(refusal("wobble play playground"), HasSubstr("no [game]"));
    EXPECT_THAT(refusal("wobble scores swram"), HasSubstr("did you mean 'swarm'"));
}

}  // namespace
}  // namespace wobble::cli
