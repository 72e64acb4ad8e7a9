#pragma once

#include <wobble/sandbox/requests.hpp>
#include <wobble/workspace/workspace.hpp>

namespace wobble::sandbox {

// Does what a tool or a panel has asked for.
void serve(workspace::Workspace& workspace, Requests requests);

}  // namespace wobble::sandbox
