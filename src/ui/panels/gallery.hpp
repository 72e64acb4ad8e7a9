#pragma once

#include <mutex>
#include <optional>
#include <thread>

#include <wobble/session/session.hpp>
#include <wobble/ui/input.hpp>
#include <wobble/view/camera.hpp>

namespace wobble::ui {

inline constexpr const char* default_scene = "playground";

// The bundled scenes as a page of cards. Each picture is the scene itself, a moment after it starts.
class Gallery {
public:
    Gallery();

    struct Choice {
        bool closed = false;
        std::string scene;
    };
    Choice update(const Input& input, view::Rect page);
    void draw(view::DrawList& list) const;
    bool busy() const;  // making pictures

private:
    struct Card {
        std::string folder, name, title, about;
        std::optional<view::Rect> rect;  // none while another kind is shown
    };
    struct Thumbnail {
        scene::Frame frame;
        view::Camera camera;
    };
    void lay_out();
    void move_focus(const Input& input);
    void make_thumbnails(const std::stop_token& stop, std::vector<scene::Scene> scenes);
    void draw_card(view::DrawList& list, std::size_t index) const;

    std::vector<Card> cards_;
    view::Rect page_;
    std::size_t kind_ = 0, focus_ = 0;
    int columns_ = 1;
    float scroll_ = 0, overflow_ = 0;

    mutable std::mutex mutex_;
    std::vector<std::shared_ptr<const Thumbnail>> thumbnails_;  // grows until it is as long as `cards_`
    std::jthread worker_;
};

}  // namespace wobble::ui
