#include <wobble/app/scene_files.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/scene_file.hpp>
#include <wobble/ui/widgets.hpp>

namespace wobble::app {
namespace {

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
    scene::Scene scene;
    scene.ensure(scene::Kind::world).set("walls.bottom", 0);
    scene.ensure(scene::Kind::view).set("at", Vec2d{0, 2.4}).set("height", 6);
    static_cast<void>(complete(scene));
    return scene;
}

SceneFiles::SceneFiles(Workbench& bench) : bench_(bench), recent_(recent_files()), abandoned_(Autosave::abandoned()) {
    adopt_scene();
}

SceneFiles::~SceneFiles() { keep_autosave(); }

bool SceneFiles::has_own_file() const { return !scene().bundled && extension_of(scene().file) == ".toml"; }

// The workbench may be given another scene by anyone.
void SceneFiles::adopt_scene() {
    if (std::exchange(scenes_opened_, bench_.scenes_opened()) == scenes_opened_) return;
    stamp_ = stamp_seen_ = scene().bundled ? std::nullopt : file_stamp(scene().file);
    problem_.clear();
    changed_on_disk_.reset();
    recovered_ = false;
    if (!stamp_) return;
    note_recent_file(scene().file);
    recent_ = recent_files();
}

Status SceneFiles::open(const std::string& name) {
    auto loaded = formats::load_scene(name);
    if (!loaded) return loaded.error();
    bench_.open(std::move(loaded->scene));
    if (!loaded->warnings.empty()) bench_.notify(as_one_notice(std::move(loaded->warnings)), ui::Tone::warning);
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
    bench_.choose_file({"Save the scene", {".toml"}, true, suggestion},
                       [this, then = std::move(next)](const std::string& path) { write(path, then); });
}

void SceneFiles::write(const std::string& path, const std::function<void()>& next) {
    if (const Status saved = formats::save_scene(scene(), path); !saved) {
        return bench_.notify("Not saved. " + saved.error().message(), ui::Tone::error);
    }
    bench_.notify("Saved " + path);
    bench_.document().mark_saved(std::string(path));
    scenes_opened_ = -1;
    adopt_scene();
    keep_autosave();
    if (next) next();
}

void SceneFiles::keep_autosave() {
    if (!unsaved()) return autosave_.discard();
    if (autosaved_version_ == bench_.version()) return;
    const Status kept = autosave_.write(scene());
    if (kept) autosaved_version_ = bench_.version();
    if (const bool told = std::exchange(autosave_failed_, !kept); !kept && !told) {
        bench_.notify("Unsaved work cannot be backed up. " + kept.error().message(), ui::Tone::warning);
    }
}

bool SceneFiles::poll() {
    adopt_scene();
    using Clock = std::chrono::steady_clock;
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
        ui::question("Save your changes?", fmt::format("“{}” has changes that are not in a file.", bench_.own_title()),
                     {"Cancel", "Don't save", "Save"});
    if (answer < 0) return;
    auto next = std::exchange(waiting_, nullptr);
    if (answer == 2) save(next);
    if (answer != 1) return;
    autosave_.discard();
    autosaved_version_ = bench_.version();
    next();
}

void SceneFiles::ask_to_reload() {
    const int answer = !unsaved() ? 1
                                  : ui::question("The file has changed",
                                                 "It was saved by another program, and you have changes here too.",
                                                 {"Keep mine", "Reload"});
    if (answer == 1) {
        bench_.reload(*std::move(changed_on_disk_));
        bench_.notify("Reloaded " + scene().file);
        stamp_ = stamp_seen_;
        recovered_ = false;
    }
    if (answer >= 0) changed_on_disk_.reset();
}

void SceneFiles::ask_to_recover() {
    const int answer = ui::question("Restore unsaved work?", abandoned_->account(), {"Not now", "Discard", "Restore"});
    if (answer < 0) return;
    if (answer == 1) abandoned_->discard();
    if (auto scene = answer == 2 ? abandoned_->read() : Error{}) {
        bench_.open(*std::move(scene));
        adopt_scene();
        stamp_.reset();  // the file may have been changed since
        recovered_ = true;
        autosave_ = *std::move(abandoned_);
    }
    abandoned_.reset();
}

}  // namespace wobble::app
