#pragma once

#include <driver/driver.hpp>

#include <wobble/sandbox/sandbox.hpp>
#include <wobble/sandbox/tools/picking.hpp>

namespace wobble::sandbox {

inline constexpr std::string_view hanging_mass = R"(# A comment to keep
sliders = ["spring.stiffness"]

[view]
at = [0, 2]
height = 4

[[body]]
name = "hook"
shape = "point"
at = [0, 3]
pinned = true

[[body]]
name = "bob"
shape = "point"
at = [0, 2]
mass = 1

[[joint]]
name = "spring"
ends = ["hook", "bob"]
stiffness = 20  # soft
damping = 8
)";

struct SandboxWindow : app::WindowTest {
    std::string file() const { return home() / "scene.toml"; }
    std::string text() const { return *read_file(file(), 1 << 20); }
    void open_sandbox(const std::string& name) {
        open(widgets::Destination{widgets::Destination::Place::sandbox, name});
    }
    void open_text(std::string_view content = hanging_mass) {
        ASSERT_TRUE(write_file(file(), content));
        open_sandbox(file());
    }
    workspace::Workspace& workspace() { return screen<Sandbox>()->workspace(); }
    Vec2f pixel(Vec2d world) { return workspace().camera.to_screen(world); }
    Vec2d centre(std::string_view name) {
        const scene::Frame& frame = *workspace().frame();
        return scene::mass_mean(frame, *body_named(frame, name), frame.positions);
    }
    double stiffness(std::string_view name = "spring") {
        return (*workspace().scene().find(name))[scene::key::stiffness].number();
    }
    void type_value(const std::string& slider, const std::string& value) {
        click(place_after(slider));
        type(value + "\n");
    }
    void run_to(double time) {
        ASSERT_TRUE(until([&] { return workspace().frame()->time >= time; }));
    }
};

}  // namespace wobble::sandbox
