#include <filesystem>
#include <numbers>

#include <nlohmann/json.hpp>

#include <cli/program.hpp>

namespace wobble::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

class Class : public ProgramTest {
protected:
    Class() { output("mkdir in; cp '" + std::filesystem::current_path().string() + "/docs/data/lab.toml' ."); }
};

TEST_F(Class, TheSlopeOfPeriodSquaredAgainstMassIsTheTextbooks) {
    const auto trend = nlohmann::json::parse(output(
        "wobble sweep lab.toml --vary bob.mass=100g:500g:5 --measure T=period:bob.y --derive T2=T^2 --trend T2 --json"))
        ["trend"];
    EXPECT_NEAR(trend["slope"]["value"], 4 * std::numbers::pi * std::numbers::pi / 25, 1e-3);
    EXPECT_NEAR(trend["intercept"]["value"], 0, 1e-3);
    EXPECT_EQ(trend["slope"]["unit"], "s²/kg");
}

TEST_F(Class, ANameGivesOneSceneAndOneSetOfReadings) {
    const std::string run = "wobble run lab.toml --seconds 1 --csv - --student ";
    EXPECT_EQ(output(run + "'Student A'"), output(run + "' student  a'"));
    EXPECT_NE(output(run + "'Student A'"), output(run + "'Student B'"));
    EXPECT_EQ(output(run + "A --record a.wobble >/dev/null; wobble replay a.wobble --csv -"), output(run + "A"));
    EXPECT_THAT(refusal(run + "A --set spring.stiffness=3"), HasSubstr("locked"));
    EXPECT_THAT(refusal(run + "A --set world.gravity.y=-1"), HasSubstr("locked"));
    EXPECT_THAT(refusal(run + "A --set bob.mass=3cm"), HasSubstr("kg"));
}

TEST_F(Class, OnlyTheTeachersTableReadsAHiddenValue) {
    for (const std::string command :
         {"run lab.toml --probe 2*spring.stiffness", "run lab.toml --until 'time>spring.stiffness'",
          "sweep lab.toml --vary bob.mass=1,2 --measure final:time --until 'time>spring.stiffness'",
          "report lab.toml --probe spring.stiffness -o r.html",
          "sweep lab.toml --vary bob.mass=1,2 --measure final:spring.stiffness",
          "report lab.toml --vary bob.mass=1,2 --measure max:bob.y --derive k=spring.stiffness -o r.html"})
        EXPECT_THAT(refusal("wobble " + command + " --seconds 1 --student A"), HasSubstr("spring.stiffness is hidden"));
    EXPECT_THAT(output("wobble run lab.toml --seconds 1 --student A --record in/1.wobble\n"
                       "wobble class in --derive same=spring.stiffness/spring.stiffness"),
                HasSubstr(",1,"));
}

TEST_F(Class, TheTableNamesWhatIsWrongWithEachRecording) {
    const std::string table = output(
        "wobble run lab.toml --seconds 1 --student =A --record in/1.wobble\n"
        "sed 's/stiffness = 25/stiffness = 9/' lab.toml >own.toml\n"
        "wobble run own.toml --seconds 1 --student B --record in/2.wobble\n"
        "echo nonsense >in/3.wobble; wobble class in --scene lab.toml");
    EXPECT_THAT(
        table,
        testing::ContainsRegex(
            "\n1.wobble,'=A,[^\n]*,yes,\n2.wobble,B,[^\n]*not what this student was dealt\n3.wobble,[^\n]*,no,."));
}

TEST_F(Class, AReportKeepsTextAsTextAndNeedsNoOtherFile) {
    const std::string page =
        output("wobble report lab.toml --seconds 2 --student '<script>x</script>' -o r.html; cat r.html");
    EXPECT_THAT(page,
                testing::AllOf(HasSubstr("&lt;script&gt;"), Not(HasSubstr("<script")), Not(HasSubstr("src=\"http"))));
}

TEST_F(Class, ImportGivesARecordingsScene) {
    output("wobble run lab.toml --seconds 1 --set bob.mass=0.3 --record a.wobble");
    EXPECT_EQ(output("wobble import a.wobble | wobble run - --seconds 1 --csv -"),
              output("wobble replay a.wobble --csv -"));
}

TEST_F(Class, APlotForPaperHasTheSizeAskedFor) {
    EXPECT_THAT(output("wobble run lab.toml --seconds 2 --theme light --size 4x3in --plot p.png; od -An -tu1 -j16 -N8 "
                       "p.png | xargs"),
                "0 0 4 176 0 0 3 132\n");  // 1200 × 900
    EXPECT_EQ(output("wobble run lab.toml --seconds 2 --plot p.pdf; head -c 4 p.pdf"), "%PDF");
}

}  // namespace
}  // namespace wobble::cli
