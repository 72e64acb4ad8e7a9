#pragma once

#include <wobble/platform/files.hpp>

// What it takes for a file to outlast the program. A page's files are only in its memory, so it copies the user's own
// folders to the browser's storage, and hands any other file over as a download. A disk needs none of this.
namespace wobble::store {

// Before the file `written` is renamed to `path`.
Status keep(const std::string& written, const std::string& path);
// Once nothing more will be added to it.
void finish(const std::string& path);
void forget(const std::string& path);

}  // namespace wobble::store
