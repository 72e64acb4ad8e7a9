#include <wobble/session/document.hpp>

#include <algorithm>

#include <wobble/scene/check.hpp>
#include <wobble/scene/classroom.hpp>
#include <wobble/scene/revision.hpp>

namespace wobble::session {
namespace {

using scene::SceneEdit;

// Edits to a copy of the scene, which is simply dropped if one is refused.
struct Batch {
    // Just as it is.
    Status apply(const SceneEdit& edit) {
        scene::Change change = TRY(apply_edit(scene, edit));
        if (change.inverse == edit) return {};
        scene = change.scene;
        needs_check = needs_check || could_break(change);
        inverses.push_back(change.inverse);
        changes.emplace_back(std::make_shared<const scene::Change>(std::move(change)));
        return {};
    }

    // As the user asked for them.
    Status add(const scene::Edits& edits) {
        const scene::Scene first = scene;
        for (auto next = edits.begin(); next != edits.end();) {
            const auto replaces = [&] { return scene::is_replacement({next, edits.end()}); };
            if (replaces()) {
                TRY(apply(*next++));
                TRY(apply(*next++));
                continue;
            }
            scene::Items erased;
            for (; next != edits.end() && std::holds_alternative<scene::Erase>(*next) && !replaces(); ++next) {
                const std::string& name = std::get<scene::Erase>(*next).name;
                if (const scene::Item* item = scene.find(name))
                    erased.push_back(item);
                else if (first.find(name) == nullptr)  // or else it has gone along with something
                    return Error{"nothing is named '" + name + "'"};
            }
            for (const SceneEdit& edit : erasure_of(scene, std::move(erased))) TRY(apply(edit));
            TRY(next != edits.end() && !replaces() ? apply(adopted(*next++)) : Status());
        }
        TRY(check_locks(first, scene));
        return needs_check ? check_references(scene) : Status();
    }

    SceneEdit adopted(SceneEdit edit) const {
        if (auto* insert = std::get_if<scene::Insert>(&edit)) {
            scene::Item& item = insert->item;
            item.origin = 0;
            if (item.name.empty())
                item.name =
                    scene.unused_name(item.kind == scene::Kind::body ? item[key::shape].text() : name_of(item.kind));
        }
        return edit;
    }

    scene::Scene scene;
    scene::Commands changes;
    scene::Edits inverses;
    bool needs_check = false;
};

// Whether both are Edits of one value.
bool same_target(const SceneEdit& a, const SceneEdit& b) {
    const auto *first = std::get_if<scene::Edit>(&a), *second = std::get_if<scene::Edit>(&b);
    return first != nullptr && second != nullptr && first->name == second->name && first->key == second->key;
}

void follow_rename(scene::Scene& original, const scene::Command& command) {
    const scene::Edit* edit = renaming_in(command);
    if (edit == nullptr || original.find(edit->name) == nullptr) return;
    if (const scene::Item* erased = original.find(edit->value.text())) original.erase(erased->id());
    rename(original, *original.find(edit->name), edit->value.text());
}

}  // namespace

Result<scene::Commands> Document::edit(const scene::Edits& edits, bool continues, const Cuts& cuts) {
    Batch batch{scene_};
    if (Status made = batch.add(edits); !made) return Error{made.error().cause};
    if (batch.changes.empty() && cuts.empty()) {
        // A drag that begins with no change must not join the step before it.
        joinable_ = joinable_ && continues;
        return scene::Commands{};
    }
    const scene::Scene before = std::exchange(scene_, std::move(batch.scene));
    for (const scene::Command& command : batch.changes) {
        const auto* insert = std::get_if<scene::Insert>(edit_in(command));
        if (insert != nullptr && before.find(insert->item.name) == nullptr) original_.put(insert->item);
        follow_rename(original_, command);
    }

    if (!continues || !joinable_) done_.push_back({{}, {}, version()});
    Step& step = done_.back();
    // A drag changes the same values over and over, and only the first change of each need be taken back.
    const bool repeats = step.edits.size() >= batch.inverses.size() &&
                         std::equal(batch.inverses.rbegin(), batch.inverses.rend(), step.edits.rbegin(), same_target);
    if (!repeats) step.edits.insert(step.edits.end(), batch.inverses.begin(), batch.inverses.end());
    step.cuts.insert(step.cuts.end(), cuts.begin(), cuts.end());
    if (!batch.changes.empty()) step.version = ++versions_;
    joinable_ = true;
    undone_.clear();
    return std::move(batch.changes);
}

Document::Crossing Document::cross(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) return {};
    const Step step = std::move(from.back());
    from.pop_back();
    Batch batch{scene_};
    // Each leads back to a version that was sound.
    for (auto edit = step.edits.rbegin(); edit != step.edits.rend(); ++edit) static_cast<void>(batch.apply(*edit));
    scene_ = std::move(batch.scene);
    for (const scene::Command& command : batch.changes) follow_rename(original_, command);
    to.push_back({std::move(batch.inverses), step.cuts, step.version});
    joinable_ = false;
    return {std::move(batch.changes), step.cuts};
}

void Document::forget_cuts() {
    joinable_ = joinable_ && !done_.back().edits.empty();
    for (std::vector<Step>* steps : {&done_, &undone_}) {
        for (Step& step : *steps) step.cuts.clear();
        std::erase_if(*steps, [](const Step& step) { return step.edits.empty(); });
    }
}

void Document::mark_saved(const std::string& file) {
    scene_.file = file;
    scene_.bundled = false;
    saved_ = version();
    joinable_ = false;
}

}  // namespace wobble::session
