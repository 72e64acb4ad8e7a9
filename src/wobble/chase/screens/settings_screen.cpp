#include <fmt/format.h>
#include <imgui.h>

#include <wobble/base/text.hpp>
#include <wobble/chase/actors.hpp>
#include <wobble/chase/menu_context.hpp>
#include <wobble/game/scores/medals.hpp>
#include <wobble/platform/system.hpp>

namespace wobble::chase {
namespace {

using namespace view;

enum Row : std::size_t { volume, music, look, keys, full_screen, less_motion, name, address };
constexpr std::array labels{"Volume", "Music", "Look", "Keys", "Full screen", "Less motion", "Name", "Link address"};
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
    explicit SettingsScreen(SharedContext context)
        : context_(std::move(context)), medals_(all_medals_won(context_->scores())) {}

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
        if (rows_.selected == keys && flip) return context_->host.show(keys_screen(context_));
        if (rows_.selected == look && flip) {
            const auto earned =
                std::ranges::count_if(all_looks(), [&](const Look& each) { return each.medals <= medals_; });
            const auto next =
                &look_named(settings.look, medals_) - all_looks().data() + (navigation.across < 0 ? earned - 1 : 1);
            settings.look = all_looks()[next % earned].name;
        }
        if (rows_.selected <= music) {
            int& level = rows_.selected == music ? settings.music : settings.volume;
            level = std::clamp(level + volume_step * navigation.across, 0, 100);
            if (const auto fraction = navigation.drags(track(rows_.selected)))
                level = volume_step * static_cast<int>(std::lround(*fraction * 100 / volume_step));
        }
        const bool is_music = settings.music != context_->settings().music;
        if (is_music || settings.volume != context_->settings().volume)
            context_->speaker.play(is_music ? audio::Sound::pluck : audio::Sound::bump, {.is_music = is_music});
        context_->change(std::move(settings));
    }

    void draw(DrawList& list) override {
        Page page(list, context_->host.size());
        const game::Settings& settings = context_->settings();
        page.text("Settings", {640, 52}, {.size = 40, .align = Align::centre, .bold = true});
        page.card({{290, 92}, {990, rows_.rect(row_count - 1).high.y + 14}});
        const auto next = std::ranges::find_if(all_looks(), [&](const Look& each) { return each.medals > medals_; });
        const std::array<std::string, labels.size()> notes{
            context_->speaker.connected() ? "Of all the sound" : "No sound card was found",
            "As a share of that",
            fmt::format("Medals won: {}", medals_) +
                (next != all_looks().end() ? fmt::format(". The next look comes at {}", next->medals) : ""),
            "For steering and the dash",
            "F11 switches this anywhere",
            "No shaking, zooming or moving title",
            "Offered when a run reaches the top ten",
            "Of the page that copied links open"};
        for (std::size_t i = 0; i < row_count; ++i) {
            const Rect row = rows_.rect(i);
            if (i == rows_.selected) page.box(row, palette::teal.faded(0.1F), 12, {palette::teal, 1.5F});
            page.text(labels[i], row.low + Vec2f{22, 21}, {.size = 20, .bold = true});
            page.text(notes[i], row.low + Vec2f{22, 45}, {.size = 14, .color = palette::muted});
        }
        for (const auto& [row, level] : {std::pair{volume, settings.volume}, {music, settings.music}}) {
            page.slider(track(row), level / 100.0, palette::teal);
            page.text(std::to_string(level) + "%", end_of(row), {.size = 18, .align = Align::right, .tabular = true});
        }
        draw_look(page, look_named(settings.look, medals_));
        page.text("Change…", end_of(keys), {.size = 18, .align = Align::right});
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
    Vec2f end_of(std::size_t row) const { return {rows_.rect(row).high.x - 22, rows_.rect(row).centre().y}; }
    Rect track(std::size_t row) const { return rect_at(end_of(row) - Vec2f{280, 3}, {210, 6}); }

    void draw_look(Page& page, const Look& worn) const {
        const Camera camera{
            page.layout().to_window(rect_at(end_of(look) - Vec2f{60, 26}, {60, 64})), {}, 56.0 * page.layout().zoom};
        draw_player(page.list(), camera, {.radius = 0.45, .corners = {{-0.39, -0.22}, {0.39, -0.22}, {0, 0.45}}},
                    worn.color.value_or(palette::teal), Feeling::calm, 0, worn.wear);
        page.text(std::string(worn.name), end_of(look) - Vec2f{76, 0}, {.size = 18, .align = Align::right});
    }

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
    std::size_t medals_;
    Choice rows_{rect_at({310, 106}, {660, 64}), {0, 66}, row_count};
};

}  // namespace

std::unique_ptr<widgets::Screen> settings_screen(SharedContext context) {
    return std::make_unique<SettingsScreen>(std::move(context));
}

}  // namespace wobble::chase
