#include <imgui.h>

#include <wobble/base/text.hpp>
#include <wobble/chase/menu_context.hpp>
#include <wobble/platform/system.hpp>

namespace wobble::chase {
namespace {

using namespace view;

enum Row : std::size_t { volume, full_screen, less_motion, name, address };
constexpr std::array labels{"Volume", "Full screen", "Less motion", "Name", "Link address"};
constexpr std::size_t row_count = in_browser ? address : labels.size();  // a page knows its own
constexpr int volume_step = 5;                                           // percent

void edit_address(std::string& text, const widgets::Input& input) {
    for (const widgets::KeyEvent& event : input.keys) {
        if (event.down && event.key == "backspace" && !text.empty())
            text.resize(first_characters(text, character_count(text) - 1).size());
        const char* const pasted =
            event.down && event.control && event.label == "v" ? ImGui::GetClipboardText() : nullptr;
        if (pasted != nullptr) text = printable(trimmed(split(pasted, '#')[0]));
    }
    text += input.text;
}

class SettingsScreen final : public widgets::Screen {
public:
    explicit SettingsScreen(SharedContext context) : context_(std::move(context)) {}

    void update(const widgets::Input& input, double) override {
        Navigation navigation = context_->read(input);
        if (navigation.back) return context_->host.show(title_screen(context_));
        game::Settings settings = context_->settings();
        if (wants_text()) {
            if (rows_.selected == name) edit_name(settings.name, input);
            if (rows_.selected == address) edit_address(settings.page, input);
            if (!input.text.empty()) navigation = {};  // W, S and the space bar are letters here
        }
        const bool flip = context_->choose(rows_, navigation) || navigation.across != 0;
        if (rows_.selected == full_screen && flip) settings.full_screen = !settings.full_screen;
        if (rows_.selected == less_motion && flip) settings.less_motion = !settings.less_motion;
        if (rows_.selected == volume) {
            settings.volume = std::clamp(settings.volume + volume_step * navigation.across, 0, 100);
            if (const auto fraction = navigation.drags(track()))
                settings.volume = volume_step * static_cast<int>(std::lround(*fraction * 100 / volume_step));
        }
        if (settings.volume != context_->settings().volume) context_->speaker.play(audio::Sound::bump);
        context_->change(std::move(settings));
    }

    void draw(DrawList& list) override {
        Page page(list, context_->host.size());
        const game::Settings& settings = context_->settings();
        page.text("Settings", {640, 130}, {.size = 40, .align = Align::centre, .bold = true});
        page.card({{290, 190}, {990, rows_.rect(row_count - 1).high.y + 20}});
        const std::array notes{context_->speaker.connected() ? "Of the game's sounds" : "No sound card was found",
                               "F11 switches this anywhere", "No shaking, zooming or moving title",
                               "Offered when a run reaches the top ten", "Of the page that copied links open"};
        for (std::size_t i = 0; i < row_count; ++i) {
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
        draw_field(page, name, settings.name);
        if (address < row_count) draw_field(page, address, settings.page);
        page.notice(context_->notice);
        page.hints({{"↑ ↓", "Choose"}, {"← →", "Change"}, {"Esc", "Back"}});
    }

    bool idle() const override { return true; }
    bool wants_text() const override { return rows_.selected >= name; }

private:
    Vec2f end_of(Row row) const { return {rows_.rect(row).high.x - 22, rows_.rect(row).centre().y}; }
    Rect track() const { return rect_at(end_of(volume) - Vec2f{280, 3}, {210, 6}); }

    void draw_field(Page& page, Row row, const std::string& text) const {
        const Rect field = rect_at(end_of(row) - Vec2f{280, 20}, {280, 40});
        page.box(field, palette::background, 8, {palette::border});
        page.fitted_text(text + (rows_.selected == row ? "_" : ""), {field.low.x + 12, field.centre().y}, 256,
                         {.size = row == name ? 18.0F : 13.0F});
    }

    static void draw_switch(Page& page, Vec2f end, bool on) {
        page.text(on ? "On" : "Off", end - Vec2f{68, 0}, {.size = 16, .color = palette::muted, .align = Align::right});
        page.box(rect_at(end - Vec2f{54, 15}, {54, 30}), on ? palette::teal : palette::border, 15);
        page.box(rect_at(end - Vec2f{on ? 26.0F : 50.0F, 11}, {22, 22}), palette::text, 11);
    }

    SharedContext context_;
    Choice rows_{rect_at({310, 210}, {660, 73}), {0, 77}, row_count};
};

}  // namespace

std::unique_ptr<widgets::Screen> settings_screen(SharedContext context) {
    return std::make_unique<SettingsScreen>(std::move(context));
}

}  // namespace wobble::chase
