#include <wobble/app/application.hpp>
#include <wobble/chase/menu.hpp>
#include <wobble/lessons/screen.hpp>
#include <wobble/sandbox/sandbox.hpp>

namespace wobble::app {

Result<std::unique_ptr<widgets::Screen>> make_screen(widgets::Host& host, const widgets::Destination& destination) {
    using enum widgets::Destination::Place;
    // clang-format off
    switch (destination.place) {
        case sandbox: return sandbox::Sandbox::open(host, destination.name);
        case play: return chase::make_play_screen(host, destination.name);
        case scores: return chase::make_scores_screen(host, destination.name);
        case settings: return chase::make_settings_screen(host, destination.name);
        case learn: return lessons::make_learn_screen(host, destination.name);
        default: return chase::make_title_screen(host, destination.name);
    }
    // clang-format on
}

}  // namespace wobble::app
