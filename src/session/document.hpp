#pragma once

#include <wobble/session/bulk_edits.hpp>

namespace wobble::session {

// The scene as the user has edited it, with undo. Each call returns the commands to send on to the running scene.
class Document {
public:
    explicit Document(scene::Scene scene) : scene_(std::move(scene)) {}

    const scene::Scene& scene() const { return scene_; }

    // Applies Edits, Inserts and Erases as one undo step, or none of them. An item inserted without a name gets one.
    // Erasing takes along what depends on the item, and renaming mends what refers to it. With `continues`, as in a
    // slider's drag after its first change, they join the step before.
    // A Cut among them leaves the scene alone, and is handed back by both undo() and redo().
    Result<Commands> edit(const Commands& edits, bool continues = false);

    bool can_undo() const { return !done_.empty(); }
    bool can_redo() const { return !undone_.empty(); }
    Commands undo();
    Commands redo();
    // Call when the run that they were made in is over.
    void forget_cuts();

    // Rises with every change.
    std::uint64_t revision() const { return revision_; }
    bool modified() const { return version() != saved_; }
    // Call once the scene is written to `file`.
    void mark_saved(const std::string& file);

private:
    struct Step {
        Commands commands;  // that take the scene across the step
        std::uint64_t version = 0;
    };
    std::uint64_t version() const { return done_.empty() ? 0 : done_.back().version; }
    Commands cross(std::vector<Step>& from, std::vector<Step>& to);

    scene::Scene scene_;
    std::vector<Step> done_, undone_;
    std::uint64_t revision_ = 0, saved_ = 0;
    bool joinable_ = false;  // the last step is still open to edits that continue it
};

// Whether any of the commands edits a starting value, for which a slider restarts the run.
bool changes_start(const scene::Scene& scene, const Commands& commands);

// The Edits that turn one scene into the other, if they have the same items and nothing else differs.
std::optional<Commands> edits_between(const scene::Scene& from, const scene::Scene& to);

}  // namespace wobble::session
