#include <filesystem>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <wobble/formats/table.hpp>

#include <cli/program.hpp>

namespace wobble::cli {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

class Study : public ProgramTest {
protected:
    Study() { output("cp '" + root + "/docs/data/spring.csv' ."); }

    // Its bash blocks, in order.
    std::vector<std::string> blocks_of(const std::string& page) const {
        const std::string text = *read_file(root + page, 1 << 20), fence = "```bash\n";
        std::vector<std::string> blocks;
        for (std::size_t at = text.find(fence); at != text.npos; at = text.find(fence, at)) {
            at += fence.size();
            blocks.push_back(text.substr(at, text.find("```", at) - at));
        }
        return blocks;
    }

    const std::string root = std::filesystem::current_path();
    const std::string fit = "wobble fit mass-on-a-spring --set bob.mass=0.25 --data spring.csv --match y=bob.y ";
    const std::string sweep = "wobble sweep mass-on-a-spring --measure period:bob.y --seconds 6 ";
};

TEST_F(Study, TheGuidesCommandsRunAndGiveWhatItSays) {
    output("ln -s '" + root + "/docs' docs");
    std::string printed;
    for (const char* page : {"/docs/experiments.md", "/docs/recordings.md"})
        for (const std::string& block : blocks_of(page))
            if (block.find("parallel ") == block.npos) printed += output("set -e\n" + block);
    EXPECT_THAT(printed, HasSubstr("Converged"));
    EXPECT_THAT(printed, testing::ContainsRegex("spring.stiffness = 1(8.49|8.50)[0-9]* ± 0.00"));
    EXPECT_THAT(output("head -c 4 period.png fit.png"), testing::ContainsRegex("PNG.*PNG"));

    // Each student's measured stiffness is the one that they were dealt, and no two are the same.
    const auto column = [&](const std::string& heading) {
        const formats::Table table = *formats::read_table(scratch.read("class.csv"), "class.csv");
        return table.columns.at(*formats::find_column(table, heading)).values;
    };
    const std::vector<double> dealt = column("spring.stiffness");
    ASSERT_EQ(dealt.size(), 2U);
    EXPECT_GT(std::abs(dealt[0] - dealt[1]), 0.5);
    EXPECT_THAT(column("k"), testing::Pointwise(testing::DoubleNear(0.1), dealt));
    EXPECT_EQ(output("grep -c ',yes,$' class.csv"), "2\n");
    EXPECT_THAT(scratch.read("report.html"), testing::AllOf(HasSubstr("slope"), HasSubstr("Student A"),
                                                            testing::Not(HasSubstr(fmt::format("{} N/m", dealt[0])))));
}

TEST_F(Study, TheGuidesShardsAddUpUnderGnuParallel) {
    if (shell("parallel --version | grep GNU").status != 0) GTEST_SKIP() << "GNU parallel is not installed";
    for (const std::string& block : blocks_of("/docs/experiments.md"))
        if (block.find("parallel ") != block.npos) output("set -e\n" + block);
    EXPECT_EQ(output("cat curve.csv"), output("wobble sweep resonance --vary spring.drive.frequency=0.5:1.5:21 "
                                              "--measure amplitude:spring.length --seconds 40 --skip 30"));
}

TEST_F(Study, SweepVariesTheLastFastestAndShardsAddUp) {
    const std::string grid = sweep + "--vary bob.mass=1,2 --vary spring.stiffness=30:50:3";
    EXPECT_EQ(output(grid + " | cut -d, -f1,2 | paste -sd' '"),
              "bob.mass (kg),spring.stiffness (N/m) 1,30 1,40 1,50 2,30 2,40 2,50\n");
    EXPECT_EQ(output("for i in 1 2 3 4; do " + grid + " --shard $i/4 --threads 1; done | sort -u"),
              output(grid + " | sort"));
    EXPECT_EQ(output(sweep + "--vary 'bob.mass+spring.stiffness=1/20:2/40:2,3' | tail -n+2 | cut -d, -f1,2"),
              "1,20\n2,40\n3,3\n");
    EXPECT_THAT(output(grid + " --plot s.svg && cat s.svg"), HasSubstr("<svg"));
}

TEST_F(Study, AFailedCombinationIsARowWithItsCause) {
    const Outcome outcome = shell(sweep + "--vary spring.damping=0,-1,50");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::ContainsRegex("\n0,0.993[0-9]*,\n-1,,\"[^\n]*at least 0[^\n]*\n50,,no period"));
    EXPECT_THAT(outcome.err, HasSubstr("warning: spring.damping=50: no period:bob.y"));
}

