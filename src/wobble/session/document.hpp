#pragma once

#include <wobble/scene/command.hpp>

namespace wobble::session {

using Cuts = std::vector<physics::JointId>;

// The owner of the scene. An edit is made here, once, and its Change is handed on to the run.
class Document {
public:
    explicit Document(const scene::Scene& scene) : scene_(scene), original_(scene) {}

    const scene::Scene& scene() const { return scene_; }
    // As it was opened, with what has been drawn or pasted since as it first was, and all under today's names.
    const scene::Scene& original() const { return original_; }

    // Makes them all as one undo step, or none of them. An item inserted without a name gets one, and erasing takes
    // along what depends on the item, unless the next edit replaces it. With `continues`, as in a slider's drag after
    // its first change, they join the step before. `cuts` are joints that the same stroke tore in the run; undo() and
    // redo() hand them back.
    Result<scene::Commands> edit(const scene::Edits& edits, bool continues = false, const Cuts& cuts = {});

    struct Crossing {
        scene::Commands changes;
        Cuts cuts;
    };
    bool can_undo() const { return !done_.empty(); }
    bool can_redo() const { return !undone_.empty(); }
    Crossing undo() { return cross(done_, undone_); }
    Crossing redo() { return cross(undone_, done_); }
    // Call when the run that they were made in is over.
    void forget_cuts();

    bool modified() const { return version() != saved_; }
    // Call once the scene is written to `file`.
    void mark_saved(const std::string& file);

private:
    struct Step {
        scene::Edits edits;  // that take the scene across the step, from the last to the first
        Cuts cuts;
        std::uint64_t version = 0;
    };

    std::uint64_t version() const { return done_.empty() ? 0 : done_.back().version; }
    Crossing cross(std::vector<Step>& from, std::vector<Step>& to);

    scene::Scene scene_, original_;
    std::vector<Step> done_, undone_;
    std::uint64_t versions_ = 0, saved_ = 0;
    bool joinable_ = false;  // the last step is still open to edits that continue it
};

}  // namespace wobble::session
