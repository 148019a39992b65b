#!/usr/bin/env bash
# keel's tests on 64-bit Arm, under qemu, and its sides against this processor's.
# needs: gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user make cmake pkg-config dpkg-dev
set -euo pipefail
folder=build-aarch64

bash src/platform/cross/build.sh aarch64 "$folder" all -DBROADSIDE_APP=OFF -DBROADSIDE_TESTS=ON \
    -DBROADSIDE_STRICT=ON >/dev/null
# Arm has only the portable code, so its tests of that would be the same tests again.
(cd "$folder" && ctest --parallel "$(nproc)" --output-on-failure --no-tests=error -E _portable)

cc -std=c11 -O2 -ffp-contract=off -Itests/support -Isrc/keel/include tests/heavy/sides.c \
    build/src/keel/libkeel.a -lm -o "$folder/native_sides"
"$folder/native_sides" >"$folder/native.txt"
qemu-aarch64 -L /usr/aarch64-linux-gnu "$folder/tests/sides" >"$folder/arm.txt"
cmp "$folder/native.txt" "$folder/arm.txt"
for side in left right on_line; do
    count=$(grep -cx "$side $side" "$folder/arm.txt")
    echo "$count targets are $side on both processors"
done
