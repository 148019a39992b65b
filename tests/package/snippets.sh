#!/usr/bin/env bash
# snippets.sh LANGUAGE FOLDER: writes the library page's nth block of that language, just as it is
# printed, to page_n.LANGUAGE, and the "It prints" line after it to page_n.txt.
set -euo pipefail
awk -v language="$1" -v folder="$2" '
    /^```/ { inside = $0 == "```" language; count += inside; if ($0 != "```") latest = inside; next }
    inside { print >(folder "/page_" count "." language) }
    latest && gsub(/^It prints `|`\.$/, "") == 2 { print >(folder "/page_" count ".txt") }
' "$(dirname "$0")/../../docs/library.md"
