#include <wobble/app/workbench.hpp>

#include <chrono>
#include <unordered_set>

#include <wobble/scene/parameters.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::app {
namespace {

using session::Commands;

// The Edits that turn one scene into the other, if they have the same items and nothing else differs.
std::optional<Commands> edits_between(const scene::Scene& from, const scene::Scene& to) {
    if (from.items.size() != to.items.size()) return std::nullopt;
    // Only the order within a kind matters, and saving groups the kinds.
    const auto by_kind = [](const scene::Scene& scene) {
        std::vector<const scene::Item*> items;
        for (const scene::Item& item : scene.items) items.push_back(&item);
        std::stable_sort(items.begin(), items.end(), [](const auto* a, const auto* b) { return a->kind < b->kind; });
        return items;
    };
    const auto old_items = by_kind(from), new_items = by_kind(to);
    Commands edits;
    for (std::size_t i = 0; i < old_items.size(); ++i) {
        const scene::Item &before = *old_items[i], &after = *new_items[i];
        if (before == after) continue;
        if (before.kind != after.kind || before.name != after.name || before.kind >= scene::Kind::event)
            return std::nullopt;
        for (const scene::Field& field : after.fields) {
            if (before[field.key] != field.value) edits.emplace_back(scene::Edit{after.name, field.key, field.value});
        }
        for (const scene::Field& field : before.fields) {
            if (!after.has(field.key)) edits.emplace_back(scene::Edit{after.name, field.key, {}});
        }
    }
    return edits;
}

}  // namespace

Workbench::Workbench(scene::Scene scene)
    : overlays(view::overlays_of(scene)),
      original_(scene),
      document_(scene),
      history_(session::Session(std::move(scene))) {
    report_warnings();
}

void Workbench::open(scene::Scene scene, std::optional<session::History> history) {
    playback_.reset();
    history_ = history ? std::move(*history) : session::History(session::Session(scene));
    overlays = view::overlays_of(scene);
    replace_document(std::move(scene));
    version_at_start_ = version();
    selection_.clear();
    paused_ = false;
    ++scenes_opened_;
    reset_clock();
    report_warnings();
    if (on_new_run) on_new_run();
}

void Workbench::show_recording(scene::Scene scene, Playback playback) {
    session::SharedFrame first = playback.count > 0 ? playback.frame(0) : nullptr;
    if (!first) return notify("The recording has no frame that can be read", ui::Tone::error);
    const auto listener = std::exchange(on_new_run, nullptr);
    open(std::move(scene));
    on_new_run = listener;
    playback_ = std::move(playback);
    played_ = std::move(first);
    played_index_ = 0;
    if (on_new_run) on_new_run();
}

void Workbench::reload(scene::Scene scene) {
    const auto edits = edits_between(document_.scene(), scene);
    const bool in_place =
        edits && !session::changes_start(document_.scene(), *edits) &&
        std::all_of(edits->begin(), edits->end(), [&](const auto& edit) { return bool(history_.apply(edit)); });
    replace_document(std::move(scene));
    if (!in_place) begin_run(true);
    select(selection_);
}

void Workbench::replace_document(scene::Scene scene) {
    original_ = scene;
    document_ = session::Document(std::move(scene));
    ++documents_;
}

std::string Workbench::title() const {
    const std::string title = playback_ ? playback_->title : scene().title();
    return title.empty() ? "New scene" : title;
}

void Workbench::restart() {
    if (playback_) return seek(0);
    begin_run(version() != version_at_start_);
}

void Workbench::begin_run(bool keep_as_ghost) {
    history_.restart(session::Session(scene()), keep_as_ghost);
    version_at_start_ = version();
    reset_clock();
    report_warnings();
    if (on_new_run) on_new_run();
}

void Workbench::reset_clock() {
    previous_.reset();
    blending_ = false;
    owed_ = 1;
    pace_ = 1;
}

