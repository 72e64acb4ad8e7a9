#pragma once

#include <wobble/sandbox/requests.hpp>
#include <wobble/scene/layout.hpp>

// Between where things are now and where the scene says that they start.
namespace wobble::sandbox {

// To a thousandth of the distance that 100 pixels cover, or so: enough digits, and no more, for a saved file.
double tidy(double metres, const view::Camera& camera);
Vec2d tidy(Vec2d place, const view::Camera& camera);
// To the grid if the brush snaps, or else just tidy.
Vec2d snapped(Vec2d place, const Context& context);
// Degrees from -180 to 180: a multiple of 15 if the brush snaps.
double snapped_angle(double degrees, const Context& context);

// Where the item's rest shape must be put to lie best on the body as it is. None for a body that is torn.
std::optional<scene::Pose> present_pose(const scene::Names& names, const scene::Item& item, const scene::Frame& frame,
                                        const physics::BodyInfo* body);

// The selection as TOML text, placed as it is now, and the edits that insert such text centred on a place.
std::string copy_selection(const Context& context);
void paste(const Context& context, std::string_view text, std::optional<Vec2d> centre, Requests& requests);
void erase(const Context& context, const std::vector<std::string>& names, Requests& requests);

}  // namespace wobble::sandbox
