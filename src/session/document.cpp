#include <wobble/session/document.hpp>

#include <wobble/scene/edits.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/session/erasing.hpp>

namespace wobble::session {
namespace {

using scene::Item;
using scene::Kind;

bool is_cut(const scene::Command& command) { return std::holds_alternative<scene::Cut>(command); }

bool lacks_name(const scene::Command& command) {
    const auto* insert = std::get_if<scene::Insert>(&command);
    return insert != nullptr && insert->item.name.empty();
}

// Edits to a scene, with the commands that make them and those that take them back.
class Batch {
public:
    explicit Batch(scene::Scene& scene) : scene_(scene) {}

    // As the user asked for them.
    Status add(Commands edits) {
        for (auto first = edits.begin(), last = first; first != edits.end(); first = last) {
            last = std::find_if(first + 1, edits.end(), [&](const scene::Command& each) {
                return each.index() != first->index() || lacks_name(each);
            });
            const std::span alike(first, last);
            for (scene::Command& each : alike)
                if (auto* insert = std::get_if<scene::Insert>(&each)) adopt(insert->item);
            if (Status done = std::holds_alternative<scene::Erase>(*first) ? erase(alike) : apply(alike); !done)
                return done;
        }
        return {};
    }

    // Just as they are.
    Status apply(CommandSpan edits) {
        while (!edits.empty()) {
            Result<Commands> back = is_cut(edits.front()) ? Commands{edits.front()} : apply_leading(scene_, edits);
            if (!back) return back.error();
            for (std::size_t i = 0; i < back->size(); ++i) {
                if (is_edit(edits[i]) && (*back)[i] == edits[i]) continue;
                made.push_back(edits[i]);
                inverses.push_back(std::move((*back)[i]));
            }
            edits = edits.subspan(back->size());
        }
        return {};
    }

    void take_back() { static_cast<void>(Batch(scene_).apply(Commands(inverses.rbegin(), inverses.rend()))); }

    Commands made, inverses;

private:
    void adopt(Item& item) const {
        item.origin = 0;
        if (item.name.empty())
            item.name = scene_.unused_name(item.kind == Kind::body ? item["shape"].text() : name_of(item.kind));
    }

    Status erase(CommandSpan erases) {
        const scene::Names names(scene_);
        std::vector<const Item*> items;
        for (const scene::Command& each : erases) {
            const std::string& name = std::get<scene::Erase>(each).name;
            if (const Item* item = names.item(name))
                items.push_back(item);
            else if (std::ranges::count(made, each) == 0)  // or it has gone along with something else
                return Error{"nothing is named '" + name + "'"};
        }
        return apply(erasure_of(scene_, std::move(items)));
    }

    scene::Scene& scene_;
};

// Whether the edit could break a reference between items, which takes a check of the whole scene to see.
bool could_break(const scene::Names& names, const scene::Command& command) {
    if (is_cut(command)) return false;
    const auto* edit = std::get_if<scene::Edit>(&command);
    const Item* item = edit != nullptr ? names.item(edit->name) : nullptr;
    const scene::Parameter* parameter = item != nullptr ? find_parameter(*item, edit->key) : nullptr;
    if (parameter == nullptr || parameter->refers != scene::Refers::nothing || item->kind >= Kind::event) return true;
    // Geometry can change how many points and copies there are; place and motion cannot.
    return parameter->starting && !scene::has_word("at angle velocity spin", edit->key);
}

// Whether both are Edits of one value.
bool same_target(const scene::Command& a, const scene::Command& b) {
    const auto *first = std::get_if<scene::Edit>(&a), *second = std::get_if<scene::Edit>(&b);
    return first != nullptr && second != nullptr && first->name == second->name && first->key == second->key;
}

}  // namespace

Result<Commands> Document::edit(const Commands& edits, bool continues) {
    Batch batch(scene_);
    Status status = batch.add(edits);
    if (const scene::Names names(scene_);
        status && std::ranges::any_of(batch.made, [&](const scene::Command& each) { return could_break(names, each); }))
        status = check(scene_);
    if (!status) {
        batch.take_back();
        return Error{status.error().cause};
    }
    if (batch.made.empty()) {
        // A drag that begins with no change must not join the step before it.
        joinable_ = joinable_ && continues;
        return Commands{};
    }

    if (!continues || !joinable_) done_.push_back({{}, version()});
    Step& step = done_.back();
    // A drag changes the same values over and over, and only the first change of each need be taken back.
    const bool repeats =
        step.commands.size() >= batch.inverses.size() &&
        std::equal(batch.inverses.rbegin(), batch.inverses.rend(), step.commands.rbegin(), same_target);
    if (!repeats) step.commands.insert(step.commands.end(), batch.inverses.begin(), batch.inverses.end());
    if (!std::ranges::all_of(batch.made, is_cut)) step.version = ++revision_;
    joinable_ = true;
    undone_.clear();
    return std::move(batch.made);
}

Commands Document::undo() { return cross(done_, undone_); }
Commands Document::redo() { return cross(undone_, done_); }

Commands Document::cross(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) return {};
    Commands commands(from.back().commands.rbegin(), from.back().commands.rend());
    Batch batch(scene_);
    static_cast<void>(batch.apply(commands));
    to.push_back({std::move(batch.inverses), from.back().version});
    from.pop_back();
    ++revision_;
    joinable_ = false;
    return commands;
}

void Document::forget_cuts() {
    joinable_ = joinable_ && !std::ranges::all_of(done_.back().commands, is_cut);
    for (std::vector<Step>* steps : {&done_, &undone_}) {
        for (Step& step : *steps) std::erase_if(step.commands, is_cut);
        std::erase_if(*steps, [](const Step& step) { return step.commands.empty(); });
    }
}

void Document::mark_saved(const std::string& file) {
    scene_.file = file;
    scene_.bundled = false;
    saved_ = version();
    joinable_ = false;
}

bool changes_start(const scene::Scene& scene, const Commands& commands) {
    const scene::Names names(scene);
    return std::ranges::any_of(commands, [&](const scene::Command& command) {
        const auto* edit = std::get_if<scene::Edit>(&command);
        const Item* item = edit != nullptr ? names.item(edit->name) : nullptr;
        return edit != nullptr && is_starting(item != nullptr ? scene::Scene{{*item}} : scene::Scene(), *edit);
    });
}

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

}  // namespace wobble::session
