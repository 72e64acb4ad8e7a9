#include <fmt/format.h>

#include <wobble/app/application.hpp>
#include <wobble/chase/menu_context.hpp>
#include <wobble/cli/console.hpp>
#include <wobble/cli/options.hpp>
#include <wobble/game/scores/daily.hpp>
#include <wobble/game/scores/verify.hpp>
#include <wobble/platform/process.hpp>
#include <wobble/recording/recorder.hpp>

namespace wobble::cli {
namespace {

using Observer = std::function<Status(const game::Chase&)>;

struct PlayArguments {
    std::string arena, seed, record, bot, name, mode = "survive", daily;
    bool headless = false, json = false, practice = false, versus = false;
};

// Records each frame that it is shown, and the commands that led to it.
class ChaseRecorder {
public:
    explicit ChaseRecorder(std::string path) : path_(std::move(path)) {}
    ChaseRecorder(const ChaseRecorder&) = delete;
    // A run that is left part of the way through is still a whole recording.
    ~ChaseRecorder() {
        if (!recorder_) return;
        if (const Status finished = recorder_->finish(); !finished && !reported_) warn(finished.error().message());
    }

    Status record(const game::Chase& chase) {
        const Status written = write(chase);
        reported_ |= !written;
        return written;
    }

private:
    Status write(const game::Chase& chase) {
        if (!recorder_) recorder_ = TRY(recording::Recorder::create(path_, chase.scene()));
        if (std::exchange(last_frame_, chase.frame().frame) == chase.frame().frame) return recorder_->flush();
        std::vector<scene::TimedCommand> commands;
        for (const scene::Command& command : chase.commands()) commands.push_back({last_frame_ - 1, command});
        const Status written = recorder_->write(chase.frame(), commands);
        return written && chase.over() ? recorder_->finish() : written;
    }

