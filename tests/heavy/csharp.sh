#!/usr/bin/env bash
# Runs Keel.cs, the library page's C# and exported programs under Mono. The compiler's warnings are
# their lint.
# needs: mono-mcs mono-runtime libmono-system-web-extensions4.0-cil
set -euo pipefail
build=${1:-build}
library=$(realpath "$build/src/keel/libkeel.so")
binding=src/keel/csharp/Keel.cs
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

compile() {
    mcs -warn:4 -warnaserror -checked+ "$@"
}

# Alone first, to show that it needs nothing but the core library.
compile -noconfig -target:library -out:"$work/Keel.dll" $binding
compile -r:"$work/Keel.dll" -r:System.Web.Extensions -out:"$work/answers.exe" \
    tests/releases/35c9d39/page_loop.cs tests/csharp/*.cs
cp "$library" "$work/libkeel.so"
mono "$work/answers.exe" docs/known-answers.json
compile -target:library -out:"$work/names.dll" $binding tests/csharp/alone/OwnNames.cs

# A release's own binding and its tests, on today's library; then those tests on today's binding.
for release in tests/releases/*/csharp; do
    compile -out:"$work/released.exe" "$release"/*.cs
    mono "$work/released.exe"
    compile -r:"$work/Keel.dll" -out:"$work/rebuilt.exe" "$release"/{Binding,Checks,Program}.cs
    mono "$work/rebuilt.exe"
done

# A release's exported program and its library page's, on its own binding and on today's.
released=tests/releases/8778f7d/programs
for keel in $released/Keel.cs $binding; do
    for program in Squadron Page; do
        compile -out:"$work/released.exe" "$released/$program.cs" "$keel"
        LC_ALL=C mono "$work/released.exe" | diff -i - "$released/${program,}.txt"
    done
done

# With __Internal, the library page's program finds keel only if that is in the process already.
bash tests/package/snippets.sh csharp "$work"
check_page() {
    compile "$@" -out:"$work/page.exe" "$work/page_1.csharp" $binding
    LC_ALL=C mono "$work/page.exe" 2>&1 | cmp -s - "$work/page_1.txt"
}
check_page
check_page -define:UNITY_IOS -define:UNITY_EDITOR
if check_page -define:UNITY_IOS; then
    echo "csharp.sh: Keel.cs loads the shared library where Unity links statically" >&2
    exit 1
fi
LC_ALL=C LD_PRELOAD=$library mono "$work/page.exe" | diff - "$work/page_1.txt"

# The page's alias settles the one name that Godot has too.
sed 's/^using Keel;/using Godot; &/' "$work/page_1.csharp" >"$work/InGodot.cs"
echo 'namespace Godot { public enum Side { Left, Top, Right, Bottom } }' >>"$work/InGodot.cs"
compile -r:"$work/Keel.dll" "$work/InGodot.cs"

mkdir "$work/old"
echo 'int keel_version(void) { return 10100; }' | cc -shared -fPIC -x c - -o "$work/old/libkeel.so"
compile -out:"$work/old/old.exe" $binding tests/csharp/{Checks,alone/OldLibrary}.cs
mono "$work/old/old.exe"

bash tests/program/check.sh cs "$build/broadside" "$build/src/keel"
