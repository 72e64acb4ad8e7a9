#include <wobble/app/menu/lobby.hpp>

namespace wobble::app {
namespace {

enum Button : std::size_t { play, sandbox, learn, scores, settings, quit };
constexpr std::array labels{"Play", "Sandbox", "Learn", "Scores", "Settings", "Quit"};
constexpr std::array captions{"Outrun a hungry triangle for as long as you can",
                              "Build soft things, throw them about, and tune them as they move",
                              "See how collisions are found, one step at a time",
                              "The ten best runs in each arena, to watch again",
                              "Volume, full screen and motion",
                              "Close the window"};

class TitleScreen final : public Screen {
public:
    explicit TitleScreen(SharedLobby lobby) : lobby_(std::move(lobby)) {}

    void update(const ui::Input& input, double seconds) override {
        const ui::Navigation navigation = lobby_->read(input);
        const std::size_t before = menu_.selected;
        if (navigation.back) menu_.selected = quit;
        if (lobby_->choose(menu_, navigation)) open();
        if (idle()) return;
        if (menu_.selected != before) lobby_->backdrop().poke();
        lobby_->backdrop().advance(seconds);
    }

    void draw(view::DrawList& list) override {
        ui::Page page(list, lobby_->host.size());
        lobby_->backdrop().draw(page);
        ui::draw_buttons(page, menu_, labels);
        page.text(captions[menu_.selected], {640, 268},
                  {.size = 18, .color = view::palette::muted, .align = view::Align::centre});
        page.hints({{"↑ ↓", "Choose"}, {"Enter", "Open"}}, 692);
    }

    bool idle() const override { return lobby_->settings().less_motion; }

private:
    void open() {
        Host& host = lobby_->host;
        lobby_->notice.clear();
        switch (menu_.selected) {
            case play:
                return host.show(arenas_screen(lobby_));
            case sandbox:
                return host.go({Destination::Place::sandbox});
            case learn:
                return host.go({Destination::Place::learn});
            case scores:
                return host.show(scores_screen(lobby_, ""));
            case settings:
                return host.show(settings_screen(lobby_));
            default:
                return host.go({Destination::Place::quit});
        }
    }

    SharedLobby lobby_;
    ui::Choice menu_{view::rect_at({515, 304}, {250, 44}), {0, 54}, labels.size()};
};

}  // namespace

std::unique_ptr<Screen> title_screen(SharedLobby lobby) { return std::make_unique<TitleScreen>(std::move(lobby)); }

}  // namespace wobble::app
