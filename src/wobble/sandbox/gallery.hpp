#pragma once

#include <optional>

#include <wobble/platform/job.hpp>
#include <wobble/session/session.hpp>
#include <wobble/view/camera.hpp>
#include <wobble/widgets/input.hpp>

namespace wobble::sandbox {

inline constexpr const char* default_scene = "playground";

// The bundled scenes as a page of cards. Each picture is the scene itself, a moment after it starts.
class Gallery {
public:
    Gallery();

    struct Choice {
        bool closed = false;
        std::string scene;
    };
    Choice update(const widgets::Input& input, view::Rect page);
    void draw(view::DrawList& list) const;
    bool busy() const { return thumbnails_.size() < cards_.size(); }  // making pictures

private:
    struct Card {
        std::string folder, name;
        scene::Scene scene;
        std::optional<view::Rect> rect;  // none while another kind is shown
    };
    struct Thumbnail {
        scene::Frame frame;
        view::Camera camera;
    };
    void lay_out();
    void move_focus(const widgets::Input& input);
    static Task<Thumbnail> make_thumbnail(scene::Scene scene);
    void draw_card(view::DrawList& list, std::size_t index) const;

    std::vector<Card> cards_;
    view::Rect page_;
    std::size_t kind_ = 0, focus_ = 0;
    int columns_ = 1;
    float scroll_ = 0, overflow_ = 0;

    std::vector<Thumbnail> thumbnails_;  // grows until it is as long as `cards_`
    Job<Thumbnail> job_;
};

}  // namespace wobble::sandbox
