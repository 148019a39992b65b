#!/usr/bin/env bash
# The site, in headless Chromium and in WebKit.
# needs: chromium webkit2gtk-driver xvfb xauth libgl1-mesa-dri npm zip clang-tidy
set -euo pipefail
tools=tests/browser/node_modules/.bin

fail() {
    echo "browser.sh: $1" >&2
    exit 1
}

check_site() {
    local size name
    size=$(zip -qr - build-web -x 'build-web/manual/*' | wc -c)
    echo "Without its manual, the site is $size bytes zipped."
    ((size < 2000000)) || fail "that is over 2 MB"
    for name in fonts-inter libcglm-dev libsdl2{,-ttf,-image} freetype jansson libcsv emscripten; do
        grep -qE "^$name [0-9]" build-web/NOTICES.txt || fail "no notice of $name"
    done
    grep -q 'Neither the name of yuv2rgb' build-web/NOTICES.txt || fail "no notice of yuv2rgb"
    grep -qE 'copyright \(C\) 20[0-9]+ The FreeType Project' build-web/NOTICES.txt || fail "no credit to FreeType"
}

./dev web -DBROADSIDE_STRICT=ON
check_site
bash src/platform/cross/lint.sh web build-emscripten

npm ci --prefix tests/browser --ignore-scripts --no-audit --no-fund
$tools/eslint --config tests/browser/eslint.config.js --max-warnings 0 src/platform/web tests/browser
$tools/tsc --project tests/browser

CHROMIUM=$(command -v chromium) xvfb-run --auto-servernum --server-args='-screen 0 1280x800x24' \
    node --test --test-concurrency=1 --test-reporter=spec tests/browser/*.test.js
