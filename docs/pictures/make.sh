#!/usr/bin/env bash
# Makes every picture here. `./dev pictures` runs it on a 1280x720 display of its own.
set -euo pipefail
program=$1
cd "$(dirname "$0")"
work=$(mktemp -d)
window=
trap '[[ -z $window ]] || kill "$window"; wait; rm -rf "$work"' EXIT

# picture NAME EXAMPLE [OPTIONS]
picture() {
    "$program" render ../../assets/"$2"-*.json -o "$1.png" --size 840x440 "${@:3}"
}

picture window 1 --at 3.1 --size 1280x720 --panel
picture simplify 3 --at 2.5 --show stroke,chord
picture metric 4 --at 2.5 --show stroke,chord,compare --set engaged=null
picture chain 2 --at 1.5 --show stroke,handles,deviation --set engaged=null
picture fit 2 --at 1.5 --show stroke,handles,deviation --set engaged=null --set tangents=fit
picture bezier 6 --at 9 --show handles,construction --set engaged=null
picture sail 2 --at 6.5 --show ticks,heading,compare --set engaged=null
picture side 7 --at 4.1 --show sides,heading,compare
picture bearing 5 --at 8.1 --show bearing,arcs
picture height 8 --at 5.1 --show handles,sides --view tilted
picture chase 5 --at 8.1 --show ticks,arcs --view chase
picture crowd 9 --at 3.1 --show none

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
ffmpeg -loglevel error -nostdin -f x11grab -framerate 15 -video_size 1280x720 -i "$DISPLAY" -t 10.5 \
    -c:v rawvideo "$work/film.nut" &
camera=$!
glide 110 500
xdotool mousedown 1
awk 'BEGIN { for (t = 0; t <= 1; t += 1 / 70)
    printf "mousemove %d %d sleep 0.025\n", 110 + 780 * t, 500 - 190 * t - 230 * sin(t * 5.3) }' |
    xargs xdotool
xdotool mouseup 1
x=890 y=500
glide 1200 208 && xdotool click 1
glide 430 440 && xdotool click 1 sleep 2
glide 560 190 && xdotool click 1 sleep 2.2
glide 620 110 && xdotool key v
wait "$camera"
ffmpeg -loglevel error -nostdin -y -i "$work/film.nut" -filter_complex \
    'fps=10,scale=880:-1:flags=lanczos,split[a][b];[a]palettegen=255:stats_mode=diff[p];[b][p]paletteuse=dither=none:diff_mode=rectangle' \
    "$work/film.gif"
gifsicle -O3 --lossy=20 "$work/film.gif" -o demo.gif
(($(wc -c <demo.gif) < 2000000)) || { echo "demo.gif is over 2 MB" >&2 && exit 1; }
