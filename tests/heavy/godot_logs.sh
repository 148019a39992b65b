#!/usr/bin/env bash
# Has Godot itself write a log with the manual's script, and others with yaws and rotations. Each
# must pass, and keep to the Path of the scene that Godot saved.
# needs: godot3-server
set -euo pipefail
broadside=${BROADSIDE:-build/broadside}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Debian has Godot 3, which has other names for these, and whose seek_end flushes.
awk '/^```/ { inside = $0 == "```gdscript"; next } inside' docs/checking.md |
    sed -e 's/FileAccess\.open(\(.*\), FileAccess\.WRITE)/open_log(\1)/' -e 's/\.flush()/.seek_end()/' \
        -e 's/global_position/global_transform.origin/' -e 's/Node3D/Spatial/g' -e 's/^    /\t/' \
        >"$folder/side_log.gd"
sed -n '/^func open_log/,/return/p' tests/heavy/godot_game.gd >>"$folder/side_log.gd"
cp tests/heavy/godot_game.gd "$folder/game.gd"

# The game is killed, as stopping it from the editor does.
cat >"$folder/main.gd" <<'END'
extends SceneTree
func _idle(_delta: float) -> bool:
    var game: Spatial = load("res://game.gd").new()
    root.add_child(game)
    game.play()
    var _error := OS.kill(OS.get_process_id())
    return true
END
touch "$folder/project.godot"
godot() {
    HOME=$folder LC_ALL=en_US LANG=en_US timeout 60 stdbuf -oL godot3-server --path "$folder" "$@"
}
godot --check-only -s "$folder/game.gd" >/dev/null
log=$({ godot -s "$folder/main.gd" || true; } | grep 'log\.csv$')

for file in "$log" "$folder"/{yaw,yaw_rad,rotation,euler}.csv; do
    "$broadside" check "$file" --scene "$folder/sea.tscn" --curve Lane | tee "$folder/report"
    grep -qx 'No fault in 400 rows. Axes: godot.' "$folder/report"
    grep -qE 'side: 0 wrong, (39.|400) right' "$folder/report"
done
