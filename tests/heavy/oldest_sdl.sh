#!/usr/bin/env bash
# The program calls nothing that is newer than the oldest SDL that the build accepts. SDL's headers
# say, above each function, which version brought it.
# needs: binutils
set -euo pipefail
oldest=$(sed -n 's/.* sdl2>=\([0-9.]*\) .*/\1/p' src/platform/libraries.cmake)

# Lines of "FUNCTION VERSION".
versions=$(awk '
    /\\since/ && match($0, /[0-9]+\.[0-9]+\.[0-9]+/) { since = substr($0, RSTART, RLENGTH) }
    /^extern DECLSPEC/ && match($0, /(SDL|TTF|IMG)_[A-Za-z0-9_]+ *(\(|$)/) {
        name = substr($0, RSTART, RLENGTH)
        sub(/[ (]+/, "", name)
        print name, since
    }' "$(pkg-config --variable=includedir sdl2)"/SDL2/*.h)
calls=$(nm --dynamic --undefined-only build/broadside | grep -oE '\b(SDL|TTF|IMG)_\w+')

status=0
for call in $calls; do
    since=$(awk -v call="$call" '$1 == call { print $2; exit }' <<<"$versions")
    if [[ -z $since ]] || dpkg --compare-versions "$since" gt "$oldest"; then
        echo "$call came with version ${since:-unknown}, and the oldest is $oldest" >&2
        status=1
    fi
done
((status)) || echo "All $(wc -l <<<"$calls") calls are in version $oldest"
exit $status
