#!/usr/bin/env bash
# Unpacks Debian's source packages, each in FOLDER/NAME: sources.sh FOLDER NAME...
# It uses a private list of sources, made from the machine's own, and so changes nothing in /etc.
set -euo pipefail
folder=$1
mkdir -p "$folder"
work=$(mktemp -d "$folder/.fetch-XXXXXX")
trap 'rm -rf "$work"' EXIT

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/parts" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

list_sources() {
    mkdir -p "$work"/{parts,lists/partial,cache}
    local list
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
        if [[ -f $list ]]; then
            sed -E '/^deb-src/d; s/^deb[[:space:]]/deb-src /; s/^Types:.*/Types: deb-src/' "$list" \
                >"$work/parts/${list##*/}"
        fi
    done
    # A third party's repository may offer no sources, which should not stop the rest.
    private_apt update || true
}

for name in "${@:2}"; do
    [[ ! -d $folder/$name ]] || continue
    [[ -d $work/parts ]] || list_sources
    echo "dev: fetching the source of $name" >&2
    mkdir "$work/$name"
    (cd "$work/$name" && private_apt source --only-source "$name" >/dev/null)
    mv "$work/$name"/*/ "$folder/$name"
done
