#pragma once

#include <map>

#include <wobble/scene/script.hpp>
#include <wobble/session/instance.hpp>

namespace wobble::session {

// Says when the events with an `every`, a `when` or a `touch` are to act.
class Watches {
public:
    // Those that were there before remember whether they have acted, and whether their condition held.
    void load(std::vector<scene::Watch> watches);

    bool needs_frame() const;
    bool needs_contacts() const;
    // Call once for each frame. `frame` may be empty unless needs_frame(). Returns what is to act before the next step.
    std::vector<scene::Trigger> look(const Instance& instance, const scene::Frame& frame);

private:
    struct Memory {
        bool held = false, has_acted = false;
    };

    Shared<std::vector<scene::Watch>> watches_;
    std::map<scene::ItemId, Memory> memories_;
};

}  // namespace wobble::session
