// The CPU time that the sandbox takes to build a frame's panels, picture and triangles, and to load and edit a scene of
// many items. It needs no display, and leaves out the physics and the graphics driver.
#include <fmt/format.h>

#include <ctime>

#include <wobble/formats/scene_file.hpp>
#include <wobble/gl/mesh.hpp>
#include <wobble/sandbox/sandbox.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace {

using namespace wobble;

struct NoWindow : widgets::Host {
    void go(widgets::Destination) override {}
    void show(std::unique_ptr<widgets::Screen>) override {}
    Vec2f size() const override { return {1920, 1080}; }
    float scale() const override { return 1; }
    void set_title(const std::string&) override {}
    bool full_screen() const override { return false; }
    void set_full_screen(bool) override {}
    void set_theme(view::Theme) override {}
};

double cpu_ms() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void measure_drawing(const char* shape, int columns, int rows) {
    scene::Draft pile;
    pile.ensure(scene::Kind::world).set(scene::key::walls_bottom, -1);
    pile.add({scene::Kind::body, "chip"})
        .set(scene::key::shape, shape)
        .set(scene::key::material, "jelly")
        .set(scene::key::repeat_count, Vec2<int>{columns, rows}.as<double>())
        .set(scene::key::repeat_step, Vec2d{1.2, 1.2});
    NoWindow host;
    sandbox::Sandbox sandbox(host, *std::move(pile).complete());
    sandbox.workspace().selection.set({"chip_1"});
    view::DrawList list;
    gl::Mesh mesh;
    std::vector<double> building, meshing;
    for (int frame = 0; frame < 61; ++frame) {
        widgets::refresh_fonts(1);
        ImGui::GetIO().DisplaySize = widgets::to_imgui(host.size());
        ImGui::NewFrame();
        widgets::begin_frame();
        sandbox.update({}, 1.0 / 600);
        const double start = cpu_ms();
        sandbox.panels();
        list.clear();
        sandbox.draw(list);
        ImGui::Render();
        const double built = cpu_ms();
        mesh.build(list, host.size(), 1, [](const auto&) { return gl::TextPatch{{{}, {1, 1}}}; });
        building.push_back(built - start);
        meshing.push_back(cpu_ms() - built);
    }
    for (auto* times : {&building, &meshing}) std::sort(times->begin(), times->end());
    fmt::print("{:>6} {:<9} {:>18.2f} {:>13.2f} {:>11}\n", columns * rows, shape, building[30], meshing[30],
               mesh.batches().size());
}

// Each body is a table of its own, and every other one has a spring to the one before.
void measure_editing(int bodies) {
    std::string text;
    scene::Edits tunes, erases;
    for (int i = 0; i < bodies; ++i) {
        const std::string name = fmt::format("b{}", i);
        text += fmt::format("[[body]]\nname = '{}'\nshape = 'triangle'\nmaterial = 'jelly'\nat = [{}, {}]\n", name,
                            i % 200 * 2, i / 200 * 2);
        if (i % 2 == 1) text += fmt::format("[[joint]]\nends = ['b{}', '{}']\nmaterial = 'rubber'\n", i - 1, name);
        tunes.emplace_back(scene::Edit{name, scene::key::friction, 0.3});
        if (i % 4 < 2) erases.emplace_back(scene::Erase{name});
    }
    fmt::print("{:>6}", bodies);
    double start = cpu_ms();
    const auto lap = [&] { fmt::print("{:>14.0f}", cpu_ms() - std::exchange(start, cpu_ms())); };
    session::LiveRun run(*formats::read_toml(text, "pile.toml"));
    lap();
    for (const scene::Edits& edits : {{scene::Edit{"jelly", scene::key::friction, 0.2}}, tunes, erases}) {
        if (!run.edit(edits)) fmt::print("refused");
        lap();
    }
    if (!run.undo()) fmt::print("refused");
    lap();
    fmt::print("\n");
}

}  // namespace

int main() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    widgets::apply_theme();
    fmt::print("bodies           picture and panels     triangles  draw calls   (median ms of CPU a frame)\n");
    for (const char* shape : {"triangle", "blob"}) {
        measure_drawing(shape, 50, 40);
        measure_drawing(shape, 200, 100);
    }
    fmt::print("\nbodies          load    a material      tune all    erase half     undo that   (ms of CPU)\n");
    for (const int bodies : {2'000, 20'000}) measure_editing(bodies);
    ImGui::DestroyContext();
}
