#include <wobble/app/application.hpp>

namespace wobble::app {

Result<std::unique_ptr<Screen>> make_screen(Host&, const Destination&) { return Error{"there is no such screen"}; }

}  // namespace wobble::app
