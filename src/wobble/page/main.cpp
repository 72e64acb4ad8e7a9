// The browser's `main`. The page then calls wobble_frame() once for each frame of the display.
#include <wobble/app/application.hpp>
#include <wobble/platform/browser/page.hpp>

namespace {

wobble::app::Application* application = nullptr;  // it lasts as long as the page

}  // namespace

extern "C" void wobble_frame() {
    if (application != nullptr) application->frame();
}

int main() {
    using namespace wobble;
    auto opened = app::Application::open();
    if (!opened) {
        page::call("fail", {opened.error().message()});
        return 1;
    }
    application = opened->release();
    const page::Json start = page::call("start");
    widgets::Destination destination = app::destination_of(start["link"]);
    if (start["isHandout"]) destination.place = widgets::Destination::Place::handout;
    // The title is behind the message, should the link not open.
    auto first = app::make_screen(*application, destination);
    application->show(first ? std::move(*first) : std::move(*app::make_screen(*application, {})));
    if (!first) application->go(destination);
    return 0;
}