TEST_F(Study, SweepRefusesWhatItCannotMean) {
    EXPECT_THAT(refusal(sweep + "--vary bob.mas=1,2"), HasSubstr("mass"));
    EXPECT_THAT(refusal(sweep + "--vary bob.mass=1:2"), HasSubstr("FROM:TO:COUNT"));
    EXPECT_THAT(refusal(sweep + "--vary bob.mass=1:2:2000 --vary spring.damping=1:2:2000"), HasSubstr("limit"));
    EXPECT_THAT(refusal(sweep + "--shard 0/3"), HasSubstr("I/N"));
    EXPECT_THAT(refusal(sweep + "--skip 7"), HasSubstr("skipped"));
    EXPECT_THAT(refusal(sweep + "--measure median:bob.y"), HasSubstr("damping_ratio"));
    EXPECT_THAT(refusal(sweep + "--plot s.jpg"), HasSubstr(".png, .svg or .pdf"));
}

TEST_F(Study, FitFindsUnitsAndTimeAndWritesTheScene) {
    const std::string all =
        "--free spring.stiffness --free spring.damping --free bob.at.y --free bob.velocity.y --free y.offset --to 4 "
        "--json ";
    const Json clean = Json::parse(output(fit + all + "-o fitted.toml"));
    EXPECT_NEAR(clean["values"]["spring.stiffness"]["value"], 18.5, 0.05);
    EXPECT_NEAR(clean["rms"], 0.001, 3e-4);
    EXPECT_THAT(scratch.read("fitted.toml"), testing::AllOf(HasSubstr("stiffness = 18."), HasSubstr("# The period")));

    output("tail -n+3 spring.csv | cut -f2 | sed '1i y' >bare && mv bare spring.csv");
    EXPECT_THAT(refusal(fit + all), HasSubstr("--data-rate"));
    EXPECT_THAT(shell(fit + "--free spring.stiffness --data-rate 25 --to 2").err,
                HasSubstr("not in m, head their column as 'y (UNIT)'"));
    const Json scaled = Json::parse(output(fit + "--free spring.stiffness --free spring.damping --free bob.velocity.y "
                                                 "--free y.offset --free y.scale --data-rate 25 --to 4 --json"));
    EXPECT_NEAR(scaled["values"]["spring.stiffness"]["value"], 18.5, 0.05);
    const Json bare = Json::parse(output(fit + all + "--data-rate 25 --unit y=cm"));
    EXPECT_NEAR(bare["values"]["spring.stiffness"]["value"], clean["values"]["spring.stiffness"]["value"], 1e-3);
}

TEST_F(Study, FitSaysWhatItTookSkippedAndCannotTrust) {
    output("sed -i '9s/\\t.*/\\t/;12s/\\t.*/\\tlost/' spring.csv");
    const Outcome poor = shell(fit + "--free spring.damping --to 3");
    EXPECT_THAT(poor.err, testing::AllOf(HasSubstr("column 2 \"y (cm)\", from cm to m, timed by column 1"),
                                         HasSubstr("skipped 2 rows"), HasSubstr("line 9"), HasSubstr("is poor"),
                                         HasSubstr("spring.stiffness, bob.at.y, bob.velocity.y, y.offset"),
                                         testing::Not(HasSubstr("UNIT"))));
    const Outcome vague = shell(
        fit +
        "--free spring.stiffness --free bob.mass --free bob.at.y --free bob.velocity.y --free y.offset --to 2 --json");
    EXPECT_THAT(vague.err, HasSubstr("bob.mass is not determined"));
    EXPECT_TRUE(Json::parse(vague.out)["values"]["bob.mass"]["error"].is_null());
}

TEST_F(Study, FitNoticesABobThatIsStillHeld) {
    output(
        "(echo t,y; for t in $(seq -10 -1); do echo ${t}e-1,0.6; done; wobble run mass-on-a-spring --seconds 4 --csv - "
        "| tail -n+2) >held.csv");
    const std::string held =
        "wobble fit mass-on-a-spring --data held.csv --match y=bob.y --free spring.stiffness=60 --free spring.damping "
        "--json";
    EXPECT_THAT(shell(held + " --from -0.7").err, HasSubstr("stay still at first, so start the fit later (--from 0.0"));
    EXPECT_NEAR(Json::parse(output(held + " --from 0"))["values"]["spring.stiffness"]["value"], 40, 1e-3);
}

TEST_F(Study, FitRefusesWhatItCannotMean) {
    EXPECT_THAT(refusal(fit + "--match y=bob.vy"), HasSubstr("cm, which cannot be converted to m/s"));
    EXPECT_THAT(refusal(fit + "--free bob.at"), HasSubstr("bob.at.x"));
    EXPECT_THAT(refusal(fit + "--free t.offset"), HasSubstr("not matched"));
    EXPECT_THAT(refusal(fit + "--from 50"), HasSubstr("--from"));
    EXPECT_THAT(refusal(fit + "-o ./spring.csv"), HasSubstr("also an input"));
    EXPECT_THAT(refusal("printf '1\\t2\\n' >>spring.csv; " + fit), HasSubstr("the time goes back"));
}

