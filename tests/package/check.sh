#!/usr/bin/env bash
# Takes keel and the program as someone else would, outside the checkout:
#     check.sh fetch
#     check.sh install BUILD_FOLDER [FLAGS THAT ITS LIBRARIES NEED]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "check.sh: $1" >&2
    exit 1
}

mkdir game
cp "$root/tests/package/consumer.cmake" game/CMakeLists.txt
bash "$root/tests/package/snippets.sh" c game

# check_example PROGRAM [NUMBER OF THE PAGE'S BLOCK]
check_example() {
    "$1" | diff - "game/page_${2:-1}.txt" || fail "$1 does not print what the library page says"
}

build_game() {
    cmake -S game -B game/build "$@"
    cmake --build game/build --parallel 2
    local number
    for number in $(seq "$(grep -cx '```c' "$root/docs/library.md")"); do
        check_example "game/build/page_${number}_c" "$number"
        check_example "game/build/page_${number}_cpp" "$number"
    done
}

# Flags that give the system's headers without cglm's. Only Linux keeps them in one folder.
no_cglm=''
if [[ -d /usr/include/cglm ]]; then
    mkdir -p bare/usr/include
    ln -s /usr/include/* bare/usr/include
    rm bare/usr/include/cglm
    no_cglm="-isysroot $work/bare"
    ! cc -isysroot bare -E -x c - <<<'#include <cglm/cglm.h>' &>/dev/null || fail "cglm is not hidden"
fi

# A game that has cglm passes its own vec3s to keel, whichever it includes first.
check_beside_cglm() {
    local headers compiler
    for headers in 'cglm/struct.h keel/keel.h' 'keel/keel.h cglm/struct.h'; do
        for compiler in c:cc c++:c++; do
            # shellcheck disable=SC2086 # a line for each header
            "${compiler#*:}" -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I"$1" -x "${compiler%:*}" - <<END
$(printf '#include <%s>\n' $headers)
double gap(vec3s a, vec3s b) { return keel_land_distance(NULL, glms_vec3_add(a, b)); }
END
        done
    done
}

check_exports() {
    diff <(sed -n 's/^KEEL_API .*[ *]\(keel_[a-z_]*\)(.*/\1/p' moved/include/keel/*.h | sort) \
        <(nm -D --defined-only "$(find moved -name libkeel.so)" | awk '{ print $3 }' | sort) ||
        fail "libkeel.so does not export exactly the calls in the headers"
}

check_fetch() {
    mkdir source
    cp -R "$root"/{CMakeLists.txt,src} source
    git -C source init --quiet --initial-branch=main
    git -C source add .
    git -C source -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
        commit --quiet --message source
    build_game -DKEEL_URL="file://$work/source" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_{C,CXX}_FLAGS="$no_cglm"
    if grep -iE 'sdl|cglm|jansson|cmocka|^CMAKE_BUILD_TYPE:STRING=.' game/build/CMakeCache.txt ||
        grep -E '"command".*(-Wconversion|-ffp-contract).*page_1\.c"' game/build/compile_commands.json; then
        fail "keel forced something on its parent"
    fi
    [[ -z $(find game/build -name 'libkeel.so') ]] || fail "keel builds what its parent does not link"
}

check_deb() {
    cpack --config "$build/CPackConfig.cmake" -B "$work/packed"
    local package depends
    depends=$(dpkg-deb --field packed/broadside_*.deb Depends)
    dpkg-deb --extract packed/broadside_*.deb deb
    for package in libsdl2-2 libsdl2-ttf libsdl2-image libjansson libcsv libcglm-dev; do
        [[ $depends == *$package* || $package == libcglm-dev ]] || fail "the .deb does not depend on $package"
        grep -qE "^${package}[-.0-9]* [0-9]" deb/usr/share/doc/broadside/copyright ||
            fail "the .deb has no notice of $package"
    done
    grep -q 'Version 2.1, February 1999' deb/usr/share/doc/broadside/copyright ||
        fail "the .deb lacks the text of libcsv's licence"
    check_beside_cglm deb/usr/share
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror -isysroot bare -c deb/usr/share/keel/keel.c
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror -Ideb/usr/share game/page_1.c keel.o -lm -o bundled
    check_example ./bundled
}

# A program that was linked with keel 1.1 asks for libkeel.so, as one linked with this stub does.
check_old_program() {
    local release=$root/tests/releases/35c9d39 library
    library=$(find deb -name libkeel.so)
    [[ $(readelf --dynamic "$library") == *"soname: [libkeel.so.1]"* ]] || fail "no versioned SONAME"
    mkdir stub
    sed -n 's/^KEEL_API .*[ *]\(keel_[a-z_]*\)(.*/void \1(void) {}/p' "$release"/include/keel/*.h |
        cc -shared -fPIC -Wl,-soname,libkeel.so -x c - -o stub/libkeel.so
    cc "${flags[@]}" -I"$release/include" "$release/calls.c" -Lstub -lkeel -lm -o old_program
    LD_LIBRARY_PATH=${library%/*} ./old_program
}

check_install() {
    local build=$1 flags=("${@:2}") options
    check_deb
    check_old_program

    cmake --install "$build" --prefix "$work/prefix"
    mv prefix moved
    # Sanitizers name the sources in what they compile.
    if grep -rlF ${flags[0]+-I} "$root/" moved || grep -rlF -e "$root/assets" -e "$work/" moved; then
        fail "those files depend on where they were built"
    fi
    check_exports
    ls moved/share/keel/{Keel.cs,keel.h,keel.c}
    ls moved/share/applications/broadside.desktop moved/share/icons/*/*/apps/broadside.svg
    moved/bin/broadside render moved/share/broadside/examples/1-arch.json -o arch.png --panel
    build_game -DCMAKE_PREFIX_PATH="$work/moved" -DCMAKE_EXE_LINKER_FLAGS="${flags[*]}"
    check_example game/build/example_shared
    read -ra options <<<"$(PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR=$(dirname "$(find "$work/moved" -name keel.pc)") \
        pkg-config --cflags --libs keel)"
    cc "${flags[@]}" game/page_1.c "${options[@]}" -o example
    [[ $(ldd example) != *libkeel* ]] || fail "-lkeel no longer links the static library"
    check_example ./example
}

"check_$1" "${@:2}"
