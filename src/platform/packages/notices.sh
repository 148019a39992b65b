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
    # Debian's file leaves out yuv2rgb, which SDL carries within it.
    if [[ -f $1/src/video/yuv2rgb/LICENSE ]]; then
        heading "yuv2rgb, which is part of SDL" && cat "$1/src/video/yuv2rgb/LICENSE"
    fi
    # FreeType's licence asks for this credit, with the year of the version in use.
    if [[ -f $1/docs/FTL.TXT ]]; then
        printf '\nPortions of this software are copyright (C) %s The FreeType Project\n%s\n' \
            "$(sed -n 's/^Copyright (C) [0-9]*-\([0-9]*\).*/\1/p' "$1/README")" \
            '(www.freetype.org). All rights reserved. It is based in part on the work of the FreeType Team.'
    fi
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

# Section 6 of the LGPL asks for a prominent notice, and for a copy of the licence.
libcsv_terms() {
    cat <<'END'

Broadside uses libcsv. That library and its use are covered by the GNU Lesser General Public
License, version 2.1, whose text is below, as /usr/share/common-licenses/LGPL-2.1.

Whoever passes on this program must follow section 6 of that licence:
- Their terms must let you modify the program for your own use, and reverse engineer it to debug
  those modifications.
- They must pass on this notice and the licence.
- Where libcsv is built into the program, as in the Windows program and the site, they must give
  you the source of libcsv, and Broadside's source or object code, so that you can link it with a
  changed libcsv. They may instead offer these from the place where they offer the program, or by
  a written offer that holds for three years.
END
}

{
    echo "Broadside uses the works below. Each notice is the copyright file of the Debian package"
    echo "named above it, from which the work's source can be had too. They say nothing of the"
    echo "licence of Broadside itself."
    libcsv_terms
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
