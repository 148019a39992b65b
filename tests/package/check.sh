#!/usr/bin/env bash
# Takes keel and the program as someone else would, outside the checkout: check.sh fetch|install
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "check.sh: $1" >&2
    exit 1
}

mkdir source game
cp -R "$root"/{CMakeLists.txt,README.md,src,assets,docs} source
cp "$root/tests/package/consumer.cmake" game/CMakeLists.txt
sed -n '/^```c$/,/^```$/{/^```/!p}' "$root/docs/library.md" >game/example.c
promised=$(sed -n 's/^It prints `\(.*\)`\.$/\1/p' "$root/docs/library.md")

check_example() {
    [[ -n $promised && $("$1") == "$promised" ]] || fail "$1 does not print \"$promised\""
}

build_game() {
    cmake -S game -B game/build "$@"
    cmake --build game/build --parallel 2
    check_example game/build/example_c
    check_example game/build/example_cpp
}

check_fetch() {
    git -C source init --quiet --initial-branch=main
    git -C source add .
    git -C source -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit --quiet --message source
    build_game -DKEEL_URL="file://$work/source" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    if grep -iE 'sdl|jansson|cmocka|^CMAKE_BUILD_TYPE:STRING=.' game/build/CMakeCache.txt ||
        grep -E '"command".*(-Wconversion|-ffp-contract).*example\.c"' game/build/compile_commands.json; then
        fail "keel forced something on its parent"
    fi
}

check_install() {
    cmake -S source -B build
    cmake --build build --target package --parallel 2
    cmake --install build --prefix "$work/prefix"
    local package depends
    depends=$(dpkg-deb --field build/broadside_*.deb Depends)
    for package in libsdl2-2 libsdl2-ttf libsdl2-image libjansson libcglm-dev; do
        [[ $depends == *$package* ]] || fail "the .deb does not depend on $package"
    done
    rm -rf source build
    mv prefix moved

    ls moved/share/applications/broadside.desktop moved/share/icons/*/*/apps/broadside.svg
    moved/bin/broadside render moved/share/broadside/examples/1-arch.json -o arch.png --panel
    build_game -DCMAKE_PREFIX_PATH="$work/moved"
    local flags
    read -ra flags <<<"$(PKG_CONFIG_PATH=$(dirname "$(find "$work/moved" -name keel.pc)") \
        pkg-config --cflags --libs keel)"
    cc game/example.c "${flags[@]}" -o example
    check_example ./example
}

"check_$1"
