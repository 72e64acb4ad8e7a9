#!/usr/bin/env bash
# Fails if a room includes one that is not in a row above its own, or reaches for a library that belongs elsewhere.
set -euo pipefail
cd "$(dirname "$0")/../src/wobble"

rows=("base geometry" "platform formula" physics scene "formats session" "recording study game" view "paint gl audio widgets"
    workspace "lab chase lessons" sandbox app "cli page")
status=0
refuse() {
    local cause=$1 found
    shift
    if found=$("$@"); then
        printf '%s:\n%s\n' "$cause" "$found" >&2
        status=1
    fi
}

above=
for row in "${rows[@]}"; do
    for room in $row; do
        [[ -d $room ]] || continue
        refuse "$room may include only the rooms above it" grep -rnP "^#include [<\"](wobble/(?!($above$room)/)|\.\./)" "$room"
    done
    above+="${row// /|}|"
done
refuse "a room is missing from the rows" grep -vxE "${above}CMakeLists.txt" <(printf '%s\n' *)
refuse "the installed library must not need base" grep -rn '^#include <wobble/base/' geometry formula physics
refuse "OpenGL belongs in gl" grep -rnE --exclude-dir=gl '^#include <(glad|GL|GLES3)/' .
refuse "the installed library must not need platform" grep -rn '^#include <wobble/platform/' geometry formula physics
refuse "view draws frames, and knows nothing of what makes them" grep -rnE '^#include <wobble/(session|formats|recording|study|game)/' view paint gl widgets
refuse "Dear ImGui belongs in widgets and above" grep -rn '^#include <imgui' scene formats session recording study game view paint gl audio
refuse "files, processes, fonts and threads belong in platform" grep -rnE --exclude-dir=platform \
    '^#include <(unistd\.h|fcntl\.h|sys/|pango|fontconfig|fstream|thread|future)|directory_iterator|getenv' .
exit $status
