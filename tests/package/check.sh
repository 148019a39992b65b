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

# Copies cglm's headers, and nothing else of it, to a folder.
copy_cglm() {
    mkdir "$1"
    cp -RL "$(pkg-config --variable=includedir cglm)/cglm" "$1"
}

check_old_cglm() {
    copy_cglm old
    printf '#define CGLM_VERSION_%s\n' 'MAJOR 0' 'MINOR 6' 'PATCH 2' >old/cglm/version.h
    local way
    for way in KEEL_CGLM_INCLUDE_DIR OWN_CGLM; do
        if cmake -S game -B "old/$way" -DKEEL_URL="file://$work/source" -D"$way=$work/old" \
            >old/log 2>&1 || ! grep 'keel needs cglm 0.7 or later' old/log; then
            fail "an old cglm, as $way, is not refused by name"
        fi
    done
}

check_exports() {
    diff <(sed -n 's/^KEEL_API .*[ *]\(keel_[a-z_]*\)(.*/\1/p' moved/include/keel/*.h | sort) \
        <(nm -D --defined-only "$(find moved -name libkeel.so)" | awk '{ print $3 }' | sort) ||
        fail "libkeel.so does not export exactly the calls in the headers"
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
    [[ -z $(find game/build -name 'libkeel.so') ]] || fail "keel builds what its parent does not link"
    check_old_cglm
}

check_install() {
    cmake -S source -B build
    cmake --build build --target package --parallel 2
    # The .deb takes cglm's notice from its package. A plain install needs only the headers.
    copy_cglm headers
    cmake -S source -B build -DKEEL_CGLM_INCLUDE_DIR="$work/headers"
    cmake --install build --prefix "$work/prefix"
    local package depends
    depends=$(dpkg-deb --field build/broadside_*.deb Depends)
    for package in libsdl2-2 libsdl2-ttf libsdl2-image libjansson libcglm-dev; do
        [[ $depends == *$package* ]] || fail "the .deb does not depend on $package"
    done
    [[ $(dpkg-deb --contents build/broadside_*.deb) == */keel/libkeel.so* ]] ||
        fail "the .deb lacks libkeel.so"
    rm -rf source build
    mv prefix moved

    check_exports
    ls moved/share/keel/Keel.cs
    ls moved/share/applications/broadside.desktop moved/share/icons/*/*/apps/broadside.svg
    moved/bin/broadside render moved/share/broadside/examples/1-arch.json -o arch.png --panel
    build_game -DCMAKE_PREFIX_PATH="$work/moved"
    check_example game/build/example_shared
    local flags
    read -ra flags <<<"$(PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$(dirname "$(find "$work/moved" -name keel.pc)") \
        pkg-config --cflags --libs keel)"
    [[ ${flags[*]} == *"-I$work/headers"* ]] || fail "keel.pc does not name cglm's headers"
    cc game/example.c "${flags[@]}" -o example
    [[ $(ldd example) != *libkeel* ]] || fail "-lkeel no longer links the static library"
    check_example ./example
}

"check_$1"
