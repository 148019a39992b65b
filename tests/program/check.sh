#!/usr/bin/env bash
# Exports every example, the scenes beside this script and some random ones. Builds each program as
# the library page says, and compares what it prints with the trace's shots.
#     check.sh c BROADSIDE FOLDER_OF_THE_TWO_FILES [RANDOM_SCENES]
#     check.sh cs BROADSIDE FOLDER_OF_LIBKEEL_SO [RANDOM_SCENES]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
language=$1 broadside=$(realpath "$2") keel=$(realpath "$3") random_scenes=${4:-24}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "check.sh: $1" >&2
    exit 1
}

prepare_c() {
    mkdir keel
    cp "$keel"/keel.[ch] keel
    cc -c keel/keel.c
}

run_c() {
    cc -std=c11 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -I. battle.c keel.o -lm -o battle
    ./battle
}

prepare_cs() {
    cp "$keel/libkeel.so" .
    mcs -target:library -out:Keel.dll "$root/src/keel/csharp/Keel.cs"
}

# In a language that writes 0,5 for a half.
run_cs() {
    mcs -warn:4 -warnaserror -r:Keel.dll battle.cs >&2
    LC_ALL='' LANG=de_DE.UTF-8 mono battle.exe
}

# traced_shots LIST SHOOTER. The trace has one shot to a line, with its time as a float.
traced_shots() {
    awk -v list="\"$1\":" -v shooter="$2" '
        function field(name) {
            match($0, "\"" name "\": [^,}]*")
            return substr($0, RSTART + length(name) + 4, RLENGTH - length(name) - 4)
        }
        /^  "/ { in_list = $1 == list; next }
        in_list && /"time"/ {
            printf "%.6f %s %s\n", int(field("time") * 120 + 0.5) / 120, field(shooter), field("mount")
        }' traced
}

salvos=0
# compare SCENE LIST SHOOTER
compare() {
    traced_shots "$2" "$3" >expected
    "run_$language" >printed
    diff expected printed >log || fail "the program for $1 has other $2: $(head log)"
    salvos=$((salvos + $(wc -l <expected)))
}

check_scene() {
    local program=battle.$language targets
    "$broadside" trace "$1" --every 3600 >traced 2>log || fail "$1 has no trace: $(<log)"
    "$broadside" export "$1" -o "$program" --force 2>log || fail "$1 is not exported: $(<log)"
    ! awk 'length > 100' "$program" | grep . || fail "the program for $1 has long lines"
    compare "$1" shots ship
    if [[ -n $(traced_shots enemy_shots target) ]]; then
        # The same program, changed to print what it leaves out.
        targets='FIRST_PRINTED = TARGET_0, LAST_PRINTED = UNITS_END - 1'
        sed -i.old -e "s/FIRST_PRINTED = .*[0-9]/$targets/" \
            -e 's/FirstPrinted = .*[0-9]/FirstPrinted = Target0, LastPrinted = UnitsEnd - 1/' "$program"
        compare "$1" enemy_shots target
    fi
}

"prepare_$language"
for seed in $(seq "$random_scenes"); do
    bash "$root/tests/program/random_scene.sh" "$seed" >"random-$seed.json"
done
cp "$root/assets/1-arch.json" $'*\\ #error "%s" $1 ~ \n??.json'
for scene in "$root"/{assets,tests/program/scenes}/*.json ./*.json; do
    check_scene "$scene"
done
((salvos > 500)) || fail "only $salvos salvos were compared"
echo "$language: $salvos salvos are the traces'"
