#pragma once

#include <wobble/view/draw_list.hpp>

namespace wobble::chase {

// The game's screens are laid out on a page of 1280 by 720, which is scaled to fit the window and centred in it.
struct PageLayout {
    static constexpr Vec2f size{1280, 720};

    explicit PageLayout(Vec2f window_size);

    Vec2f to_window(Vec2f place) const { return origin + place * zoom; }
    view::Rect to_window(view::Rect rect) const { return {to_window(rect.low), to_window(rect.high)}; }
    Vec2f to_page(Vec2f pixel) const { return (pixel - origin) / zoom; }

    Vec2f window;
    float zoom = 1;
    Vec2f origin;
};

// A key, and what it does.
struct Hint {
    std::string key, action;
};

// Draws in the page's units.
class Page {
public:
    Page(view::DrawList& list, Vec2f window) : list_(list), layout_(window) {}

    view::DrawList& list() { return list_; }
    const PageLayout& layout() const { return layout_; }

    // Centred on its anchor from top to bottom.
    void text(std::string text, Vec2f anchor, view::TextStyle style);
    // On one line, cut short with an ellipsis to fit `width`.
    void fitted_text(const std::string& text, Vec2f anchor, float width, const view::TextStyle& style);
    float width_of(std::string_view text, view::TextStyle style) const;

    void box(view::Rect rect, view::Color fill, float radius = 0, view::Stroke stroke = {});
    void card(view::Rect rect);
    // Covers the whole window with the background's colour.
    void veil(float opacity);
    // A track with a knob at `fraction`.
    void slider(view::Rect track, double fraction, view::Color color);
    void hints(const std::vector<Hint>& hints, float y = 684);
    // Something went wrong, and the game goes on.
    void notice(const std::string& text, float middle = 640, float widest = 1140);

private:
    view::DrawList& list_;
    PageLayout layout_;
};

}  // namespace wobble::chase
