#include <wobble/chase/menu_context.hpp>
#include <wobble/chase/mode_tabs.hpp>

namespace wobble::chase {
namespace {

using namespace view;

constexpr std::array actions{"Left", "Right", "Down", "Up", "Dash"};

class KeysScreen final : public widgets::Screen {
public:
    explicit KeysScreen(SharedContext context) : context_(std::move(context)) {}

    void update(const widgets::Input& input, double) override {
        const Navigation navigation = context_->read(input);
        game::Settings settings = context_->settings();
        if (listening_) {
            const auto key = std::ranges::find_if(
                input.keys, [](const widgets::KeyEvent& event) { return event.down && !event.repeat; });
            listening_ = key == input.keys.end() && !navigation.clicked;
            if (key != input.keys.end() && !navigation.back && !key->key.starts_with("pad") && key->key != "f11")
                bind(settings, key->key);
            return context_->change(std::move(settings));
        }
        if (navigation.back) return context_->host.show(settings_screen(context_));
        if (navigation.across != 0) set_ = 1 - set_;
        if (navigation.points_at(rows_.rect(rows_.selected)) || navigation.clicked)
            set_ = navigation.pointer.x > 745 ? 1 : 0;
        if (!context_->choose(rows_, navigation)) return;
        listening_ = rows_.selected < actions.size();
        if (!listening_) settings.keys = game::Settings{}.keys;
        context_->change(std::move(settings));
    }

    void draw(DrawList& list) override {
        Page page(list, context_->host.size());
        page.text("Keys", {640, 70}, {.size = 40, .align = Align::centre, .bold = true});
        page.text("Playing alone, you can use both sets.", {640, 116},
                  {.size = 16, .color = palette::muted, .align = Align::centre});
        page.card({{290, 146}, {990, 600}});
        for (std::size_t set = 0; set < 2; ++set) {
            const float left = 530 + 220 * static_cast<float>(set);
            page.text(set == 0 ? "Player 1" : "Player 2", {left + 105, 178},
                      {.size = 16, .color = palette::muted, .align = Align::centre});
            for (std::size_t i = 0; i < actions.size(); ++i) {
                const bool on = i == rows_.selected && set == set_;
                if (set == 0) page.text(actions[i], {332, rows_.rect(i).centre().y}, {.size = 20, .bold = true});
                draw_pill(page, rect_at({left, rows_.rect(i).low.y + 6}, {210, 48}),
                          on && listening_ ? "Press a key" : key_title(context_->settings().keys[set][i]), on);
            }
        }
        draw_pill(page, rect_at({530, rows_.rect(actions.size()).low.y + 6}, {430, 48}), "Back to the usual keys",
                  rows_.selected == actions.size());
        page.notice(context_->notice);
        page.hints({{"↑ ↓ ← →", "Choose"}, {"Enter", "Change"}, {"Esc", "Back"}});
    }

    bool idle() const override { return true; }

private:
    // Whatever had that key gets the old one, so that nothing is left without.
    void bind(game::Settings& settings, const std::string& key) const {
        std::string& chosen = settings.keys[set_][rows_.selected];
        for (game::KeySet& keys : settings.keys) std::ranges::replace(keys, key, std::string(chosen));
        chosen = key;
    }

    SharedContext context_;
    Choice rows_{rect_at({310, 198}, {660, 60}), {0, 64}, actions.size() + 1};
    std::size_t set_ = 0;
    bool listening_ = false;
};

}  // namespace

std::unique_ptr<widgets::Screen> keys_screen(SharedContext context) {
    return std::make_unique<KeysScreen>(std::move(context));
}

}  // namespace wobble::chase
