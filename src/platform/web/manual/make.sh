#!/usr/bin/env bash
# Makes the site's manual from README.md and docs/: make.sh FOLDER
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$here/../../../.."

# make_page SOURCE PAGE THE-WAY-UP
# A link to a page leads to its HTML. Any other link to source code but Keel.cs becomes text.
make_page() {
    pandoc --from gfm --to html5 --wrap none --template "$here/page.html" --toc --toc-depth 2 \
        --metadata pagetitle="$(sed -n '1s/^# //p' "$1")" --variable up="$3" "$1" |
        sed -E -e 's#href="([./]*)README\.md#href="\1index.html#g' \
            -e 's#href="([^":]*)\.md(["\#])#href="\1.html\2#g' \
            -e 's#href="[./]*src/keel/csharp/Keel\.cs"#href="'"$3"'../keel/Keel.cs" download#g' \
            -e 's#<a href="[./]*(src|tests|assets)/[^"]*"#<a#g' \
            -e 's#<img #<img loading="lazy" #g' \
            -e 's#<table#<div class="table" tabindex="0">&#; s#</table>#&</div>#' >"$out/$2"
}

find docs -type f ! -name '*.md' ! -name '*.sh' -exec cp --parents -t "$out" {} +
cp "$here/manual.css" "$out"
make_page README.md index.html ./
for source in docs/*.md; do
    make_page "$source" "${source%.md}.html" ../
done
