#pragma once

#include <wobble/sandbox/actions.hpp>
#include <wobble/sandbox/requests.hpp>

namespace wobble::sandbox {

// What can be done to the selection, or with none to the scene. It is shown at the pointer when it `opens`.
std::optional<Action> show_context_menu(const Context& context, bool opens, Requests& requests);

}  // namespace wobble::sandbox
