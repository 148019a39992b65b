#!/usr/bin/env bash
# Runs Keel.cs and the library page's C# loop under Mono. The compiler's warnings are their lint.
# needs: mono-mcs mono-runtime libmono-system-web-extensions4.0-cil
set -euo pipefail
library=${1:-build/src/keel}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compile() {
    mcs -warn:4 -warnaserror -checked+ "$@"
}

awk '/^```/ { inside = $0 == "```csharp"; next } inside' docs/library.md >"$work/Ship.cs"
# Alone first, to show that it needs nothing but the core library.
compile -noconfig -target:library -out:"$work/Keel.dll" src/keel/csharp/Keel.cs
compile -r:"$work/Keel.dll" -r:System.Web.Extensions -out:"$work/answers.exe" \
    "$work/Ship.cs" tests/csharp/*.cs
cp "$library/libkeel.so" "$work"
mono "$work/answers.exe" docs/known-answers.json

# A release's own binding and its tests, on today's library; then those tests on today's binding.
for release in tests/releases/*/csharp; do
    compile -out:"$work/released.exe" "$release"/*.cs
    mono "$work/released.exe"
    compile -r:"$work/Keel.dll" -out:"$work/rebuilt.exe" "$release"/{Binding,Checks,Program}.cs
    mono "$work/rebuilt.exe"
done
