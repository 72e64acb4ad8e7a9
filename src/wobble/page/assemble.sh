#!/usr/bin/env bash
# usage: assemble.sh OUTPUT PROGRAM.js REGULAR_FONT BOLD_FONT ICON_FONT
# Makes one page of the program, its fonts and the scripts beside this one.
set -euo pipefail
here=$(dirname "$0")

packed() { printf '<script id="%s" type="application/gzip">%s</script>\n' "$1" "$(gzip -9n <"$2" | base64 -w0)"; }

mkdir -p "$(dirname "$1")"
{
    cat "$here/page.html"
    packed program "${2%.js}.wasm"
    packed regular "$3"
    packed bold "$4"
    packed icons "$5"
    echo '<script>'
    cat "$2"
    echo '</script><script>"use strict";'
    cat "$here"/{text,pictures,files,input,services,start}.js
    echo '</script>'
} >"$1.new"
mv "$1.new" "$1"
