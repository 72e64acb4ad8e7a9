#!/usr/bin/env bash
# Fails if a room includes one that is not in a row above its own, or reaches for a library that belongs elsewhere.
set -euo pipefail
cd "$(dirname "$0")/../src"

rows=(base geometry physics scene formats session "recording study game" view "lessons paint gl audio" ui app cli)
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
refuse "the installed library must not need base" grep -rn '^#include <wobble/base/' geometry physics
refuse "OpenGL belongs in gl" grep -rnE --exclude-dir=gl '^#include <(glad|GL)/' .
refuse "system calls belong in base" grep -rnE --exclude-dir=base '^#include <(unistd\.h|fcntl\.h|sys/)' .
exit $status
