// Fluids, sensors, and the words that a scene shows.
#include <algorithm>

#include <fmt/format.h>

#include <wobble/view/scene_view.hpp>

namespace wobble::view {
namespace {

using scene::Frame;

// Cut a little outside the picture, since a sea may be millions of pixels wide.
Rect on_screen(const Aabbd& box, const Camera& camera) {
    const Rect all = camera.viewport.grown(200);
    const auto corner = [&](Vec2d at) { return max_each(all.low, min_each(camera.to_screen(at), all.high)); };
    return {corner({box.low.x, box.high.y}), corner({box.high.x, box.low.y})};
}

float text_size(const Camera& camera) { return std::clamp(camera.viewport.size().y / 32, 8.0F, 15.0F); }

void draw_flag(DrawList& list, Rect box, Color color) {
    constexpr int columns = 6, rows = 4;
    const float x = box.centre().x, square = box.size().y / 18;
    list.line({x, box.high.y}, {x, box.low.y}, {palette::muted, std::clamp(square / 3, 1.5F, 6.0F)});
    for (int i = 0; i < columns * rows; ++i) {
        const Vec2<int> cell{i % columns, i / columns};
        list.rect(rect_at(Vec2f{x, box.low.y} + cell.as<float>() * square, {square, square}),
                  (cell.x + cell.y) % 2 == 0 ? color : palette::raised);
    }
}

}  // namespace

void draw_fluids(DrawList& list, const Frame& frame, const Camera& camera) {
    for (const physics::FluidInfo& fluid : frame.topology->fluids) {
        const scene::FluidLabel* label = frame.labels->find(fluid.id);
        const Color color = label && label->color ? rgb(*label->color) : rgb(0x3d8fe0);
        // What is behind a wall is out of sight.
        const physics::Walls& walls = frame.topology->walls;
        const Aabbd open{
            max_each(fluid.box.low, {walls.left.value_or(-physics::never), walls.bottom.value_or(-physics::never)}),
            min_each(fluid.box.high, {walls.right.value_or(physics::never), walls.top.value_or(physics::never)})};
        if (open.low.x > open.high.x || open.low.y > open.high.y) continue;
        const Rect box = on_screen(open, camera);
        list.rect(box, color.faded(0.24F));
        list.line(box.low, {box.high.x, box.low.y}, {mix(color, palette::highlight, 0.3F).faded(0.8F), 1.5F});
    }
}

void draw_sensors(DrawList& list, const Frame& frame, const Camera& camera) {
    for (std::size_t i = 0; i < frame.sensors.size(); ++i) {
        const scene::SensorLabel* label = frame.labels->find(frame.topology->sensors[i].id);
        const auto [inside, entered, left] = frame.sensors[i];
        const Rect box = on_screen(frame.topology->sensors[i].box, camera);
        if (!label || !box.grown(60).overlaps(camera.viewport)) continue;
        const Color color = label->color  ? legible(rgb(*label->color))
                            : label->flag ? palette::highlight
                                          : palette::lime;
        if (label->flag) {
            draw_flag(list, box, color);
            continue;
        }
        // A thin one is a light gate: a beam between a lamp and an eye.
        const bool is_upright = box.size().x < box.size().y, is_gate = std::min(box.size().x, box.size().y) < 5;
        if (is_gate) {
            const Vec2f half = is_upright ? Vec2f{0, box.size().y / 2} : Vec2f{box.size().x / 2, 0};
            list.line(box.centre() - half, box.centre() + half,
                      {color.faded(inside > 0 ? 0.25F : 0.9F), 1.5F, inside > 0 ? 3.0F : 0});
            for (const Vec2f end : {box.centre() - half, box.centre() + half})
                list.rect(Rect{end, end}.grown(text_size(camera) / 3.5F), inside > 0 ? color : palette::raised, 2,
                          {color, 1.25F});
        } else {
            list.rect(box, color.faded(inside > 0 ? 0.22F : 0.06F), 0, {color.faded(0.8F), 1.25F, 5});
        }
        const bool was_crossed = is_gate && inside == 0 && entered && left;
        list.text(was_crossed ? fmt::format("{}\ncut at {:.3f} s\nfor {:.4g} ms", label->name, *entered,
                                            1000 * (*left - *entered))
                              : label->name,
                  {box.centre().x, box.low.y - text_size(camera) / 2},
                  {.size = 0.9F * text_size(camera),
                   .color = color,
                   .align = Align::centre,
                   .valign = VAlign::bottom,
                   .tabular = true});
    }
}

void draw_captions(DrawList& list, const Frame& frame, const Camera& camera) {
    for (const scene::Caption& caption : frame.labels->captions) {
        const std::optional<Vec2d> at = caption_place(frame, caption);
        if (!at || !camera.viewport.grown(200).contains(camera.to_screen(*at))) continue;
        list.text(caption.text, camera.to_screen(*at),
                  {.size = text_size(camera),
                   .color = caption.color ? legible(rgb(*caption.color)) : palette::text,
                   .align = Align::centre,
                   .valign = VAlign::middle});
    }
    const std::optional<scene::Ending>& ending = frame.labels->ending;
    if (!ending) return;
    const float size = 1.7F * text_size(camera);
    const TextStyle title{.size = size, .align = Align::centre, .bold = true, .wrap = 0.8F * camera.viewport.size().x};
    const Vec2f top{camera.viewport.centre().x, camera.viewport.low.y + 0.12F * camera.viewport.size().y},
        words = measure_text(ending->text, title);
    const float half = std::max(words.x, 5 * size) / 2 + size;
    list.rect({top - Vec2f{half, 0.6F * size}, top + Vec2f{half, words.y + 2 * size}}, palette::panel.faded(0.94F),
              size / 2, {palette::border, 1.5F});
    list.text(ending->text, top, title);
    list.text(fmt::format("{:.3f} s", ending->time), top + Vec2f{0, words.y + 0.15F * size},
              {.size = size, .color = palette::amber, .align = Align::centre, .tabular = true});
}

std::optional<Vec2d> caption_place(const Frame& frame, const scene::Caption& caption) {
    if (caption.follow.empty()) return caption.at;
    const scene::BodyLabel* label = frame.labels->body(caption.follow);
    const auto index = label ? scene::index_of(frame, label->id) : std::nullopt;
    return index ? std::optional(caption.at + scene::mass_mean(frame, frame.topology->bodies[*index], frame.positions))
                 : std::nullopt;
}

}  // namespace wobble::view
