#pragma once

#include <wobble/formats/scene_file.hpp>
#include <wobble/sandbox/drives.hpp>
#include <wobble/sandbox/scene_files.hpp>
#include <wobble/sandbox/tools/arranging.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/toolbox.hpp>
#include <wobble/scene/attachments.hpp>
#include <wobble/scene/quantities.hpp>

namespace wobble::sandbox {

// The tools and the workspace, with no window. Places are metres, and 100 pixels apart.
struct Builder {
    Builder() { workspace.camera.centre = {0, 2}; }

    Context context() const {
        return {workspace.scene(), *workspace.frame(), workspace.camera, workspace.selected(), toolbox.brush};
    }

    template <class Make>
    void ask(Make make) {
        Requests requests;
        make(requests);
        hint += requests.hint;
        serve(workspace, std::move(requests));
    }
    template <class Change>
    void revise(Change change) {
        scene::Revision revision(workspace.scene());
        change(revision);
        ask([&](Requests& requests) { requests.take(revision.edits()); });
    }
    // As the inspector does.
    void tune(const std::string& name, scene::Key key, const scene::Value& value) {
        ask([&](Requests& requests) {
            requests.tuning = requests.take(keeping_attachments(workspace.scene(), {scene::Edit{name, key, value}}));
        });
    }

    void use(const Tool& tool, const std::vector<Vec2d>& path) {
        ask([&](Requests& requests) { toolbox.choose(tool, requests); });
        for (std::size_t i = 0; i <= path.size(); ++i) {
            widgets::Input input;
            input.mouse.at = workspace.camera.to_screen(path[std::min(i, path.size() - 1)]);
            input.mouse.track = {input.mouse.at};
            input.mouse.left = {i < path.size(), i == 0, i == path.size()};
            ask([&](Requests& requests) { toolbox.update(context(), input, true, requests); });
        }
    }
    void use(std::string_view name, const std::vector<Vec2d>& path) { use(tool_named(name), path); }
    void run(int frames) {
        for (int i = 0; i < frames; ++i) workspace.player.step();
    }
    void press(const std::string& key, bool down = true) { workspace.live.send({scene::Press{key, down}}); }

    const scene::Item& item(std::string_view name) const {
        if (!workspace.scene().find(name)) throw std::runtime_error(hint + formats::write_toml(workspace.scene()));
        return *workspace.scene().find(name);
    }
    Vec2d centre(std::string_view name) const {
        return scene::mass_mean(*workspace.frame(), *body_named(*workspace.frame(), name),
                                workspace.frame()->positions);
    }
    double measure(const std::string& quantity) const {
        return (*scene::Probe::parse(workspace.scene(), quantity))(*workspace.frame());
    }

    workspace::Workspace workspace{blank_scene()};
    Toolbox toolbox;
    std::string hint;
};

}  // namespace wobble::sandbox
