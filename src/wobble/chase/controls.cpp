#include <wobble/chase/controls.hpp>

#include <algorithm>
#include <utility>

#include <wobble/base/text.hpp>
#include <wobble/game/scores/table.hpp>

namespace wobble::chase {
namespace {

using namespace widgets;
using Names = std::array<std::string_view, 3>;
constexpr Names left{"left", "a", "pad_left"}, right{"right", "d", "pad_right"};
constexpr Names down{"down", "s", "pad_down"}, up{"up", "w", "pad_up"};

game::Keys stick_keys(const Input& input) {
    constexpr float least_tilt = 0.25F;
    return length(input.stick) < least_tilt ? game::Keys{} : game::keys_toward(input.stick.as<double>());
}

}  // namespace

game::KeyLatch::Held steering(const Input& input) {
    const auto held = [&](const Names& names) {
        return std::ranges::any_of(names, [&](std::string_view name) { return input.held(name); });
    };
    const game::Keys stick = stick_keys(input);
    return {held(left) || stick.x < 0, held(right) || stick.x > 0, held(down) || stick.y < 0, held(up) || stick.y > 0};
}

std::optional<double> Navigation::drags(view::Rect track) const {
    if (!dragging || !track.grown(16).contains(pointer)) return std::nullopt;
    return std::clamp((pointer.x - track.low.x) / track.size().x, 0.0F, 1.0F);
}

Navigation Navigator::read(const Input& input, Vec2f window) {
    const auto presses = [&](const Names& names) {
        return static_cast<int>(std::ranges::count_if(input.keys, [&](const KeyEvent& event) {
            return event.down && std::ranges::find(names, event.key) != names.end();
        }));
    };
    const game::Keys stick = stick_keys(input);
    const game::Keys flick = std::exchange(stick_, stick) == game::Keys{} ? stick : game::Keys{};
    return {
        .across = presses(right) - presses(left) + flick.x,
        .down = presses(down) - presses(up) - flick.y,
        .choose =
            input.pressed("enter") || input.pressed("space") || input.pressed("pad_a") || input.pressed("pad_start"),
        .back = input.pressed("escape") || input.pressed("pad_b") || input.pressed("pad_back"),
        .pointer = PageLayout(window).to_page(input.mouse.at),
        .pointer_moved = input.mouse.moved != Vec2f{} && input.mouse.moved != input.mouse.at,  // not its first sighting
        .clicked = input.mouse.left.pressed,
        .dragging = input.mouse.left.down};
}

Choice::Outcome Choice::update(const Navigation& navigation) {
    if (count_ == 0) return Outcome::none;
    const std::size_t before = selected;
    const int count = static_cast<int>(count_), steps = step_.x != 0 ? navigation.across : navigation.down;
    selected = (static_cast<int>(selected) + steps % count + count) % count;
    for (std::size_t i = 0; i < count_; ++i)
        if (navigation.points_at(rect(i))) selected = i;
    if (navigation.choose || navigation.clicks(rect(selected))) return Outcome::chosen;
    return selected != before ? Outcome::moved : Outcome::none;
}

view::Rect Choice::rect(std::size_t index) const {
    return view::rect_at(first_.low + step_ * static_cast<float>(index), first_.size());
}

void draw_buttons(Page& page, const Choice& choice, std::span<const char* const> labels) {
    using namespace view;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const bool on = i == choice.selected;
        const Rect rect = choice.rect(i).grown(on ? 2 : 0);
        page.box(rect, on ? palette::teal : palette::raised.faded(0.85F), rect.size().y / 2);
        page.text(labels[i], rect.centre(),
                  {.size = 21, .color = on ? palette::background : palette::text, .align = Align::centre, .bold = on});
    }
}

void edit_name(std::string& name, const Input& input) {
    for (const KeyEvent& event : input.keys)
        if (event.down && event.key == "backspace" && !name.empty())
            name.resize(first_characters(name, character_count(name) - 1).size());
    name += input.text;
    name.resize(first_characters(name, game::longest_name).size());
}

}  // namespace wobble::chase
