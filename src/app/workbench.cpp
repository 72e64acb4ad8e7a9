#include <wobble/app/workbench.hpp>

#include <unordered_set>

#include <wobble/scene/parameters.hpp>
#include <wobble/view/scene_view.hpp>

// Opening and editing. workbench_time.cpp moves the run on and back.
namespace wobble::app {
namespace {

using session::Commands;

constexpr const char* only_a_recording = "This is a recording. To change it, play on from one of its frames.";

session::Session live(scene::Scene scene) { return session::Session(std::move(scene), session::on_all_cores()); }

}  // namespace

Workbench::Workbench(scene::Scene scene)
    : overlays(view::overlays_of(scene)), original_(scene), document_(scene), history_(live(std::move(scene))) {
    report_warnings();
}

void Workbench::open(scene::Scene scene, std::optional<session::History> history) {
    history_ = history ? std::move(*history) : session::History(live(scene));
    replace_document(std::move(scene));
    waiting_.clear();
    edited_in_run_ = false;
    ++scenes_opened_;
    show(std::nullopt, false);
}

void Workbench::watch(Playback playback) {
    finish_step();
    show(std::move(playback), false);
}

void Workbench::stop_watching() { show(std::nullopt, true); }

void Workbench::show(std::optional<Playback> playback, bool paused) {
    playback_ = std::move(playback);
    overlays = view::overlays_of(scene());
    selection_.clear();
    notices.withdraw(only_a_recording);
    paused_ = paused;
    ++showings_;
    reset_clock();
    report_warnings();
    if (on_new_run) on_new_run();
}

void Workbench::reload(scene::Scene scene) {
    finish_step();
    const auto edits = session::edits_between(document_.scene(), scene);
    const bool in_place = edits && !session::changes_start(document_.scene(), *edits) && history_.apply_all(*edits);
    replace_document(std::move(scene));
    edited_in_run_ = true;
    if (!in_place) begin_run(true);
    select(selection_);
}

void Workbench::replace_document(scene::Scene scene) {
    original_ = scene;
    document_ = session::Document(std::move(scene));
    ++documents_;
}

std::uint64_t Workbench::version() const {
    return ((documents_ + static_cast<std::uint64_t>(showings_)) << 40) + document_.revision() +
           (playback_ ? playback_->revision() : 0);
}

std::string Workbench::title() const { return playback_ ? stem_of(recording()->path()) : own_title(); }

std::string Workbench::own_title() const {
    const std::string title = document_.scene().title();
    return title.empty() ? "New scene" : title;
}

void Workbench::restart() {
    if (playback_) return seek(0);
    begin_run(edited_in_run_);
}

void Workbench::begin_run(bool keep_as_ghost) {
    history_.restart(live(document_.scene()), keep_as_ghost);
    document_.forget_cuts();
    waiting_.clear();
    edited_in_run_ = false;
    reset_clock();
    report_warnings();
    if (on_new_run) on_new_run();
}

void Workbench::report_warnings() {
    for (std::string& warning : history_.take_warnings()) notify(std::move(warning), ui::Tone::warning);
}

bool Workbench::editable() {
    if (playback_) notify(only_a_recording, ui::Tone::warning);
    return !playback_;
}

void Workbench::apply(const Commands& commands) {
    const bool edits = std::ranges::any_of(commands, scene::is_edit);
    edited_in_run_ |= edits;
    if (history_.stepping()) {
        waiting_.insert(waiting_.end(), commands.begin(), commands.end());
    } else if (const Status applied = history_.apply_all(commands); !applied) {
        // The run can refuse what the scene accepts, as when an event has taken a name.
        edits ? begin_run(false) : notify(applied.error().cause, ui::Tone::warning);
    }
    if (!edits) return;
    blending_ = false;
    report_warnings();
    select(selection_);
}

bool Workbench::edit(const Commands& edits, bool continues) {
    if (edits.empty() || !editable()) return false;
    const auto commands = document_.edit(edits, continues);
    if (!commands) {
        notify(commands.error().cause, ui::Tone::warning);
        return false;
    }
    note_as_original(*commands);
    apply(*commands);
    return true;
}

// What is drawn or pasted is reset to how it first was.
void Workbench::note_as_original(const Commands& edits) {
    std::vector<const scene::Item*> items;
    std::unordered_set<std::string_view> names;
    for (const scene::Command& edit : edits) {
        if (const auto* insert = std::get_if<scene::Insert>(&edit))
            names.insert(items.emplace_back(&insert->item)->name);
    }
    if (items.empty()) return;
    std::erase_if(original_.items, [&](const scene::Item& old) { return names.contains(old.name); });
    for (const scene::Item* item : items) original_.add(*item);
}

void Workbench::tune(const Commands& edits, bool continues) {
    if (!session::changes_start(scene(), edits)) {
        edit(edits, continues);
    } else if (editable()) {
        const auto commands = document_.edit(edits, continues);
        if (commands && !commands->empty()) begin_run(true);
        if (!commands) notify(commands.error().cause, ui::Tone::warning);
        select(selection_);
    }
}

void Workbench::undo() {
    if (!editable()) return;
    Commands edits;
    std::vector<physics::JointId> cut;
    for (scene::Command& command : document_.undo()) {
        if (const auto* each = std::get_if<scene::Cut>(&command))
            cut.push_back(each->joint);
        else
            edits.push_back(std::move(command));
    }
    apply(edits);
    if (cut.empty()) return;
    finish_step();
    if (const Status mended = history_.uncut(cut); !mended) notify(mended.error().cause, ui::Tone::warning);
    reset_clock();
}

void Workbench::redo() {
    if (editable()) apply(document_.redo());
}

void Workbench::send(const scene::Command& command) {
    if (editable()) apply({command});
}

// Whatever is gone is left out.
void Workbench::select(std::vector<std::string> names) {
    std::unordered_set<std::string_view> known;
    if (!names.empty()) {
        for (const scene::Item& item : scene().items) known.insert(item.name);
        for (const scene::Item& item : scene::predefined_materials()) known.insert(item.name);
        for (const physics::BodyInfo& body : frame()->topology->bodies) {
            if (const scene::BodyLabel* label = frame()->labels->find(body)) known.insert(label->name);
        }
    }
    std::erase_if(names, [&](const std::string& name) { return known.erase(name) == 0; });
    selection_ = std::move(names);
}

void Workbench::choose_file(ui::FileRequest request, std::function<void(const std::string&)> chosen) {
    file_dialog_.emplace(std::move(request));
    file_chosen_ = std::move(chosen);
}

bool Workbench::run_file_dialog() {
    if (!file_dialog_) return false;
    const auto state = file_dialog_->show();
    if (state == ui::FileDialog::State::open) return true;
    const std::string path = file_dialog_->path();
    file_dialog_.reset();
    if (state == ui::FileDialog::State::chosen) std::exchange(file_chosen_, nullptr)(path);
    return true;
}

}  // namespace wobble::app
