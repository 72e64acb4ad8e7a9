#!/usr/bin/env bash
# usage: check.sh find_package|fetch_content|program BUILD_FOLDER
# Uses Wobble from outside its tree, as a library in either way or as an installed program.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$2" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
prefix="$scratch/a prefix"

build_and_run_example() {
    cp -r "$root/tests/package/example" .
    cmake -S example -B out -G Ninja --log-level=WARNING "$@"
    cmake --build out --parallel "$(nproc)"
    diff <(out/example) <(echo "The spike is 0.2 m deep in the box.")
    if ldd out/example | grep -E 'GL|glfw|X11|cairo'; then exit 1; fi
}

find_package() {
    cmake --install "$build" --prefix "$prefix" --component library
    # Every installed header finds all that it includes.
    (cd "$prefix/include" && find wobble -name '*.hpp' -printf '#include <%p>\n') >all.cpp
    "${CXX:-c++}" -std=c++20 -fsyntax-only -I "$prefix/include" all.cpp
    if grep -rE '#include <(tbb|oneapi|fmt)/' "$prefix/include"; then exit 1; fi
    # shellcheck disable=SC2016
    sed -n '/^```cpp$/,/^```$/{/```/!p}' "$root/docs/library.md" >manual.cpp
    build_and_run_example -DCMAKE_PREFIX_PATH="$prefix" -DMANUAL="$scratch/manual.cpp"
    diff <(out/manual) <(echo "It arrives at 2.0 m/s.")
}

# From a repository of the tree as it is now, which may differ from its last commit.
fetch_content() {
    git init --quiet --initial-branch=main repository
    cp -r "$root/CMakeLists.txt" "$root/src" repository
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m Copy
    build_and_run_example -DWOBBLE_URL="file://$scratch/repository"
}

completions() {
    COMP_WORDS=(wobble "$@") COMP_CWORD=$#
    _wobble "$prefix/bin/wobble" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

program() {
    cmake --install "$build" --prefix "$prefix" --component program
    "$prefix/bin/wobble" run playground --seconds 0.1 --image playground.png
    [[ -s playground.png && -s $prefix/share/applications/wobble.desktop ]]
    zgrep -q '^\.B \\-\\-dimensions' "$prefix/share/man/man1/wobble.1.gz"
    # shellcheck source=../../src/wobble/cli/package/completion.sh
    source "$prefix/share/bash-completion/completions/wobble"
    [[ $(completions lea) == learn && $(completions sat --e) == --epsilon ]]
    [[ $(completions run playg) == "playground playground.png" ]]
}

"$1"
