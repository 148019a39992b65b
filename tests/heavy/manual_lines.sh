#!/usr/bin/env bash
# Compiles the manual's logging lines for C and Unity into small games, whose logs must pass. Its
# class for knots must compile beside Keel.cs.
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
    grep -qx "No fault in 90 rows. Axes: $1." "$work/report"
}

# Each game sails clockwise round the origin, as seen from above. Its target is by turns at the
# origin, on its right, and outside its circle.
cc -Wall -Wextra -Werror -x c - -lm -o "$work/game" <<END
#include <math.h>
#include <stdio.h>
int main(void) {
    FILE *log_file = stdout;
    for (int row = 0; row < 90; row++) {
        const double seconds = row / 10.0;
        const int is_left = row % 2;
        const struct { double x, y; } p = {9 * sin(seconds), -9 * cos(seconds)},
            h = {cos(seconds), sin(seconds)}, t = {2 * is_left * p.x, 2 * is_left * p.y};
        if (row == 0)
            $(block c checking)
    }
}
END
"$work/game" >"$work/log.csv"
passes screen

cat >"$work/Game.cs" <<END
using System;
using System.IO;
struct Vector3 {
    public float x, z;
    public Vector3(double east, double north) { x = (float)east; z = (float)north; }
}
class Transform { public Vector3 position, forward; }
static class Time { public static float time; }
static class JsonUtility { public static T FromJson<T>(string text) => default(T); }
$(block csharp files | grep Serializable)
class Game {
    Transform transform = new Transform(), target = new Transform();
    $(block csharp checking | sed '/^\/\/ Wherever/,$d')
    void Update(bool isLeft) {
        double sin = Math.Sin(Time.time), cos = Math.Cos(Time.time), far = isLeft ? 18 : 0;
        transform.position = new Vector3(9 * sin, 9 * cos);
        transform.forward = new Vector3(cos, -sin);
        target.position = new Vector3(far * sin, far * cos);
        $(block csharp checking | sed '1,/^\/\/ Wherever/d')
    }
    static void Main() {
        var game = new Game();
        game.OnEnable();
        for (int row = 0; row < 90; row++, Time.time += 0.1f) game.Update(row % 2 == 1);
        game.OnDisable();
        string text = "";
        $(block csharp files | grep FromJson)
        GC.KeepAlive(route);
    }
}
END
# JsonUtility assigns the knots' fields, which the compiler cannot see.
mcs -warn:4 -warnaserror -nowarn:649 -out:"$work/game.exe" "$work/Game.cs" src/keel/csharp/Keel.cs
(cd "$work" && LC_ALL=de_DE.UTF-8 mono game.exe)
passes unity