TEST_F(Study, CheckTellsAFineStepFromACoarseOne) {
    const Json fine = Json::parse(output("wobble check mass-on-a-spring --probe bob.y --probe bob.x --json"));
    EXPECT_EQ(fine["converged"], true);
    EXPECT_LT(fine["probes"]["bob.y"]["error"], 1e-3);
    const Outcome coarse =
        shell("wobble check mass-on-a-spring --set world.substeps=1 --set spring.stiffness=900 --json");
    EXPECT_EQ(coarse.status, 1);
    EXPECT_EQ(Json::parse(coarse.out)["converged"], false);
}

TEST_F(Study, ReplayRepeatsResumesAndVerifies) {
    const std::string live = output("wobble run playground --seconds 2 --record r.wobble --probe world.energy --csv -");
    EXPECT_EQ(output("wobble replay r.wobble --verify --simd off --probe world.energy"), live);
    const auto hash = [&](const std::string& command) { return Json::parse(output(command + " --json"))["hash"]; };
    EXPECT_EQ(hash("wobble replay r.wobble --from 1.5 --seconds 1 --record later.wobble"),
              hash("wobble run playground --seconds 2.5"));
    EXPECT_THAT(output("wobble replay later.wobble --verify && wobble replay later.wobble"),
                HasSubstr("61 frames from 1.5 to 2.5 s"));
    EXPECT_THAT(refusal("wobble replay r.wobble --from 3 --seconds 1 --json"), HasSubstr("from 0 to 2 s"));
    EXPECT_THAT(refusal("wobble replay r.wobble --record r.wobble"), HasSubstr("also an input"));
}

TEST_F(Study, ARecordingOutlivesAKillAndAFullDisk) {
    const std::string run = "wobble run mass-on-a-spring --seconds 1e6 --record ";
    output(run +
           "killed.wobble & until [[ -e killed.wobble && $(wc -c <killed.wobble) -gt 30000 ]]; do sleep 0.01; done; "
           "kill -KILL $!");
    EXPECT_THAT(refusal("ulimit -f 30; " + run + "full.wobble"), HasSubstr("full.wobble"));
    for (const std::string name : {"killed", "full"}) {
        const Outcome outcome = shell("wobble replay " + name + ".wobble --seconds 2 --csv -");
        EXPECT_EQ(outcome.status, 0);
        EXPECT_THAT(outcome.err, HasSubstr("cut off"));
        EXPECT_EQ(outcome.out, output("wobble run mass-on-a-spring --seconds 2 --csv -"));
    }
}

TEST_F(Study, Mp4SaysThatItNeedsFfmpeg) {
    EXPECT_THAT(refusal("w=$(command -v wobble); PATH=/nowhere \"$w\" run pendulum --video v.mp4"),
                HasSubstr("needs ffmpeg"));
    EXPECT_EQ(output("ls -A"), "spring.csv\n");
    if (shell("command -v ffprobe").status != 0) GTEST_SKIP() << "ffmpeg is not installed";
    const std::string frames =
        " && ffprobe -v error -count_frames -show_entries stream=width,nb_read_frames -of csv=p=0 ";
    EXPECT_EQ(output("wobble run pendulum --seconds 0.2 --video 'a:b.mp4'" + frames + "./a:b.mp4"), "1280,7\n");
    EXPECT_EQ(output("wobble run pendulum --seconds 0.2 --video v.gif" + frames + "v.gif"), "800,5\n");
}

TEST_F(Study, ASceneIsNotWrittenUnderANameThatWouldNotOpen) {
    // The scene and the data are absent, since the name must be refused before any work.
    for (const std::string command :
         {"fit absent.toml --data absent.csv --match 2=bob.y -o ", "import absent.toml -o "})
        for (const char* name : {"a.svg", "a.XSP", "a.wobble"})
            EXPECT_THAT(refusal("wobble " + command + name), HasSubstr("should end in .toml")) << command << name;
}

TEST_F(Study, TheManualNamesEveryKeyOfTheJson) {
    const std::string manual = *read_file(root + "/docs/commands.md", 1 << 20);
    const auto expect_keys = [&](const std::string& heading, const Json& object) {
        const std::size_t start = manual.find("\n## " + heading);
        const std::string section = manual.substr(start, manual.find("\n## ", start + 1) - start);
        for (const auto& entry : object.items()) EXPECT_THAT(section, HasSubstr("`" + entry.key() + "`"));
    };
    const auto printed = [&](const std::string& script) {
        return Json::parse(output("export XDG_DATA_HOME=$PWD; " + script + " --json"));
    };
    const Json fitted = printed(fit + "--to 1 --free y.offset"), checked = printed("wobble check pendulum --seconds 1");
    for (const Json& object : {fitted, fitted["values"].front()}) expect_keys("fit", object);
    for (const Json& object : {checked, checked["probes"].front()}) expect_keys("check", object);
    expect_keys("run", printed("wobble run pendulum --seconds 0"));
    expect_keys("play", printed("wobble play --headless --bot idle --name Ada"));
    expect_keys("play", printed("wobble scores").at(0));
}

}  // namespace
}  // namespace wobble::cli