void Workbench::report_warnings() {
    for (std::string& warning : history_.take_warnings()) notify(std::move(warning), ui::Tone::warning);
}

bool Workbench::editable() {
    if (playback_) notify("This is a recording. To change it, play on from one of its frames.", ui::Tone::warning);
    return !playback_;
}

void Workbench::apply(const Commands& commands) {
    for (const scene::Command& command : commands) {
        // The run can refuse what the scene accepts, as when an event has taken a name.
        if (!history_.apply(command)) {
            begin_run(false);
            break;
        }
    }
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
    // What is drawn or pasted is reset to how it first was.
    for (const scene::Command& command : *commands) {
        const auto* insert = std::get_if<scene::Insert>(&command);
        if (!insert) continue;
        std::erase_if(original_.items, [&](const scene::Item& old) { return old.name == insert->item.name; });
        original_.add(insert->item);
    }
    apply(*commands);
    return true;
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

void Workbench::undo() { apply(document_.undo()); }

void Workbench::redo() { apply(document_.redo()); }

void Workbench::send(const scene::Command& command) {
    if (!editable()) return;
    if (const Status status = history_.apply(command); !status) notify(status.error().cause, ui::Tone::warning);
}

void Workbench::set_paused(bool paused) {
    if (!paused && playback_ && played_index_ + 1 >= playback_->count) seek(0);
    if (paused != std::exchange(paused_, paused)) reset_clock();
}

void Workbench::step(int direction) {
    set_paused(true);
    if (direction > 0) {
        step_once();
    } else if (playback_) {
        seek(played_index_ - 1);
    } else {
        const session::Frames& frames = history_.frames();
        const auto now = std::partition_point(frames.begin(), frames.end(),
                                              [&](const auto& f) { return f->frame < frame()->frame; });
        if (now != frames.begin()) seek((*std::prev(now))->frame);
    }
}

void Workbench::seek(std::int64_t frame) {
    reset_clock();
    if (!playback_) return history_.seek(frame);
    frame = std::clamp<std::int64_t>(frame, 0, playback_->count - 1);
    if (auto found = playback_->frame(frame)) {
        played_ = std::move(found);
        played_index_ = frame;
    }
}

bool Workbench::step_once() {
    if (playback_) {
        auto next = played_index_ + 1 < playback_->count ? playback_->frame(played_index_ + 1) : nullptr;
        if (!next) return false;
        played_ = std::move(next);
        ++played_index_;
        return true;
    }
    const Status status = history_.step();
    if (!status) notify(status.error().cause, ui::Tone::error);
    report_warnings();
    if (status && on_frame) on_frame();
    return bool(status);
}

void Workbench::advance(double seconds) {
    if (!playback_) history_.set_details(overlays.need_details());
    if (paused_) return;
    using Clock = std::chrono::steady_clock;
    const auto start = Clock::now(), deadline = start + std::chrono::milliseconds(14);
    const double wanted = seconds * speed * scene().rate();
    double dropped = 0;
    for (owed_ += wanted; owed_ >= 1;) {
        previous_ = frame();
        if (!step_once()) return set_paused(true);
        owed_ -= 1;
        if (owed_ >= 1 && Clock::now() > deadline) dropped = std::exchange(owed_, 0.999) - 0.999;
    }
    if (dropped > 0) {
        // `seconds` is capped, and one very slow frame can take longer than that.
        const double elapsed = std::max(seconds, std::chrono::duration<double>(Clock::now() - start).count());
        pace_ = std::lerp(pace_, std::max(0.0, 1 - dropped / wanted) * seconds / elapsed, std::min(2 * elapsed, 0.5));
    } else {
        pace_ = std::lerp(pace_, 1.0, 2 * seconds);
    }
    blending_ = previous_ != nullptr;
    if (blending_) view::interpolate(*previous_, *frame(), static_cast<float>(owed_), blended_);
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
