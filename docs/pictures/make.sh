#!/usr/bin/env bash
# Makes every picture here. `./dev pictures` runs it on a 1280x720 display of its own.
set -euo pipefail
program=$1
cd "$(dirname "$0")"
work=$(mktemp -d)
window=
trap '[[ -z $window ]] || kill "$window"; wait; rm -rf "$work"' EXIT

# picture NAME SCENE [OPTIONS], kept to 256 colours. CROP, as WIDTH:HEIGHT, keeps the top left.
picture() {
    "$program" render "$2" -o "$work/whole.png" --size 840x440 "${@:3}"
    ffmpeg -loglevel error -nostdin -y -i "$work/whole.png" -compression_level 9 -filter_complex \
        "crop=${CROP:-iw:ih}:0:0,split[a][b];[a]palettegen=reserve_transparent=0[p];[b][p]paletteuse=dither=none" \
        "$1.png"
}

example() {
    echo ../../assets/"$1"-*.json
}

# stroke NAME FIELDS AWK: a scene whose points are the program's calls of at(x, z).
stroke() {
    awk -v fields="$2" '
        function at(x, z) { printf "%s[%.3f, %.3f]", count++ ? ", " : "", x, z }
        BEGIN { printf "{%s, \"points\": [", fields; '"$3"'; print "]}" }' >"$work/$1.json"
}

stroke hand '"targets": [[112, 22]], "arc": 180, "max_waypoints": 6' '
    for (i = 4; i > 0; i--) at(0.9 * i, -0.6 * i)
    for (x = 0; x <= 126; x += 6) {
        at(x, 12 * sin(x / 40))
        for (i = 0; x == 60 && i < 30; i++) at(x + 2 * sin(i * 1.3), 12 + 2 * sin(i * 0.9))
    }
    for (i = 1; i <= 4; i++) at(126 - i, 0.6 * i)'
stroke ring '"at_end": "loop", "max_waypoints": 4, "tangents": "fit"' '
    for (a = 0; a < 6.95; a += 0.1) at((60 + 0.6 * a) * cos(a), (44 + 5 * sin(2 * a)) * sin(a))'
echo '{"mode": "curves", "points": [[0, 0], [10, 40], [40, 55], [70, 40], [100, 25], [105, -5],
    [130, 0], [125, 35], [160, 60], [190, 45]]}' >"$work/curves.json"
echo '{"mode": "waypoints", "turn_radius": 22, "points": [[0, 0], [60, 4], [72, 40], [84, 4],
    [150, 0]]}' >"$work/spike.json"

echo '{"mode": "waypoints", "head_start": 9, "points": [[0, 0], [80, 20], [150, 60], [250, 70]],
    "orders": [{"at": 5, "points": [[200, 10], [270, 0]]}],
    "ships": [{"follows": 0}, {"follows": 1}, {"follows": 2}]}' >"$work/line.json"
echo '{"mode": "waypoints", "points": [[0, 0], [110, 14], [230, 0]], "head_start": 3,
    "islands": [[[160, -14], [184, -20], [196, 2], [186, 26], [164, 22]]],
    "ships": [{"follows": 0}, {"mode": "waypoints", "points": [[70, 62], [82, -40]], "speed": 6.5}]}' \
    >"$work/hazards.json"
echo '{"mode": "waypoints", "speed": 14, "acceleration": 2, "turn_acceleration": 1.5, "turn_radius": 26,
    "rudder_length": 10, "tangent_size": 0.15,
    "points": [[0, 0], [190, 0], [200, 110], [440, 100]]}' >"$work/slowing.json"
echo '{"points": [[0, 0], [60, 0]], "turn_radius": 24, "rudder_length": 18, "orders": [
    {"at": 3, "mode": "waypoints", "points": [[80, 70]]},
    {"at": 10, "mode": "waypoints", "points": [[220, 30]]}]}' >"$work/rudder.json"

calm=(--set 'targets=[]')
half=(--size 420x340)
picture window "$(example 1)" --at 3.1 --size 1280x720 --panel
picture squadron "$(example 13)" --at 14.4 --size 1280x720 --panel --show arcs --view tilted
picture replay ../../assets/tutorial-bug.csv --at 6.5 --size 1280x720 --panel
picture chase "$(example 5)" --at 5.1 --show ticks,arcs --view chase

