#include <wobble/chase/menu_context.hpp>
#include <wobble/platform/system.hpp>

namespace wobble::chase {
namespace {

using namespace widgets;

enum Button : std::size_t { play, sandbox, learn, scores, settings, quit };
constexpr std::array labels{"Play", "Sandbox", "Learn", "Scores", "Settings", "Quit"};
constexpr std::array captions{"Outrun a hungry triangle, hunt it back, or race a jelly car",
                              "Build soft things, throw them about, and tune them as they move",
                              "See how collisions are found, one step at a time",
                              "The ten best runs in each arena, to watch again",
                              "Sound, keys, looks and motion",
                              "Close the window"};

constexpr std::size_t button_count = in_browser ? quit : labels.size();  // a page is closed by its browser

class TitleScreen final : public Screen {
public:
    explicit TitleScreen(SharedContext context) : context_(std::move(context)) {}

    void update(const Input& input, double seconds) override {
        const Navigation navigation = context_->read(input);
        const std::size_t before = menu_.selected;
        if (navigation.back && !in_browser) menu_.selected = quit;
        if (context_->choose(menu_, navigation)) open();
        if (idle()) return;
        if (menu_.selected != before) context_->backdrop().poke();
        context_->backdrop().advance(seconds);
    }

    void draw(view::DrawList& list) override {
        Page page(list, context_->host.size());
        context_->backdrop().draw(page);
        draw_buttons(page, menu_, std::span(labels).first(button_count));
        page.text(captions[menu_.selected], {640, 268},
                  {.size = 18, .color = palette::muted, .align = view::Align::centre});
        page.hints({{"↑ ↓", "Choose"}, {"Enter", "Open"}}, 692);
    }

    bool idle() const override { return context_->settings().less_motion; }

private:
    void open() {
        Host& host = context_->host;
        context_->notice.clear();
        switch (menu_.selected) {
            case play:
                return host.show(arenas_screen(context_));
            case sandbox:
                return host.go({Destination::Place::sandbox});
            case learn:
                return host.go({Destination::Place::learn});
            case scores:
                return host.show(scores_screen(context_, {}));
            case settings:
                return host.show(settings_screen(context_));
            default:
                return host.go({Destination::Place::quit});
        }
    }

    SharedContext context_;
    Choice menu_{view::rect_at({515, 304}, {250, 44}), {0, 54}, button_count};
};

}  // namespace

std::unique_ptr<Screen> title_screen(SharedContext context) {
    return std::make_unique<TitleScreen>(std::move(context));
}

}  // namespace wobble::chase
