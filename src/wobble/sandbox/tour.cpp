#include <wobble/sandbox/tour.hpp>

#include <fmt/format.h>

#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/scene/layout.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;
using scene::Item;
using scene::Kind;

constexpr double wheel_radius = 0.45;  // m

struct Page {
    const char *title, *text, *tool;
};

constexpr Page pages[] = {
    {"Draw the body", "Choose Shapes on the left and Box at the top. Drag across the dashed outline.", "Box"},
    {"Draw two wheels", "Choose Disc. Drag from the middle of each dashed circle to its edge.", "Disc"},
    {"Mount them", "Choose Pivots and then Axle. Click each wheel.", "Axle"},
    {"Give it keys", "With an axle selected, click ← → beside Motor, on the right.", nullptr},
    {"Drive", "Hold the right arrow key.", nullptr},
    {"That is a car", "Ctrl+R takes it back to the start. Draw it a hill under Scenery, or click it and make it jelly.",
     nullptr},
};

}  // namespace

void Tour::update(const Context& context) {
    if (step_ == Step::done) return;
    const scene::Names names(context.scene);
    const Item* chassis = nullptr;
    std::vector<Vec2d> drawn, unmounted;
    for (const Item* item : context.scene.all(Kind::body)) {
        const physics::BodyInfo* const body = body_named(context.frame, item->name);
        if (body == nullptr || !(*item)[key::collides].flag(true)) continue;
        if (scene::has_word("disc blob", item->variety())) {
            drawn.push_back(scene::mass_mean(context.frame, *body, context.frame.positions));
            if (joints_on(names, *item).empty()) unmounted.push_back(drawn.back());
        } else if (chassis == nullptr) {
            chassis = item;
            const Aabbf box = scene::box_of(context.frame, *body);
            chassis_ = {box.low.as<double>(), box.high.as<double>()};
        }
    }
    if (chassis == nullptr) chassis_ = {{-1.3, 0.6}, {1.3, 1.3}};
    wheels_ = unmounted;
    if (drawn.size() < 2) {
        wheels_.clear();
        for (const double share : {0.2, 0.8}) {
            const Vec2d place{std::lerp(chassis_.low.x, chassis_.high.x, share), chassis_.low.y};
            if (drawn.empty() || (drawn[0].x < chassis_.centre().x) != (share < 0.5)) wheels_.push_back(place);
        }
    }
    step_ = chassis == nullptr                                                   ? Step::chassis
            : drawn.size() < 2                                                   ? Step::wheels
            : drawn.size() - unmounted.size() < 2                                ? Step::axles
            : context.scene.all(Kind::control).empty()                           ? Step::keys
            : std::abs(chassis_.centre().x - (*chassis)[key::at].vector().x) < 2 ? Step::drive
                                                                                 : Step::done;
}

const Tool* Tour::wanted_tool() const {
    const char* const name = pages[static_cast<std::size_t>(step_)].tool;
    return name != nullptr ? &tool_named(name) : nullptr;
}

bool Tour::show(view::Rect area) const {
    constexpr Vec2f size{400, 92};
    const Page& page = pages[static_cast<std::size_t>(step_)];
    const Panel card("tour", view::rect_at({std::round(area.centre().x - size.x / 2), area.low.y + 12}, size),
                     Panel::Look::card, {14, 10});
    ImGui::AlignTextToFramePadding();
    if (step_ != Step::done)
        label(fmt::format("{} of {}", static_cast<int>(step_) + 1, std::size(pages) - 1), palette::amber),
            ImGui::SameLine(0, 10);
    heading(page.title);
    ImGui::SameLine(size.x - 74);
    const bool closed =
        button(step_ == Step::done ? "Done" : "Skip", step_ == Step::done ? Emphasis::primary : Emphasis::quiet, 60);
    paragraph(page.text, palette::text);
    return !closed;
}

void Tour::draw(view::DrawList& list, const view::Camera& camera) const {
    const view::Stroke dashes{palette::amber, 2, 6};
    const Vec2f a = camera.to_screen(chassis_.low), b = camera.to_screen(chassis_.high);
    if (step_ == Step::chassis) list.rect({min_each(a, b), max_each(a, b)}, palette::amber.faded(0.08F), 0, dashes);
    for (const Vec2d wheel : step_ == Step::wheels || step_ == Step::axles ? wheels_ : std::vector<Vec2d>()) {
        list.circle(camera.to_screen(wheel), step_ == Step::wheels ? camera.pixels(wheel_radius) : 14,
                    palette::amber.faded(0.08F), dashes);
        list.circle(camera.to_screen(wheel), 3, palette::amber);
    }
}

}  // namespace wobble::sandbox
