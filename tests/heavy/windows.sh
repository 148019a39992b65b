#!/usr/bin/env bash
# The Windows build, taken from its zip and run under Wine.
# needs: wine wine64 unzip clang-tidy xvfb xauth
set -euo pipefail
root=$PWD
work=$(mktemp -d)
# A Wine of its own, which is quiet, downloads nothing, and adds nothing to the user's menus.
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export LC_ALL=C.UTF-8 BROADSIDE_EXE=$work/alone/broadside.exe
unset DISPLAY WAYLAND_DISPLAY XDG_DATA_HOME

stop_wine() {
    wineserver --kill || true
    wineserver --wait
}
trap 'stop_wine; rm -rf "$work" build-windows/tests/scratch-*' EXIT

fail() {
    echo "windows.sh: $1" >&2
    exit 1
}

check_zip() {
    unzip -q build-windows/broadside-*-windows.zip -d "$work"
    mv "$work"/broadside-*-windows "$work/zip"
    local name
    for name in keel.dll Keel.cs share/keel/keel.{h,c} include/keel/keel.h README.md; do
        [[ -s $work/zip/$name ]] || fail "the zip has no $name"
    done
    for name in fonts-inter libcglm-dev libsdl2{,-ttf,-image} freetype jansson libcsv mingw-w64; do
        grep -qE "^${name}[-a-z0-9]* [0-9]" "$work/zip/NOTICES.txt" || fail "no notice of $name"
    done
    grep -q 'Neither the name of yuv2rgb' "$work/zip/NOTICES.txt" || fail "no notice of yuv2rgb"
    grep -qE 'copyright \(C\) 20[0-9]+ The FreeType Project' "$work/zip/NOTICES.txt" || fail "no credit to FreeType"
    grep -q 'Version 2.1, February 1999' "$work/zip/NOTICES.txt" || fail "no text of the LGPL"
    # Wine would fail to start a program that needs a DLL beside it.
    mkdir "$work/alone"
    cp "$work/zip/broadside.exe" "$BROADSIDE_EXE"
}

check_two_files() {
    local libraries
    libraries=$(bash src/platform/cross/build.sh windows)
    x86_64-w64-mingw32-gcc -O2 -D__USE_MINGW_ANSI_STDIO -DSOURCE_DIR="\"$root\"" -Itests/support \
        -I"$work/zip/share" -I"$libraries/include" -L"$libraries/lib" tests/unit/answers_keel.c \
        "$work/zip/share/keel/keel.c" -lcmocka -ljansson -static -o "$work/answers.exe"
    wine "$work/answers.exe"
}

check_traces() {
    local scene
    for scene in assets/*.json; do
        build/broadside trace "$scene" --duration 60 >"$work/linux.json"
        wine "$BROADSIDE_EXE" trace - --duration 60 <"$scene" | cat >"$work/windows.json"
        build-test/tests/releases/compare_traces "$work/linux.json" "$work/windows.json" ||
            fail "$scene differs"
        ! grep -q $'\r' "$work/windows.json" || fail "output has Windows' line ends"
    done
}

check_exit_status_in_cmd() {
    printf '%s\r\n' '@echo off' 'broadside trace none.json' 'echo status %errorlevel%' \
        >"$work/alone/status.bat"
    [[ $(cd "$work/alone" && wine cmd /c status.bat 2>&1) == *"none.json: No such"*"status 1"* ]] ||
        fail "cmd does not get the message and the exit status"
    cp assets/1-arch.json "$work/alone/a.json"
    [[ $(cd "$work/alone" && wine cmd /c 'broadside trace - --force -o a.json < a.json' 2>&1) == *itself* ]] ||
        fail "the file on standard input is not spared"
}

check_names_and_pictures() {
    local name="$work/航路 маршрут 🚢"
    cp assets/1-arch.json "$name.json"
    wine "$BROADSIDE_EXE" render "$name.json" -o "$name.png" --panel
    wine "$BROADSIDE_EXE" render "$name.json" -o - --panel | cmp - "$name.png"
}

./dev windows -DBROADSIDE_TESTS=ON -DBROADSIDE_STRICT=ON
bash src/platform/cross/lint.sh windows build-windows
check_zip

mkdir "$WINEPREFIX"
wineserver --persistent
wine wineboot --init &>"$work/wineboot.log" || fail "Wine does not start: $(<"$work/wineboot.log")"
(cd build-windows && WINEPATH=$work/zip ctest --output-on-failure --no-tests=error)
export BROADSIDE_TEST_PROGRAM=$root/tests/windows/wine.sh
./dev test --no-tests=error -R '^command_'
check_two_files
check_traces
check_exit_status_in_cmd
check_names_and_pictures

# Wine keeps to the display that it started on, and the window's test brings its own.
stop_wine
./dev test --no-tests=error -R '^window$'
