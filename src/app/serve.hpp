#pragma once

#include <wobble/app/workbench.hpp>
#include <wobble/ui/requests.hpp>

namespace wobble::app {

// Does what a tool or a panel has asked for.
void serve(Workbench& bench, ui::Requests requests);

}  // namespace wobble::app
