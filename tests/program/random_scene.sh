#!/usr/bin/env bash
# Prints a scene that may use any field:  random_scene.sh SEED
set -euo pipefail
state=$(($1 * 7919))

# Sets `rolled` to a whole number below $1.
roll() {
    state=$(((state * 1103515245 + 12345) % 2147483648))
    rolled=$((state / 65536 % $1))
}

one_in() {
    roll "$1"
    ((rolled == 0))
}

# One time in $1, prints the field $2 with one of the values that follow.
maybe() {
    one_in "$1" || return 0
    local values=("${@:3}")
    roll ${#values[@]}
    printf '"%s": %s, ' "$2" "${values[rolled]}"
}

# Within $1 m of ($2, $3).
point() {
    roll $((2 * $1)) && printf '[%d.%d, ' $((rolled - $1 + ${2:-0})) $((rolled % 97))
    if one_in 12; then printf '1.5, '; fi
    roll $((2 * $1)) && printf '%d]' $((rolled - $1 + ${3:-0}))
}

# Prints $1 results of the command that follows, as a list.
list() {
    local i count=$1
    printf '['
    for ((i = 0; i < count; i++)); do
        ((i == 0)) || printf ', '
        "${@:2}"
    done
    printf ']'
}

tuning() {
    maybe 2 speed 14 22.5 30
    maybe 3 acceleration 2 5.25 null
    if one_in 6; then
        printf '"turn_radius": 12, ' && maybe 1 rudder_length 4 15
    else
        maybe 3 turn_radius 0 8 15
    fi
    maybe 5 turn_acceleration 3 9.5 null
    maybe 4 at_end '"loop"' '"pingpong"'
    maybe 6 max_waypoints 2 5
    maybe 8 tolerance 20
    maybe 8 metric '"line"'
    maybe 6 tangents '"fit"'
    maybe 8 tangent_size 0 25 null
    maybe 8 jitter 30
    maybe 6 clearance 0 9
    maybe 8 keep_clear false
}

# $1 is 1 for a first route, and 0 for an order, whose first point is the unit's position.
route() {
    tuning
    roll 8
    case $rolled in
    0) printf '"mode": "bezier", "points": ' && list $((2 + $1)) point 70 ;;
    1) printf '"mode": "curves", "points": ' && list $((3 + $1)) point 70 ;;
    2) printf '"mode": "waypoints", "closed": true, "points": ' && list 3 point 70 ;;
    3) printf '"points": ' && list 1 point 70 ;;
    *) printf '"points": ' && list $((rolled - 2)) point 70 ;;
    esac
}

mount() {
    printf '{'
    if one_in 6; then
        maybe 1 bearing -90 90 && printf '"broadside": true}'
        return
    fi
    maybe 2 arc 60 200 360
    maybe 3 offset '[0, 6]' '[-2.5, -4]'
    maybe 4 range 70 300
    maybe 6 min_range 0 45
    maybe 4 reload 0.7 1.5
    maybe 4 shell_speed 20 80
    roll 8 && printf '"bearing": %d}' $((rolled * 45 - 135))
}

guns() {
    maybe 4 arc 90 180
    maybe 3 range 90 200
    maybe 6 min_range 25
    maybe 3 reload 0.35 2
    maybe 3 shell_speed 25 60
    maybe 4 lead '"none"' '"linear"'
}

mounts() {
    roll 4 && printf '"mounts": ' && list "$rolled" mount && printf ', '
}

# $1 is how many there are to engage, and $2 how many ships it could follow. Many orders share a tick,
# and some fall between two. Only odd ships sink, and only even ones are followed; or the other way.
order() {
    if one_in 2; then roll 14 && seconds=$((seconds + rolled)); fi
    printf '{"at": %d.%s, ' "$seconds" "$fraction"
    orders_left=$((orders_left - 1))
    roll 8
    if ((orders_left == 0 && rolled < 3 && $2 % 2 != followed)); then
        printf '"sink": true}'
    elif ((rolled == 0)); then
        printf '"stop": true}'
    elif ((rolled == 1 && $1 > 0)); then
        if one_in 4; then printf '"engage": null}'; else roll "$1" && printf '"engage": %d}' "$rolled"; fi
    elif ((rolled == 2)); then
        roll 4 && printf '"speed": %d}' $((rolled * 9))
    elif ((rolled < 5 && $2 > followed)); then
        maybe 2 gap 18 40
        roll $((($2 - followed + 1) / 2)) && printf '"follow": %d}' $((2 * rolled + followed))
    else
        maybe 2 queue true
        route 0 && printf '}'
    fi
}

# Orders, and where it starts from. The arguments are as for `order`.
voyage() {
    local seconds=0 fractions=(0 0 0004 3031) orders_left
    roll 4 && fraction=${fractions[rolled]}
    if (($1 > 0)) && one_in 2; then roll "$1" && printf '"engaged": %d, ' "$rolled"; fi
    if ! one_in 3; then
        roll 6 && orders_left=$rolled
        printf '"orders": ' && list "$rolled" order "$@" && printf ', '
    fi
    if (($2 > 0)) && ! one_in 3; then
        tuning
        maybe 2 gap 12 45.5
        roll "$2" && printf '"follows": %d' "$rolled"
    else
        maybe 3 start_heading 0 135 -60.5
        maybe 4 start_speed 4 40
        maybe 4 head_start 1.25 9
        route 1
    fi
}

ship() {
    guns
    if one_in 2; then mounts; fi
    voyage "$targets" "$ships_made"
    ships_made=$((ships_made + 1))
}

other_ship() {
    printf '{' && ship && printf '}'
}

target() {
    if ((ships == 1 && has_only_markers)) || one_in 4; then
        point 80
    elif one_in 2; then
        printf '{' && guns && mounts && voyage "$ships" 0 && printf '}'
    else
        printf '{' && voyage 0 0 && printf '}'
    fi
}

island() {
    roll 100 && list 4 point 16 $((rolled - 50)) $((rolled * 7 % 100 - 50))
}

ships_made=0 ships=1 followed=$(($1 % 3 > 0)) has_only_markers=$(($1 % 4 == 0))
((has_only_markers)) || { roll 5 && ships=$((rolled + 1)); }
roll 3 && targets=$((rolled + 1))
printf '{"version": 4, ' && ship
printf ',\n"ships": ' && list $((ships - 1)) other_ship
printf ',\n"targets": ' && list "$targets" target
roll 3 && printf ',\n"islands": ' && list "$rolled" island
printf '}\n'
