#include <wobble/app/lab/play_on.hpp>

#include <set>

#include <wobble/recording/resimulate.hpp>

namespace wobble::app {
namespace {

// Saving it must ask for a name, and never replace the recording.
scene::Scene detached(scene::Scene scene) {
    scene.file = stem_of(scene.file) + ".toml";
    scene.bundled = true;
    return scene;
}

// What ends the drag and the key presses that are going on in this frame.
std::vector<scene::Command> letting_go(std::span<const scene::TimedCommand> commands, const scene::Frame& frame) {
    std::set<std::string> down;
    for (const scene::TimedCommand& timed : commands) {
        if (timed.frame >= frame.frame) break;
        const auto* key = std::get_if<scene::Key>(&timed.command);
        if (key && key->down) down.insert(key->key);
        if (key && !key->down) down.erase(key->key);
    }
    std::vector<scene::Command> result;
    for (const std::string& key : down) result.emplace_back(scene::Key{key, false});
    if (frame.hand.point != physics::PointId::none) result.emplace_back(scene::Release{});
    return result;
}

}  // namespace

Job::Work play_on(Workbench& bench) {
    // The other thread reads only the recording's scene and commands, which never change.
    return [&bench, recording = bench.playback()->recording(),
            target = bench.frame()](study::Progress& progress) -> Result<Job::Finish> {
        if (!recording->repeatable()) return recording->repeatable().error();
        const auto history =
            std::make_shared<session::History>(session::Session(detached(recording->scene()), session::on_all_cores()));
        std::span<const scene::TimedCommand> pending = recording->commands();
        for (std::int64_t frame = 0; frame < target->frame; ++frame) {
            if (progress.cancelled) return study::cancellation();
            progress.done = static_cast<double>(frame) / static_cast<double>(target->frame);
            session::Commands due;
            for (; !pending.empty() && pending.front().frame <= frame; pending = pending.subspan(1))
                due.push_back(pending.front().command);
            static_cast<void>(history->apply_all(due));
            if (Status stepped = history->step(); !stepped) return stepped.error();
        }
        std::vector<scene::Command> commands = recording::corrections(*history->frame(), *target);
        const std::string warning = commands.empty() ? "" : correction_warning(*recording);
        for (scene::Command& command : letting_go(recording->commands(), *target))
            commands.push_back(std::move(command));
        if (Status applied = history->apply_all(commands); !applied) return applied.error();

        return Job::Finish([&bench, history, warning] {
            scene::Scene scene = history->session().scene();
            bench.open(std::move(scene), std::move(*history));
            if (!warning.empty()) bench.notify(warning, ui::Tone::warning);
        });
    };
}

}  // namespace wobble::app
