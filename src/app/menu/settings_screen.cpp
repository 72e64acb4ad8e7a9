#include <wobble/app/menu/lobby.hpp>

namespace wobble::app {
namespace {

using namespace view;

enum Row : std::size_t { volume, full_screen, less_motion, name };
constexpr std::array labels{"Volume", "Full screen", "Less motion", "Name"};
constexpr int volume_step = 5;  // percent

class SettingsScreen final : public Screen {
public:
    explicit SettingsScreen(SharedLobby lobby) : lobby_(std::move(lobby)) {}

    void update(const ui::Input& input, double) override {
        ui::Navigation navigation = lobby_->read(input);
        if (navigation.back) return lobby_->host.show(title_screen(lobby_));
        game::Settings settings = lobby_->settings();
        if (rows_.selected == name) {
            ui::edit_name(settings.name, input);
            if (!input.text.empty()) navigation = {};  // W, S and the space bar are letters here
        }
        const bool flip = lobby_->choose(rows_, navigation) || navigation.across != 0;
        if (rows_.selected == full_screen && flip) settings.full_screen = !settings.full_screen;
        if (rows_.selected == less_motion && flip) settings.less_motion = !settings.less_motion;
        if (rows_.selected == volume) {
            settings.volume = std::clamp(settings.volume + volume_step * navigation.across, 0, 100);
            if (const auto fraction = navigation.drags(track()))
                settings.volume = volume_step * static_cast<int>(std::lround(*fraction * 100 / volume_step));
        }
        if (settings.volume != lobby_->settings().volume) lobby_->speaker.play(audio::Sound::bump);
        lobby_->change(std::move(settings));
    }

    void draw(DrawList& list) override {
        ui::Page page(list, lobby_->host.size());
        const game::Settings& settings = lobby_->settings();
        page.text("Settings", {640, 130}, {.size = 40, .align = Align::centre, .bold = true});
        page.card({{290, 190}, {990, 534}});
        const std::array notes{lobby_->speaker.connected() ? "Of the game's sounds" : "No sound card was found",
                               "F11 switches this anywhere", "No shaking, zooming or moving title",
                               "Offered when a run reaches the top ten"};
        for (std::size_t i = 0; i < labels.size(); ++i) {
            const Rect row = rows_.rect(i);
            if (i == rows_.selected) page.box(row, palette::teal.faded(0.1F), 12, {palette::teal, 1.5F});
            page.text(labels[i], row.low + Vec2f{22, 25}, {.size = 20, .bold = true});
            page.text(notes[i], row.low + Vec2f{22, 50}, {.size = 14, .color = palette::muted});
        }
        page.slider(track(), settings.volume / 100.0, palette::teal);
        page.text(std::to_string(settings.volume) + "%", end_of(volume),
                  {.size = 18, .align = Align::right, .tabular = true});
        draw_switch(page, end_of(full_screen), settings.full_screen);
        draw_switch(page, end_of(less_motion), settings.less_motion);
        const Rect field = rect_at(end_of(name) - Vec2f{280, 20}, {280, 40});
        page.box(field, palette::background, 8, {palette::border});
        page.fitted_text(settings.name + (rows_.selected == name ? "_" : ""), {field.low.x + 12, field.centre().y}, 256,
                         {.size = 18});
        page.notice(lobby_->notice);
        page.hints({{"↑ ↓", "Choose"}, {"← →", "Change"}, {"Esc", "Back"}});
    }

    bool idle() const override { return true; }

private:
    Vec2f end_of(Row row) const { return {rows_.rect(row).high.x - 22, rows_.rect(row).centre().y}; }
    Rect track() const { return rect_at(end_of(volume) - Vec2f{280, 3}, {210, 6}); }

    static void draw_switch(ui::Page& page, Vec2f end, bool on) {
        page.text(on ? "On" : "Off", end - Vec2f{68, 0}, {.size = 16, .color = palette::muted, .align = Align::right});
        page.box(rect_at(end - Vec2f{54, 15}, {54, 30}), on ? palette::teal : palette::border, 15);
        page.box(rect_at(end - Vec2f{on ? 26.0F : 50.0F, 11}, {22, 22}), palette::text, 11);
    }

    SharedLobby lobby_;
    ui::Choice rows_{rect_at({310, 210}, {660, 73}), {0, 77}, labels.size()};
};

}  // namespace

std::unique_ptr<Screen> settings_screen(SharedLobby lobby) {
    return std::make_unique<SettingsScreen>(std::move(lobby));
}

}  // namespace wobble::app
