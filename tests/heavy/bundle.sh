#!/usr/bin/env bash
# keel in two files, as a game takes it: with each compiler, and with flags that keel did not choose.
# windows.sh runs the known answers on MinGW's build.
# needs: clang g++-mingw-w64-x86-64-win32 emscripten cmake pkg-config dpkg-dev
# needs: libcmocka-dev libjansson-dev
set -euo pipefail
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Debian's emcc needs Debian's modules, which another build of Node does not look for.
export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}

fail() {
    echo "bundle.sh: $1" >&2
    exit 1
}

./dev bundle
web=$(bash src/platform/cross/build.sh web)
cmocka=$web/../sources/cmocka
bash src/platform/cross/sources.sh "$web/../sources" cmocka
cp -R build-bundle "$work/keel"
cd "$work"
strict=(-I. -Wall -Wextra -Wpedantic -Wshadow -Werror)
tests=(-I. -I"$root/tests/support" -DSOURCE_DIR="\"$root\"" -O1)

# compile CC CXX: the source as C, and the header as C++. Leaves keel.o.
compile() {
    echo "== $1"
    "$1" -std=c11 -O2 "${strict[@]}" -c keel/keel.c
    printf '#include "keel/keel.h"\n' | "$2" -std=c++11 "${strict[@]}" -fsyntax-only -x c++ -
}

check_answers() {
    cc answers_keel.o keel.o -lcmocka -ljansson -lm -o answers
    cc keel_side.o reference.o keel.o -lcmocka -lm -o sides
    { ./answers && ./sides; } &>log || fail "$(<log)"
}

# check_flags CC FLAGS...: keel either refuses them, and says why, or passes with them.
check_flags() {
    if "$@" -I. -O2 -c keel/keel.c 2>log; then
        check_answers
        echo "exact:   $*"
    else
        grep -q "fast-math breaks keel's exact sides" log || fail "$(<log)"
        echo "refused: $*"
    fi
}

cc "${tests[@]}" -c "$root"/tests/{unit/answers_keel.c,unit/keel_side.c,support/reference.c}
# What GCC can see to warn of depends on what it inlines.
for level in -O3 -Os; do
    gcc $level "${strict[@]}" -c keel/keel.c
done
compile gcc g++
check_answers
compile clang clang++
check_answers
compile x86_64-w64-mingw32-gcc x86_64-w64-mingw32-g++
compile emcc em++
emcc "${tests[@]}" -w -I"$web/include" -L"$web/lib" "$root/tests/unit/answers_keel.c" keel.o \
    -I"$cmocka/include" "$cmocka/src/cmocka.c" -DHAVE_{SIGNAL,INTTYPES,STRINGS}_H -D_UINTPTR_T_DEFINED \
    -ljansson -sNODERAWFS -sSINGLE_FILE -sEXIT_RUNTIME -sTOTAL_STACK=8MB -o answers.js
node answers.js &>log || fail "$(<log)"

fused=(-ffp-contract=fast)
! grep -qw fma /proc/cpuinfo || fused+=(-mfma)
for compiler in gcc clang; do
    check_flags $compiler -ffast-math
    check_flags $compiler -ffinite-math-only
    check_flags $compiler -ffast-math -fno-finite-math-only
    check_flags $compiler -fassociative-math -fno-signed-zeros -fno-trapping-math
    check_flags $compiler "${fused[@]}"
    # What the message advises must work.
    $compiler -I. -ffast-math -fno-fast-math -w -fsyntax-only keel/keel.c
done
