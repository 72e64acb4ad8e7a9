// The CPU time that the sandbox takes to build a frame's panels, picture and triangles. It needs no display, and leaves
// out the physics and the graphics driver.
#include <fmt/core.h>

#include <ctime>

#include <wobble/app/sandbox.hpp>
#include <wobble/gl/mesh.hpp>
#include <wobble/ui/theme.hpp>
#include <wobble/ui/widgets.hpp>

namespace {

using namespace wobble;

struct NoWindow : app::Host {
    void go(app::Destination) override {}
    void show(std::unique_ptr<app::Screen>) override {}
    Vec2f size() const override { return {1920, 1080}; }
    float scale() const override { return 1; }
    void set_title(const std::string&) override {}
    bool full_screen() const override { return false; }
    void set_full_screen(bool) override {}
};

double cpu_ms() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void measure(const char* shape, int columns, int rows) {
    scene::Scene pile;
    pile.ensure(scene::Kind::world).set("walls.bottom", -1);
    pile.add({scene::Kind::body, "chip"})
        .set("shape", shape)
        .set("material", "jelly")
        .set("repeat.count", Vec2<int>{columns, rows}.as<double>())
        .set("repeat.step", Vec2d{1.2, 1.2});
    NoWindow host;
    app::Sandbox sandbox(host, pile);
    sandbox.bench().select({"chip_1"});
    view::DrawList list;
    gl::Mesh mesh;
    std::vector<double> building, meshing;
    for (int frame = 0; frame < 61; ++frame) {
        ui::refresh_fonts(1);
        ImGui::GetIO().DisplaySize = ui::to_imgui(host.size());
        ImGui::NewFrame();
        ui::begin_frame();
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

}  // namespace

int main() {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ui::apply_theme();
    fmt::print("bodies           picture and panels     triangles  draw calls   (median ms of CPU a frame)\n");
    measure("triangle", 64, 32);
    measure("blob", 64, 32);
    measure("triangle", 200, 100);
    ImGui::DestroyContext();
}
