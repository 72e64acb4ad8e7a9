#!/usr/bin/env bash
# usage: get_sources.sh FOLDER
# Fills the folder for source_libraries.cmake, from Debian's source packages and installed headers. It needs no root.
set -euo pipefail
mkdir -p "$1"/{include,apt/parts,apt/lists/partial}
cd "$1"

# Links, so that the system's own C library stays off the include path.
for header in boost exboost svgpp eigen3 nlohmann toml++ stb fast_float xxhash.h; do
    ln -sfn "/usr/include/$header" "include/$header"
done

apt=(-qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/apt/parts" -o "Dir::State::Lists=$PWD/apt/lists"
    -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")
listed=
for package in fmtlib imgui pugixml libcsv giflib libzstd zlib libpolyclipping; do
    [[ ! -d $package ]] || continue
    if [[ ! $listed ]]; then
        echo "Fetching libraries' sources with apt-get" >&2
        for list in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
            if grep -qs '/debian' "$list"; then
                sed -E 's/^Types:.*/Types: deb-src/; s/^deb /deb-src /' "$list" >"apt/parts/${list##*/}"
            fi
        done
        apt-get "${apt[@]}" update
        listed=yes
    fi
    # A mirror may list an update whose source it does not have.
    for version in $(apt-cache "${apt[@]}" showsrc --only-source "$package" | sed -n 's/^Version: //p' | sort -rV); do
        if (cd apt && apt-get "${apt[@]}" source --only-source --download-only "$package=$version" 2>>log); then
            dpkg-source --no-check --no-copy -q -x "apt/${package}_${version#*:}.dsc" "$package.new"
            mv "$package.new" "$package"
            break
        fi
    done
    [[ -d $package ]] || { echo "Debian's source of $package could not be fetched; see $1/apt/log." >&2 && exit 1; }
done
