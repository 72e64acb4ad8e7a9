#include <wobble/app/application.hpp>
#include <wobble/app/learn.hpp>
#include <wobble/app/menu/menu.hpp>
#include <wobble/app/sandbox.hpp>

namespace wobble::app {

Result<std::unique_ptr<Screen>> make_screen(Host& host, const Destination& destination) {
    using enum Destination::Place;
    // clang-format off
    switch (destination.place) {
        case sandbox: return Sandbox::open(host, destination.name);
        case play: return make_play_screen(host, destination.name);
        case scores: return make_scores_screen(host, destination.name);
        case settings: return make_settings_screen(host, destination.name);
        case learn: return make_learn_screen(host, destination.name);
        default: return make_title_screen(host, destination.name);
    }
    // clang-format on
}

}  // namespace wobble::app
