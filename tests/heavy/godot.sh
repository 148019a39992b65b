#!/usr/bin/env bash
# Exports routes as .tres, and has Godot itself load each and compare it with the trace. Then opens
# a Path under each class of node that Godot has.
# needs: godot3-server
set -euo pipefail
broadside=${BROADSIDE:-build/broadside}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

run_script() {
    HOME=$folder LC_ALL=en_US LANG=en_US timeout 60 godot3-server --path "$folder" \
        -s "$PWD/tests/heavy/godot_$1.gd" "${@:2}"
}

# A curve that Godot saves must open here, too.
compare() {
    "$broadside" export "$@" -o "$folder/route.tres"
    "$broadside" trace "$@" --set at_end=stop --every 0.5 >"$folder/trace.json"
    rm -f "$folder/saved.tres"
    run_script curve | grep '^route' | sed "s|^route|$*|" | tee "$folder/result"
    grep -q 'agrees' "$folder/result"
    "$broadside" trace "$folder/saved.tres" --duration 0 >"$folder/again.json"
    awk -F '[:,]' '/"length"/ { lengths[n++] = $2 }
        END { exit !(n == 2 && (lengths[0] - lengths[1]) ^ 2 < (2e-4 * lengths[0]) ^ 2) }' \
        "$folder/trace.json" "$folder/again.json"
}

compare_parents() {
    local file x y z count=0
    while read -r _ file x y z; do
        "$broadside" trace "$folder/$file" --curve N2 --duration 0 2>&1 |
            awk -F '[][,]' -v x="$x" -v y="$y" -v z="$z" '/warning/ { doubts++ }
                /"index": 3/ { near = ($3 - x) ^ 2 + ($4 - y) ^ 2 + ($5 - z) ^ 2 < 1e-5 }
                END { exit !near || doubts }' || { echo "$file should end at $x $y $z" && return 1; }
        count=$((count + 1))
    done < <(run_script parents 2>/dev/null | grep '^end ')
    echo "$count Paths are where Godot has them"
    ((count > 300))
}

touch "$folder/project.godot"
# Godot's own check of the script's syntax and types.
run_script curve --check-only >/dev/null
run_script parents --check-only >/dev/null
compare assets/2-s-bend.json --set tangents=fit
compare assets/5-slalom.json --set closed=true
compare assets/5-slalom.json --set turn_radius=20
compare assets/6-bezier.json
compare assets/8-height.json
compare_parents
