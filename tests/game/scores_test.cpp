#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include <platform/scratch.hpp>

#include <game/play_out.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/game/settings.hpp>

namespace wobble::game {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Entry entry(std::string name, double score, std::string arena = "classic") {
    return {std::move(arena), std::move(name), score, "2026-01-02", 7, 1, 1, "h0", "s60d12"};
}

Verdict verdict_on(const Entry& claim) { return verify(claim).finish(); }

class UserFiles : public testing::Test {
protected:
    void SetUp() override {
        for (const char* folder : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"}) setenv(folder, home.folder().c_str(), 1);
        file = score_file();
    }

    static std::string text_of(const std::string& path) { return *read_file(path, 1 << 24); }
    static void put(const std::string& path, const std::string& text) {
        ASSERT_TRUE(make_folders(folder_of(path)));
        ASSERT_TRUE(write_file(path, text));
    }
    std::vector<std::string> names(std::string_view arena = "classic") const {
        std::vector<std::string> found;
        for (const Entry& row : load_scores(file)->best({std::string(arena)})) found.push_back(row.name);
        return found;
    }
    // Starts a process that exits with what `work` returns.
    static pid_t in_child(const std::function<int()>& work) {
        const pid_t child = fork();
        if (child == 0) std::_Exit(work());
        return child;
    }
    static int status_of(pid_t child) {
        int status = -1;
        waitpid(child, &status, 0);
        return status;
    }

    Scratch home;
    std::string file;
};

using Scores = UserFiles;
using SettingsFile = UserFiles;

TEST_F(Scores, EachArenaKeepsItsTenBestAndTheEarlierOfATie) {
    for (const int score : {5, 9, 1, 12, 7, 3, 11, 2, 8, 10, 4, 6})
        ASSERT_TRUE(add_score(file, entry(std::to_string(score), score)));
    EXPECT_EQ(*add_score(file, entry("tie", 11)), 3);
    EXPECT_EQ(*add_score(file, entry("elsewhere", 0.5, "swarm")), 1);
    const std::string before = text_of(file);
    EXPECT_GT(*add_score(file, entry("short", 4)), places);
    EXPECT_EQ(text_of(file), before);
    EXPECT_THAT(names(), ElementsAre("12", "11", "tie", "10", "9", "8", "7", "6", "5", "4"));
    EXPECT_THAT(names("swarm"), ElementsAre("elsewhere"));
}

TEST_F(Scores, NamesStayText) {
    const std::vector<std::string> odd{
        "a\tb\nc\r", "%s%n{}", "=1+1", "\"quoted", "\\=", "back\\t\\", " 弹簧 ", "#1", "", "@x"};
    for (const std::string& name : odd) ASSERT_TRUE(add_score(file, entry(name, 1)));
    EXPECT_EQ(names(), odd);
    const std::string text = text_of(file);
    EXPECT_EQ(std::count(text.begin(), text.end(), '\n'), 2 + std::ssize(odd));
    for (const char* start : {"\t=", "\t\"", "\t@"}) EXPECT_EQ(text.find(start), text.npos) << start;
    EXPECT_EQ(printable("a\tb\x1b[2J"), "a b [2J");
    EXPECT_EQ(first_characters("Zoë弹簧", 4), "Zoë弹");
}

TEST_F(Scores, AFileFromNotepadReadsTheSameAndKeepsEveryByte) {
    ASSERT_TRUE(add_score(file, entry("Ada", 3)));
    const ScoreTable clean = *load_scores(file);
    std::string resaved = "\xef\xbb\xbf";
    for (const char c : text_of(file)) resaved += c == '\n' ? "\r\n" : std::string(1, c);
    resaved += "not a row \xff\r\nclassic\tBo\tnan\t\t1\t1\t1\th0\ts1";  // and no last line end
    put(file, resaved);
    EXPECT_EQ(load_scores(file)->entries, clean.entries);
    EXPECT_THAT(load_scores(file)->unreadable, ElementsAre(4, 5));
    ASSERT_TRUE(add_score(file, entry("Cy", 4)));
    EXPECT_THAT(text_of(file), StartsWith(resaved + "\r\n"));
    EXPECT_THAT(names(), ElementsAre("Cy", "Ada"));
}

TEST_F(Scores, LinesMayEndWithACarriageReturnAlone) {
    ASSERT_TRUE(add_score(file, entry("Ada", 3)));
    std::string resaved = text_of(file);
    std::ranges::replace(resaved, '\n', '\r');
    put(file, resaved);
    ASSERT_TRUE(add_score(file, entry("Cy", 4)));
    EXPECT_THAT(names(), ElementsAre("Cy", "Ada"));
}

TEST_F(Scores, ARowFromASpreadsheetReadsTheSame) {
    const auto table = parse_scores("\"classic\"\t\"Ada\"\t3,5\t2026-01-02\t7\t1\t1\th0\t\"s60d12\"\t\t\n", file);
    EXPECT_THAT(table->entries, ElementsAre(entry("Ada", 3.5)));
}

TEST_F(Scores, AFileThatCannotBeUnderstoodIsLeftAlone) {
    using namespace std::string_literals;
    for (const std::string& text : {"# wobble scores format 2\nwho knows\n"s, "\xff\xfe#\0 \0w\0"s}) {
        put(file, text);
        const auto added = add_score(file, entry("Ada", 3));
        ASSERT_FALSE(added);
        EXPECT_THAT(added.error().message(), StartsWith(file + ":1: "));
        EXPECT_EQ(text_of(file), text);
    }
}

TEST_F(Scores, EightGamesEndingAtOnceAllCount) {
    std::vector<pid_t> games;
    for (int i = 1; i <= 8; ++i)
        games.push_back(in_child([&] { return !add_score(file, entry(std::to_string(i), i)); }));
    for (const pid_t game : games) EXPECT_EQ(status_of(game), 0);
    EXPECT_THAT(names(), ElementsAre("8", "7", "6", "5", "4", "3", "2", "1"));
}

// A limit on file size stops the write part of the way: by an error as a full disk does, or by killing the process.
TEST_F(Scores, AFullDiskOrAKillWhileSavingLosesNothing) {
    ASSERT_TRUE(add_score(file, entry("Ada", 3)));
    const std::string before = text_of(file);
    for (const bool killed : {false, true}) {
        const int status = status_of(in_child([&] {
            std::signal(SIGXFSZ, killed ? +[](int) { std::raise(SIGKILL); } : SIG_IGN);
            const rlimit limit{before.size() / 2, before.size() / 2};
            setrlimit(RLIMIT_FSIZE, &limit);
            return add_score(file, entry("Bo", 4)) ? 0 : 3;
        }));
        EXPECT_TRUE(killed ? WIFSIGNALED(status) : WEXITSTATUS(status) == 3);
        EXPECT_EQ(text_of(file), before);
    }
    EXPECT_EQ(*add_score(file, entry("Cy", 5)), 1);
}

TEST_F(Scores, PlayingARowAgainTellsTruthFromEdits) {
    const Arena arena = *load_arena("");
    Chase chase(arena, 11);
    ASSERT_TRUE(play_out(chase, *make_bot("circle", chase)));
    ASSERT_TRUE(add_score(file, entry_of(arena, chase, "Ada")));
    const Entry honest = load_scores(file)->entries.at(0);
    const auto edited = [&](const std::function<void(Entry&)>& edit) {
        Entry claim = honest;
        edit(claim);
        return verdict_on(claim);
    };
    EXPECT_EQ(verdict_on(honest), Verdict::verified);
    EXPECT_EQ(edited([](Entry& e) { e.name = "Bo"; }), Verdict::verified);
    EXPECT_EQ(edited([](Entry& e) { e.score += 0.01; }), Verdict::unverified);
    EXPECT_EQ(edited([](Entry& e) { e.score = 1; }), Verdict::unverified);
    EXPECT_EQ(edited([](Entry& e) { e.keys = "s1"; }), Verdict::unverified);
    EXPECT_EQ(edited([](Entry& e) { e.keys = "d99999999999"; }), Verdict::unverified);
    EXPECT_EQ(edited([](Entry& e) { --e.solver_version; }), Verdict::other_version);
    EXPECT_EQ(edited([](Entry& e) { ++e.rules_version; }), Verdict::other_version);
    EXPECT_EQ(edited([](Entry& e) { e.arena_version = "h0"; }), Verdict::other_version);
    EXPECT_EQ(edited([](Entry& e) { e.arena = "gone"; }), Verdict::arena_missing);
}

TEST_F(Scores, AUsersArenaIsListedAndItsVersionFollowsOnlyWhatBearsOnPlay) {
    const std::string path = user_arena_folder() + "/mine.toml";
    const auto version_with = [&](const std::string& top, const std::string& chaser) {
        put(path, top +
                      "[game]\n[[body]]\nname = 'player'\nshape = 'triangle'\n"
                      "[[body]]\nname = 'chaser'\nshape = 'triangle'\nat = [5, 0]\n" +
                      chaser);
        return load_arena("mine")->version;
    };
    const std::string plain = version_with("", "");
    EXPECT_EQ(arena_names().back(), "mine");
    EXPECT_EQ(version_with("# mine\nname = 'Mine'\n", "color = '#123456'\n"), plain);
    EXPECT_NE(version_with("", "mass = 2\n"), plain);
}

TEST_F(Scores, OnlyABundledArenaHidesAUsersArena) {
    const std::string text =
        "name = 'Mine'\n[game]\n[[body]]\nname = 'player'\nshape = 'triangle'\n"
        "[[body]]\nname = 'chaser'\nshape = 'triangle'\nat = [5, 0]\n";
    for (const std::string name : {"drum", "classic"}) put(user_arena_folder() + "/" + name + ".toml", text);
    EXPECT_EQ(load_arena("drum")->scene.title(), "Mine");
    EXPECT_EQ(load_arena("drum")->name, "drum");
    EXPECT_NE(load_arena("classic")->scene.title(), "Mine");
    EXPECT_THAT(load_arena("press").error().cause, HasSubstr("not an arena"));
}

TEST_F(Scores, TheFirstFormatStillOpens) {
    const auto table = load_scores("tests/samples/scores-1.tsv");
    ASSERT_TRUE(table);
    EXPECT_THAT(table->unreadable, testing::IsEmpty());
    EXPECT_EQ(table->best({"classic"}).at(0),
              (Entry{"classic", "=Zoë\t1", 3.25, "2026-12-25", 42, 1, 1, "h0badf00d", "s30d100e65"}));
    EXPECT_EQ(load_settings("tests/samples/settings-1.tsv"), (Settings{35, true, true, "Zoë", "swarm"}));
}

TEST_F(SettingsFile, PersistsAndKeepsWhatItDidNotChange) {
    const std::string path = settings_file();
    EXPECT_EQ(load_settings(path), Settings{});
    const Settings chosen{15, true, true, "=弹\t簧", "pillars"};
    ASSERT_TRUE(save_settings(path, {}, chosen));
    EXPECT_EQ(load_settings(path), chosen);

    put(path, "\xef\xbb\xbfvolume 250\r\nfuture\tthing\r\nless_motion\tTRUE\r\n");
    ASSERT_TRUE(save_settings(path, {}, {.name = "Ada"}));
    EXPECT_EQ(load_settings(path), (Settings{100, false, true, "Ada"}));
    EXPECT_THAT(text_of(path), HasSubstr("future\tthing\n"));
}

TEST_F(SettingsFile, InANewerFormatIsNeitherReadNorWritten) {
    const std::string path = settings_file(), newer = "format\t2\nvolume\t3\n";
    put(path, newer);
    EXPECT_EQ(load_settings(path), Settings{});
    EXPECT_THAT(save_settings(path, {}, {.volume = 15}).error().cause, HasSubstr("newer Wobble"));
    EXPECT_EQ(text_of(path), newer);
}

}  // namespace
}  // namespace wobble::game