    std::string path_;
    std::unique_ptr<recording::Recorder> recorder_;
    std::int64_t last_frame_ = -1;
    bool reported_ = false;  // a failure, to the caller
};

Observer recorder_into(const std::string& path) {
    if (path.empty()) return nullptr;
    return [recorder = std::make_shared<ChaseRecorder>(path)](const game::Chase& chase) {
        return recorder->record(chase);
    };
}

Result<int> play_headless(const PlayArguments& arguments, const game::Arena& arena, const chase::PlayOptions& options) {
    const std::uint64_t seed = options.seed ? *options.seed : game::fresh_seed();
    game::Chase chase(arena, seed, options.mode);
    game::Film film;
    const game::Bot bot = *game::make_bot(arguments.bot, chase);
    const Observer observe = recorder_into(arguments.record);
    for (;;) {
        TRY(observe ? observe(chase) : Status{});
        if (!arguments.name.empty()) film.take(chase);
        if (chase.over()) break;
        if (interrupted()) return Error{"interrupted"};
        TRY(chase.step(bot(chase.sight())));
    }

    Result<std::size_t> rank = std::size_t{0};
    if (!arguments.name.empty() && chase.counts())
        rank = add_run(entry_of(arena, chase, arguments.name, options.day), film);
    const bool placed = rank && *rank > 0 && *rank <= game::places;
    const std::string line =
        arguments.json ? fmt::format("{{\"score\": {}, \"seed\": {}, \"rank\": {}}}\n",
                                     chase.counts() ? score_text(chase.mode(), chase.score()) : "null", seed,
                                     placed ? std::to_string(*rank) : "null")
                       : fmt::format("{} with seed {}{}\n",
                                     chase.counts() ? score_with_unit(chase.mode(), chase.score()) : "no finish", seed,
                                     placed ? fmt::format(", rank {}", *rank) : "");
    TRY(print(line));
    if (!rank) return Error{rank.error().cause + "; the score was not saved", rank.error().file, rank.error().line};
    return 0;
}

Result<int> play(const PlayArguments& arguments) {
    const auto seed = parse_whole<std::uint64_t>(arguments.seed);
    if (!seed && !arguments.seed.empty()) return Error{"--seed takes a whole number, from 0 to 2^64 - 1"};
    if (arguments.headless && arguments.bot.empty())
        return Error{"--headless needs --bot: idle, circle, dodge, hunter or driver"};
    if (arguments.headless && arguments.practice)
        return Error{"--practice needs the window, so it cannot go with --headless"};
    if (arguments.json && !arguments.headless) return Error{"--json needs --headless"};
    if (arguments.versus && (!arguments.bot.empty() || arguments.practice))
        return Error{"--two-players cannot go with --bot or --practice"};
    if (arguments.mode != "survive" && arguments.mode != "hunt") return Error{"--mode must be survive or hunt"};
    chase::PlayOptions options{seed, arguments.practice, arguments.bot, arguments.name};
    options.mode = arguments.mode == "hunt" ? game::Mode::hunt : game::Mode::survive;
    options.versus = arguments.versus;
    std::string name = arguments.arena;
    if (!arguments.daily.empty()) {
        if (seed || !name.empty()) return Error{"--daily chooses the arena and the seed itself"};
        const game::Daily daily =
            TRY(prefixed("--daily: ", game::daily_of(arguments.daily == "today" ? game::today() : arguments.daily)));
        name = daily.arena;
        options.seed = daily.seed;
        options.day = daily.day;
    }
    auto arena = TRY(game::load_arena(name));
    if (game::Rules::of(arena.scene).mode == game::Mode::trial && (options.versus || options.mode == game::Mode::hunt))
        return Error{"this is a time trial, which has no chasers", name};
    if (!arguments.bot.empty()) TRY(game::make_bot(arguments.bot, game::Chase(arena, 0)));
    std::vector<std::string> inputs = game::score_files();
    inputs.push_back(arena.scene.file);
    const std::array<std::string, 2> outputs{arguments.record, arguments.headless ? "-" : ""};
    TRY(check_outputs(inputs, outputs));
    if (arguments.headless) return play_headless(arguments, arena, options);
    options.observer = recorder_into(arguments.record);

    TRY(app::run([&](widgets::Host& host) -> Result<std::unique_ptr<widgets::Screen>> {
        return chase::play_screen(std::make_shared<chase::MenuContext>(host), std::move(arena), std::move(options));
    }));
    return 0;
}

}  // namespace

Subcommand play_command() {
    const auto arguments = std::make_shared<PlayArguments>();
    return {
        "play",
        "Play the chase game, or let a bot play it",
        {"wobble play", "wobble play --mode hunt --daily", "wobble play pillars --practice",
         "wobble play my-arena.toml --seed 7 --record run.wobble", "wobble play swarm --bot dodge --headless --json"},
        {{"ARENA", "", "classic (the default), another bundled arena or trial, or a scene file with a [game] table",
          &arguments->arena},
         {"--mode", "survive|hunt", "Last as long as you can, which is the default, or dash and score points",
          &arguments->mode},
         {"--daily", "[DAY]", "Play the arena and seed of today, or of YYYY-MM-DD", &arguments->daily},
         {"--two-players", "", "A second player is the chaser", &arguments->versus},
         {"--seed", "N", "Fixes where the chaser starts and when it lunges; otherwise each run differs",
          &arguments->seed},
         {"--record", "F", "Record the first run (.wobble)", &arguments->record},
         {"--practice", "", "Show the sliders during play; the runs are not ranked", &arguments->practice},
         {"--bot", "BOT", "Let a bot play: idle, circle, dodge, hunter or driver", &arguments->bot},
         {"--headless", "", "Play the bot's run with no window, and print its score", &arguments->headless},
         {"--json", "", "Print the score as JSON", &arguments->json},
         {"--name", "NAME", "The name for the score table, which a bot's run enters only with this", &arguments->name}},
        [arguments] { return play(*arguments); }};
}

}  // namespace wobble::cli
