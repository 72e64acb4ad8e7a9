# Writes OUTPUT, a source file that holds each of FILES, which are relative to ROOT.
set(entries "")
foreach(path ${FILES})
    file(READ ${ROOT}/${path} text)
    string(APPEND entries "        {\"${path}\", R\"wobble_file(${text})wobble_file\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <vector>

#include <wobble/base/bundled.hpp>

std::span<const wobble::BundledFile> wobble::bundled_files() {
    static const std::vector<BundledFile> files{
${entries}    };
    return files;
}
")
