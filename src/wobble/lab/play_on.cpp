#include <wobble/lab/play_on.hpp>

#include <set>

#include <wobble/base/text.hpp>
#include <wobble/recording/resimulate.hpp>

namespace wobble::lab {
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
    for (const scene::TimedCommand& timed : between(commands, 0, frame.frame)) {
        const auto* key = std::get_if<scene::Press>(&timed.command);
        if (key && key->down) down.insert(key->key);
        if (key && !key->down) down.erase(key->key);
    }
    std::vector<scene::Command> result;
    for (const std::string& key : down) result.emplace_back(scene::Press{key, false});
    if (frame.hand.point != physics::PointId::none) result.emplace_back(scene::Release{});
    return result;
}

}  // namespace

Task<Result<Resumed>> play_on(recording::Recording recording, scene::SharedFrame target, Progress& progress) {
    if (!recording.repeatable()) co_return recording.repeatable().error();
    auto history = std::make_unique<session::History>(session::Session(recording.scene(), session::on_all_cores()));

    for (std::int64_t frame = 0; frame < target->frame; ++frame) {
        co_await checkpoint;
        progress = static_cast<double>(frame) / static_cast<double>(target->frame);
        scene::Commands due;
        for (const scene::TimedCommand& timed : between(recording.commands(), frame, frame + 1))
            due.push_back(timed.command);
        static_cast<void>(history->apply(due));
        if (Status stepped = history->step(); !stepped) co_return stepped.error();
    }
    scene::Commands commands = recording::corrections(*history->frame(), *target);
    const std::string warning = commands.empty() ? "" : correction_warning(recording);
    std::ranges::move(letting_go(recording.commands(), *target), std::back_inserter(commands));
    if (Status applied = history->apply(commands); !applied) co_return applied.error();
    Resumed resumed{detached(history->session().scene()), std::move(history), warning};
    co_return std::move(resumed);
}

}  // namespace wobble::lab
