#!/usr/bin/env bash
# Writes the licence notices of what a package holds: notices.sh OUTPUT ITEM...
# An item is an unpacked Debian source package, or an installed file, which stands for its package.
set -euo pipefail
output=$1
trap 'rm -f "$output.new"' EXIT

heading() {
    printf '\n%s\n' "$1"
    printf '=%.0s' {1..79}
    printf '\n\n'
}

from_source() {
    heading "$(sed -n '1s/^\([^ ]*\) (\([^)]*\)).*/\1 \2/p' "$1/debian/changelog")"
    cat "$1/debian/copyright"
}

from_installed() {
    local owner
    if ! owner=$(dpkg-query --search "$(realpath "$1")" | sed -n '1s/: .*//p'); then
        echo "notices.sh: $1 comes from no package, so its licence is unknown" >&2
        exit 1
    fi
    heading "$(dpkg-query --show --showformat '${Package} ${Version}' "$owner")"
    cat "/usr/share/doc/${owner%%:*}/copyright"
}

{
    echo "Broadside uses the works below. Each notice is the copyright file of the Debian package"
    echo "named above it, from which the work's source can be had too. They say nothing of the"
    echo "licence of Broadside itself."
    for item in "${@:2}"; do
        if [[ -d $item/debian ]]; then from_source "$item"; else from_installed "$item"; fi
    done
} >"$output.new"

# Debian's notices point to its one copy of the long licences, which other systems lack.
licences=$(grep -ohE '/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]' "$output.new" |
    xargs -r realpath --quiet --canonicalize-existing | sort -u) || true
for licence in $licences; do
    heading "$licence" && cat "$licence"
done >>"$output.new"
mv "$output.new" "$output"
