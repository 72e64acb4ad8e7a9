#pragma once

#include <string>
#include <vector>

namespace wobble::sandbox {

// Newest first. The list is kept in the user's state folder.
std::vector<std::string> recent_files();
void note_recent_file(const std::string& path);

}  // namespace wobble::sandbox
