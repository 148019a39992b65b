#!/usr/bin/env bash
# Compiles the manual's code for C and Unity just as it is printed, and has two ships of a small game
# log through it. Each log must pass. The classes for knots must compile beside Keel.cs.
# needs: mono-mcs mono-runtime
set -euo pipefail
broadside=$(realpath "${BROADSIDE:-build/broadside}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

block() {
    awk -v mark="\`\`\`$1" '/^```/ { inside = $0 == mark; next } inside' "docs/$2.md"
}

passes() {
    "$broadside" check "$work/log.csv" | tee "$work/report"
    grep -qx "No fault in 180 rows. Axes: $1. Checked sides only." "$work/report"
    grep -qx 'Units: 2, with wrong rows in 0.' "$work/report"
}

# Each ship sails clockwise round the origin, as seen from above. Its target is by turns at the
# origin, on its right, and outside its circle.
block c checking >"$work/log.c"
cat >"$work/game.c" <<'END'
#include <math.h>
#include <stdio.h>
void log_side(FILE *file, int ship, const float p[2], const float h[2], const float t[2], int is_left);
int main(void) {
    for (int row = 0; row < 180; row++) {
        const int ship = row % 2, is_left = row / 2 % 2;
        const float s = sinf(row / 2 / 10.0f + ship), c = cosf(row / 2 / 10.0f + ship);
        log_side(stdout, ship, (float[]){9 * s, -9 * c}, (float[]){c, s},
                 (float[]){18 * s * is_left, -18 * c * is_left}, is_left);
    }
}
END
cc -Wall -Wextra -Werror "$work/log.c" "$work/game.c" -lm -o "$work/game"
"$work/game" >"$work/log.csv"
passes screen

block csharp checking >"$work/SideLog.cs"
block csharp files >"$work/Knots.cs"
cat >"$work/Game.cs" <<'END'
namespace UnityEngine {
    public struct Vector3 {
        public float x, z;
        public Vector3(double east, double north) { x = (float)east; z = (float)north; }
    }
    public class Transform { public Vector3 position, forward; }
    public static class Time { public static float time; }
    public static class JsonUtility { public static T FromJson<T>(string text) => default(T); }

    static class Game {
        static void Main() {
            Transform[] ships = { new Transform(), new Transform() };
            for (int row = 0; row < 180; row++) {
                Time.time = row / 2 / 10f;
                bool isLeft = row / 2 % 2 == 1;
                double sin = System.Math.Sin(Time.time + row % 2), cos = System.Math.Cos(Time.time + row % 2);
                Transform ship = ships[row % 2];
                ship.position = new Vector3(9 * sin, 9 * cos);
                ship.forward = new Vector3(cos, -sin);
                SideLog.Row(ship, new Transform { position = isLeft ? new Vector3(18 * sin, 18 * cos) : new Vector3() }, isLeft);
            }
        }
    }
}
END
mcs -warn:4 -warnaserror -out:"$work/game.exe" "$work"/{Game,SideLog,Knots}.cs src/keel/csharp/Keel.cs
(cd "$work" && LC_ALL=de_DE.UTF-8 mono game.exe)
passes unity
