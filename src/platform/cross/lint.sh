#!/usr/bin/env bash
# Lints the C that only one system compiles, with a cross build's flags: lint.sh windows|web FOLDER
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
case $1 in
windows) flags=(--target=x86_64-w64-mingw32) ;;
web) flags=(--target=wasm32-unknown-emscripten --sysroot=/usr/share/emscripten/cache/sysroot) ;;
*) echo "lint.sh: no such system: $1" >&2 && exit 2 ;;
esac
find "$root"/{src,tests} -name node_modules -prune -o -path "$root/*/$1/*" -name '*.c' -print0 |
    xargs -0 -r -n 1 clang-tidy --quiet -p "$2" "${flags[@]/#/--extra-arg=}" 2>&1 |
    sed '/ generated\.$/d'
