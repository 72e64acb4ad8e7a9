#include <wobble/lessons/screen.hpp>

#include <wobble/game/settings.hpp>
#include <wobble/lessons/course.hpp>

namespace wobble::lessons {
namespace {

class LearnScreen final : public widgets::Screen {
public:
    LearnScreen(widgets::Host& host, int lesson) : host_(host), course_(lesson) {}

    void update(const widgets::Input& input, double) override {
        pointer_ = {input.mouse.at, input.mouse.left.down};
        if (input.pressed("right", true) || input.pressed("page_down", true)) course_.open(course_.lesson() + 1);
        if (input.pressed("left", true) || input.pressed("page_up", true)) course_.open(course_.lesson() - 1);
        if (input.pressed("r")) course_.reset();
        if (input.pressed("f3"))
            host_.set_theme(view::theme() == view::Theme::dark ? view::Theme::light : view::Theme::dark);
        if (input.pressed("escape") && !course_.close_contents()) host_.go({widgets::Destination::Place::title});
    }

    void draw(view::DrawList& list) override {
        course_.draw(list, host_.size(), pointer_);
        if (course_.wants_menu()) host_.go({widgets::Destination::Place::title});
        if (std::exchange(titled_, course_.lesson()) == course_.lesson()) return;
        const Lesson& lesson = all_lessons()[titled_];
        host_.set_title(std::string(lesson.title));
        // Losing one's place is no cause for a message.
        static_cast<void>(game::change_settings([&](game::Settings& settings) { settings.lesson = lesson.name; }));
    }

    bool has_light_theme() const override { return true; }
    bool idle() const override { return true; }

private:
    widgets::Host& host_;
    lessons::Course course_;
    lessons::Pointer pointer_;
    int titled_ = -1;
};

}  // namespace

Result<std::unique_ptr<widgets::Screen>> make_learn_screen(widgets::Host& host, const std::string& name) {
    const Result<int> last = find_lesson(game::load_settings(game::settings_file()).lesson);
    const int lesson = TRY(name.empty() && last ? last : find_lesson(name));
    return std::unique_ptr<widgets::Screen>(std::make_unique<LearnScreen>(host, lesson));
}

}  // namespace wobble::lessons
