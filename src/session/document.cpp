#include <wobble/session/document.hpp>

#include <wobble/scene/edits.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::session {
namespace {

using scene::Item;
using scene::Kind;

// Edits to a scene, with the commands that make them and those that take them back.
class Batch {
public:
    explicit Batch(scene::Scene& scene) : scene_(scene) {}

    Status add(scene::Command edit) {
        if (auto* insert = std::get_if<scene::Insert>(&edit)) {
            Item& item = insert->item;
            item.origin = 0;
            if (item.name.empty())
                item.name = scene_.unused_name(item.kind == Kind::body ? item["shape"].text() : name_of(item.kind));
        }
        if (const auto* erase = std::get_if<scene::Erase>(&edit)) {
            const Item* item = scene_.find(erase->name);
            if (item == nullptr && was_erased(erase->name)) return {};
            if (item != nullptr)
                if (Status freed = detach(Item(*item)); !freed) return freed;
        }
        Result<scene::Command> inverse = apply_edit(scene_, edit);
        if (!inverse) return inverse.error();
        if (*inverse == edit) return {};
        made.push_back(std::move(edit));
        inverses.push_back(*std::move(inverse));
        return {};
    }

    void take_back() {
        for (; !inverses.empty(); inverses.pop_back()) static_cast<void>(apply_edit(scene_, inverses.back()));
    }

    Commands made, inverses;

private:
    bool was_erased(const std::string& name) const {
        return std::count(made.begin(), made.end(), scene::Command(scene::Erase{name})) > 0;
    }

    // Erases the joints, events and controls that need `gone`, and takes it out of whatever else names it.
    Status detach(const Item& gone) {
        if (is_single(gone.kind) && gone.kind != Kind::tiles) return {};
        if (gone.kind == Kind::material && scene::predefined_material(gone.name) != nullptr) return {};
        const auto names_it = [&](scene::Refers refers, const std::string& text) {
            return refers_to(refers, text, gone) ||
                   (gone.kind == Kind::body && scene::named_in(text) == scene::half_name(gone.name));
        };
        Commands mends;
        for (const Item& user : scene_.items) {
            std::vector<std::string> keys;
            bool needs = false;
            for_each_reference(user, [&](const scene::Field& field, scene::Refers refers, const std::string& text) {
                if (!names_it(refers, text)) return;
                keys.push_back(field.key);
                needs = needs || (!is_single(user.kind) && refers != scene::Refers::material);
            });
            if (needs) mends.push_back(scene::Erase{user.name});
            if (needs || keys.empty()) continue;
            Item mended = user;
            change_references(mended, [&](scene::Refers refers, const std::string& text) {
                return names_it(refers, text) ? "" : text;
            });
            for (const std::string& key : keys) mends.push_back(scene::Edit{user.name, key, mended[key]});
        }
        for (scene::Command& mend : mends)
            if (Status mended = add(std::move(mend)); !mended) return mended;
        return {};
    }

    scene::Scene& scene_;
};

// Whether the edit could break a reference between items, which takes a check of the whole scene to see.
bool could_break(const scene::Scene& scene, const scene::Command& command) {
    const auto* edit = std::get_if<scene::Edit>(&command);
    const Item* item = edit != nullptr ? scene.find(edit->name) : nullptr;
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
    Status status;
    for (const scene::Command& each : edits)
        if (status) status = batch.add(each);
    if (status && std::any_of(batch.made.begin(), batch.made.end(),
                              [&](const scene::Command& c) { return could_break(scene_, c); }))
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

    if (!continues || !joinable_) done_.emplace_back();
    Step& step = done_.back();
    // A drag changes the same values over and over, and only the first change of each need be taken back.
    const bool repeats =
        step.commands.size() >= batch.inverses.size() &&
        std::equal(batch.inverses.rbegin(), batch.inverses.rend(), step.commands.rbegin(), same_target);
    if (!repeats) step.commands.insert(step.commands.end(), batch.inverses.begin(), batch.inverses.end());
    step.version = ++revision_;
    joinable_ = true;
    undone_.clear();
    return std::move(batch.made);
}

Result<Commands> Document::set(std::string_view path, scene::Value value, bool continues) {
    const Result<scene::Path> parsed = parse_path(scene_, path);
    if (!parsed) return parsed.error();
    Result<scene::Value> whole = whole_value(scene_, *parsed, std::move(value));
    if (!whole) return whole.error();
    return edit({scene::Edit{parsed->name, parsed->key, *std::move(whole)}}, continues);
}

Commands Document::undo() { return cross(done_, undone_); }
Commands Document::redo() { return cross(undone_, done_); }

Commands Document::cross(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) return {};
    Commands commands(from.back().commands.rbegin(), from.back().commands.rend());
    Step& back = to.emplace_back(Step{{}, from.back().version});
    from.pop_back();
    for (const scene::Command& command : commands)
        if (Result<scene::Command> inverse = apply_edit(scene_, command)) back.commands.push_back(*std::move(inverse));
    ++revision_;
    joinable_ = false;
    return commands;
}

void Document::mark_saved(const std::string& file) {
    scene_.file = file;
    scene_.bundled = false;
    saved_ = version();
    joinable_ = false;
}

bool changes_start(const scene::Scene& scene, const Commands& commands) {
    return std::any_of(commands.begin(), commands.end(), [&](const scene::Command& command) {
        const auto* edit = std::get_if<scene::Edit>(&command);
        return edit != nullptr && is_starting(scene, *edit);
    });
}

}  // namespace wobble::session
