#include <sstream>

#include <nlohmann/json.hpp>

#include <cli/program.hpp>

namespace wobble::cli {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

std::vector<double> last_row(const std::string& csv) { return json::parse("[" + lines_of(csv).back() + "]"); }

class Run : public ProgramTest {
protected:
    const std::string scene = R"(# A throw.
probes = ["ball.y"]

[[body]]
name = "ball"
shape = "point"
velocity = [8, 0]  # m/s

[[body]]
name = "=plate, \"odd\""
shape = "triangle"
points = [[0, 9], [0, 10], [1, 9]]
stiffness = 50
)";
    const std::string path = scratch.write("throw.toml", scene);
};

TEST_F(Run, WritesARowForTimeZeroAndEachFrame) {
    const std::string csv = output("wobble run throw.toml --seconds 0.5 --set world.gravity.y=-2 --csv -");
    ASSERT_EQ(lines_of(csv).size(), 32U);
    EXPECT_THAT(csv, StartsWith("time (s),ball.y (m)\n0,0\n"));
    EXPECT_NEAR(last_row(csv)[1], -0.25, 1e-5);
}

TEST_F(Run, ANameStaysTextInAHeader) {
    EXPECT_THAT(output(R"(wobble run throw.toml --seconds 0 --probe '=plate, "odd".x')"),
                StartsWith(R"-(time (s),"'=plate, ""odd"".x (m)")-"));
}

TEST_F(Run, UntilEndsOnAnInterpolatedRow) {
    const std::vector<double> row = last_row(
        output("wobble run throw.toml --set ball.velocity.angle=45 --until 'ball.y<0' --probe ball.x --probe ball.y"));
    EXPECT_NEAR(row[1], 64 / 9.81, 5e-3);
    EXPECT_NEAR(row[2], 0, 1e-9);
    EXPECT_THAT(shell("wobble run throw.toml --seconds 1 --until 'ball.y>5' --json").err,
                HasSubstr("did not come true"));
}

TEST_F(Run, StateHasFrameZeroEveryNthAndTheLast) {
    const std::vector<std::string> lines =
        lines_of(output("wobble run throw.toml --seconds 0.5 --state - --state-every 12"));
    ASSERT_EQ(lines.size(), 4U);
    EXPECT_DOUBLE_EQ(json::parse(lines[3])["time"].get<double>(), 0.5);
    const json plate = json::parse(lines[0])["bodies"][1];
    EXPECT_EQ(plate["name"], "=plate, \"odd\"");
    EXPECT_EQ(plate["points"][1], json({0, 10}));
    EXPECT_EQ(plate["outline"].size(), 3U);
    EXPECT_EQ(plate["joints"][0]["stiffness"], 50);
    EXPECT_EQ(lines_of(output("wobble run throw.toml --seconds 0.5 --state - --state-every 15")).size(), 3U);
}

TEST_F(Run, StateKeepsFileOrderWhenABodyIsRemade) {
    scratch.write("again.toml", scene + "[[event]]\ntime = 0.1\nset = 'ball.at'\nvalue = [5, 5]\n");
    EXPECT_EQ(json::parse(output("wobble run again.toml --seconds 0.2 --state -"))["bodies"][0]["name"], "ball");
}

TEST_F(Run, NoOptionChangesTheHash) {
    const auto summary = [&](const std::string& options) {
        return json::parse(output("wobble run playground --json --seconds " + options));
    };
    const json plain = summary("0.5");
    EXPECT_EQ(plain["frames"], 30);
    EXPECT_GT(plain["step_ms"], 0);
    const json other = summary("0.5 --simd off --threads 1 --probe world.drift --csv a.csv --record a.wobble");
    EXPECT_EQ(other["simd"], "off");
    EXPECT_EQ(other["hash"], plain["hash"]);
    EXPECT_NE(summary("0.6")["hash"], plain["hash"]);
}

TEST_F(Run, DrawsWithNoDisplay) {
    output("wobble run throw.toml --seconds 0.1 --image a.PNG --plot b.svg --plot-x ball.x --video c.gif");
    EXPECT_THAT(scratch.read("a.PNG"), StartsWith("\x89PNG"));
    EXPECT_THAT(scratch.read("b.svg"), HasSubstr("<svg"));
    EXPECT_THAT(scratch.read("c.gif"), StartsWith("GIF89a"));
}

TEST_F(Run, RefusesBadUsageAndLeavesNothingBehind) {
    const std::pair<std::string, std::string> cases[] = {
        {"run", "SCENE is required"},
        {"rnu throw.toml", "did you mean 'run'"},
        {"run absent.toml", "absent.toml: there is no such file"},
        {"run throw.toml --secnds 1", "did you mean '--seconds'"},
        {"run throw.toml --seconds -1", "--seconds"},
        {"run throw.toml --seconds nan", "--seconds"},
        {"run throw.toml --seconds 1e30", "limit"},
        {"run throw.toml --set ball.mas=1", "did you mean 'mass'"},
        {"run throw.toml --probe bal.x", "did you mean 'ball'"},
        {"run throw.toml --simd fast", "auto or off"},
        {"run throw.toml --csv a.csv --image a.jpg", ".png, .svg or .pdf"},
        {"run throw.toml --csv a.csv --state no/a", "no/a: cannot write"},
        {"run throw.toml --csv a.csv --state ./a.csv", "two outputs"},
        {"run throw.toml --csv ./throw.toml", "also an input"},
        {"import throw.toml -o throw.toml", "also an input"},
        {"run throw.toml --csv /dev/full", "No space"},
    };
    for (const auto& [arguments, cause] : cases) EXPECT_THAT(refusal("wobble " + arguments), HasSubstr(cause));
    EXPECT_THAT(scratch.names(), ElementsAre("throw.toml"));
    EXPECT_EQ(scratch.read("throw.toml"), scene);
}

TEST_F(Run, StandardOutputTakesOneFormat) {
    output("wobble run throw.toml --seconds 0 --record a.wobble");
    for (const std::string arguments :
         {"run throw.toml --json --csv -", "run throw.toml --json --state -", "run throw.toml --json --csv /dev/stdout",
          "run throw.toml --csv - --state /dev/fd/1", "run throw.toml --json --csv a.csv >a.csv",
          "replay a.wobble --json --csv -", "play --headless --bot idle --record -"})
        EXPECT_THAT(refusal("wobble " + arguments), HasSubstr("two outputs")) << arguments;
}

TEST_F(Run, AnOpenDescriptorIsWrittenAndItsFileIsNotReplaced) {
    for (const std::string target :
         {"- >>", "/dev/stdout >>", "/dev/fd/1 >>", "/proc/self/fd/1 >>", "/dev/stderr 2>>", "/dev/fd/7 7>>"}) {
        scratch.write("all.csv", "old\n");
        output("wobble run throw.toml --seconds 0 --csv " + target + "all.csv");
        EXPECT_EQ(scratch.read("all.csv"), "old\ntime (s),ball.y (m)\n0,0\n") << target;
    }
}

TEST_F(Run, ABadSceneGivesFileAndLine) {
    scratch.write("bad.toml", "[world]\n\ngravty = [0, 1]\n");
    EXPECT_EQ(refusal("wobble run bad.toml"), "bad.toml:3: unknown world key 'gravty'; did you mean 'gravity'?\n");
}

TEST_F(Run, AWriteThatFailsKeepsTheOldFile) {
    scratch.write("a.csv", "old");
    EXPECT_THAT(refusal("ulimit -f 8; wobble run throw.toml --seconds 100 --csv a.csv"),
                HasSubstr("a.csv: cannot write"));
    EXPECT_EQ(scratch.read("a.csv"), "old");
    EXPECT_THAT(scratch.names(), ElementsAre("a.csv", "throw.toml"));
}

TEST_F(Run, AFullStandardOutputIsAFailure) {
    for (const std::string arguments : {"--help", "--version", "run throw.toml --json", "import throw.toml"})
        EXPECT_THAT(refusal("wobble " + arguments + " >/dev/full"), HasSubstr("standard output: cannot write"));
}

TEST_F(Run, AVideoThatIsCutOffIsNotKept) {
    EXPECT_THAT(refusal("ulimit -f 2; wobble run throw.toml --seconds 0.2 --video a.mp4"), HasSubstr("ffmpeg"));
    EXPECT_THAT(scratch.names(), ElementsAre("throw.toml"));
}

TEST_F(Run, AVideoKeepsItsColoursInAPlayer) {
    scratch.write("green.toml", "[view]\nheight = 0.1\n[[body]]\nshape = 'box'\npinned = true\ncolor = '#20c040'");
    const Outcome outcome = shell(R"(
        wobble run green.toml --seconds 0.1 --video a.mp4 --image a.png
        ffprobe -v error -show_entries stream=color_space -of csv=p=0 a.mp4
        for input in 'a.png -vf ' 'a.mp4 -vf scale=in_color_matrix=bt709,format=rgb24,'; do
            ffmpeg -v error -i ${input}crop=2:2:400:300 -frames:v 1 -f rawvideo -pix_fmt rgb24 - | od -An -tu1 -N3
        done)");
    std::istringstream words(outcome.out);
    std::string tag;
    std::array<int, 6> channels{};
    words >> tag;
    for (int& channel : channels) ASSERT_TRUE(words >> channel) << outcome.out << outcome.err;
    EXPECT_EQ(tag, "bt709");
    for (int i = 0; i < 3; ++i) EXPECT_NEAR(channels[i], channels[i + 3], 4) << outcome.out;
}

TEST_F(Run, AClosedPipeEndsItQuietly) {
    const Outcome outcome = shell("wobble run throw.toml --seconds 1e6 --csv - --state a.jsonl | head -1");
    EXPECT_EQ(outcome.status, 141);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(scratch.names(), ElementsAre("throw.toml"));
}

TEST_F(Run, SaysWhichProbesAreApproximate) {
    scratch.write("nets.toml",
                  "[[body]]\nname = 'net'\nshape = 'sheet'\ngrid = [30, 30]\nstiffness = 'rigid'\nshear = false\n"
                  "pinned = [0, 29]\n"
                  "[[body]]\nname = 'ball'\nshape = 'point'\nat = [50, 0]\n");
    for (const std::string command : {"run nets.toml --csv a.csv --probe ", "check nets.toml --probe ",
                                      "sweep nets.toml --vary ball.mass=1,2 --csv a.csv --measure max:"}) {
        EXPECT_THAT(shell("wobble " + command + "net.y --seconds 0.1").err, HasSubstr("net.y is approximate"));
        EXPECT_THAT(shell("wobble " + command + "ball.y --seconds 0.1").err, testing::Not(HasSubstr("approximate")));
    }
}

TEST_F(Run, CtrlCLeavesOnlyTheRecording) {
    const Outcome outcome = shell(R"(
        env --default-signal=INT wobble run throw.toml --set world.drag=1 --seconds 1e7 --csv a.csv --record a.wobble &
        until [ -s a.wobble ] || ! kill -0 $!; do sleep 0.02; done
        kill -INT $!; wait $!)");
    EXPECT_EQ(outcome.status, 130);
    EXPECT_THAT(scratch.names(), ElementsAre("a.wobble", "throw.toml"));
}

TEST_F(Run, CtrlCEndsReadingAtOnce) {
    // Far more than a pipe holds, so the program has started to read by the time that it has all been taken.
    for (const std::string command : {"import - -o a.toml", "sat -", "fit throw.toml --match 2=ball.y --data -"}) {
        const Outcome outcome = shell("mkfifo ~/pipe; env --default-signal=INT wobble " + command + R"( <~/pipe &
            { head -c 1000000 /dev/zero; kill -INT $!; wait $!; } >~/pipe)");
        EXPECT_EQ(outcome.status, 130) << command;
        EXPECT_THAT(scratch.names(), ElementsAre("throw.toml"));
    }
}

TEST_F(Run, AFileOnStandardInputIsNotOverwritten) {
    EXPECT_THAT(refusal("wobble run - --csv throw.toml <throw.toml"), HasSubstr("also an input"));
}

TEST_F(Run, ImportKeepsCommentsAndRunsTheSame) {
    output("wobble import throw.toml --set ball.velocity.y=3 -o copy.toml");
    EXPECT_THAT(scratch.read("copy.toml"), HasSubstr("velocity = [8, 3]  # m/s"));
    EXPECT_EQ(output("wobble run - --csv - <copy.toml"),
              output("wobble run throw.toml --set ball.velocity=8,3 --csv -"));
}

TEST_F(Run, ListsTheBundledScenesByKind) {
    EXPECT_THAT(output("wobble scenes"), testing::AllOf(HasSubstr("\ntoys\n"), HasSubstr("\n  jelly-car ")));
}

TEST_F(Run, TheManualNamesEverySubcommandAndOption) {
    const std::string manual = *read_file("docs/commands.md", 1 << 20);
    const std::vector<std::string> names =
        lines_of(output("wobble --help | sed -n '/^Subcommands/,/^$/s/^  \\([a-z]\\+\\).*/\\1/p'"));
    ASSERT_THAT(names, testing::Contains("run"));
    for (const std::string& name : names) {
        EXPECT_NE(manual.find("wobble " + name), std::string::npos) << name;
        for (const std::string& option : lines_of(output("wobble " + name + " --help | grep -oE -e '--[a-z-]+'")))
            EXPECT_NE(manual.find(option), std::string::npos) << name << " " << option;
    }
    EXPECT_THAT(output("wobble --version"), StartsWith("wobble 1."));
}

}  // namespace
}  // namespace wobble::cli
