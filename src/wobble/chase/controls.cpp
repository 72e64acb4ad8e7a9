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

game::KeyLatch::Held steering(const Input& input, const game::Settings& settings, std::optional<int> player) {
    const auto held = [&](std::size_t action) {
        constexpr std::array buttons{"left", "right", "down", "up", "a"};
        return (player != 1 && input.held(settings.keys[0][action])) ||
               (player != 0 && input.held(settings.keys[1][action])) ||
               input.held(std::string(player == 0 ? "pad2_" : "pad_") + buttons[action]);
    };
    const game::Keys stick = player == 0 ? game::Keys{} : stick_keys(input);
    return {held(0) || stick.x < 0, held(1) || stick.x > 0, held(2) || stick.y < 0, held(3) || stick.y > 0, held(4)};
}

std::vector<Hint> control_hints(const game::Settings& settings, game::Mode mode, bool by_touch,
                                std::optional<int> runner) {
    const auto titles = [&](int set, std::initializer_list<std::size_t> actions) {
        std::string text;
        for (const std::size_t action : actions)
            text += (text.empty() ? "" : " ") + key_title(settings.keys[set][action]);
        return text;
    };
    const auto ways = [&](int set) { return titles(set, {3, 0, 2, 1}); };
    const std::string dash = by_touch ? "The button" : titles(runner.value_or(0), {4});
    if (mode == game::Mode::trial)
        return {{by_touch ? "Drag sideways" : titles(1, {0, 1}), "Drive"},
                {by_touch ? "Up or down" : titles(1, {3, 2}), "Tilt"},
                {dash, "Hop"},
                {"Backspace", "Start again"}};
    const std::string both = settings.keys == game::Settings{}.keys ? "Arrows or WASD" : ways(1) + " or " + ways(0);
    std::vector<Hint> hints{{runner     ? ways(*runner)
                             : by_touch ? "Drag anywhere"
                                        : both,
                             runner || mode == game::Mode::hunt ? "Run" : "Run, and do not let it touch you"}};
    if (mode == game::Mode::hunt) hints.push_back({dash, runner ? "Dash" : "Hold to squash, and let go to dash"});
    if (runner) hints.insert(hints.end(), {{ways(1 - *runner), "Chase"}, {titles(1 - *runner, {4}), "Lunge"}});
    hints.push_back({"Esc", "Pause"});
    return hints;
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
