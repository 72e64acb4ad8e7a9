#pragma once

#include <wobble/geometry/affine.hpp>
#include <wobble/sandbox/requests.hpp>
#include <wobble/scene/revision.hpp>

namespace wobble::sandbox {

// A frame as it would be if some items were moved, turned or scaled.
class Preview {
public:
    Preview(const scene::Frame& frame, scene::ItemNames items);

    void move(const Affine& motion);
    const scene::Frame& before() const { return before_; }
    const scene::Frame& frame() const { return frame_; }

private:
    void move_mechanisms(const Affine& motion);
    void move_scenery(const Affine& motion, physics::Topology& topology);

    scene::ItemNames items_;
    scene::Frame before_, frame_;
    std::vector<std::size_t> bodies_, solids_;
    std::vector<std::uint32_t> points_;
    bool has_more_ = false;  // than bodies and joints
};

}  // namespace wobble::sandbox
