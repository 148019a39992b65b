#!/usr/bin/env bash
# Builds for another system, with the libraries built first if they are not in the cache:
#     build.sh windows|web|aarch64 FOLDER TARGET [CMAKE OPTIONS]
# With the system alone, it builds only the libraries, and prints their folder.
set -euo pipefail
system=$1 folder=${2:-} target=${3:-}
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/broadside
prefix=$cache/$system
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

linked=(libsdl2 libsdl2-ttf libsdl2-image freetype jansson libcsv)
case $system in
windows) compiler=x86_64-w64-mingw32-gcc packages=("${linked[@]}" cmocka) ;;
web) compiler=emcc packages=("${linked[@]}") ;;
aarch64) compiler=aarch64-linux-gnu-gcc packages=(cmocka) linked=() ;;
*) echo "build.sh: no such system: $system" >&2 && exit 2 ;;
esac

# Debian's emcc needs Debian's modules, which another build of Node does not look for.
export NODE_PATH=/usr/share/nodejs${NODE_PATH:+:$NODE_PATH}
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig PKG_CONFIG_PATH=
export EM_PKG_CONFIG_PATH=$PKG_CONFIG_LIBDIR

configure() {
    if [[ $system == web ]]; then
        emcmake cmake --log-level=WARNING "$@"
    else
        cmake --log-level=WARNING --no-warn-unused-cli "$@" \
            -DCMAKE_TOOLCHAIN_FILE="$here/$system.cmake"
    fi
}

compile_libraries() {
    configure -S "$here" -B "$prefix/build" -Wno-dev -DSOURCES="$cache/sources" \
        -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_INSTALL_PREFIX="$prefix" &&
        cmake --build "$prefix/build" --parallel "$jobs" &&
        cmake --install "$prefix/build"
}

build_libraries() {
    bash "$here/sources.sh" "$cache/sources" "${packages[@]}"
    echo "dev: building the libraries for $system, once, in $prefix" >&2
    rm -rf "$prefix"
    mkdir -p "$prefix"/{include,sources}
    compile_libraries >"$prefix/log" 2>&1 || { tail -n 40 "$prefix/log" >&2 && exit 1; }
    rm -rf "$prefix/build"
    # cglm is headers alone, and the rest of /usr/include must stay out of sight.
    ln -s /usr/include/cglm "$prefix/include/cglm"
    local name
    for name in "${linked[@]}"; do
        ln -s "$cache/sources/$name" "$prefix/sources/$name"
    done
}

mkdir -p "$cache"
recipe=$({ cat "$here"/{CMakeLists.txt,sdl.cmake} && "$compiler" --version; } | cksum)
(
    flock 9
    if [[ ! -f $prefix/recipe || $(<"$prefix/recipe") != "$recipe" ]]; then
        build_libraries
        echo "$recipe" >"$prefix/recipe"
    fi
) 9>"$cache/$system.lock"
[[ -n $folder ]] || { echo "$prefix" && exit; }

configure -S "$here/../../.." -B "$folder" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH=/ -DBROADSIDE_LIBRARIES="$prefix" "${@:4}"
cmake --build "$folder" --target "$target" --parallel "$jobs"
