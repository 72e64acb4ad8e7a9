#pragma once

#include <wobble/sandbox/requests.hpp>
#include <wobble/scene/layout.hpp>

namespace wobble::sandbox {

// What one use of a tool does to the scene. The user points at bodies where they are, but the scene says where they
// start, so the two are first made the same.
class Work : public scene::Revision {
public:
    explicit Work(const Context& context) : Revision(context.scene), context_(context) {}

    // Makes these bodies, and all that is joined to them, start where they are now, unsquashed.
    void start_as_seen(const scene::ItemNames& items);
    void start_as_seen(const std::vector<const physics::BodyInfo*>& bodies);
    // The place on the body that is now at `at`. With no body, it is in the world.
    scene::Attachment attachment(const physics::BodyInfo* body, Vec2d at);
    std::string add_joint(std::string_view stem, scene::Item joint, const scene::Attachments& ends);
    // Puts these bodies in one collision group, with any that are in a group with them already.
    void pass_through_each_other(const scene::ItemNames& bodies);

    void hand_in(Requests& requests, std::optional<std::vector<std::string>> select = {}) const;

private:
    Context context_;
    std::map<std::string, scene::Item> seen_;
};

// The item that made a body, or null for one that an event did.
const scene::Item* item_of(const Context& context, const physics::BodyInfo& body);
// These items and the bodies that must go with them: what is pivoted or glued to them, or hangs on nothing else.
scene::ItemNames carried_with(const scene::Scene& scene, scene::ItemNames items);

}  // namespace wobble::sandbox
