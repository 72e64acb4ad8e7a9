#include <wobble/sandbox/scene_files.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/sandbox/recent_files.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;

std::string as_one_notice(std::vector<std::string> warnings) {
    constexpr std::size_t most = 6;
    if (const std::size_t count = warnings.size(); count > most) {
        warnings.resize(most - 1);
        warnings.push_back(fmt::format("and {} more, which `wobble import` lists", count - warnings.size()));
    }
    return fmt::format("{}", fmt::join(warnings, "\n"));
}

}  // namespace

scene::Scene blank_scene() {
    scene::Draft draft;
    draft.ensure(scene::Kind::world).set(key::walls_bottom, 0);
    draft.ensure(scene::Kind::view).set(key::at, Vec2d{0, 2.4}).set(key::height, 6);
    return *std::move(draft).complete();
}

SceneFiles::SceneFiles(workspace::Workspace& workspace)
    : workspace_(workspace), recent_(recent_files()), abandoned_(Autosave::abandoned()) {
    adopt_scene();
}

SceneFiles::~SceneFiles() { keep_autosave(); }

bool SceneFiles::has_own_file() const { return !scene().bundled && extension_of(scene().file) == ".toml"; }

// The workspace may be given another scene by anyone.
void SceneFiles::adopt_scene() {
    if (std::exchange(scenes_opened_, workspace_.scenes_opened()) == scenes_opened_) return;
    stamp_ = stamp_seen_ = scene().bundled ? std::nullopt : file_stamp(scene().file);
    problem_.clear();
    changed_on_disk_.reset();
    recovered_ = false;
    if (!stamp_) return;
    note_recent_file(scene().file);
    recent_ = recent_files();
}

Status SceneFiles::open(const std::string& name) {
    auto loaded = TRY(formats::load_scene(name));
    workspace_.open(loaded.scene);
    if (!loaded.warnings.empty()) workspace_.notices.add(as_one_notice(std::move(loaded.warnings)), Tone::warning);
    adopt_scene();
    return {};
}

void SceneFiles::after_saving(std::function<void()> next) {
    if (!unsaved()) return next();
    waiting_ = std::move(next);
}

// A file that has changed since it was loaded holds someone's work, so the dialog gets to warn of it.
void SceneFiles::save(std::function<void()> next) {
    const auto on_disk = file_stamp(scene().file);
    if (!has_own_file() || (on_disk && on_disk != stamp_)) return save_as(std::move(next));
    write(scene().file, next);
}

void SceneFiles::save_as(std::function<void()> next) {
    const std::string& file = scene().file;
    const std::string suggestion = has_own_file() ? file
                                   : file.empty() ? "scene.toml"
                                                  : "my-" + stem_of(file) + ".toml";
    workspace_.file_chooser.open({"Save the scene", {".toml"}, true, suggestion},
                                 [this, then = std::move(next)](const std::string& path) { write(path, then); });
}

void SceneFiles::write(const std::string& path, const std::function<void()>& next) {
    if (const Status saved = formats::save_scene(scene(), path); !saved)
        return workspace_.notices.add("Not saved. " + saved.error().message(), Tone::error);
    workspace_.notices.add("Saved " + path);
    workspace_.live.document().mark_saved(std::string(path));
    scenes_opened_ = -1;
    adopt_scene();
    keep_autosave();
    if (next) next();
}

void SceneFiles::keep_autosave() {
    if (!unsaved() || !autosaves_) {
        autosaved_ = {};
        return autosave_.discard();
    }
    if (autosaved_.is(scene())) return;
    const Status kept = autosave_.write(scene());
    if (kept) autosaved_ = scene();
    if (const bool told = std::exchange(autosave_failed_, !kept); !kept && !told)
        workspace_.notices.add("Unsaved work cannot be backed up. " + kept.error().message(), Tone::warning);
}

bool SceneFiles::poll() {
    adopt_scene();

    const auto start = Clock::now();
    if (start < next_poll_) return false;
    keep_autosave();
    // A huge scene is slow to write, and must not take more than a small share of the time.
    next_poll_ = start + std::chrono::milliseconds(150) + 20 * (Clock::now() - start);
    return reload();
}

bool SceneFiles::reload() {
    // An editor may take the file away for a moment as it saves.
    const auto stamp = stamp_seen_ ? file_stamp(scene().file) : std::nullopt;
    if (!stamp || std::exchange(stamp_seen_, stamp) == stamp) return false;
    auto loaded = formats::load_scene(scene().file);
    problem_ = loaded ? "" : loaded.error().message();
    changed_on_disk_.reset();
    if (loaded) changed_on_disk_ = std::move(loaded->scene);
    return true;
}

void SceneFiles::show_dialogs() {
    if (abandoned_) return ask_to_recover();
    if (waiting_) return ask_to_save();
    if (changed_on_disk_) ask_to_reload();
}

void SceneFiles::ask_to_save() {
    const int answer =
        question("Save your changes?", fmt::format("“{}” has changes that are not in a file.", workspace_.own_title()),
                 {"Cancel", "Don't save", "Save"});
    if (answer < 0) return;
    auto next = std::exchange(waiting_, nullptr);
    if (answer == 2) save(next);
    if (answer != 1) return;
    autosave_.discard();
    autosaved_ = scene();
    next();
}

void SceneFiles::ask_to_reload() {
    const int answer =
        !unsaved() ? 1
                   : question("The file has changed", "It was saved by another program, and you have changes here too.",
                              {"Keep mine", "Reload"});
    if (answer == 1) {
        workspace_.live.reload(*changed_on_disk_);
        workspace_.notices.add("Reloaded " + scene().file);
        stamp_ = stamp_seen_;
        recovered_ = false;
    }
    if (answer >= 0) changed_on_disk_.reset();
}

void SceneFiles::ask_to_recover() {
    const int answer = question("Restore unsaved work?", abandoned_->account(), {"Not now", "Discard", "Restore"});
    if (answer < 0) return;
    if (answer == 1) abandoned_->discard();
    if (auto scene = answer == 2 ? abandoned_->read() : Error{}) {
        workspace_.open(*scene);
        adopt_scene();
        stamp_.reset();  // the file may have been changed since
        recovered_ = true;
        autosave_ = *std::move(abandoned_);
    }
    abandoned_.reset();
}

}  // namespace wobble::sandbox
