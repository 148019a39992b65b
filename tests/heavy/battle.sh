#!/usr/bin/env bash
# One long battle ends with the same hash on every platform. Each plays the first half and saves, and
# then finishes another's save. The saves are the same bytes, so that stands for every pair.
# After a change to keel's results or its saves, `battle.sh renew` pins the hash that GCC gives.
# needs: cmake clang gcc-mingw-w64-x86-64-win32 wine wine64 emscripten mono-mcs mono-runtime
# needs: gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
game=$root/tests/heavy/battle
work=$(mktemp -d)
# A Wine of its own, which is quiet, downloads nothing, and adds nothing to the user's menus.
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# Debian's emcc needs Debian's modules, which another build of Node does not look for.
export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
unset DISPLAY WAYLAND_DISPLAY
trap '[[ ! -d $WINEPREFIX ]] || wineserver --wait; rm -rf "$work"' EXIT
cd "$work"
cmake -DOUT=keel -P "$root/src/keel/bundle.cmake"

fail() {
    echo "battle.sh: $1" >&2
    exit 1
}

build() {
    local game_in_c=(-O2 -I. "$game/battle.c" keel/keel.c -lm)
    case $1 in
    gcc)
        gcc -O2 -shared -fPIC keel/keel.c -lm -o libkeel.so
        gcc -O2 -I. "$game/battle.c" ./libkeel.so -o gcc
        ;;
    clang) clang -march=native "${game_in_c[@]}" -o clang ;;
    wine) x86_64-w64-mingw32-gcc "${game_in_c[@]}" -o wine.exe ;;
    wasm) emcc "${game_in_c[@]}" -sNODERAWFS -sSINGLE_FILE -sEXIT_RUNTIME -sINITIAL_MEMORY=256MB -o wasm.js ;;
    arm) aarch64-linux-gnu-gcc -static "${game_in_c[@]}" -o arm ;;
    mono) mcs -warn:4 -warnaserror -checked+ "$game/Battle.cs" "$root/src/keel/csharp/Keel.cs" -out:mono.exe ;;
    esac
}

play() {
    case $1 in
    gcc | clang) "./$1" "${@:2}" ;;
    wine) wine wine.exe "${@:2}" | tr -d '\r' ;;
    wasm) node wasm.js "${@:2}" ;;
    arm) qemu-aarch64 arm "${@:2}" ;;
    mono) mono mono.exe "${@:2}" ;;
    esac
}

check_ending() {
    local ending
    ending=$(play "$@")
    [[ $ending == "$(<"$game/hash.txt")" ]] || fail "$* ends as $ending, not $(<"$game/hash.txt")"
    echo "$*: $ending"
}

# check_platform PLATFORM WHOSE_SAVE
check_platform() {
    build "$1"
    play "$1" save "$1.save" >/dev/null
    cmp gcc.save "$1.save" || fail "$1 saves other bytes than gcc"
    check_ending "$1" load "$2.save"
}

build gcc
if [[ ${1:-} == renew ]]; then
    play gcc | tee "$game/hash.txt"
    exit
fi
check_ending gcc
# The library as `./dev build` optimises it.
if [[ -f $root/build/src/keel/libkeel.so ]]; then
    LD_PRELOAD=$root/build/src/keel/libkeel.so check_ending gcc
fi
play gcc save gcc.save >/dev/null
# Emulation takes as long as all the rest.
check_platform arm gcc &
emulation=$!
status=0
(
    check_platform wasm gcc
    check_platform wine wasm
    check_platform mono wine
    check_platform clang mono
) &
wait $! || status=1
wait $emulation || status=1
((status == 0))
check_ending gcc load arm.save
