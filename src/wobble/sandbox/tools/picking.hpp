#pragma once

#include <unordered_map>

#include <wobble/sandbox/requests.hpp>

// What is under the pointer.
namespace wobble::sandbox {

struct Pick {
    std::string name;  // empty for nothing
    const physics::BodyInfo* body = nullptr;

    explicit operator bool() const { return !name.empty(); }
};

// The body at a place, or failing that the nearest within a few pixels.
Pick pick_body(const Context& context, Vec2d at);
// Anything that can be seen.
Pick pick(const Context& context, Vec2d at);
// Bodies whose centres are in the box, and whatever else is wholly in it.
std::vector<std::string> pick_all(const Context& context, const Aabbd& box);

// A click selects one thing, and with Shift adds it or takes it away. A first click on an assembly takes all of it.
std::vector<std::string> after_click(const Context& context, const std::string& name, bool shift);
std::vector<std::string> with_assembly(const scene::Scene& scene, const std::string& name);

// 0 inside it.
double gap_to(const scene::Frame& frame, const physics::BodyInfo& body, Vec2d at);
Vec2d nearest_on(std::span<const Vec2d> outline, Vec2d at);
std::size_t nearest_point(const scene::Frame& frame, const physics::BodyInfo& body, Vec2d at);
// Null if there is none.
const physics::BodyInfo* body_named(const scene::Frame& frame, std::string_view name);
const physics::JointInfo* joint_named(const scene::Frame& frame, std::string_view name);
// As body_named() for many names, without a search for each. It points into the frame.
using BodiesByName = std::unordered_map<std::string_view, const physics::BodyInfo*>;
BodiesByName bodies_by_name(const scene::Frame& frame);

// The names of the items that made these things, each once: "crate" for "crate_3".
std::vector<std::string> items_of(const scene::Frame& frame, const std::vector<std::string>& names);

// Outlines each named thing, and each body of a named item or material.
void highlight(view::DrawList& list, const Context& context, const std::vector<std::string>& names,
               view::Stroke stroke);

}  // namespace wobble::sandbox
