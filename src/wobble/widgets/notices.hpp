#pragma once

#include <string>
#include <vector>

#include <wobble/base/result.hpp>
#include <wobble/view/draw_list.hpp>

namespace wobble::widgets {

enum class Tone { plain, warning, error };

// Short messages that show over the scene for a few seconds.
class Notices {
public:
    void add(std::string text, Tone tone = Tone::plain);
    // Shows its error, if it has one. Returns whether it succeeded.
    bool report(const Status& status, Tone tone = Tone::error) {
        if (!status) add(status.error().message(), tone);
        return static_cast<bool>(status);
    }
    // For one that has stopped being true.
    void withdraw(std::string_view text);
    void age(double seconds);
    bool empty() const { return notices_.empty(); }
    // Stacked upward from the middle of `area`'s bottom edge.
    void draw(view::DrawList& list, view::Rect area) const;

private:
    struct Notice {
        std::string text;
        Tone tone;
        double seconds_left;
    };
    std::vector<Notice> notices_;
};

// Text on a rounded plate, which is placed as the text's box would be. Returns the plate.
view::Rect draw_plate(view::DrawList& list, std::string text, Vec2f anchor, view::TextStyle style, float opacity = 1);

}  // namespace wobble::widgets
