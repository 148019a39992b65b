# Compares route.tres with trace.json, and saves the curve again as saved.tres.
extends SceneTree

# Shares of the length. Godot's baking is coarse, so the curve is also measured by short chords.
const TOLERANCE := 0.0002
const BAKED_TOLERANCE := 0.005
const CHORDS := 400


func _init() -> void:
	var curve: Curve3D = load("res://route.tres")
	var file := File.new()
	file.open("res://trace.json", File.READ)
	var trace: Dictionary = parse_json(file.get_as_text())
	var samples: Array = trace.samples
	var length := 0.0
	var widest := 0.0
	var last := curve.get_point_position(0)
	for step in range(1, (curve.get_point_count() - 1) * CHORDS + 1):
		var point := curve.interpolatef(float(step) / CHORDS)
		var chord := last.distance_to(point)
		while chord > 0 and not samples.empty() and samples[0].distance <= length + chord:
			var sample: Dictionary = samples.pop_front()
			var found := last.linear_interpolate(point, (sample.distance - length) / chord)
			widest = max(widest, found.distance_to(_in_godot(sample.position)))
		length += chord
		last = point
	for sample in samples:
		widest = max(widest, last.distance_to(_in_godot(sample.position)))
	curve.bake_interval = length / 200
	var agrees: bool = (
		max(abs(length - trace.length), widest) <= TOLERANCE * trace.length
		and abs(curve.get_baked_length() - trace.length) <= BAKED_TOLERANCE * trace.length
	)
	var figures := [length, trace.length, widest]
	var verdict := "agrees" if agrees else "DIFFERS"
	print("route ", verdict, ": length %.3f for %.3f, positions within %.4f" % figures)
	ResourceSaver.save("res://saved.tres", curve)
	quit()


func _in_godot(position: Array) -> Vector3:
	return Vector3(position[0], position[1], -position[2])