picture jitter-off "$work/hand.json" --size 840x300 --at 60.5 --show stroke
picture jitter "$work/hand.json" --size 840x300 --at 60.5 --show stroke --set jitter=5
picture simplify "$(example 3)" --at 2.5 --show stroke,chord "${calm[@]}"
picture metric "$(example 4)" --at 2.5 --show stroke,chord,compare "${calm[@]}"
picture chain "$(example 2)" --at 1.5 --show stroke,handles,deviation "${calm[@]}"
picture fit "$(example 2)" --at 1.5 --show stroke,handles,deviation "${calm[@]}" --set tangents=fit
picture ring-off "$work/ring.json" "${half[@]}" --at 14 --show stroke
picture ring "$work/ring.json" "${half[@]}" --at 14 --show stroke --set closed=true
picture curves "$work/curves.json" --at 3.5 --show handles
picture bezier "$(example 6)" --at 9 --show handles,construction "${calm[@]}"
picture curvature "$(example 11)" --at 3 --show curvature "${calm[@]}" --set turn_radius=0
picture radius "$(example 11)" --at 3 --show compare "${calm[@]}"
picture nearest "$work/spike.json" --at 3 --show none
picture sail "$(example 2)" --at 6.5 --show ticks,heading,compare "${calm[@]}"
picture speed "$(example 1)" --at 6.5 --show ticks "${calm[@]}" --set speed=20 --set acceleration=3
picture slowing "$work/slowing.json" --size 840x480 --at 27 --show ticks,motion,compare
picture rudder "$work/rudder.json" --size 840x480 --at 15 --show motion,compare
CROP=840:ih picture hazards "$work/hazards.json" --at 2 --size 1128x480 --panel --show none
picture order "$(example 10)" --at 6.4 --show ticks,heading
picture island "$(example 15)" --at 4 --size 1280x440 --show stroke,compare --set at_end=stop
picture line "$work/line.json" --at 13 --show none
picture mounts "$(example 14)" --at 8.85 --show arcs,blind
picture side "$(example 7)" --at 4.1 --show sides,heading,compare
picture bearing "$(example 5)" --at 8.1 --show bearing,arcs
picture leads "$(example 12)" --at 4.3 --show aim,compare
CROP=840:ih picture reload "$(example 5)" --at 8.4 --show none --size 1128x440 --panel
picture height "$(example 8)" --at 5.1 --show handles,sides --view tilted
picture crowd "$(example 9)" --at 3.1 --show none

# glide X Y: moves the pointer there from where it is, as a hand would.
glide() {
    local from_x=${x:-600} from_y=${y:-560} step
    x=$1 y=$2
    for step in {1..8}; do
        xdotool mousemove $((from_x + (x - from_x) * step / 8)) $((from_y + (y - from_y) * step / 8))
        sleep 0.03
    done
}

XDG_DATA_HOME=$work "$program" --set speed=16 --set 'targets=[]' &
window=$!
sleep 2
xdotool search --name Broadside windowfocus --sync mousemove 600 560
ffmpeg -loglevel error -nostdin -f x11grab -framerate 15 -video_size 1280x720 -i "$DISPLAY" -t 12 \
    -c:v rawvideo "$work/film.nut" &
camera=$!
glide 110 500
xdotool mousedown 1
awk 'BEGIN { for (t = 0; t <= 1; t += 1 / 70)
    printf "mousemove %d %d sleep 0.025\n", 110 + 780 * t, 500 - 190 * t - 230 * sin(t * 5.3) }' |
    xargs xdotool
xdotool mouseup 1
x=890 y=500
glide 1200 173 && xdotool click 1
glide 430 440 && xdotool click 1 sleep 2
glide 520 140 && xdotool click 1 sleep 2.2
glide 680 170 && xdotool key v
wait "$camera"
ffmpeg -loglevel error -nostdin -y -i "$work/film.nut" -filter_complex \
    'fps=10,scale=880:-1:flags=lanczos,split[a][b];[a]palettegen=255:stats_mode=diff[p];[b][p]paletteuse=dither=none:diff_mode=rectangle' \
    "$work/film.gif"
gifsicle -O3 --lossy=20 "$work/film.gif" -o demo.gif
(($(wc -c <demo.gif) < 2000000)) || { echo "demo.gif is over 2 MB" >&2 && exit 1; }
